"""What a user may do with a turn. Beginning one only stores it: the caller then runs or starts it."""

import base64
import secrets
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from mia.agent.plan import TurnRef
from mia.agent.plans import PLANS
from mia.agent.runtime import Runtime
from mia.agent.steps import first_ref
from mia.agent.turn.accepting import TurnOptions, accept
from mia.agent.turn.approvals import asking_turn
from mia.agent.turn.records import Consent, TurnRecord
from mia.agent.turn.state import TurnState
from mia.agent.turn.stopping import stop_turn
from mia.errors import Forbidden, InvalidInput, NotFound, checked
from mia.language.catalogue import ENGLISH, say
from mia.memory.conversations.attachments import attach
from mia.memory.conversations.messages import MessageText, NewMessage
from mia.memory.memory import Memory
from mia.memory.metadata import SparseMetadata
from mia.settings import Mode
from mia.stores.records import Name
from mia.tools.forget import forget

MAX_ATTACHED_BYTES = 2_500_000
_MAX_ATTACHED_CHARACTERS = 500_000
_TOO_LARGE = (
    f"Attachments may have {MAX_ATTACHED_BYTES:,} bytes and {_MAX_ATTACHED_CHARACTERS:,} characters together."
    " Import larger files instead."
)
MAX_INSTRUCTIONS = 20_000
Instructions = Annotated[str, Field(max_length=MAX_INSTRUCTIONS, description="For this turn alone.")]


class AttachedFile(BaseModel, extra="forbid"):
    name: Name
    content: Annotated[str, Field(description="The file's bytes, in base64.")]

    @classmethod
    def read(cls, path: str | Path) -> Self:
        try:
            with Path(path).expanduser().open("rb") as file:
                content = file.read(MAX_ATTACHED_BYTES + 1)
        except OSError as error:
            raise InvalidInput(f"{path} can't be read. {error.strerror}.") from error
        if len(content) > MAX_ATTACHED_BYTES:
            raise InvalidInput(_TOO_LARGE)
        return cls(name=Path(path).name[-200:], content=base64.b64encode(content).decode())

    def decoded(self) -> bytes:
        try:
            return base64.b64decode("".join(self.content.split()), validate=True)
        except ValueError as error:
            raise InvalidInput(f"attachments: the content of {self.name} is not base64.") from error


class ChatRequest(BaseModel):
    message: MessageText
    conversation_id: Name | None = None
    mode: Mode | None = None
    plan: str = "assistant"
    instructions: Instructions | None = None
    temporary: Annotated[bool, Field(description="The conversation teaches nothing, and is not kept.")] = (
        False
    )
    attachments: Annotated[list[AttachedFile], Field(max_length=5)] = []
    metadata: Annotated[SparseMetadata, Field(description="Stored with the message.")] = {}


class RetryRequest(BaseModel):
    message: Annotated[MessageText | None, Field(description="An edited text for the message.")] = None
    instructions: Instructions | None = None


def begin_turn(runtime: Runtime, user: str, request: ChatRequest, key: str | None = None) -> TurnRef:
    if request.plan not in PLANS:
        raise InvalidInput(f"plan: must be one of {', '.join(PLANS)}")
    conversation_id = request.conversation_id or secrets.token_hex(6)
    message = checked(
        NewMessage,
        conversation_id=conversation_id,
        speaker=user,
        text=request.message,
        metadata=request.metadata,
    )
    options = TurnOptions(request.mode, request.plan, request.instructions, request.temporary)
    if request.attachments:
        ids, notices = _attach(runtime.memory, message, request)
        options = replace(options, attachments=ids, notices=notices)
    return _begin(runtime, message, options, key)


def begin_retry(
    runtime: Runtime, user: str, turn_id: str, request: RetryRequest, key: str | None = None
) -> TurnRef:
    """A turn that takes the place of the conversation's last, which is stopped if it still runs."""
    state = _own_turn(runtime, user, turn_id, "try it again")
    old, text = state.turn, request.message or state.message.text
    if runtime.memory.messages.conversation(old.conversation_id).record.last_turn == old.id:
        stop_turn(runtime, old.id)
    message = checked(
        NewMessage,
        conversation_id=old.conversation_id,
        speaker=user,
        text=text,
        metadata=state.message.metadata,
    )
    options = TurnOptions(old.mode, old.plan, request.instructions, old.temporary, replaces=old)
    options = replace(options, attachments=state.message.attachments)
    return _begin(runtime, message, options, key)


def begin_answer(
    runtime: Runtime,
    user: str,
    approval_id: str,
    approve: bool | Literal["all"],
    key: str | None = None,
    options: TurnOptions = TurnOptions(),  # noqa: B008 - it is frozen
) -> TurnRef:
    """The turn that follows a button's answer to an approval."""
    asked = asking_turn(runtime.memory, approval_id)
    if not (asked and asked.answer):
        raise NotFound("There is no such approval.")
    _require_own(asked, user, "answer")
    if approve == "all" and asked.answer.approval and asked.answer.approval.tool != forget.name:
        raise InvalidInput('approve: "all" adds mentions to an erasure. Give true or false.')
    consent: Consent = "all" if approve == "all" else "yes" if approve else "no"
    label = {"yes": "approve", "no": "decline", "all": "add_mentions"}[consent]
    text = say(asked.answer.language or ENGLISH, label).partition("|")[0].capitalize()
    message = NewMessage(conversation_id=asked.conversation_id, speaker=user, text=text)
    options = replace(options, mode=asked.mode, button=(asked.id, consent))
    return _begin(runtime, message, options, key)


def stop(runtime: Runtime, user: str, turn_id: str) -> None:
    _own_turn(runtime, user, turn_id, "stop it")
    stop_turn(runtime, turn_id)


def _attach(memory: Memory, message: NewMessage, request: ChatRequest) -> tuple[list[str], list[str]]:
    """The files' ids, and what was left out of them. Nothing is stored unless all can be read."""
    from mia.transfer.importing.reading import text_of

    contents = [(each.name, each.decoded()) for each in request.attachments]
    if sum(len(content) for _, content in contents) > MAX_ATTACHED_BYTES:
        raise InvalidInput(_TOO_LARGE)
    files = [(name, text_of(name, content)) for name, content in contents]
    if sum(len(file.text) for _, file in files) > _MAX_ATTACHED_CHARACTERS:
        raise InvalidInput(_TOO_LARGE)
    is_temporary = request.temporary or memory.messages.conversation(message.conversation_id).record.temporary
    temporary_in = message.conversation_id if is_temporary else None
    ids = [attach(memory, name, file.text, message.speaker, temporary_in) for name, file in files]
    return ids, [notice for _, file in files for notice in file.notices]


def _begin(runtime: Runtime, message: NewMessage, options: TurnOptions, key: str | None) -> TurnRef:
    return first_ref(runtime.memory.space.name, accept(runtime, message, options, key))


def _own_turn(runtime: Runtime, user: str, turn_id: str, verb: str) -> TurnState:
    state = TurnState.load(runtime.memory, turn_id)
    _require_own(state.turn, user, verb)
    return state


def _require_own(turn: TurnRecord, user: str, verb: str) -> None:
    if not turn.speaker:
        raise NotFound("The turn's message has been erased.")
    if turn.speaker != user:
        raise Forbidden(f"Only {turn.speaker}, whose turn this is, can {verb}.")
