import json
import threading

import pytest

from mia.errors import MiaError, Unavailable
from mia.settings import Settings
from mia.tools import search_engines
from mia.tools.search_engines import WebResult, search_engine
from tests.support.loopback import Answer, Loopback

RESULT = {"title": "Tea &amp; <b>cake</b>", "url": "https://example.com/tea"}
SNIPPET = "<strong>Tea</strong>s cost < 3<br>or > 2 &#x27;euros&#x27;"
PAGE = WebResult("Tea & cake", "https://example.com/tea", "Teas cost < 3 or > 2 'euros'")


def search(server, engine, query="green tea", count=2, path="", key="secret"):
    keys = {"tavily_api_key": key, "brave_api_key": key}
    return search_engine(Settings(web_search=engine, web_search_url=server.url + path, **keys))(query, count)


def answering(*answer):
    return Loopback(lambda _: Answer(*answer))


def test_no_engine_is_offered_unless_one_is_configured():
    assert search_engine(Settings()) is None


def test_tavily():
    with answering({"results": [RESULT | {"content": SNIPPET}]}) as server:
        assert search(server, "tavily") == [PAGE]
    [request] = server.received
    assert (request.method, request.path) == ("POST", "/search")
    assert request.headers["authorization"] == "Bearer secret"
    assert json.loads(request.body) == {"query": "green tea", "max_results": 2}


def test_brave():
    with answering({"web": {"results": [RESULT | {"description": SNIPPET}]}}) as server:
        assert search(server, "brave", count=99) == [PAGE]
    assert server.received[0].path == "/res/v1/web/search?q=green+tea&count=20"
    assert server.received[0].headers["x-subscription-token"] == "secret"


@pytest.mark.parametrize("path", ["", "/", "/search"])
def test_searxng(path):
    with answering({"results": [RESULT | {"content": SNIPPET}] * 5}) as server:
        assert search(server, "searxng", path=path) == [PAGE, PAGE]
    assert server.received[0].path == "/search?q=green+tea&format=json"
    assert "secret" not in str(server.received)


def test_finding_nothing_is_not_an_error():
    with answering({"type": "search"}) as server:
        assert search(server, "brave") == search(server, "brave", query=" ") == []
    assert len(server.received) == 1


def test_results_are_capped_and_those_without_a_web_address_left_out():
    results = [{"title": "None"}, {"url": "javascript:void(0)"}, {"url": PAGE.url, "content": "x" * 9000}]
    with answering({"results": results}) as server:
        assert search(server, "tavily") == [WebResult("", PAGE.url, "x" * search_engines.LONGEST_TEXT)]


@pytest.mark.parametrize(
    "answer", [Answer({}, 429), Answer({}, 502), None, Answer({"results": [], "unresponsive_engines": ["a"]})]
)
def test_a_passing_fault_is_unavailable(answer):
    with Loopback(lambda _: answer) as server, pytest.raises(Unavailable, match="try again"):
        search(server, "searxng")


def test_a_silent_engine_times_out(monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(search_engines, "SECONDS", 0.05)
    with Loopback(lambda _: over.wait() and None) as server:
        with pytest.raises(Unavailable, match="in time"):
            search(server, "tavily")
        over.set()


@pytest.mark.parametrize(
    ("engine", "answer", "advice"),
    [
        ("tavily", Answer({}, 401), "TAVILY_API_KEY"),
        ("tavily", Answer({}, 432), "no searches left"),
        ("brave", Answer({}, 422), "BRAVE_API_KEY"),
        ("brave", Answer({}, 302, {"Location": "/elsewhere"}), "MIA_WEB_SEARCH_URL"),
        ("searxng", Answer("Forbidden", 403), "search.formats"),
        ("searxng", Answer("<html>Welcome</html>"), "MIA_WEB_SEARCH_URL"),
        ("searxng", Answer({"results": [3]}), "MIA_WEB_SEARCH_URL"),
        ("searxng", Answer("x" * 2_000_001), "more than 2,000,000 bytes"),
    ],
)
def test_a_lasting_fault_says_what_to_mend(engine, answer, advice):
    with Loopback(lambda _: answer) as server, pytest.raises(MiaError, match=advice) as raised:
        search(server, engine)
    assert not isinstance(raised.value, Unavailable)
    assert len(server.received) == 1


def test_a_mangled_key_is_not_sent():
    with answering({}) as server, pytest.raises(MiaError, match="Copy it again"):
        search(server, "brave", key="sec\nret")
    assert server.received == []
