"""Messages as an application hands them in: in Mia's own shape, or as `{role, content}`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from mia.memory.conversations.messages import MessageText, NewMessage
from mia.memory.metadata import SparseMetadata
from mia.stores.records import Name, Time

ASSISTANT = "assistant"


def joined_parts(content: object) -> object:
    """Chat APIs also give content as a list of parts."""
    if not isinstance(content, list):
        return content
    for part in content:
        kind = part.get("type") if isinstance(part, dict) else None
        if kind != "text" or not isinstance(part.get("text"), str):
            raise ValueError(f"Mia reads only parts of the type text, and this one is {str(kind)[:40]}")
    return "\n".join(part["text"] for part in content)


class ChatMessage(BaseModel):
    role: Literal["user", "assistant"]
    content: Annotated[MessageText, BeforeValidator(joined_parts)]
    speaker: Name | None = Field(default=None, validation_alias=AliasChoices("speaker", "name"))
    id: Name | None = None
    conversation_id: Name | None = None
    at: Time | None = None
    metadata: SparseMetadata = {}


def _in_its_shape(message: object) -> NewMessage | ChatMessage:
    """Chosen here, so that an error names the field as it was sent, and only once."""
    fields = dict(message) if isinstance(message, BaseModel | Mapping) else message
    is_chat = isinstance(fields, dict) and "content" in fields and "text" not in fields
    return (ChatMessage if is_chat else NewMessage).model_validate(fields)


AnyMessage = Annotated[NewMessage | ChatMessage, BeforeValidator(_in_its_shape)]


class Transcript(BaseModel):
    messages: list[AnyMessage]
    conversation_id: Name | None = None
    """For the messages that name none."""
    metadata: SparseMetadata = {}
    """For the messages that have none of their own."""

    def new_messages(self, user: str, new_conversation: str) -> list[NewMessage]:
        def completed(message: NewMessage | ChatMessage) -> NewMessage:
            fields = dict(message, metadata=message.metadata or self.metadata)
            if isinstance(message, ChatMessage):
                fields["text"] = fields.pop("content")
                fields["speaker"] = message.speaker or (user if message.role == "user" else ASSISTANT)
                fields["conversation_id"] = (
                    message.conversation_id or self.conversation_id or new_conversation
                )
            return NewMessage(**fields)

        return list(map(completed, self.messages))
