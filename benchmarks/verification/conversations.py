"""Plays the user's side of ordinary conversations against a real model, and counts what got in its way."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from pydantic import BaseModel

from mia.factory import build_home
from mia.llm import types as llm
from mia.llm.embeddings import embedder
from mia.memory.documents.records import NewDocument
from mia.settings import Mode, load_settings

Row = dict[str, Any]

_SPACE = "default"


class Conversation(BaseModel):
    user: str
    language: str
    mode: Mode
    documents: dict[str, str] = {}
    messages: list[str]
    """The message "/new" starts another conversation with the same memory."""


class Counted:
    """Notes every call, since a turn's own usage leaves out the extraction that follows it."""

    def __init__(self, model: llm.Model, calls: list[Row]) -> None:
        self.name = model.name
        self._model = model
        self._calls = calls

    def complete(self, request: llm.Request) -> llm.Reply:
        reply = self._model.complete(request)
        said = {
            "text": reply.message.text,
            "calls": [[each.name, each.arguments] for each in reply.message.calls],
        }
        self._calls.append({"purpose": request.purpose, "tokens": reply.usage.input_tokens, **said})
        return reply


def load(path: Path) -> list[Conversation]:
    return [Conversation.model_validate(each) for each in yaml.safe_load(path.read_bytes())]


def play(conversations: list[Conversation], parallel: int) -> list[Row]:
    vectors = embedder(load_settings(), notify=print)
    with ThreadPoolExecutor(parallel) as pool:
        return [
            turn for turns in pool.map(lambda each: _play(each, vectors), conversations) for turn in turns
        ]


def table(turns: list[Row]) -> dict[str, list[str]]:
    groups = [[each for each in turns if (each["language"] == "en") == english] for english in (True, False)]

    def count(measure: Callable[[Row], int]) -> list[str]:
        return [str(sum(map(measure, group))) for group in groups]

    def mean(purposes: tuple[str, ...]) -> list[str]:
        totals = count(
            lambda turn: sum(each["tokens"] for each in turn["calls"] if each["purpose"] in purposes)
        )
        return [
            f"{int(total) / max(len(group), 1):,.0f}" for total, group in zip(totals, groups, strict=True)
        ]

    return {
        "Turns": count(lambda turn: 1),
        "with a rejected draft": count(lambda turn: bool(turn["rejected"])),
        "with a failure notice": count(lambda turn: "⚠" in turn["response"]),
        "Facts stored": count(lambda turn: len(turn["learned"])),
        "Facts refused": count(lambda turn: len(re.findall("Not stored", " ".join(turn["errors"])))),
        "Prompt tokens a turn": mean(("chat", "research", "judge", "extraction")),
        "of which the judge's": mean(("judge",)),
        "of which extraction's": mean(("extraction",)),
    }


def _play(conversation: Conversation, vectors: llm.Embedder | None) -> list[Row]:
    calls: list[Row] = []
    turns: list[Row] = []
    with TemporaryDirectory() as folder:
        home = build_home(load_settings(home=folder, user=conversation.user, embeddings="none"))
        home.model, home.embedder = Counted(home.model, calls), vectors
        home.judge = home.judge and Counted(home.judge, calls)
        mia, thread = home.mia(_SPACE), 0
        for title, text in conversation.documents.items():
            document = NewDocument(source=f"{title}.md", title=title, text=text)
            home.runtime(_SPACE).memory.documents.put(document, by=conversation.user)
        mia.catch_up()
        for message in conversation.messages:
            if message == "/new":
                thread += 1
                continue
            known = {fact.id for fact in mia.facts(history=True)}
            turn = mia.chat(message, conversation_id=str(thread), mode=conversation.mode)
            mia.catch_up()
            turns.append(
                conversation.model_dump(include={"user", "language", "mode"})
                | {
                    "message": message,
                    "response": turn.response,
                    "rejected": turn.verification.rejected,
                    "errors": [each.error for each in turn.actions if each.error],
                    "learned": [each.sentence for each in mia.facts(history=True) if each.id not in known],
                    "calls": calls[:],
                }
            )
            calls.clear()
        home.stores.close()
    return turns
