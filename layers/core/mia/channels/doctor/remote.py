"""Checks a server or a deployment through its API, so that its own processes and permissions are used."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from mia.agent.turn.view import Turn
from mia.background.upkeep import Backlog
from mia.channels.doctor.findings import (
    CheckSkipped,
    Diagnostic,
    Finding,
    expect,
    expect_nothing_stuck,
    jobs_of,
    no_embedder,
    no_web_search,
)
from mia.channels.doctor.scratch import Scratch
from mia.client.remote import Connection, RemoteMia, RemoteUpkeep
from mia.client.shapes import Identity, Page, ScratchKey
from mia.factory import Home
from mia.memory.facts.records import Fact
from mia.memory.notes import Note
from mia.stores.jobs import Lane
from mia.stores.ports import check_space

PATIENCE = 90.0
"""Seconds. A sleeping index takes 30 to wake, and the job that woke it then waits to be tried again."""

LOG = "The server's output has more; on AWS, the log of the {} function."
_STORE = f"Check that the server may write to MIA_HOME, or on AWS deploy again. {LOG.format('api')}"
_SETTING = "Check {} in the server's settings, and on AWS the account's access to the model."


def examine_server(server: Connection, space: str | None) -> Iterator[Finding]:
    def open_scratch() -> str:
        server.expect(space)
        return server.write(ScratchKey, "POST", "/doctor").key

    close_scratch = partial(server.send, "DELETE", "/doctor")
    remedy = "Check MIA_URL, that the server is running, and that MIA_API_KEY is a write or admin key."
    return _examine(server.url, open_scratch, close_scratch, RemoteUpkeep(server).backlog, remedy)


def examine_deployment(home: Home, space: str) -> Iterator[Finding]:
    assert home.url, "a deployed home knows its API"
    check_space(space)
    scratch = Scratch(home)
    remedy = f"Check that your AWS credentials may use the table and the bucket. {LOG.format('api')}"
    return _examine(home.url, scratch.open, scratch.close, partial(jobs_of, home.stores, space), remedy)


def _examine(
    url: str,
    open: Callable[[], str],
    close: Callable[[], object],
    own_backlog: Callable[[], Iterable[Backlog]],
    remedy: str,
) -> Iterator[Finding]:
    keys: list[str] = []

    def reach() -> str:
        keys.append(open())
        with closing(Connection(url, keys[0])) as connection:
            connection.read(Identity, "/me")
        return f"{url} accepts a key."

    def tidy() -> str:
        close()
        return "Emptied the scratch space and revoked its key."

    try:
        reached = Diagnostic("API", reach, remedy).run()
        yield reached
        if reached.status == "ok":
            with closing(Connection(url, keys[0])) as connection:
                yield from (check.run() for check in _Probes(connection, own_backlog).checks())
                yield from connection.write(Page[Finding], "POST", "/doctor/mcp").items
    finally:
        tidied = [Diagnostic("tidying", tidy, f"The next run empties it. {_STORE}").run()] if keys else []
    yield from tidied


@dataclass
class _Probes:
    scratch: Connection
    own_backlog: Callable[[], Iterable[Backlog]]
    """The backlog of the caller's own space, which is only read."""
    worked: set[str] = field(default_factory=set)

    def checks(self) -> tuple[Diagnostic, ...]:
        return (
            Diagnostic("table", self.table, _STORE),
            Diagnostic("files", self.files, _STORE),
            Diagnostic("index", self.index, f"Check that the search service is up. {LOG.format('index')}"),
            Diagnostic("embedder", self.embedder, _SETTING.format("MIA_EMBEDDINGS")),
            Diagnostic(
                "model, in a whole turn", self.turn, f"{_SETTING.format('MIA_MODEL')} {LOG.format('chat')}"
            ),
            Diagnostic(
                "web search", self.web_search, "Check MIA_WEB_SEARCH and its key in the server's settings."
            ),
            Diagnostic(
                "background work",
                self.background,
                f"Mend the cause, then run `mia pending --run`. {LOG.format('index or extract')}",
            ),
        )

    def table(self) -> str:
        stated = {"subject": "probe", "attribute": "colour", "value": "teal"}
        fact = self.scratch.write(Fact, "POST", "/facts", stated)
        expect(self.scratch.read(Fact, f"/facts/{fact.id}").value == "teal", "A fact read back differently.")
        self.worked.add("table")
        return "Stored a fact and read it back."

    def files(self) -> str:
        note = self.scratch.write(Note, "POST", "/notes", {"title": "Probe", "content": "é"})
        expect(self.scratch.read(Note, f"/notes/{note.id}").content == "é", "A note read back differently.")
        return "Wrote a note and read it back."

    def index(self) -> str:
        self._needs("table")
        wait_until_clear(partial(self._trouble, Lane.INDEX))

        def trouble() -> str | None:
            found = RemoteMia(self.scratch).search("probe colour")
            if found.degraded:
                return " ".join(found.notices)
            return None if found.items else "A fact that was indexed is not found."

        wait_until_clear(trouble)
        self.worked.add("index")
        return "The fact was indexed and found."

    def embedder(self) -> str:
        name = self.scratch.identity.embeddings
        if name is None:
            raise no_embedder()
        self._needs("index")
        expect_nothing_stuck(self._backlog(Lane.EMBED))
        notices = RemoteMia(self.scratch).search("probe colour").notices
        expect(not notices, " ".join(notices))
        return f"{name} embedded the fact and a query."

    def turn(self) -> str:
        turn, model = self._chat("I live in Lisbon. What is the probe's colour?"), self.scratch.identity.model
        self.worked.add("turn")
        return f"{model} answered by way of {', '.join(turn.steps)}."

    def web_search(self) -> str:
        if "web_search" not in self.scratch.identity.tools:
            raise no_web_search()
        self._needs("turn")
        actions = self._chat("Search the web for the weather in Lisbon.").actions
        searches = [each for each in actions if each.tool == "web_search"]
        if not searches:
            raise CheckSkipped(f"The model ({self.scratch.identity.model}) did not search when asked to.")
        expect(any(each.ok for each in searches), str(searches[0].error))
        return "The model searched the web."

    def background(self) -> str:
        self._needs("table")
        for lane in (Lane.EXTRACT, Lane.RENDER):
            wait_until_clear(partial(self._trouble, lane, at_once=True))
        expect_nothing_stuck(self.own_backlog())
        return "Extracted and rendered facts; nothing is stuck in your space."

    def _chat(self, message: str) -> Turn:
        turn = RemoteMia(self.scratch).chat(message)
        expect(turn.status == "completed", f"The turn failed: {turn.response}")
        return turn

    def _backlog(self, lane: Lane) -> list[Backlog]:
        return RemoteUpkeep(self.scratch).backlog(lane)

    def _trouble(self, lane: Lane, *, at_once: bool = False) -> str | None:
        backlog = self._backlog(lane)
        expect_nothing_stuck(backlog if at_once else ())
        return next((each.error or f"Nothing takes the work in the lane {lane}." for each in backlog), None)

    def _needs(self, part: str) -> None:
        if part not in self.worked:
            raise CheckSkipped(f"It can't be tried until the {part} works.")


def wait_until_clear(trouble: Callable[[], str | None]) -> None:
    stop = time.monotonic() + PATIENCE
    while problem := trouble():
        expect(time.monotonic() < stop, problem)
        time.sleep(0.3)
