"""boto3's clients, each made on first use, because a cold start pays for every one."""

import threading
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, cast

from mia.errors import MiaError

if TYPE_CHECKING:
    import boto3
    from botocore.credentials import Credentials
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_s3 import S3Client

CONNECTIONS = 32


class Clients:
    def __init__(self, session: "boto3.Session | None" = None) -> None:
        self._session = session
        self._clients: dict[str, Any] = {}
        self._lock = threading.Lock()  # threads may share a client, but not a session

    @property
    def dynamodb(self) -> "DynamoDBClient":
        return cast("DynamoDBClient", self._client("dynamodb", read_timeout=4))

    @property
    def s3(self) -> "S3Client":
        return cast("S3Client", self._client("s3", read_timeout=6))

    def identity(self) -> tuple["Credentials", str]:
        """The credentials and the region with which to sign a request."""
        with self._lock:
            session = self._open_session()
            credentials = session.get_credentials()
        if not (credentials and session.region_name):
            raise MiaError("AWS credentials and a region are needed: set them with `aws configure`.")
        return credentials, session.region_name

    def close(self) -> None:
        with self._lock:
            while self._clients:
                self._clients.popitem()[1].close()

    def _client(self, service: Literal["dynamodb", "s3"], read_timeout: float) -> object:
        with self._lock:
            if service not in self._clients:
                from botocore.config import Config

                # By default one stalled call waits 60 s, which is twice what the gateway allows.
                config = Config(
                    connect_timeout=2,
                    read_timeout=read_timeout,
                    retries={"mode": "standard", "total_max_attempts": 4},
                    max_pool_connections=CONNECTIONS,
                    tcp_keepalive=True,
                )
                if service == "s3":
                    # Or a presigned address would have the old signature and the global host.
                    config = config.merge(
                        Config(signature_version="s3v4", s3={"addressing_style": "virtual"})
                    )
                self._clients[service] = self._open_session().client(service, config=config)
            return self._clients[service]

    def _open_session(self) -> "boto3.Session":
        self._session = self._session or new_session()
        return self._session


def new_session() -> "boto3.Session":
    """The sessions share their copy of AWS's descriptions, which a cold start would parse for each."""
    import boto3
    import botocore.session

    core = botocore.session.get_session()
    core.register_component("data_loader", _loader())
    return boto3.Session(botocore_session=core)


@cache
def _loader() -> object:
    from botocore.loaders import create_loader

    return create_loader()
