"""Bad requests and failures, and the document that describes the API."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mia.access import Keys
from mia.client.shapes import MAX_BODY_BYTES
from mia.errors import MiaError, Unavailable
from mia.service import Mia
from tests.support.api import ok, problem

JSON = {"Content-Type": "application/json"}
MESSAGE = {"conversation_id": "c", "speaker": "s", "text": "t"}
WITHOUT_IDEMPOTENCY_KEY = (
    *("/search", "/context", "/markdown"),  # they store nothing
    *("/sign-", "/slack/", "/oauth/", "/imports/{id}/file"),  # they have their own rule for a repeat
)
BAD_BODIES = {
    "empty": ("/chat", b"", 422, "body: Field required"),
    "cut short": ("/chat", b'{"message": ', 400, "not JSON"),
    "a list": ("/chat", b"[]", 422, "body: Input should be"),
    "latin-1": ("/chat", b'{"message": "\xe9"}', 400, "not UTF-8"),
    "blank": ("/chat", {"message": " "}, 422, "message: is empty"),
    "long": ("/chat", {"message": "x" * 80_001}, 422, "at most 80000"),
    "misspelt": ("/chat", {"message": "x", "conversation": "c"}, 422, "conversation: Extra"),
    "surrogate": (
        "/messages",
        {"messages": [MESSAGE | {"text": "\ud83d"}]},
        422,
        "messages.0.text: holds a lone",
    ),
    "surrogate name": ("/chat", {"\ud83d": 1}, 422, "lone surrogate"),
    "nested": ("/chat", b"[" * 30 + b"]" * 30, 400, "levels deep"),
    "bottomless": ("/chat", b"[" * 200_000, 400, "levels deep"),
    "huge number": ("/search", b'{"query": "x", "k": %s}' % (b"9" * 5000), 400, "not JSON"),
    "nan": ("/search", b'{"query": "x", "k": NaN}', 422, "k: "),
    "no value": ("/facts", b'{"subject": "s", "attribute": "a", "value": NaN}', 422, "value: "),
    "kind": ("/search", {"query": "x", "kinds": ["memo"]}, 422, "kinds.0: "),
    "many": ("/messages", {"messages": [MESSAGE] * 101}, 422, "at most 100"),
    "year": ("/messages", {"messages": [MESSAGE | {"at": "0001-01-01T00:00+09:00"}]}, 422, "out of range"),
    "wide": ("/search", {"query": "x\\", "kinds": [0] * 20_001}, 413, "20,000 values"),
    "wide text": ("/chat", {"message": '",]' * 30_000}, 422, "at most 80000"),
    "large": ("/chat", b" " * (MAX_BODY_BYTES + 1), 413, "4,000,000 bytes"),
}


@pytest.mark.sampled
@pytest.mark.parametrize(("path", "body", "status", "cause"), BAD_BODIES.values(), ids=BAD_BODIES)
def test_a_bad_body_is_named(api, path, body, status, cause):
    content = body if isinstance(body, bytes) else json.dumps(body)
    assert cause in problem(api.post(path, content=content, headers=JSON), status)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        *((f"/{each}?cursor=zz", "cursor: ") for each in ("facts", "memory", "notes", "conversations")),
        ("/facts?as_of=soonish", "is not a time"),
        ("/facts?as_of=0001-01-01", "is not a time"),
        ("/facts?limit=0", "limit: "),
        ("/pending?lane=x", "lane: "),
        ("/facts?subjet=me", "subjet: is not a parameter of this route, which takes subject, attribute, "),
        ("/me?space=other", "space: is not a parameter of this route, which takes none"),
        ("/facts?subject=me&subject=Tove", "subject: is given more than once"),
    ],
)
def test_a_bad_query_is_named(api, path, cause):
    assert cause in problem(api.get(path), 422)


@pytest.mark.parametrize("number", ["4", "-0.5", "3.10", "1e3", "12345678901234567890.123456789"])
def test_a_number_is_a_value_as_it_was_written(api, number):
    body = f'{{"subject": "Mia", "attribute": "version", "value": {number}}}'
    fact = ok(api.post("/facts", content=body, headers=JSON))
    corrected = ok(api.post(f"/facts/{fact['id']}/correction", json={"value": 7}))
    assert (fact["value"], corrected["value"]) == (number, "7")


def test_the_limit_holds_for_a_body_of_unstated_length(api):
    problem(api.post("/reindex", content=iter([b" " * MAX_BODY_BYTES, b" "])), 413)


def test_a_form_is_told_to_be_json(api):
    assert "Content-Type: application/json" in problem(api.post("/chat", data={"message": "Hi"}), 415)


def test_wrong_routes_and_methods(api):
    assert "/openapi.json" in problem(api.get("/fact"), 404)
    refused = api.put("/facts")
    assert (problem(refused, 405), refused.headers["Allow"]) == ("This route does not take PUT.", "GET, POST")


@pytest.mark.parametrize(
    ("kind", "status", "is_told"), [(KeyError, 500, False), (MiaError, 500, True), (Unavailable, 503, True)]
)
def test_a_failure_is_logged_without_anyones_text(api, monkeypatch, caplog, kind, status, is_told):
    def fail(self, query, **options):
        raise kind(query)

    monkeypatch.setattr(Mia, "search", fail)
    answer = api.post("/search", json={"query": "my diagnosis"})
    assert ("diagnosis" in problem(answer, status)) == is_told
    assert ("Retry-After" in answer.headers) == (status == 503)
    assert f"{answer.json()['incident']}: {kind.__name__}" in caplog.text
    assert "diagnosis" not in caplog.text


def test_a_stranger_is_not_told_what_is_broken(api, monkeypatch, caplog):
    def fail(self, secret):
        raise Unavailable("Can't use the table mia-prod")

    monkeypatch.setattr(Keys, "authenticate", fail)
    assert "mia-prod" not in problem(api.get("/facts"), 503)
    assert "mia-prod" in caplog.text


def test_answers_are_not_cached(api):
    assert {api.get(path).headers["Cache-Control"] for path in ("/facts", "/nothing")} == {"no-store"}


@pytest.mark.slow
def test_the_openapi_document_is_whole_and_the_manual_names_its_routes(api):
    answer = api.get("/openapi.json")
    document, manual = ok(answer), (Path(__file__).parents[3] / "docs/api.md").read_text()
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', answer.text)) == set(schemas)
    assert all("properties" in each or "enum" in each for each in schemas.values())
    assert {"current", "sources"} <= set(schemas["Fact"]["properties"])
    assert not re.search("https?://", answer.text)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            assert f"`{method.upper()} {path}`" in manual
            assert "application/problem+json" in operation["responses"]["default"]["content"]
            if method != "get" and not path.startswith(WITHOUT_IDEMPOTENCY_KEY):
                assert {"Idempotency-Key", "webhook-id"} & {each["name"] for each in operation["parameters"]}


@pytest.mark.slow
def test_the_app_starts_without_the_heavy_libraries():
    script = """
import sys
from mia.channels.http import create_app
from mia.factory import build_home
from mia.settings import load_settings
from mia.stores.aws import AwsStores

settings = load_settings(model="bedrock:claude", embeddings="bedrock:amazon.titan-embed-text-v2:0")
create_app(build_home(settings, stores=AwsStores("table", "bucket", "", None)))
print(*{"anthropic", "openai", "numpy", "typer", "rich", "uvicorn"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
