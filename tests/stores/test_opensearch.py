"""What the contract can't show: failures, and the requests meant for AWS, which no local server takes."""

import json
import struct
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mia.errors import InvalidInput, MiaError, Unavailable
from mia.stores.aws import AwsStores
from mia.stores.aws.index_writer import IndexWriter
from mia.stores.aws.search_server import SearchServer
from mia.stores.aws.vectors import field_name
from mia.stores.ports import Asleep, Entry, Found, Query
from tests.support.aws import refresh
from tests.support.services import free_ports, open_url

VECTOR = struct.pack("<2f", 1, 0)
FIELD = field_name("model", VECTOR)
ENTRY = Entry("a", 0, "fact", "key", VECTOR)
NO_INDEX = {"error": {"type": "index_not_found_exception"}, "status": 404}
SLEEP = (0, None)


class Scripted(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.calls.append(f"{self.command} {self.path}")
        self.server.bodies.append([json.loads(line) for line in body.splitlines()])
        self.server.signature = self.headers.get("authorization")
        status, content = step = self.server.script.pop(0)
        if step == SLEEP:
            self.server.over.wait()
            return
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    do_GET = do_PUT = do_POST = answer


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.script, server.calls, server.bodies, server.over = [], [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.over.set()
        server.shutdown()


@pytest.fixture
def serverless(server):
    with closing(AwsStores("", "", server.url, "aoss")) as stores:
        yield stores.index("ada")


def hits(*found, **fields):
    return {
        "timed_out": False,
        "_shards": {"failed": 0},
        "hits": {"total": {"value": 1}, "hits": found},
    } | fields


def bulk(status, error=None, result="not_found"):
    outcome = {"error": {"type": error, "reason": "quotes a secret"}} if error else {"result": result}
    return 200, {"items": [{"action": {"_id": "id", "status": status} | outcome}]}


def test_a_search_on_aws_is_one_signed_read_with_the_filter_inside_knn(server, serverless):
    hit = {"_id": "1", "_score": 1 / 1.8, "_source": {"ref": "a", "part": 0, "terms": "key"}}
    statistics = hits(aggregations={"frequencies": {"buckets": [{"doc_count": 1}]}})
    server.script += [(200, {"responses": [statistics, hits(hit), hits(hit)]})]
    found = serverless.search(Query(["key"], 5, ["fact"], VECTOR, "model"))
    assert found == Found([("a", 0, "key", pytest.approx(0.6))], 1, {"key": 1})
    assert server.calls == ["POST /mia/_msearch"]
    assert "/eu-west-1/aoss/aws4_request" in server.signature
    filters = {"bool": {"filter": [{"term": {"space": "ada"}}, {"terms": {"kind": ["fact"]}}]}}
    nearest = {"vector": [1, 0], "k": 5, "filter": filters, "ignore_unmapped": True}
    assert server.bodies[0][-1]["query"] == {"knn": {FIELD: nearest}}


def test_the_first_write_to_serverless_makes_the_index_and_the_vector_field(server, serverless):
    server.script += [(404, NO_INDEX), (200, {}), (200, {"docs": [{"found": False}]}), bulk(404)]
    server.script += [bulk(400, "strict_dynamic_mapping_exception"), (200, {}), bulk(201, result="created")]
    serverless.replace(["a"], [ENTRY], "model")
    sent = dict(zip(server.calls, server.bodies, strict=True))
    assert list(sent) == ["POST /mia/_mget", "PUT /mia", "POST /mia/_bulk", "PUT /mia/_mapping"]
    assert sent["PUT /mia"][0]["settings"]["index"]["knn"] is True
    mapping = {"type": "knn_vector", "dimension": 2, "space_type": "l2", "compression_level": "1x"}
    assert sent["PUT /mia/_mapping"] == [{"properties": {FIELD: mapping}}]
    assert sent["POST /mia/_bulk"][1][FIELD] == [1, 0]
    assert serverless.lag > 10


def test_an_unsigned_server_is_asked_once_whether_it_has_the_plugin(server):
    server.script += [(200, [{"component": "opensearch-knn"}]), (404, NO_INDEX), (404, NO_INDEX)]
    with closing(AwsStores("", "", server.url, None)) as stores:
        for space in ("ada", "bo"):
            assert stores.index(space).search(Query([], 5, (), VECTOR, "model")) == Found([], 0, {})
    assert server.calls == ["GET /_cat/plugins", "POST /mia/_msearch", "POST /mia/_msearch"]
    assert list(server.bodies[-1][-1]["query"]) == ["knn"]
    assert server.signature is None


@pytest.mark.parametrize(
    ("status", "passing"), [(402, True), (429, True), (503, True), (400, False), (403, False)]
)
def test_a_failed_bulk_item_fails_the_write(server, serverless, status, passing):
    server.script += [(200, {"docs": [{"found": False}]}), bulk(404), bulk(status, "some_exception")]
    with pytest.raises(MiaError, match=f"{status} some_exception$") as raised:
        serverless.replace(["a"], [ENTRY], "model")
    assert isinstance(raised.value, Unavailable) == passing


@pytest.mark.parametrize(
    "answers",
    [
        [(404, NO_INDEX)],
        [bulk(404, "index_not_found_exception")],
        [bulk(404), bulk(404, "index_not_found_exception")],
        [bulk(404), bulk(400, "strict_dynamic_mapping_exception"), (404, NO_INDEX)],
    ],
)
def test_a_new_index_that_reads_but_takes_no_write_yet_is_waited_for(server, serverless, answers):
    server.script += [(200, {"docs": [{"found": False}]}), *answers]
    with pytest.raises(Unavailable, match="not ready yet"):
        serverless.replace(["a"], [ENTRY], "model")


@pytest.mark.parametrize(
    "answer",
    [
        (503, {}),
        (402, {"error": {"type": "service_quota_exceeded_exception"}}),
        (429, {"error": "Too many requests"}),
        (200, {"responses": [{"error": {"type": "no_shard_available_action_exception"}, "status": 503}]}),
        (200, {"responses": [hits(timed_out=True)]}),
        (200, {"responses": [hits(_shards={"failed": 1})]}),
    ],
)
def test_a_failed_or_partial_search_is_unavailable(server, serverless, answer):
    server.script += [answer]
    with pytest.raises(Unavailable):
        serverless.search(Query([], 5))


@pytest.mark.parametrize("status", [403, 404])
def test_a_refused_search_is_not_taken_for_an_empty_index(server, serverless, status):
    server.script += [(status, {})]
    with pytest.raises(MiaError, match=f"refused a request: {status}"):
        serverless.search(Query([], 5))


@pytest.mark.slow
def test_a_sleeping_server_is_unavailable_once_the_timeout_passes(server, serverless):
    server.script += [SLEEP]
    with pytest.raises(Asleep, match="may be waking"):
        serverless.search(Query(["key"], 5, timeout=0.5))


def test_an_absent_server_is_unavailable():
    index = AwsStores("", "", f"http://127.0.0.1:{free_ports(1)[0]}", None).index("ada")
    with pytest.raises(Unavailable, match="Can't reach"):
        index.search(Query(["key"], 5))
    with pytest.raises(Unavailable, match="Can't reach"):
        index.replace(["a"], [ENTRY], "model")


def test_a_missing_endpoint_is_named():
    with pytest.raises(InvalidInput, match="No search endpoint"):
        AwsStores("", "", "", None).index("ada").search(Query([], 5))


def passages(count):
    return [Entry("note", part, "note", "key") for part in range(count)]


def test_reading_or_clearing_makes_no_index(aws_stores, opensearch_url):
    aws_stores.index("ada").search(Query(["key"], 5, (), VECTOR, "model"))
    aws_stores.index("ada").clear()
    with open_url(f"{opensearch_url}/mia-test-*") as response:
        assert json.load(response) == {}


def test_replace_is_right_when_reads_by_id_lag_too(aws_stores, opensearch_url, monkeypatch):
    index = aws_stores.index("ada")
    index.replace(["note"], passages(150), None)
    monkeypatch.setattr(IndexWriter, "_counts", lambda writer, refs: dict.fromkeys(refs, 0))
    index.replace(["note"], passages(2), None)
    refresh(opensearch_url)
    assert index.search(Query([], 5)).entries == 2


@pytest.mark.parametrize(("before", "after"), [(250, 1), (1, 250), (250, 0)])
def test_a_replace_that_failed_at_any_point_leaves_nothing_stranded(
    aws_stores, opensearch_url, monkeypatch, before, after
):
    index, request = aws_stores.index("ada"), SearchServer.request

    def failing_after(count):
        allowed = [None] * count

        def fail_in_turn(*arguments):
            if not allowed:
                raise Unavailable("scripted")
            allowed.pop()
            return request(*arguments)

        return fail_in_turn

    for requests in range(2, 5):
        index.replace(["note"], passages(before), None)
        with monkeypatch.context() as patch:
            patch.setattr(SearchServer, "request", failing_after(requests))
            with pytest.raises(Unavailable, match="scripted"):
                index.replace(["note"], passages(after), None)
        index.replace(["note"], [], None)
        refresh(opensearch_url)
        assert index.search(Query([], 5)).entries == 0
