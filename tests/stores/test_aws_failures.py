"""What DynamoDB and S3 do on a bad day, which no emulator does unprompted."""

import json
import subprocess
import sys

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError
from moto.core.botocore_stubber import BotocoreStubber

from mia.errors import MiaError, Unavailable
from mia.stores.aws import AwsStores
from mia.stores.ports import ABSENT, Conflict, Delete, Key, Put
from tests.support.aws import BUCKET

A, B = Key("p", "a"), Key("p", "b")


@pytest.fixture
def script(moto_stores, monkeypatch):
    """A list of functions that answer the next requests in moto's place. Each may still call on moto."""
    steps, process_request = [], BotocoreStubber.process_request

    def answer(stubber, request):
        def serve():
            return process_request(stubber, request)

        return steps.pop(0)(request, serve) if steps else serve()

    monkeypatch.setattr(BotocoreStubber, "process_request", answer)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    return steps


@pytest.fixture
def table(moto_stores):
    return moto_stores.table("ada")


@pytest.fixture
def files(moto_stores):
    return moto_stores.files("ada")


def answer(status, body):
    return lambda request, serve: (status, {}, body)


def dynamo_error(code, status=400, **fields):
    return answer(status, json.dumps({"__type": code, "message": "scripted", **fields}))


def cancelled(*reasons):
    return dynamo_error("TransactionCanceledException", CancellationReasons=[{"Code": c} for c in reasons])


def s3_error(code, status):
    return answer(status, f"<Error><Code>{code}</Code></Error>")


def lose_response(request, serve):
    serve()
    raise ReadTimeoutError(endpoint_url=request.url)


@pytest.mark.slow
def test_a_put_whose_response_was_lost_is_no_conflict(table, script):
    put = Put(A, "mine", expect=ABSENT)
    script += [lose_response, dynamo_error("TransactionConflictException")]
    table.write([put])
    assert table.get([A])[A].version == put.version


@pytest.mark.parametrize("write", [Put(A, "mine", expect="v1"), Delete(A, expect="v1")])
def test_a_resent_write_that_was_overtaken_has_an_unknown_outcome(table, script, write):
    def overtake(request, serve):
        table.write([Put(A, "theirs")])
        return serve()

    table.write([Put(A, "old", version="v1")])
    script += [lose_response, overtake]
    with pytest.raises(Unavailable, match="unknown outcome"):
        table.write([write])


def test_a_resent_transaction_carries_the_same_token(table, script):
    tokens = []

    def note_token(request, serve):
        tokens.append(json.loads(request.body)["ClientRequestToken"])
        return (500, {}, "{}") if len(tokens) == 1 else serve()

    script += [note_token, note_token]
    table.write([Put(A, "", expect=ABSENT), Put(B, "")])
    assert tokens[0] == tokens[1]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("writes", "failure"),
    [
        ([Put(A, "")], dynamo_error("TransactionConflictException")),
        ([Put(A, "")], dynamo_error("ProvisionedThroughputExceededException")),
        ([Put(A, "")], dynamo_error("InternalServerError", 500)),
        ([Put(A, ""), Put(B, "")], cancelled("None", "TransactionConflict")),
        ([Put(A, ""), Put(B, "")], cancelled("ThrottlingError", "None")),
    ],
)
def test_contention_and_throttling_are_retried_and_then_unavailable(table, script, writes, failure):
    script += [failure] * 50
    with pytest.raises(Unavailable) as raised:
        table.write(writes)
    assert isinstance(raised.value.__cause__, ClientError)
    script[:] = [failure] * 2
    table.write(writes)
    assert len(table.range("p")) == len(writes)


def test_a_cancelled_transaction_is_reported_by_its_reason(table, script):
    script += [
        cancelled("TransactionConflict", "ConditionalCheckFailed"),
        cancelled("None", "ValidationError"),
    ]
    with pytest.raises(Conflict):
        table.write([Put(A, ""), Put(B, "")])
    with pytest.raises(MiaError) as raised:
        table.write([Put(A, ""), Put(B, "")])
    assert raised.type is MiaError


def test_unprocessed_keys_are_asked_for_again(table, script):
    def process_nothing(request, serve):
        unprocessed = json.loads(request.body)["RequestItems"]
        return 200, {}, json.dumps({"Responses": {}, "UnprocessedKeys": unprocessed})

    table.write([Put(A, ""), Put(B, "")])
    script += [process_nothing] * 2
    assert list(table.get([A, B])) == [A, B]
    script += [process_nothing] * 50
    with pytest.raises(Unavailable):
        table.get([A, B])


def test_reads_are_consistent_and_a_lone_write_is_no_transaction(table, script):
    sent = {}

    def note(request, serve):
        sent[request.headers["X-Amz-Target"].decode().split(".")[1]] = request.body
        return serve()

    script += [note] * 4
    table.write([Put(A, "", expect=ABSENT)])
    table.write([Delete(A)])
    table.get([A])
    table.range("p")
    assert list(sent) == ["PutItem", "DeleteItem", "BatchGetItem", "Query"]
    assert all(b'"ConsistentRead": true' in sent[read] for read in ("BatchGetItem", "Query"))


def test_a_missing_table_or_bucket_is_named_and_not_taken_for_empty(moto_session):
    stores = AwsStores("no-table", "no-bucket", "", None, session=moto_session)
    with pytest.raises(MiaError, match="no-table") as of_table:
        stores.table("ada").get([A])
    with pytest.raises(MiaError, match="no-bucket") as of_bucket:
        stores.files("ada").get("a.md")
    assert of_table.type is of_bucket.type is MiaError


def test_a_file_whose_response_was_lost_is_no_conflict(files, script):
    script += [lose_response]
    assert files.put("a.md", "mine", expect=ABSENT) == files.get("a.md").version


def test_a_resent_file_that_meets_another_has_an_unknown_outcome(files, script):
    files.put("a.md", "theirs")
    script += [s3_error("InternalError", 500)]
    with pytest.raises(Unavailable, match="unknown outcome"):
        files.put("a.md", "mine", expect=ABSENT)


def test_a_race_for_a_file_is_run_again(files, script):
    script += [s3_error("ConditionalRequestConflict", 409)] * 2
    assert files.put("a.md", "mine", expect=ABSENT) == files.get("a.md").version
    script += [s3_error("ConditionalRequestConflict", 409)]
    with pytest.raises(Conflict):
        files.put("a.md", "second", expect=ABSENT)


def test_an_unreachable_bucket_is_unavailable_without_naming_the_file(files, script):
    script += [lose_response] * 50
    with pytest.raises(Unavailable) as raised:
        files.get("diagnosis.md")
    assert "diagnosis" not in str(raised.value)


def test_delete_leaves_no_version_or_marker(files, moto_session):
    s3 = moto_session.client("s3")
    files.put("a.md", "one")
    s3.delete_object(Bucket=BUCKET, Key="spaces/ada/a.md")
    files.put("a.md", "two")
    files.put("a.md.bak", "kept")
    files.delete("a.md")
    left = s3.list_object_versions(Bucket=BUCKET)
    assert [version["Key"] for version in left["Versions"]] == ["spaces/ada/a.md.bak"]
    assert "DeleteMarkers" not in left


def test_a_version_that_could_not_be_deleted_is_reported(files, script):
    files.put("a.md", "one")
    refusal = answer(200, "<DeleteResult><Error><Code>AccessDenied</Code></Error></DeleteResult>")
    script += [lambda request, serve: serve(), refusal]
    with pytest.raises(MiaError, match="AccessDenied"):
        files.delete("a.md")


@pytest.mark.slow
def test_handles_import_no_heavy_library():
    program = """
import sys
from mia.stores.aws import AwsStores
stores = AwsStores("table", "bucket", "", "aoss")
stores.table("ada"), stores.files("ada"), stores.index("ada").lag, stores.close()
print(sorted({"boto3", "numpy", "opensearchpy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
