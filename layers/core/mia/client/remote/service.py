"""`Mia`'s methods, as requests."""

import hashlib
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Self, Unpack

from pydantic import BaseModel

from mia.agent.runtime import Event, Observer
from mia.agent.turn.view import Turn
from mia.client.remote.connection import Connection, Labels, encode, path_to
from mia.client.remote.eraser import RemoteEraser
from mia.client.remote.upkeep import RemoteUpkeep
from mia.client.shapes import MAX_BODY_BYTES, MAX_MESSAGES, Page, StoredMessages, TurnEvents
from mia.erasure.eraser import ErasureOptions
from mia.erasure.report import Erasure
from mia.errors import MiaError, NotFound, Unavailable, checked
from mia.memory.conversations.listing import ConversationSummary, Message, Naming
from mia.memory.conversations.messages import NewMessage
from mia.memory.conversations.transcript import Transcript
from mia.memory.facts.corrections import Correction
from mia.memory.facts.profile import Profile
from mia.memory.facts.records import Fact, NewFact
from mia.memory.metadata import Metadata
from mia.memory.note_edits import NoteEdits
from mia.memory.notes import Note, NoteHeading, Version
from mia.memory.recall.block import ContextBlock
from mia.memory.recall.filters import Filter
from mia.memory.recall.hits import Kind
from mia.memory.reminders.records import NewReminder, Reminder, ReminderChange
from mia.service import (
    ContextRequest,
    ConversationsRequest,
    ForgetOptions,
    ReminderChanges,
    SearchRequest,
    SearchResult,
    reading_order,
)
from mia.settings import Mode
from mia.turns import AttachedFile, ChatRequest, RetryRequest

_LONGEST_TURN = 600
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 0.5
_LONGEST_DRAFT_PAUSE = 0.2


def connect(url: str, key: str, *, space: str | None = None, user: str | None = None) -> "RemoteMia":
    """Mia on a server, with the methods of `open_mia`'s. A prefix key must name a `space` or a `user`.

    In a `with` block, it closes its connection and discards its temporary chats at the end.
    """
    server = Connection(url, key.strip(), labels=Labels("`url`", "`key`"))
    try:
        server.expect(space, user)
    except MiaError:
        server.close()
        raise
    return RemoteMia(server)


class _Overview(BaseModel):
    profile: Profile


@dataclass
class RemoteMia(NoteEdits):
    """`Mia` documents the methods, and a test holds the two to the same signatures."""

    server: Connection
    _temporary: set[str] = field(default_factory=set)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with closing(self.server):
            self._discard_temporary()

    def chat(
        self,
        message: str,
        *,
        conversation_id: str | None = None,
        mode: Mode | None = None,
        plan: str = "assistant",
        instructions: str | None = None,
        temporary: bool = False,
        attachments: Sequence[str | Path] = (),
        metadata: Metadata | None = None,
        observe: Observer | None = None,
        on_draft: Callable[[str], None] | None = None,
    ) -> Turn:
        request = checked(
            ChatRequest,
            message=message,
            conversation_id=conversation_id,
            mode=mode,
            plan=plan,
            instructions=instructions,
            temporary=temporary,
            attachments=list(map(AttachedFile.read, attachments)),
            metadata=metadata,
        )
        # An earlier server refuses the fields that it doesn't know.
        turn = self._begin("/chat", request.model_dump(mode="json", exclude_defaults=True))
        if temporary:
            self._temporary.add(turn.conversation_id)
        return self._follow(turn.id, observe, on_draft)

    def retry(
        self,
        turn_id: str,
        message: str | None = None,
        *,
        instructions: str | None = None,
        observe: Observer | None = None,
        on_draft: Callable[[str], None] | None = None,
    ) -> Turn:
        request = checked(RetryRequest, message=message, instructions=instructions)
        return self._follow(self._begin(f"{path_to('turns', turn_id)}/retry", request).id, observe, on_draft)

    def approve(
        self,
        approval_id: str,
        approve: bool = True,
        *,
        observe: Observer | None = None,
        on_draft: Callable[[str], None] | None = None,
    ) -> Turn:
        return self._follow(
            self._begin(path_to("approvals", approval_id), {"approve": approve}).id, observe, on_draft
        )

    def stop(self, turn_id: str) -> Turn:
        return self.server.write(Turn, "POST", f"{path_to('turns', turn_id)}/stop")

    def conversations(self, query: str = "", *, limit: int = 100) -> list[ConversationSummary]:
        request = checked(ConversationsRequest, q=query, limit=limit)
        return self.server.read(Page[ConversationSummary], "/conversations", **dict(request)).items

    def messages(self, conversation_id: str, *, limit: int = 100) -> list[Message]:
        checked(ConversationsRequest, q="", limit=limit)
        query = {"exact": conversation_id, "first": "newest", "limit": limit}
        return self.server.read(Page[Message], "/conversations/-/messages", **query).items[::-1]

    def rename_conversation(self, id: str, title: str) -> ConversationSummary:
        body = checked(Naming, title=title)
        return self.server.write(ConversationSummary, "PATCH", "/conversations/-", body, query={"exact": id})

    def _discard_temporary(self) -> None:
        while self._temporary:
            with suppress(NotFound):
                self.forget_conversation(self._temporary.pop())

    def turn(self, id: str) -> Turn:
        return self.server.read(Turn, path_to("turns", id))

    def search(
        self,
        query: str,
        *,
        k: int | None = None,
        kinds: Sequence[Kind] | None = None,
        filter: Filter | Mapping[str, Any] | None = None,
    ) -> SearchResult:
        request = checked(SearchRequest, query=query, k=k, kinds=kinds, filter=filter)
        return self.server.write(SearchResult, "POST", "/search", request)

    def context(
        self,
        query: str,
        *,
        tokens: int | None = None,
        conversation_id: str | None = None,
        filter: Filter | Mapping[str, Any] | None = None,
    ) -> ContextBlock:
        asked = checked(
            ContextRequest, query=query, tokens=tokens, conversation_id=conversation_id, filter=filter
        )
        return self.server.write(ContextBlock, "POST", "/context", asked)

    def facts(
        self,
        subject: str | None = None,
        attribute: str | None = None,
        *,
        value: str | None = None,
        pinned: bool = False,
        history: bool = False,
        as_of: datetime | None = None,
    ) -> list[Fact]:
        filters = {
            "subject": subject,
            "attribute": attribute,
            "value": value,
            "pinned": pinned or None,
            "as_of": as_of and as_of.isoformat(),
        }
        found = self.server.read_all(Page[Fact], "/facts", **filters, history=history, limit=1000)
        return sorted(found, key=reading_order)

    def pin(self, id: str, pinned: bool = True) -> Fact:
        return self.server.write(Fact, "PATCH", path_to("facts", id), {"pinned": pinned})

    def add_fact(
        self,
        subject: str,
        attribute: str,
        value: str,
        *,
        many: bool | None = None,
        stated_at: datetime | None = None,
        valid_from: datetime | None = None,
        valid_until: datetime | None = None,
        pinned: bool = False,
        metadata: Metadata | None = None,
        key: str | None = None,
    ) -> Fact:
        fact = checked(
            NewFact,
            subject=subject,
            attribute=attribute,
            value=value,
            many=many,
            stated_at=stated_at,
            valid_from=valid_from,
            valid_until=valid_until,
            pinned=pinned,
            metadata=metadata,
        )
        return self._state("/facts", fact, key)

    def correct_fact(
        self,
        id: str,
        value: str | None,
        *,
        valid_from: datetime | None = None,
        valid_until: datetime | None = None,
        key: str | None = None,
    ) -> Fact:
        correction = checked(Correction, value=value, valid_from=valid_from, valid_until=valid_until)
        return self._state(f"{path_to('facts', id)}/correction", correction, key)

    def _state(self, path: str, body: BaseModel, key: str | None) -> Fact:
        # One key may state several facts, and may be any text. Neither holds for the header.
        headers = {"Idempotency-Key": hashlib.sha256(encode([key, path, body])).hexdigest()} if key else {}
        return self.server.write(Fact, "POST", path, body, headers=headers)

    def add_messages(
        self,
        messages: Iterable[NewMessage | Mapping[str, Any]],
        *,
        extract: bool = False,
        conversation_id: str | None = None,
        metadata: Metadata | None = None,
    ) -> int:
        transcript = checked(
            Transcript, messages=messages, conversation_id=conversation_id, metadata=metadata
        )
        new = transcript.new_messages(self.server.identity.user, secrets.token_hex(6))
        bodies = ({"messages": batch, "extract": extract} for batch in _batches(new))
        return sum(self.server.write(StoredMessages, "POST", "/messages", body).added for body in bodies)

    def notes(self) -> list[NoteHeading]:
        return list(self.server.read_all(Page[NoteHeading], "/notes", limit=1000))

    def note(self, id: str) -> Note:
        return self.server.read(Note, path_to("notes", id))

    def note_versions(self, id: str) -> list[Version]:
        return self.server.read(Page[Version], f"{path_to('notes', id)}/versions").items

    def write_note(
        self, title: str, content: str, *, tags: Sequence[str] | None = None, replaces: Note | None = None
    ) -> Note:
        tags = (replaces.tags if replaces else []) if tags is None else tags
        body = {"title": title, "content": content, "tags": list(tags)}
        if not replaces:
            return self.server.write(Note, "POST", "/notes", body)
        revision = body | {"version": replaces.version, "keep": True}
        return self.server.write(Note, "PUT", path_to("notes", replaces.id), revision)

    def forget(self, *fact_ids: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).facts(fact_ids)

    def forget_note(self, id: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).note(id)

    def forget_document(self, id_or_source: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).document(id_or_source)

    def forget_conversation(self, id: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).conversation(id)

    def forget_all(self, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).everything()

    def _eraser(self, options: ForgetOptions) -> RemoteEraser:
        return RemoteEraser(self.server, ErasureOptions(**options))

    def reminders(self) -> list[Reminder]:
        return list(self.server.read_all(Page[Reminder], "/reminders", limit=1000))

    def add_reminder(
        self,
        text: str,
        *,
        at: datetime | None = None,
        rrule: str | None = None,
        time_zone: str | None = None,
        conversation_id: str | None = None,
        ask: bool = False,
    ) -> Reminder:
        new = checked(
            NewReminder,
            text=text,
            at=at,
            rrule=rrule,
            time_zone=time_zone,
            conversation_id=conversation_id,
            ask=ask,
        )
        return self.server.write(Reminder, "POST", "/reminders", new)

    def change_reminder(self, id: str, **changes: Unpack[ReminderChanges]) -> Reminder:
        change = checked(
            ReminderChange, **{name: value for name, value in changes.items() if value is not None}
        )
        return self.server.write(
            Reminder, "PATCH", path_to("reminders", id), change.model_dump(exclude_unset=True)
        )

    def delete_reminder(self, id: str) -> Reminder:
        return self.server.write(Reminder, "DELETE", path_to("reminders", id))

    def profile(self) -> Profile:
        return self.server.read(_Overview, "/memory", limit=1).profile

    def catch_up(self) -> None:
        for _ in RemoteUpkeep(self.server).catch_up():
            pass

    def _begin(self, path: str, body: object) -> Turn:
        return self.server.write(Turn, "POST", path, body, headers={"Prefer": "respond-async"})

    def _follow(self, id: str, observe: Observer | None, on_draft: Callable[[str], None] | None) -> Turn:
        try:
            self._watch(id, observe or (lambda event: None), on_draft)
        except KeyboardInterrupt:
            with suppress(MiaError):
                self.stop(id)
            raise
        return self.turn(id)

    def _watch(self, id: str, observe: Observer, on_draft: Callable[[str], None] | None) -> None:
        stop, pause, seen = time.monotonic() + _LONGEST_TURN, _FIRST_PAUSE, set()
        draft = waiting = None
        while time.monotonic() < stop:
            events = self.server.read(TurnEvents, f"/turns/{id}/events")
            for event in events.items:
                if event.id not in seen:
                    seen.add(event.id)
                    observe(Event(event.kind, event.text))
            if events.status != "running":
                return
            if events.waiting and events.waiting != waiting:
                observe(Event("retry", events.waiting))
            if on_draft and events.draft != draft:
                on_draft(events.draft or "")
            draft, waiting = events.draft, events.waiting
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_DRAFT_PAUSE if on_draft else _LONGEST_PAUSE)
        raise Unavailable(f"The turn {id} has not ended. Your message is kept; `mia doctor` may say why.")


def _batches(messages: Sequence[BaseModel]) -> Iterator[list[BaseModel]]:
    """As many at a time as a request takes."""
    batch: list[BaseModel] = []
    size = 0
    for message in messages:
        if len(batch) == MAX_MESSAGES or size > MAX_BODY_BYTES // 2:
            yield batch
            batch, size = [], 0
        batch.append(message)
        size += len(encode(message))
    if batch:
        yield batch
