"""Holds a deployment to Mia's promises, through its API and with its own models, in two scratch spaces.

A real model words its replies as it likes, so these look at what was stored, cited and found.
"""

import tempfile
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from mia.agent.turn.view import Turn
from mia.channels.doctor.findings import CheckSkipped, Diagnostic, Finding, expect, jobs_of, no_embedder
from mia.channels.doctor.remote import LOG, wait_until_clear
from mia.channels.doctor.scratch import USER, Scratch
from mia.client.remote import Connection, RemoteMia
from mia.client.remote.archiver import RemoteArchiver
from mia.errors import MiaError, NotFound
from mia.factory import Home
from mia.memory.facts.records import Fact
from mia.memory.notes import Note
from mia.stores.jobs import Lane

_KEY_LIFE = timedelta(hours=1)
_WRITERS, _WRITES = 4, 24
_AWKWARD_ID = "plans?50%25/ü +&#"
_PARAPHRASES = {
    "automobile": "The car is parked behind the bakery.",
    "physician": "The nurse at the clinic booked a medical appointment.",
    "puppy": "Our dog barks whenever someone rings.",
}


def run_scenarios(home: Home) -> Iterator[Finding]:
    with ExitStack() as opened:
        first, second = (opened.enter_context(_scratch(home, id)) for id in "12")
        yield from (each.run() for each in _Scenarios(home, first, second).all())


@contextmanager
def _scratch(home: Home, id: str) -> Iterator[RemoteMia]:
    assert home.url, "a deployed home knows its API"
    scratch = Scratch(home, id)
    key = scratch.open("admin", _KEY_LIFE)
    try:
        with closing(Connection(home.url, key)) as server:
            yield RemoteMia(server)
    finally:
        scratch.close()


@dataclass
class _Scenarios:
    home: Home
    mia: RemoteMia
    other: RemoteMia

    def all(self) -> list[Diagnostic]:
        return [
            Diagnostic(name, scenario, LOG.format(function))
            for name, scenario, function in (
                ("the newest fact wins", self.newest_fact, "chat"),
                ("the judge reads replies", self.judge, "verify"),
                ("turns run once and in order", self.turn_order, "chat"),
                ("concurrent writes are kept", self.concurrent_writes, "api"),
                ("search finds by meaning", self.meaning, "index"),
                ("spaces are apart", self.isolation, "api"),
                ("ids pass the gateway", self.awkward_id, "api"),
                ("MCP answers", self.mcp, "mcp"),
                ("an archive goes out and in", self.archive, "index"),
                ("forgotten is gone", self.erasure, "index"),
            )
        ]

    def newest_fact(self) -> str:
        for message in ("My bank is Orvel.", "My bank is Tessary."):
            self._chat(message, "banks")
            self._settle(Lane.EXTRACT)
        facts = self.mia.facts(history=True)
        held = {each.value: each.current for each in facts if each.value in ("Orvel", "Tessary")}
        expect(held == {"Orvel": False, "Tessary": True}, f"Whether each bank is current: {held}")
        turn = self._chat("What is my bank?", "later")
        expect("Tessary" in (turn.response or ""), f"The answer was: {turn.response}")
        expect(any("Tessary" in hit.text for hit in turn.citations), "The answer cited no evidence.")
        return "A replaced fact became history, and another conversation's answer cited the new one."

    def judge(self) -> str:
        if self.home.settings.judge is None or self.home.settings.judge_sample < 1:
            raise CheckSkipped("The judge is set to read some replies or none.")
        stages = self._chat("Good morning.", "judged").verification.stages
        verdicts = [each for each in stages if each.name == "judge"]
        expect(verdicts, "The reply did not reach the judge.")
        expect(verdicts[0].result != "skipped", " ".join(verdicts[0].findings))
        return f"{self.home.settings.judge} gave a verdict that fits its schema."

    def turn_order(self) -> str:
        def start(message: str) -> str:
            body = {"message": message, "conversation_id": "order"}
            headers = {"Prefer": "respond-async", "Idempotency-Key": message}
            return self.mia.server.write(Turn, "POST", "/chat", body, headers=headers).id

        first, repeated, second = map(start, ("Hello.", "Hello.", "Hello again."))
        expect(first == repeated, "A repeated request started another turn.")
        wait_until_clear(lambda: "A turn never ended." if self.mia.turn(second).status == "running" else None)
        for id in (first, second):
            _expect_completed(self.mia.turn(id))
        messages = self.mia.server.send("GET", "/conversations/order/messages").json()["items"]
        replies = [each["turn"] for each in messages if each["role"] == "assistant"]
        expect(replies == [first, second], f"Two turns got {len(replies)} replies, or in the wrong order.")
        return "Two messages sent at once, one of them twice, got one reply each, in order."

    def concurrent_writes(self) -> str:
        def state(number: int) -> None:
            said = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)
            self.mia.add_fact("Gate", "code", f"code{number}", stated_at=said)

        with ThreadPoolExecutor(_WRITERS) as pool:
            list(pool.map(state, reversed(range(_WRITES))))
        facts = self.mia.facts("Gate", history=True)
        current = [each.value for each in facts if each.current]
        expect(len(facts) == _WRITES, f"{len(facts)} of {_WRITES} values were kept.")
        expect(current == [f"code{_WRITES - 1}"], f"The newest value is not the current one: {current}")
        return f"{_WRITERS} clients gave one attribute {_WRITES} values. All were kept, and the newest holds."

    def meaning(self) -> str:
        if self.mia.server.identity.embeddings is None:
            raise no_embedder()
        began = time.monotonic()
        for number, text in enumerate(_PARAPHRASES.values()):
            self.mia.server.write(Note, "POST", "/notes", {"title": f"Note {number}", "content": text})
        self._settle(Lane.INDEX, Lane.EMBED)
        seconds = time.monotonic() - began
        for query, text in _PARAPHRASES.items():
            found = self.mia.search(query, kinds=["note"])
            expect(not found.notices, " ".join(found.notices))
            expect(found.items and text in found.items[0].text, f"“{query}” did not find “{text}” first.")
        return f"Notes were in the index within {seconds:.0f} s, and were found by words that they lack."

    def isolation(self) -> str:
        fact = self.mia.add_fact("Tove", "dentist", "Okafor")
        self.other.add_fact("Tove", "dentist", "Lindqvist")
        self._settle(Lane.INDEX)
        for mia, own, foreign in ((self.mia, "Okafor", "Lindqvist"), (self.other, "Lindqvist", "Okafor")):
            found = " ".join(hit.text for hit in mia.search("Tove's dentist Okafor Lindqvist").items)
            expect(own in found, "A space did not find its own fact.")
            expect(foreign not in found, "A search showed another space's fact.")
        try:
            self.other.server.read(Fact, f"/facts/{fact.id}")
        except NotFound:
            return "Two spaces with the same subject each found and read only their own fact."
        raise MiaError("A key read another space's fact by its id.")

    def awkward_id(self) -> str:
        ids = (_AWKWARD_ID, _AWKWARD_ID.partition("?")[0])
        self.mia.add_messages({"conversation_id": id, "speaker": USER, "text": "Hello."} for id in ids)
        self.mia.forget_conversation(_AWKWARD_ID)
        left = {each["id"] for each in self.mia.server.send("GET", "/conversations").json()["items"]}
        expect(left & set(ids) == {ids[1]}, f"Erasing {_AWKWARD_ID} left {sorted(left & set(ids))}.")
        return f"Erasing the conversation {_AWKWARD_ID} took that one and no other."

    def mcp(self) -> str:
        self.mia.add_fact("Heron", "berth", "Quay7")
        call = {"name": "answer_from_knowledge", "arguments": {"question": "What is Heron's berth?"}}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        accept = {"Accept": "application/json, text/event-stream"}
        answer = self.mia.server.send("POST", "/mcp", message, headers=accept).text
        expect("Quay7" in answer, f"The tool answered: {answer}")
        return "A tool call found a fact."

    def archive(self) -> str:
        self.mia.add_fact("Bram", "boat", "Plover")
        with self._exported() as path:
            RemoteArchiver(self.other.server).restore(path)
        boats = [each.value for each in self.other.facts("Bram")]
        expect(boats == ["Plover"], "An exported fact was missing after the import.")
        return "An export was downloaded, uploaded and imported into another space."

    def erasure(self) -> str:
        word = "Zorblek"
        fact = self.mia.add_fact("Runa", "nickname", word)
        self._chat("What is Runa's nickname?", "names")
        self._settle(Lane.INDEX, Lane.RENDER)
        expect(len(self._holding(word)) == 3, f"Before its erasure it was only in {self._holding(word)}.")
        self.mia.forget(fact.id, shown=self.mia.forget(fact.id, preview=True).shown)
        self._settle(Lane.FORGET, Lane.RENDER)
        expect(not (left := self._holding(word)), f"The erased value is still in {' and '.join(left)}.")
        return "An erased fact, which a reply had used, is in no search, file or export."

    def _holding(self, word: str) -> list[str]:
        files = self.home.stores.files(self.mia.server.identity.space)
        with self._exported() as path, zipfile.ZipFile(path) as archive:
            places = {
                "an export": [archive.read(name).decode(errors="replace") for name in archive.namelist()],
                "the files": [file.text for file in map(files.get, files.versions()) if file],
                "search": [hit.text for hit in self.mia.search(word).items],
            }
        return [place for place, texts in places.items() if any(word in text for text in texts)]

    @contextmanager
    def _exported(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            RemoteArchiver(self.mia.server).export(path := Path(folder, "scratch.zip"))
            yield path

    def _chat(self, message: str, conversation: str) -> Turn:
        return _expect_completed(self.mia.chat(message, conversation_id=conversation))

    def _settle(self, *lanes: Lane) -> None:
        """Read from the table, which also holds the jobs by which recall covers for the index's lag."""

        def trouble() -> str | None:
            spaces = (each.server.identity.space for each in (self.mia, self.other))
            jobs = (job for space in spaces for job in jobs_of(self.home.stores, space, lanes))
            return next(
                (job.error or f"Nothing takes the work in the lane {job.lane}." for job in jobs), None
            )

        wait_until_clear(trouble)


def _expect_completed(turn: Turn) -> Turn:
    expect(turn.status == "completed", f"The turn failed: {turn.response}")
    return turn
