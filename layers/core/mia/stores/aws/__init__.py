"""The stores of an AWS account: DynamoDB, S3 and OpenSearch."""

from datetime import datetime
from typing import TYPE_CHECKING

from mia.stores.aws.blobs import S3Blobs
from mia.stores.aws.clients import Clients
from mia.stores.aws.files import S3Files
from mia.stores.aws.index import OpenSearchIndex
from mia.stores.aws.search_server import SearchServer, SearchService
from mia.stores.aws.table import DynamoTable, due_partitions
from mia.stores.overlap import on_a_thread
from mia.stores.ports import check_space

if TYPE_CHECKING:
    import boto3


class AwsStores:
    """Safe to share between threads. Nothing connects, and no SDK is imported, until it is used."""

    start = staticmethod(on_a_thread)

    def __init__(
        self,
        table_name: str,
        bucket: str,
        search_endpoint: str,
        search_service: SearchService | None,
        index_name: str = "mia",
        *,
        session: "boto3.Session | None" = None,
    ) -> None:
        self._table_name = table_name
        self._bucket = bucket
        self._clients = Clients(session)
        self._search = SearchServer(search_endpoint, search_service, index_name, self._clients)

    def table(self, space: str) -> DynamoTable:
        check_space(space)
        return DynamoTable(self._clients, self._table_name, space)

    def files(self, space: str) -> S3Files:
        check_space(space)
        return S3Files(self._clients, self._bucket, space)

    def blobs(self, space: str) -> S3Blobs:
        check_space(space)
        return S3Blobs(self._clients, self._bucket, space)

    def index(self, space: str) -> OpenSearchIndex:
        check_space(space)
        return OpenSearchIndex(self._search, space)

    def due(self, now: datetime) -> set[tuple[str, str]]:
        return due_partitions(self._clients, self._table_name, now)

    def scrub(self, space: str) -> None:
        """These services reclaim their own storage, and offer no way to hasten it."""

    def close(self) -> None:
        self._search.close()
        self._clients.close()
