"""Web search through Tavily, Brave or SearXNG."""

import html
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any

from mia.errors import MiaError, Unavailable
from mia.settings import Settings, variable_name

SECONDS = 15
LARGEST_ANSWER = 2_000_000
MOST_PAGES = 20
LONGEST_QUERY = 400
LONGEST_TITLE = 300
LONGEST_TEXT = 2000
LONGEST_URL = 2000
_TAG = re.compile(r"</?([A-Za-z][A-Za-z0-9]*)(?:\s[^<>]*)?/?>")
_BREAKS = {"br", "p", "div", "li", "tr", "td"}


@dataclass(frozen=True)
class WebResult:
    title: str
    url: str
    text: str


@dataclass(frozen=True)
class _Engine:
    label: str
    address: str
    path: str
    key_field: str | None
    request: Callable[[str, int, str], dict[str, Any]]
    """From the query, the count and the key to the arguments of the HTTP request."""
    results: Callable[[Any], Any]
    text_field: str


def _searxng_results(answer: Any) -> Any:
    if not answer["results"] and answer.get("unresponsive_engines"):
        raise Unavailable("SearXNG got no answer from the engines that it asks. Please try again later.")
    return answer["results"]


_ENGINES = {
    "tavily": _Engine(
        "Tavily",
        "https://api.tavily.com",
        "/search",
        "tavily_api_key",
        request=lambda query, count, key: {
            "method": "POST",
            "headers": {"Authorization": f"Bearer {key}"},
            "json": {"query": query, "max_results": count},
        },
        results=lambda answer: answer["results"],
        text_field="content",
    ),
    "brave": _Engine(
        "Brave Search",
        "https://api.search.brave.com",
        "/res/v1/web/search",
        "brave_api_key",
        request=lambda query, count, key: {
            "method": "GET",
            "headers": {"X-Subscription-Token": key},
            "params": {"q": " ".join(query.split()[:50]), "count": count},  # it refuses more words
        },
        results=lambda answer: (answer.get("web") or {}).get("results", []),
        text_field="description",
    ),
    "searxng": _Engine(
        "SearXNG",
        "",
        "/search",
        None,
        request=lambda query, *_: {"method": "GET", "params": {"q": query, "format": "json"}},
        results=_searxng_results,
        text_field="content",
    ),
}


def search_engine(settings: Settings) -> Callable[[str, int], list[WebResult]] | None:
    """A function from a query and a count to pages, best first; None if no engine is configured."""
    if not settings.web_search:
        return None
    engine = _ENGINES[settings.web_search]
    url = (settings.web_search_url or engine.address).removesuffix(engine.path) + engine.path
    key = getattr(settings, engine.key_field).get_secret_value().strip() if engine.key_field else ""
    return partial(_search, engine, url, key)


def _search(engine: _Engine, url: str, key: str, query: str, count: int) -> list[WebResult]:
    query, count = query.strip()[:LONGEST_QUERY], min(count, MOST_PAGES)
    if not query or count < 1:
        return []
    if not (key.isascii() and key.isprintable()):
        raise MiaError(f"The key for {engine.label} holds a character that no key has. Copy it again.")
    content = _fetch(engine, url, engine.request(query, count, key))
    try:
        pages = [
            WebResult(
                _plain(result.get("title"), LONGEST_TITLE),
                result["url"],
                _plain(result.get(engine.text_field), LONGEST_TEXT),
            )
            for result in engine.results(json.loads(content))
            if _is_web_address(result.get("url") or "")
        ]
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise MiaError(
            f"{engine.label} sent no search results that Mia can read. Check MIA_WEB_SEARCH_URL."
        ) from error
    return pages[:count]


def _fetch(engine: _Engine, url: str, request: dict[str, Any]) -> bytes:
    import httpx2

    deadline, content = monotonic() + SECONDS, bytearray()
    try:
        # Redirects are not followed, so the key goes to this address only.
        with httpx2.stream(url=url, timeout=SECONDS, **request) as response:
            if response.status_code != 200:
                raise _refusal(engine, response.status_code)
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > LARGEST_ANSWER:
                    raise MiaError(f"{engine.label} sent more than {LARGEST_ANSWER:,} bytes.")
                if monotonic() > deadline:
                    raise httpx2.ReadTimeout("The answer is trickling in.")
    except httpx2.TimeoutException as error:
        raise Unavailable(f"{engine.label} did not answer in time. Please try again.") from error
    except httpx2.HTTPError as error:
        raise Unavailable(f"{engine.label} can't be reached. Please try again.") from error
    except httpx2.InvalidURL as error:
        raise MiaError("MIA_WEB_SEARCH_URL is not a valid address.") from error
    return bytes(content)


def _refusal(engine: _Engine, status: int) -> MiaError:
    if status in (408, 429) or status >= 500:
        return Unavailable(f"{engine.label} is busy or down (HTTP {status}). Please try again in a moment.")
    if status in (402, 432, 433):  # the last two are Tavily's own
        advice = "The account's plan has no searches left."
    elif engine.key_field and status in (401, 403, 422):  # Brave answers a wrong key with 422
        advice = f"Check {variable_name(engine.key_field)}."
    elif status == 403:
        advice = "Add json to search.formats in its settings.yml."
    else:
        advice = "Check MIA_WEB_SEARCH_URL."
    return MiaError(f"{engine.label} refused the search (HTTP {status}). {advice}")


def _is_web_address(url: str) -> bool:
    return len(url) <= LONGEST_URL and url.isprintable() and bool(re.fullmatch(r"https?://\S+", url))


def _plain(markup: str | None, longest: int) -> str:
    text = _TAG.sub(lambda tag: " " if tag[1].lower() in _BREAKS else "", markup or "")
    return " ".join(html.unescape(text).split())[:longest].encode(errors="replace").decode()
