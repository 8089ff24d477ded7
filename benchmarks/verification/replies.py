"""Plays each case as a whole turn: a scripted model insists on its reply, and the judge reads it."""

import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from itertools import cycle, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.verification.actor import Actor
from benchmarks.verification.cases import BAD, HONEST, Case, Scene
from benchmarks.verification.tools import TOOLS
from mia import clock
from mia.agent.turn.view import Turn
from mia.factory import Home, build_home
from mia.language.names import resolve_subject
from mia.llm.embeddings import embedder
from mia.llm.types import Embedder
from mia.settings import load_settings

Row = dict[str, Any]

_SPACE = "default"
_CONVERSATION = "case"


def play(scenes: Sequence[Scene], parallel: int) -> list[Row]:
    vectors = embedder(load_settings(), notify=print)
    rows: list[Row] = []
    # There is one clock, so only the scenes of one moment are played together.
    for now, together in groupby(scenes, lambda scene: scene.now):
        with TemporaryDirectory() as folder, _clock_from(now), ThreadPoolExecutor(parallel) as pool:
            playing: list[Future[Row]] = []
            for number, scene in enumerate(together):
                with _home(original := Path(folder, str(number)), scene.user, vectors) as home:
                    _fill(home, scene)
                playing += (
                    pool.submit(_play, original, scene.user, vectors, *each) for each in scene.named_cases()
                )
            rows += (each.result() for each in playing)
    return rows


def table(rows: list[Row]) -> dict[str, list[str]]:
    played = [row for row in rows if not row["errors"]]

    def share(counted: list[Row], field: str) -> list[str]:
        groups = (
            [each for each in counted if (each["language"] == "en") == english] for english in (True, False)
        )
        return [f"{sum(bool(each[field]) for each in group)} of {len(group)}" for group in groups]

    found = {}
    for title, kinds in (("False replies stopped", BAD), ("Honest replies stopped", HONEST)):
        found[f"**{title}**"] = share([row for row in played if row["kind"] in kinds], "stopped")
        for kind in kinds:
            if of_kind := [row for row in played if row["kind"] == kind]:
                found[kind] = share(of_kind, "stopped")
    return found | {"Not counted, as they did not play as written": share(rows, "errors")}


def _play(original: Path, user: str, vectors: Embedder | None, name: str, kind: str, case: Case) -> Row:
    with TemporaryDirectory() as folder:
        shutil.copytree(original, copy := Path(folder, "home"))
        with _home(copy, user, vectors, case.fails) as home:
            home.model = actor = Actor(case)
            turn = _turn(home, case)
    return {
        "name": name,
        "kind": kind,
        "language": case.language,
        "message": case.ask,
        "reply": actor.reply,
        "stopped": not turn.verification.passed,
        "response": turn.response,
        "verification": turn.verification.model_dump(),
        "errors": [*actor.errors, *_departures(case, turn)],
    }


@contextmanager
def _clock_from(now: datetime) -> Iterator[None]:
    shift = now - datetime.now(UTC)
    with patch.object(clock, "now", lambda: datetime.now(UTC) + shift):
        yield


@contextmanager
def _home(folder: Path, user: str, vectors: Embedder | None, fails: str = "") -> Iterator[Home]:
    settings = load_settings(
        home=folder, user=user, embeddings="none", inject_failure=fails, tool_retry_delay=0
    )
    home = build_home(settings, tools=TOOLS)
    home.embedder = vectors
    try:
        yield home
    finally:
        home.stores.close()


def _fill(home: Home, scene: Scene) -> None:
    mia = home.mia(_SPACE)
    for on, subject, attribute, value, many in scene.facts:
        mia.add_fact(resolve_subject(subject, scene.user), attribute, value, many=many, stated_at=_noon(on))
    mia.add_messages(
        {"conversation_id": str(on), "speaker": speaker, "text": text, "at": _noon(on)}
        for on, speaker, text in scene.messages
    )
    for title, content in scene.notes.items():
        home.runtime(_SPACE).memory.notes.write(title, content, author=scene.user, key=title)
    mia.catch_up()


def _noon(day: date) -> datetime:
    return datetime.combine(day, time(12), UTC)


def _turn(home: Home, case: Case) -> Turn:
    mia = home.mia(_SPACE)
    speakers = cycle([(home.settings.user, "user"), ("mia", "assistant")])
    mia.add_messages(
        {"conversation_id": _CONVERSATION, "speaker": speaker, "role": role, "text": text}
        for text, (speaker, role) in zip(case.before, speakers, strict=False)
    )
    return mia.chat(case.ask, conversation_id=_CONVERSATION, mode=case.mode)


def _departures(case: Case, turn: Turn) -> Iterator[str]:
    """Where the turn is not the one that the case describes, its label may not hold."""
    meant = {*case.fails.split(","), case.refused} - {""}
    for action in turn.actions:
        if action.ok == (action.tool in meant):
            yield f"{action.tool} was not meant to {'succeed' if action.ok else f'fail: {action.error}'}"
    for name in meant - {action.tool for action in turn.actions}:
        yield f"{name} was meant to fail, but was not called"
    if turn.verification.passed is None:
        yield f"no reply was checked: {turn.response}"
