"""Finds the conversation that a request goes on with. A client resends its whole chat, and names none.

Only a request's last message is stored. Each is noted under a digest of its words and of what came just
before, which is how a later request is known as its sequel, its regeneration or its edit.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import BaseModel

from mia import clock
from mia.agent.plan import TurnRef
from mia.agent.runtime import Runtime
from mia.agent.steps import first_ref
from mia.agent.turn.accepting import TurnOptions, accept
from mia.agent.turn.records import TURNS, TurnRecord
from mia.agent.turn.stopping import stop_turn
from mia.agent.turn.supplied import Supplied
from mia.channels.openai.chats import Chat, Exchange
from mia.memory.conversations.messages import NewMessage
from mia.memory.metadata import Metadata
from mia.settings import Mode
from mia.stores.records import Collection

_RECENT = timedelta(minutes=15)
_EARLIER_MESSAGES = 2
"""Few, so that a client which sends only the end of a long chat is still recognised."""


class Placement(BaseModel):
    """Holds ids, and no one's text."""

    turn: str
    request: str
    """A digest of what else shaped the answer, such as the instructions."""
    depth: int = 0
    """How many exchanges the client sent before the message."""
    is_in_step: bool = False
    """The stored conversation was the client's chat up to here, so the turn could use it as its history."""
    delivered: bool = False


PLACEMENTS = Collection("chat-placements", Placement, compact=True)


@dataclass(frozen=True)
class _Placed:
    placement: Placement
    turn: TurnRecord | None
    """None once it is erased."""
    version: str

    @property
    def conversation(self) -> str | None:
        return self.turn.conversation_id if self.turn else None

    def is_owed(self, request: str) -> bool:
        """Whether the turn still runs for this request, or has an answer that never reached the client."""
        if self.turn is None or self.placement.request != request:
            return False
        answer, is_recent = self.turn.answer, clock.now() - self.turn.accepted < _RECENT
        return answer is None or (is_recent and not (self.placement.delivered or answer.stopped))


@dataclass(frozen=True)
class Asking:
    """One request, in its user's space."""

    runtime: Runtime
    user: str
    chat: Chat
    chat_id: str | None
    mode: Mode | None
    temporary: bool
    metadata: Metadata
    start: Callable[[TurnRef], str]

    def begin(self, key: str) -> str:
        """The id of the turn that answers: a new one, or the one that an earlier attempt is owed."""
        memory, found = self.runtime.memory, self._find(self._id)
        # A chat may repeat itself, and the same words further on are a new message.
        same = found if found and found.placement.depth == len(self.chat.earlier) else None
        if same and same.is_owed(self._request):
            return same.placement.turn
        if self.temporary:
            return self._begin(self._new_conversation(key), key)
        # Two attempts at once get the same key, and so the same turn.
        key = memory.space.digest(self._id, self._request, found and found.version)
        before = self._before()
        known = before or (same if same and self._has_just_been_asked(same) else None)
        conversation = self.chat_id or (known and known.conversation) or self._new_conversation(key)
        is_repeat = bool(same and (self.chat_id or known) and same.conversation in (conversation, None))
        last_turn = memory.messages.conversation(conversation).record.last_turn
        rival = self._find(self._place_id(conversation))
        if rival and rival.turn and rival.turn.id == last_turn and self._may_replace(rival.turn, is_repeat):
            stop_turn(self.runtime, rival.turn.id)
            return self._begin(conversation, key, rival.placement.is_in_step, replaces=rival.turn)
        if is_repeat:  # an older message is answered again, and must not be learned as if it were new
            return replace(self, temporary=True).begin(secrets.token_hex(16))
        follows = before and before.placement.is_in_step and before.placement.turn == last_turn
        return self._begin(conversation, key, bool(follows or not (self.chat.earlier or last_turn)))

    def delivered(self, turn_id: str) -> None:
        """From now on, the same request asks for another answer."""
        table, temporary = self.runtime.memory.table, replace(self, temporary=True)._id
        for id, placement, _ in PLACEMENTS.get_many(table, [self._id, temporary]).values():
            if placement.turn == turn_id:
                placement.delivered = True
                table.write([PLACEMENTS.delete(id) if id == temporary else PLACEMENTS.put(id, placement)])

    def _begin(
        self, conversation: str, key: str, is_in_step: bool = False, replaces: TurnRecord | None = None
    ) -> str:
        chat, memory = self.chat, self.runtime.memory
        history = None if is_in_step else chat.history(self.runtime.settings.history_tokens)
        options = TurnOptions(
            mode=self.mode,
            instructions=chat.instructions,
            temporary=self.temporary,
            replaces=replaces,
            supplied=Supplied(history=history, attachments=chat.attachments),
        )
        said = NewMessage(
            conversation_id=conversation, speaker=self.user, text=chat.text, metadata=self.metadata
        )
        turn = accept(self.runtime, said, options, key)
        ids = [self._id] if self.temporary else [self._id, self._place_id(conversation)]
        placement = Placement(
            turn=turn.id, request=self._request, depth=len(chat.earlier), is_in_step=is_in_step
        )
        memory.table.write([PLACEMENTS.put(id, placement) for id in ids])
        return self.start(first_ref(memory.space.name, turn))

    def _before(self) -> _Placed | None:
        """The turn whose reply the client shows just above this message."""
        if not self.chat.earlier:
            return None
        *earlier, (said, reply) = self.chat.earlier
        found = self._find(self._digest(earlier, "said", said))
        if not (found and found.turn):
            return None
        answer, stored = found.turn.answer, self.runtime.memory.messages.get(f"{found.turn.id}-reply")
        # The client has nothing of a failed reply, and still has what an erasure has taken from one.
        if not (answer and stored) or answer.status == "failed" or answer.stopped or stored.cut:
            return found
        shown = "".join(reply.split())  # `max_tokens` may have cut it
        return found if shown and "".join(stored.text.split()).startswith(shown) else None

    def _has_just_been_asked(self, same: _Placed) -> bool:
        """A chat's first message, sent again, is a regeneration only if nothing has been said since."""
        latest = [each.last_turn for _, each in self.runtime.memory.messages.conversations(1)]
        return bool(same.turn and latest == [same.turn.id] and clock.now() - same.turn.accepted < _RECENT)

    def _may_replace(self, rival: TurnRecord, is_repeat: bool) -> bool:
        if not (self.chat_id or rival.answer):  # a program may ask several things of one history at once
            return False
        message = self.runtime.memory.messages.get(rival.id)
        is_erased = message is None or message.cut
        return not (is_erased and is_repeat)  # or it would be stored anew

    def _find(self, id: str) -> _Placed | None:
        table = self.runtime.memory.table
        if not (stored := PLACEMENTS.get(table, id)):
            return None
        turn = TURNS.get(table, stored.record.turn)
        return _Placed(stored.record, turn.record if turn and turn.record.speaker else None, stored.version)

    def _new_conversation(self, key: str) -> str:
        return self.runtime.memory.space.digest("conversation id", key, length=12)

    @property
    def _id(self) -> str:
        return self._digest(self.chat.earlier, "said", self.chat.text)

    @property
    def _request(self) -> str:
        files = [each.text for each in self.chat.attachments]
        return self.runtime.memory.space.digest(self.chat.instructions, files, self.mode, self.metadata)

    def _place_id(self, conversation: str) -> str:
        """The same for a message and for its edits."""
        return self._digest(self.chat.earlier, "place", conversation, str(len(self.chat.earlier)))

    def _digest(self, earlier: Sequence[Exchange], *parts: str) -> str:
        before = [each.said for each in earlier[-_EARLIER_MESSAGES:]], [each.reply for each in earlier[-1:]]
        return self.runtime.memory.space.digest(self.user, self.chat_id, self.temporary, before, *parts)
