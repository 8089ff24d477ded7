"""The full history, in conversations."""

import operator
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from mia import clock
from mia.errors import InvalidInput
from mia.language.sentences import without
from mia.llm import types as llm
from mia.memory.metadata import SparseMetadata
from mia.memory.spaces.space import Space
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT, MAX_WRITES, Table, Write
from mia.stores.records import Collection, Name, Stored, Time, retry_on_conflict

MAX_TEXT = 80_000
TEMPORARY_SECONDS = 3600
"""How long a temporary conversation outlives its last message, unless it is left sooner."""
# A batch is stored whole or not at all, and is one model call when it is extracted.
_BATCH_MESSAGES = 40
_BATCH_CHARACTERS = 24_000


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


MessageText = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_not_blank)]


class NewMessage(BaseModel):
    id: Name | None = None
    conversation_id: Name
    speaker: Name
    role: Literal["user", "assistant"] = "user"
    text: MessageText
    at: Time | None = None
    metadata: SparseMetadata = {}


class Message(BaseModel):
    id: str
    conversation_id: str
    speaker: str
    role: Literal["user", "assistant"]
    text: str
    at: Time
    position: int = 0
    """Its place in the conversation."""
    arrival: int = Field(default_factory=time.time_ns)
    """Orders messages that have the same time, across conversations too."""
    turn: str | None = None
    added_by: str | None = None
    """The user whose key stored it outside a turn, and who vouches for its speaker."""
    searchable: bool = True
    """False for a reply that only repeats other records, and would outlive their correction."""
    citations: int | None = None
    """How many sources one of Mia's replies numbers. The first release did not record it."""
    trace: list[llm.Message] = []
    """The tool calls and results that led to one of Mia's replies, in brief."""
    imported: bool = Field(default=False, exclude_if=lambda imported: not imported)
    """It came from a file, so the patterns learn from it only where they are sure."""
    cut: bool = False
    """An erasure has taken sentences out of it."""
    superseded: bool = Field(default=False, exclude_if=operator.not_)
    """Its turn was tried again or edited. It is no longer shown, recalled or learned from."""
    temporary: bool = Field(default=False, exclude_if=operator.not_)
    reminder: str | None = Field(default=None, exclude_if=operator.not_)
    """The reminder that it delivers. `added_by` is then whose it is."""
    attachments: list[str] = Field(default=[], exclude_if=operator.not_)
    """The ids of its files."""
    grounds: list[str] = Field(default=[], exclude_if=operator.not_)
    """The ids of the facts that a searchable reply rests on. It is outdated once one of them has ended."""
    metadata: SparseMetadata = {}


class Conversation(BaseModel):
    id: str
    length: int = 0
    updated: Time
    last_turn: str | None = None
    temporary: bool = False
    superseded: int = 0
    """How many of its messages are."""
    opener: int = 0
    """The position of the first that is not."""


class Title(BaseModel):
    text: str


class Summary(BaseModel):
    text: str = ""
    through: int = 0
    """It covers the messages before this position."""


class Pointer(BaseModel):
    to: str


MESSAGES = Collection("messages", Message)
MESSAGE_IDS = Collection("message-ids", Pointer)
CONVERSATIONS = Collection("conversations", Conversation)
TITLES = Collection("titles", Title, sharded=False)
SUMMARIES = Collection("summaries", Summary)
RECENT = Collection("recent-conversations", Pointer, sharded=False)

_TOMBSTONE = Pointer(to="")
"""Keeps the id of an erased message taken, so that importing it again adds nothing."""


class Messages:
    def __init__(self, space: Space, table: Table | None = None) -> None:
        self._space = space
        self._table = table or space.table

    def key(self, conversation_id: str) -> str:
        return self._space.digest("conversation", conversation_id, length=24)

    def ref(self, message: Message) -> str:
        return f"message/{self.key(message.conversation_id)}-{message.position:08}"

    def load(self, refs: Iterable[str]) -> dict[str, Message]:
        found = MESSAGES.get_many(self._table, (ref.removeprefix("message/") for ref in refs))
        return {f"message/{id}": stored.record for id, stored in found.items()}

    def get(self, id: str) -> Message | None:
        pointer = MESSAGE_IDS.get(self._table, self._space.digest(id))
        if pointer is None or pointer.record == _TOMBSTONE:
            return None
        return self.load([pointer.record.to]).get(pointer.record.to)

    def locate(self, ids: Iterable[str]) -> dict[str, str]:
        """The ref for each id that is in use. An erased message's ref is the empty string."""
        keys = {self._space.digest(id): id for id in ids}
        return {keys[key]: each.record.to for key, each in MESSAGE_IDS.get_many(self._table, keys).items()}

    def conversation(self, id: str) -> Stored[Conversation]:
        """A conversation with no messages yet has the version `ABSENT`."""
        return self._conversations([id])[0]

    def _conversations(self, ids: Sequence[str]) -> list[Stored[Conversation]]:
        keys = {self.key(id): id for id in ids}
        found = CONVERSATIONS.get_many(self._table, keys)
        return [
            found.get(key) or Stored(key, Conversation(id=id, updated=clock.now()), ABSENT)
            for key, id in keys.items()
        ]

    def conversations(self, limit: int, after: str | None = None) -> list[tuple[str, Conversation]]:
        """The most recently active first, each with the cursor that continues after it."""
        recent = RECENT.range(self._table, after=after, limit=limit, reverse=True)
        found = CONVERSATIONS.get_many(self._table, (each.record.to for each in recent))
        return [(each.id, found[each.record.to].record) for each in recent if each.record.to in found]

    def page(self, conversation_id: str, limit: int, after: int = -1) -> list[Message]:
        key = self.key(conversation_id)
        stored = MESSAGES.range(self._table, key, after=f"{key}-{after:08}", limit=limit)
        return [each.record for each in stored]

    def openers(self, conversations: Iterable[Conversation]) -> dict[str, Message]:
        """The first message of each conversation, by the conversation's id."""
        found = self.load(f"{self.key(each.id)}-{each.opener:08}" for each in conversations)
        return {message.conversation_id: message for message in found.values()}

    def before(self, message: Message, limit: int) -> list[Message]:
        """The messages that lead up to this one, oldest first."""
        start = max(message.position - limit, 0)
        return (
            self.page(message.conversation_id, message.position - start, start - 1)
            if message.position
            else []
        )

    def latest(self, conversation_id: str, limit: int, before: int | None = None) -> list[Message]:
        """The last messages, or the last before a position, oldest first."""
        key = self.key(conversation_id)
        after = None if before is None else f"{key}-{before:08}"
        stored = MESSAGES.range(self._table, key, after=after, limit=limit, reverse=True)
        return [each.record for each in reversed(stored)]

    def add(
        self, new: Sequence[NewMessage], *, live: bool = False, by: str | None = None, imported: bool = False
    ) -> int:
        """Store messages that get no reply, and count those that were not there already."""
        now, arrival = clock.now(), time.time_ns()
        messages = [self._complete(each, now, arrival + number, by) for number, each in enumerate(new)]
        for message in messages:
            message.imported = imported
        lanes = (Lane.INDEX, Lane.EXTRACT) if live else (Lane.BULK_INDEX, Lane.SKIM)
        return self.restore(messages, lanes)

    def restore(self, messages: Iterable[Message], lanes: Sequence[Lane]) -> int:
        """Store whole messages as they are, each at the end of its conversation, with work in these lanes."""
        groups = _transactions(_batches(messages), len(lanes))
        return sum(retry_on_conflict(partial(self._add_batches, group, lanes)) for group in groups)

    def appending(
        self, conversation: Stored[Conversation], messages: Sequence[Message], last_turn: str | None = None
    ) -> list[Write]:
        """Number the messages, and return the writes that add them unless the conversation has moved on."""
        key, before, version = conversation
        writes: list[Write] = []
        for offset, message in enumerate(messages):
            message.position = before.length + offset
            ref = self.ref(message)
            writes.append(MESSAGES.put(ref.removeprefix("message/"), message))
            writes.append(MESSAGE_IDS.put(self._space.digest(message.id), Pointer(to=ref), ABSENT))
        after = before.model_copy()
        after.length += len(messages)
        after.updated = max([*(message.at for message in messages), *([before.updated] if version else [])])
        after.last_turn = last_turn or before.last_turn
        after.superseded += sum(message.superseded for message in messages)
        if after.superseded and before.length == before.superseded:  # all before these are superseded
            after.opener = next((each.position for each in messages if not each.superseded), before.opener)
        writes.append(CONVERSATIONS.put(key, after, version))
        if after.temporary:
            return writes
        old_place, new_place = _place(key, before), _place(key, after)
        if version and old_place != new_place:
            writes.append(RECENT.delete(old_place))
        return [*writes, RECENT.put(new_place, Pointer(to=key))]

    def superseding(self, conversation: Conversation, refs: Sequence[str]) -> list[Write]:
        """The writes that mark these messages. It counts them in `conversation`, for `appending`."""
        found = MESSAGES.get_many(self._table, (ref.removeprefix("message/") for ref in refs)).values()
        conversation.superseded += len(found)
        return [
            MESSAGES.put(id, each.model_copy(update={"superseded": True}), version)
            for id, each, version in found
        ]

    def shown(
        self, conversation_id: str, after: int | None, *, reverse: bool, page: int
    ) -> Iterator[Message]:
        """The messages that are not superseded, from one end or from beyond a position."""
        key = self.key(conversation_id)
        cursor = None if after is None else f"{key}-{after:08}"
        while stored := MESSAGES.range(self._table, key, after=cursor, limit=page, reverse=reverse):
            yield from (each.record for each in stored if not each.record.superseded)
            if len(stored) < page:
                return
            cursor = stored[-1].id

    def erase(self, refs: Sequence[str]) -> None:
        """Leave a tombstone for each message."""
        for start in range(0, len(refs), _BATCH_MESSAGES):
            writes: list[Write] = []
            for ref, message in self.load(refs[start : start + _BATCH_MESSAGES]).items():
                writes.append(MESSAGES.delete(ref.removeprefix("message/")))
                writes.append(MESSAGE_IDS.put(self._space.digest(message.id), _TOMBSTONE))
            self._table.write(writes)

    def cut(self, ref: str, should_remove: Callable[[str], bool]) -> None:
        """Remove from the message the sentences that `should_remove` selects."""
        if stored := MESSAGES.get(self._table, ref.removeprefix("message/")):
            id, message, version = stored
            rest = message.model_copy(update={"text": without(message.text, should_remove), "cut": True})
            self._table.write([MESSAGES.put(id, rest, version)])

    def tombstone(self, id: str) -> None:
        """Leave a tombstone for a message that was never stored."""
        self._table.write([MESSAGE_IDS.put(self._space.digest(id), _TOMBSTONE)])

    def drop_if_empty(self, key: str) -> None:
        stored = CONVERSATIONS.get(self._table, key)
        if stored and not MESSAGES.range(self._table, key, limit=1):
            self._table.write(
                [
                    CONVERSATIONS.delete(key, stored.version),
                    RECENT.delete(_place(key, stored.record)),
                    TITLES.delete(key),
                    SUMMARIES.delete(key),
                ]
            )

    def _add_batches(self, batches: list[list[Message]], lanes: Sequence[Lane]) -> int:
        ids = [batch[0].conversation_id for batch in batches]
        conversations = self._space.start(lambda: self._conversations(ids))
        messages = [message for batch in batches for message in batch]
        pointers = MESSAGE_IDS.get_many(self._table, (self._space.digest(each.id) for each in messages))
        if any(each.record.temporary for each in conversations()):
            raise InvalidInput("That conversation is temporary, so it takes messages only by chat.")
        stored = self.load(pointer.to for _, pointer, _ in pointers.values() if pointer != _TOMBSTONE)
        erased = {id for id, each, _ in pointers.values() if each.to not in stored or stored[each.to].cut}
        known = {each.id: each for each in stored.values()}

        def is_new(message: Message) -> bool:
            if erased and self._space.digest(message.id) in erased:
                return False
            earlier = known.setdefault(message.id, message)
            if (earlier.conversation_id, earlier.text) != (message.conversation_id, message.text):
                raise InvalidInput(f"The id {message.id!r} already belongs to a different message.")
            return earlier is message

        writes: list[Write] = []
        for conversation, batch in zip(conversations(), batches, strict=True):
            if fresh := list(filter(is_new, batch)):
                writes += self.appending(conversation, fresh)
                writes += (enqueue(lane, list(map(self.ref, fresh))) for lane in lanes)
        if writes:
            self._table.write(writes)
        return len(known) - len(stored)

    def _complete(self, new: NewMessage, now: Time, arrival: int, by: str | None) -> Message:
        # With a timestamp, the id is a content digest, so that a repeated delivery adds nothing.
        content = new.model_dump_json(exclude={"metadata"})
        id = new.id or (self._space.digest(content) if new.at else secrets.token_hex(16))
        return Message(**dict(new, id=id, at=new.at or now), arrival=arrival, added_by=by)


def _place(key: str, conversation: Conversation) -> str:
    return f"{conversation.updated:%Y%m%d%H%M%S%f}-{key}"


def _transactions(batches: Iterable[list[Message]], jobs: int) -> Iterator[list[list[Message]]]:
    """As many batches as one transaction holds, each of another conversation."""
    group: list[list[Message]] = []
    writes = size = 0
    for batch in batches:
        # Two items for each message, three for its conversation, and the jobs. The space adds a check.
        more, characters = 2 * len(batch) + 3 + jobs, sum(len(each.text) for each in batch)
        is_full = writes + more >= MAX_WRITES or size + characters > MAX_TEXT
        if group and (is_full or group[-1][0].conversation_id == batch[0].conversation_id):
            yield group
            group, writes, size = [], 0, 0
        group.append(batch)
        writes, size = writes + more, size + characters
    if group:
        yield group


def _batches(messages: Iterable[Message]) -> Iterator[list[Message]]:
    conversations = defaultdict(list)
    for message in messages:
        conversations[message.conversation_id].append(message)
    for run in conversations.values():
        batch: list[Message] = []
        size = 0
        for message in run:
            if batch and (len(batch) == _BATCH_MESSAGES or size + len(message.text) > _BATCH_CHARACTERS):
                yield batch
                batch, size = [], 0
            batch.append(message)
            size += len(message.text)
        yield batch
