"""A running turn's text so far. It is stored a few times a second, so clients read it alike in both homes."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import BaseModel

from mia.agent.turn.failures import failed_actions
from mia.agent.turn.records import TURNS, ThinkStep, VerifyStep
from mia.agent.turn.state import TurnState
from mia.errors import MiaError, NotFound
from mia.language.citations import without_citations, without_half_citation
from mia.llm import types as llm
from mia.stores.ports import Conflict
from mia.stores.records import Collection

INTERVAL = 0.25

log = logging.getLogger(__name__)


class Draft(BaseModel):
    step: int
    """The number of the step that is writing it. Once that step is stored, the draft is out of date."""
    text: str = ""
    waiting: str | None = None
    """What the turn is waiting for, in a sentence."""


DRAFTS = Collection("drafts", Draft, compact=True)


def current_draft(state: TurnState) -> Draft:
    """The draft that a running turn may show, with its citations' labels."""
    step = len(state.steps)
    if state.turn.answer:
        return Draft(step=step)
    stored = DRAFTS.get(state.memory.table, state.turn.id)
    draft = stored.record if stored and stored.record.step == step else Draft(step=step)
    last = state.steps[-1] if step else None
    is_whole = isinstance(last, ThinkStep) and last.next == "verify"
    if (is_whole or (isinstance(last, VerifyStep) and not last.verdict.problems)) and may_show(state):
        draft.text = state.draft
    return draft


def may_show(state: TurnState) -> bool:
    """After a failed action, an unchecked text is too likely to claim that it worked."""
    return state.turn.shows_drafts and not failed_actions(state)


def for_reading(text: str) -> str:
    """Citations get their numbers only once the reply is checked."""
    return without_half_citation(without_citations(text))


@dataclass(frozen=True)
class WatchedModel:
    """A model for one step of a turn: it stores the draft, and is cut off when the turn ends or restarts."""

    model: llm.Model
    state: TurnState
    on_draft: Callable[[str], None]

    @property
    def name(self) -> str:
        return self.model.name

    def complete(self, request: llm.Request) -> llm.Reply:
        watcher, is_shown = _Watcher(self.state), may_show(self.state)

        def on_text(text: str) -> None:
            watcher.update(text if is_shown else "", None)
            if is_shown:
                self.on_draft(for_reading(text))

        def on_retry(sentence: str) -> None:
            watcher.update("", sentence)
            if request.on_retry:
                request.on_retry(sentence)

        streamed = on_text if request.purpose == "chat" else None
        with watcher:
            return self.model.complete(
                replace(request, on_text=streamed, on_retry=on_retry, cancel=watcher.outdated)
            )


class _Watcher:
    """A thread that stores the latest draft, or else checks that the turn is still as its step found it."""

    def __init__(self, state: TurnState) -> None:
        self.outdated = threading.Event()
        self._state = state
        self._latest = self._stored = Draft(step=len(state.steps))
        self._wake, self._is_done = threading.Event(), False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *exception: object) -> None:
        self._is_done = True
        self._wake.set()
        self._thread.join()  # or its write could collide with the step's own

    def update(self, text: str, waiting: str | None) -> None:
        is_first = bool(text) and not self._latest.text
        self._latest = Draft(step=self._latest.step, text=text, waiting=waiting)
        if is_first or waiting:
            self._wake.set()

    def _run(self) -> None:
        while not self.outdated.is_set():
            self._wake.wait(INTERVAL)
            self._wake.clear()
            if self._is_done:
                return
            try:
                self._store_or_check()
            except NotFound:  # the space was wiped
                self.outdated.set()
            except MiaError as error:  # a draft is not worth failing the turn for
                log.info("A draft was not stored. %s", error)

    def _store_or_check(self) -> None:
        state, latest = self._state, self._latest
        if latest != self._stored:
            try:
                state.memory.table.write([DRAFTS.put(state.turn.id, latest), state.still_running])
                self._stored = latest
                return
            except Conflict:  # DynamoDB also reports one for a transaction that merely overlapped
                pass
        stored = TURNS.get(state.memory.table, state.turn.id)
        if stored is None or stored.version != state.version:
            self.outdated.set()
