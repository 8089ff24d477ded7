"""A wired Mia for tests, with no worker thread: `catch_up` does the background work."""

import hashlib
import json
import struct
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

import pytest

from mia import clock
from mia.factory import build_home
from mia.language.terms import terms
from mia.settings import load_settings
from tests.support.scripted_server import ScriptedServer


class WordEmbedder:
    """Texts are as near as the words that they share. `fails` picks the texts to raise an error for."""

    def __init__(self, dimensions=384, fails=lambda text: None):
        self.name = f"compatible:words-{dimensions}"
        self.dimensions = dimensions
        self.fails = fails

    def embed(self, texts, *, query=False):
        for text in texts:
            if error := self.fails(text):
                raise error
        return [self._vector(text) for text in texts]

    def _vector(self, text):
        counts = [0.0] * self.dimensions
        for term in terms(text) or [""]:
            counts[int(hashlib.sha256(term.encode()).hexdigest(), 16) % self.dimensions] += 1
        length = sum(count * count for count in counts) ** 0.5
        return struct.pack(f"<{self.dimensions}f", *(count / length for count in counts))


@pytest.fixture
def make_home():
    """Homes made in one test share a data folder, as processes on one laptop do."""
    homes = []

    def make(*, tools=(), stores=None, embedder=None, **settings):
        events = []
        loaded = load_settings(**{"tool_retry_delay": 0, **settings})
        home = build_home(loaded, tools=tools, stores=stores, observe=events.append)
        home.embedder = embedder or home.embedder
        home.events = events
        homes.append(home)
        return home

    yield make
    for home in homes:
        home.stores.close()


@pytest.fixture
def home(make_home):
    return make_home()


@pytest.fixture
def mia(home):
    return home.mia("default")


@pytest.fixture
def memory(home):
    return home.runtime("default").memory


@pytest.fixture
def model_server():
    with ScriptedServer() as server:
        server.structured = lambda seen: {"facts": []}
        yield server
        assert server.rejected == []


class _Ahead(NamedTuple):
    now: Callable[[], datetime]
    by: timedelta

    def __call__(self):
        return self.now() + self.by


@pytest.fixture
def advance(monkeypatch):
    """Moves Mia's clock ahead by some seconds."""

    def move(seconds):
        now, ahead = clock.now if isinstance(clock.now, _Ahead) else (clock.now, timedelta())
        monkeypatch.setattr(clock, "now", _Ahead(now, ahead + timedelta(seconds=seconds)))

    return move


def fact(attribute, value, quote, subject="me", **more):
    return {"subject": subject, "attribute": attribute, "value": value, "quote": quote, **more}


def store(*facts):
    """A call for a script."""
    return "store_knowledge", {"facts": list(facts)}


def label(seen, words):
    """The citation for the latest current evidence, in a request to the model, that holds these words."""
    rows = [
        json.loads(line) for line in seen.text.splitlines() if line.startswith('{"id":') and words in line
    ]
    rows.sort(key=lambda row: (not row.get("outdated"), row["kind"] == "fact"))
    return f"[{rows[-1]['id']}]"


def values(facts):
    return sorted(each.value for each in facts)


def verdict(*quotes, **fields):
    """A judge's answer, which objects to these words."""
    problems = [{"quote": quote, "reason": "Nothing bears it out."} for quote in quotes]
    return {"problems": problems, "admission": "", "used": [], "unstored": False} | fields


def passing_judge(seen):
    """Passes every reply, and leaves its message to an extraction that finds nothing."""
    return verdict(unstored=True) if seen.schema == "Judgement" else {"facts": []}


def details(turn):
    return " ".join(remark.detail for remark in turn.remarks if remark.detail)
