"""Mia in one space, for one user: what every channel calls."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, TypedDict, Unpack

from pydantic import BaseModel, Field

from mia import clock, turns
from mia.agent.loop import run_turn
from mia.agent.plan import TurnRef
from mia.agent.runtime import Observer, Runtime
from mia.agent.turn.state import TurnState
from mia.agent.turn.view import Turn, view
from mia.background.upkeep import Upkeep
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.report import Erasure
from mia.erasure.waiting import wait_until_open
from mia.errors import NotFound, checked
from mia.language.names import own_subject
from mia.language.times import to_utc
from mia.memory.conversations import listing
from mia.memory.conversations.messages import MessageText, NewMessage
from mia.memory.conversations.transcript import Transcript
from mia.memory.facts import pins
from mia.memory.facts.corrections import Correction, correct
from mia.memory.facts.profile import Profile, check_fit
from mia.memory.facts.records import Assertion, Fact, Source
from mia.memory.memory import Memory
from mia.memory.metadata import Metadata
from mia.memory.note_edits import NoteEdits
from mia.memory.notes import Note, NoteHeading, Version
from mia.memory.recall.block import MAX_TOKENS, ContextBlock, as_message, context_block
from mia.memory.recall.filters import EVERYTHING, Filter
from mia.memory.recall.hits import Hit, Kind
from mia.memory.reminders.records import NewReminder, Reminder, ReminderChange
from mia.memory.reminders.store import Reminders
from mia.settings import Mode
from mia.stores.records import Name
from mia.turns import AttachedFile


class SearchRequest(BaseModel):
    query: MessageText
    k: Annotated[int, Field(ge=1, le=200)] | None = None
    kinds: list[Kind] | None = None
    filter: Filter | None = Field(default=None, exclude_if=lambda filter: filter is None)


class ContextRequest(BaseModel):
    query: MessageText
    tokens: Annotated[int, Field(ge=1, le=MAX_TOKENS)] | None = None
    conversation_id: Name | None = None
    filter: Filter | None = None


class ConversationsRequest(BaseModel):
    q: Annotated[str, Field(max_length=200)]
    limit: Annotated[int, Field(ge=1, le=1000)]


class SearchResult(BaseModel):
    items: list[Hit]
    degraded: bool
    notices: list[str] = []


class ForgetOptions(TypedDict, total=False):
    """As `ErasureOptions` explains them."""

    preview: bool
    thorough: bool
    also: Sequence[str]
    shown: str | None


class ReminderChanges(TypedDict, total=False):
    text: str | None
    at: datetime | None
    rrule: str | None
    time_zone: str | None
    conversation_id: str | None
    ask: bool | None
    seen: bool | None


class Mia(NoteEdits):
    """Get one from `open_mia`. Its methods may be called from several threads."""

    def __init__(self, runtime: Runtime, user: str) -> None:
        self._runtime = runtime
        self._user = user
        self._temporary: set[str] = set()

    def _wait_until_open(self) -> Memory:
        """Each public method calls this first, since the space may have been wiped since the last call."""
        self._runtime = wait_until_open(self._runtime)
        return self._runtime.memory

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
        """Run one turn, in a new conversation unless one is named. The plan "evidence" composes no answer.

        `on_draft` gets the reply's text so far, which is not yet checked. Ctrl-C stops the turn.
        """
        request = checked(
            turns.ChatRequest,
            message=message,
            conversation_id=conversation_id,
            mode=mode,
            plan=plan,
            instructions=instructions,
            temporary=temporary,
            attachments=list(map(AttachedFile.read, attachments)),
            metadata=metadata,
        )
        self._wait_until_open()
        ref = turns.begin_turn(self._runtime, self._user, request)
        if temporary:
            self._temporary.add(self.turn(ref.turn).conversation_id)
        return self._run(ref, observe, on_draft)

    def retry(
        self,
        turn_id: str,
        message: str | None = None,
        *,
        instructions: str | None = None,
        observe: Observer | None = None,
        on_draft: Callable[[str], None] | None = None,
    ) -> Turn:
        """Answer a conversation's last message again, or an edited `message` in its place."""
        request = checked(turns.RetryRequest, message=message, instructions=instructions)
        self._wait_until_open()
        return self._run(turns.begin_retry(self._runtime, self._user, turn_id, request), observe, on_draft)

    def approve(
        self,
        approval_id: str,
        approve: bool = True,
        *,
        observe: Observer | None = None,
        on_draft: Callable[[str], None] | None = None,
    ) -> Turn:
        """Answer a turn's `approval`, and return the turn that follows."""
        self._wait_until_open()
        return self._run(
            turns.begin_answer(self._runtime, self._user, approval_id, approve), observe, on_draft
        )

    def stop(self, turn_id: str) -> Turn:
        """End a running turn, with its text so far."""
        self._wait_until_open()
        turns.stop(self._runtime, self._user, turn_id)
        return self.turn(turn_id)

    def _run(self, ref: TurnRef, observe: Observer | None, on_draft: Callable[[str], None] | None) -> Turn:
        runtime = self._runtime
        run_turn(
            replace(runtime, observe=observe or runtime.observe, on_draft=on_draft or runtime.on_draft), ref
        )
        return self.turn(ref.turn)

    def conversations(self, query: str = "", *, limit: int = 100) -> list[listing.ConversationSummary]:
        """The most recently active, or the best matches for a query."""
        request = checked(ConversationsRequest, q=query, limit=limit)
        memory = self._wait_until_open()
        if request.q.strip():
            return listing.search(memory, request.q, self._user, limit)
        return listing.summaries(memory, [each for _, each in memory.messages.conversations(limit)])

    def messages(self, conversation_id: str, *, limit: int = 100) -> list[listing.Message]:
        """A conversation's latest messages, oldest first."""
        checked(ConversationsRequest, q="", limit=limit)
        return listing.latest_messages(self._wait_until_open(), conversation_id, limit)

    def rename_conversation(self, id: str, title: str) -> listing.ConversationSummary:
        return listing.rename(self._wait_until_open(), id, checked(listing.Naming, title=title).title)

    def _discard_temporary(self) -> None:
        """For the end of the block that opened this Mia."""
        while self._temporary:
            with suppress(NotFound):
                self.forget_conversation(self._temporary.pop())

    def turn(self, id: str) -> Turn:
        return view(TurnState.load(self._wait_until_open(), id))

    def search(
        self,
        query: str,
        *,
        k: int | None = None,
        kinds: Sequence[Kind] | None = None,
        filter: Filter | Mapping[str, Any] | None = None,
    ) -> SearchResult:
        """`filter` may name `metadata`, a `speaker`, a `conversation_id`, `since` and `until`."""
        request = checked(SearchRequest, query=query, k=k, kinds=kinds, filter=filter)
        found = self._wait_until_open().recall.search(
            query,
            asker=self._user,
            k=request.k,
            kinds=request.kinds or (),
            filter=request.filter or EVERYTHING,
        )
        items = [hit.public() for hit in found.items]
        return SearchResult(items=items, degraded=found.degraded, notices=found.notices)

    def context(
        self,
        query: str,
        *,
        tokens: int | None = None,
        conversation_id: str | None = None,
        filter: Filter | Mapping[str, Any] | None = None,
    ) -> ContextBlock:
        """What is known that bears on the query, as text for your own model's prompt. No model is called.

        With `conversation_id`, a follow-up such as "and in Germany?" is read as part of that conversation.
        """
        asked = checked(
            ContextRequest, query=query, tokens=tokens, conversation_id=conversation_id, filter=filter
        )
        memory = self._wait_until_open()
        return context_block(
            memory,
            as_message(memory, query, self._user, asked.conversation_id),
            asked.tokens or self._runtime.settings.memory_tokens,
            asked.filter or EVERYTHING,
            lambda records: self._runtime.prompts.render("user/memory_block", records=records),
        )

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
        """The facts that hold now, or at `as_of`; with `history`, those that have ended too."""
        moment = as_of and to_utc(as_of)
        subject = subject and own_subject(subject, self._user)
        memory = self._wait_until_open()
        found = memory.ledger.select(subject, attribute, history=history, as_of=moment)
        return sorted(pins.narrowed(memory, found, value, pinned), key=reading_order)

    def pin(self, id: str, pinned: bool = True) -> Fact:
        """Have a fact, and whatever replaces it, in every prompt."""
        return pins.set_pinned(self._wait_until_open(), id, pinned)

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
        """State a fact directly. Repeating the call with the same `key` adds nothing."""
        ledger = self._wait_until_open().ledger
        assertion = checked(
            Assertion,
            subject=own_subject(subject, self._user) if isinstance(subject, str) else subject,
            attribute=attribute,
            value=value,
            many=many,
            source=self._source(key, stated_at),
            position=(time.time_ns(), 0),
            valid_from=valid_from,
            valid_until=valid_until,
            pinned=pinned,
            metadata=metadata,
        )
        check_fit(ledger, assertion)
        fact = ledger.append(assertion)
        assert fact, "only a retraction can leave no fact"
        return self._marked(fact)

    def correct_fact(
        self,
        id: str,
        value: str | None,
        *,
        valid_from: datetime | None = None,
        valid_until: datetime | None = None,
        key: str | None = None,
    ) -> Fact:
        """Have `value` hold in place of a fact, which stays as history. None ends it, or calls it off.

        The new value keeps the fact's times unless given others. Returns its fact, or else the ended one.
        """
        correction = checked(Correction, value=value, valid_from=valid_from, valid_until=valid_until)
        ledger = self._wait_until_open().ledger
        if not (fact := ledger.get([id]).get(id)):
            raise NotFound("There is no such fact.")
        return self._marked(correct(ledger, fact, correction, self._source(key)))

    def _marked(self, fact: Fact) -> Fact:
        return next(pins.marked(self._runtime.memory, [fact]))

    def _source(self, key: str | None, at: datetime | None = None) -> Source:
        id = self._runtime.memory.space.digest("fact", self._user, key) if key else secrets.token_hex(16)
        return checked(Source, id=id, speaker=self._user, at=at or clock.now())

    def add_messages(
        self,
        messages: Iterable[NewMessage | Mapping[str, Any]],
        *,
        extract: bool = False,
        conversation_id: str | None = None,
        metadata: Metadata | None = None,
    ) -> int:
        """Store messages without a reply, and count those that are new. `{role, content}` will do for one.

        The patterns read them for facts. With `extract` the model does, at a call for each batch.
        """
        transcript = checked(
            Transcript, messages=messages, conversation_id=conversation_id, metadata=metadata
        )
        new = transcript.new_messages(self._user, secrets.token_hex(6))
        return self._wait_until_open().messages.add(new, live=extract)

    def notes(self) -> list[NoteHeading]:
        """Without their texts, the last written first."""
        return self._wait_until_open().notes.headings()

    def note(self, id: str) -> Note:
        if note := self._wait_until_open().notes.get([id]).get(id):
            return note
        raise NotFound("There is no such note.")

    def note_versions(self, id: str) -> list[Version]:
        """The note's earlier texts, the latest first."""
        return self._wait_until_open().notes.versions(self.note(id).id)

    def write_note(
        self, title: str, content: str, *, tags: Sequence[str] | None = None, replaces: Note | None = None
    ) -> Note:
        """Write a note, or rewrite one that hasn't changed since you read it. Its earlier text is kept."""
        notes = self._wait_until_open().notes
        if replaces:
            notes.keep_if_lost(replaces.id, content)
        return notes.write(
            title,
            content,
            author=self._user,
            key=secrets.token_hex(16),
            tags=(replaces.tags if replaces else []) if tags is None else tags,
            replaces=replaces.id if replaces else "",
            version=replaces.version if replaces else None,
        )

    def forget(self, *fact_ids: str, **options: Unpack[ForgetOptions]) -> Erasure:
        """Erase the facts for good, with their earlier values and the sentences that hold them."""
        return self._eraser(options).facts(fact_ids)

    def forget_note(self, id: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).note(id)

    def forget_document(self, id_or_source: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).document(id_or_source)

    def forget_conversation(self, id: str, **options: Unpack[ForgetOptions]) -> Erasure:
        return self._eraser(options).conversation(id)

    def forget_all(self, **options: Unpack[ForgetOptions]) -> Erasure:
        """Erase all that the space holds. Its keys and settings stay."""
        return self._eraser(options).everything()

    def _eraser(self, options: ForgetOptions) -> Eraser:
        return Eraser(self._wait_until_open(), options=ErasureOptions(**options))

    def reminders(self) -> list[Reminder]:
        """Your own: the next to come first, and then those that have ended lately."""
        return [each.public() for each in self._reminders().all()]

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
        """Give `at`, an RFC 5545 `rrule`, or both. With `ask`, the text is run as a turn."""
        new = checked(
            NewReminder,
            text=text,
            at=at,
            rrule=rrule,
            time_zone=time_zone,
            conversation_id=conversation_id,
            ask=ask,
        )
        return self._reminders().add(new, secrets.token_hex(16)).public()

    def change_reminder(self, id: str, **changes: Unpack[ReminderChanges]) -> Reminder:
        """What is left out or None stays. An empty `rrule` ends the repetition."""
        change = checked(
            ReminderChange, **{name: value for name, value in changes.items() if value is not None}
        )
        return self._reminders().change(id, change).public()

    def delete_reminder(self, id: str) -> Reminder:
        return self._reminders().delete(id)

    def _reminders(self) -> Reminders:
        return Reminders(self._wait_until_open(), self._user)

    def profile(self) -> Profile:
        return self._wait_until_open().profile(self._user)

    def catch_up(self) -> None:
        """Do the background work that is due now, instead of leaving it to the worker."""
        self._wait_until_open()
        for _ in Upkeep(self._runtime).catch_up():
            pass


def reading_order(fact: Fact) -> tuple[str, str, datetime]:
    return fact.subject.casefold(), fact.attribute.casefold(), fact.stated_at
