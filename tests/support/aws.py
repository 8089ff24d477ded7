"""Ready stores of either home: on moto and a real OpenSearch server, or in a temporary folder."""

import copy
import json
import secrets
import threading
import urllib.request
from collections import defaultdict
from contextlib import closing, contextmanager

import pytest

from mia.stores.aws import AwsStores, schema
from tests.support.services import open_url

TABLE = "mia-test"
BUCKET = "mia-test"


def create_table(dynamodb, name=TABLE):
    def keys(partition, sort):
        return [{"AttributeName": partition, "KeyType": "HASH"}, {"AttributeName": sort, "KeyType": "RANGE"}]

    types = {schema.PARTITION_KEY: "S", schema.SORT_KEY: "S", schema.DUE_SHARD: "S", schema.DUE_AT: "N"}
    due_index = {
        "IndexName": schema.DUE_INDEX,
        "KeySchema": keys(schema.DUE_SHARD, schema.DUE_AT),
        "Projection": {"ProjectionType": "KEYS_ONLY"},
    }
    dynamodb.create_table(
        TableName=name,
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": key, "AttributeType": type} for key, type in types.items()],
        KeySchema=keys(schema.PARTITION_KEY, schema.SORT_KEY),
        GlobalSecondaryIndexes=[due_index],
    )


def create_bucket(s3, name=BUCKET):
    s3.create_bucket(Bucket=name, CreateBucketConfiguration={"LocationConstraint": s3.meta.region_name})
    s3.put_bucket_versioning(Bucket=name, VersioningConfiguration={"Status": "Enabled"})


def new_name():
    return f"mia-test-{secrets.token_hex(6)}"


def refresh(opensearch_url):
    """Make every acknowledged write searchable now, in place of waiting for `Index.lag`."""
    open_url(urllib.request.Request(f"{opensearch_url}/_refresh", method="POST"), timeout=60).close()


_CONTENTS = {}
"""The objects read so far, by the digest of their content."""


def everything_stored(client, table, bucket, opensearch_url, index):
    """The raw content of every item, object version and index document, by its place."""
    dynamodb, s3 = client("dynamodb"), client("s3")
    places = {}
    for page in dynamodb.get_paginator("scan").paginate(TableName=table):
        places |= {f"table {each['pk']} {each['sk']}": json.dumps(each).encode() for each in page["Items"]}
    for page in s3.get_paginator("list_object_versions").paginate(Bucket=bucket):
        places |= {f"bucket {each['Key']}": b"" for each in page.get("DeleteMarkers", [])}
        for each in page.get("Versions", []):
            place = f"bucket {each['Key']} {each['VersionId']}"
            if (digest := each["ETag"]) not in _CONTENTS:
                body = s3.get_object(Bucket=bucket, Key=each["Key"], VersionId=each["VersionId"])["Body"]
                _CONTENTS[digest] = body.read()
            places[place] = _CONTENTS[digest]
    refresh(opensearch_url)
    search = f"{opensearch_url}/{index}/_search?size=10000&ignore_unavailable=true"
    with open_url(urllib.request.Request(search), timeout=60) as answer:
        hits = json.load(answer)["hits"]["hits"]
    return places | {f"index {each['_id']}": json.dumps(each).encode() for each in hits}


@contextmanager
def temporary_index(opensearch_url):
    """The name of an index that does not exist yet, and that is deleted afterwards."""
    name = new_name()
    try:
        yield name
    finally:
        request = urllib.request.Request(f"{opensearch_url}/{name}?ignore_unavailable=true", method="DELETE")
        open_url(request, timeout=60).close()


def _speed_up_moto(patch):
    """It would copy each item for a transaction, and try every type of value on each that it returns."""
    from moto.core.serialize import BaseJSONSerializer
    from moto.dynamodb.models import Table

    def backup(table, _):
        """Mia puts and deletes whole items, so none is changed in place."""
        copied = copy.copy(table)
        copied.items = defaultdict(dict, {key: dict(items) for key, items in table.items.items()})
        return copied

    def all_items(table):
        items = (item for partition in table.items.values() for item in partition.values())
        return sorted(items, key=lambda item: (item.hash_key.value, item.range_key.value))  # both are text

    def serialize(serializer, into, value, shape, key, usual=BaseJSONSerializer._serialize_type_structure):
        if shape.name == "AttributeValue" and isinstance(value, dict) and value.keys() == {"S"}:
            serializer._default_serialize(into, value, shape, key)
        else:
            usual(serializer, into, value, shape, key)

    patch.setattr(Table, "__deepcopy__", backup, raising=False)
    patch.setattr(Table, "all_items", all_items)
    patch.setattr(BaseJSONSerializer, "_serialize_type_structure", serialize)


@pytest.fixture
def moto_session(monkeypatch):
    """A boto3 session on moto, with the table and the bucket made."""
    import boto3
    from botocore.exceptions import EndpointConnectionError
    from moto import mock_aws
    from moto.core.botocore_stubber import BotocoreStubber

    # Under threads moto loses writes that it has acknowledged, unless it serves one request at a time.
    lock, process_request = threading.RLock(), BotocoreStubber.process_request

    def one_at_a_time(stubber, request):
        with lock:
            return process_request(stubber, request)

    monkeypatch.setattr(BotocoreStubber, "process_request", one_at_a_time)
    _speed_up_moto(monkeypatch)
    ended = threading.Event()

    def refuse_once_ended(request, **_):
        if ended.is_set():  # a thread that outlives the mock would call AWS itself
            raise EndpointConnectionError(endpoint_url=request.url)

    with mock_aws():
        session = boto3.Session()
        session.events.register("before-send", refuse_once_ended)
        create_table(session.client("dynamodb"))
        create_bucket(session.client("s3"))
        yield session
        ended.set()


@pytest.fixture
def moto_stores(moto_session):
    """For tests of the table and the files, which need no server. Its index has no address."""
    with closing(AwsStores(TABLE, BUCKET, "", None, session=moto_session)) as stores:
        yield stores


@pytest.fixture
def aws_stores(opensearch_url, moto_session):
    with (
        temporary_index(opensearch_url) as index_name,
        closing(AwsStores(TABLE, BUCKET, opensearch_url, None, index_name, session=moto_session)) as stores,
    ):
        yield stores


@pytest.fixture
def local_stores(tmp_path):
    from mia.stores.local import LocalStores

    with closing(LocalStores(tmp_path / "home")) as stores:
        yield stores


@pytest.fixture(params=["local", pytest.param("aws", marks=pytest.mark.slow)])
def home_stores(request):
    """Runs the test once in each home."""
    return request.getfixturevalue(f"{request.param}_stores")
