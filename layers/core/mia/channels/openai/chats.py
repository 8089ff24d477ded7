"""Reads a request's messages as a chat: what the user says now, and what came before."""

from dataclasses import dataclass
from typing import NamedTuple

from mia.agent.turn.supplied import MAX_ATTACHED_BYTES, Attachment, Line
from mia.channels.openai.front_ends import split
from mia.channels.openai.replies import without_footer
from mia.channels.openai.requests import CompletionRequest, refuse
from mia.language.citations import without_numbers
from mia.language.passages import shorten
from mia.language.terms import estimate_tokens
from mia.memory.conversations.history import ANY_NUMBER, LONGEST_TEXT
from mia.memory.conversations.messages import MAX_TEXT
from mia.memory.recall.context import as_data
from mia.turns import MAX_INSTRUCTIONS

_ONLY_FILES = "📎"
_TOKENS_AN_EXCHANGE = 30  # what two messages take without their text


class Exchange(NamedTuple):
    said: str
    reply: str


@dataclass(frozen=True)
class Chat:
    text: str
    earlier: list[Exchange]
    instructions: str | None
    attachments: list[Attachment]

    def history(self, tokens: int) -> list[Line]:
        """The latest exchanges that fit, as the model's history."""
        kept: list[Line] = []
        for said, reply in reversed(self.earlier):
            lines: list[Line] = [
                ("user", shorten(said, LONGEST_TEXT)),
                ("assistant", without_numbers(shorten(reply, LONGEST_TEXT), ANY_NUMBER)),
            ]
            tokens -= estimate_tokens(as_data(lines)) + _TOKENS_AN_EXCHANGE
            if tokens < 0:
                break
            kept = [(role, text) for role, text in lines if text] + kept
        return kept


def read_chat(request: CompletionRequest) -> Chat:
    spoken = [each for each in request.messages if each.role in ("user", "assistant")]
    if not spoken or spoken[-1].role != "user":
        refuse("messages", "must end with a user's message. Mia doesn't continue a reply.")
    exchanges: list[tuple[str, list[str]]] = [("", [])]  # for a greeting before the user's first message
    instructions: list[str] = []
    attachments: list[Attachment] = []
    for message in request.messages:
        if message.role == "assistant":
            exchanges[-1][1].append(without_footer(message.content))
            continue
        before, attached, words = split(message.content)
        if message.role == "user":
            exchanges.append((words or _ONLY_FILES * bool(attached), []))
            attachments += [Attachment(name="", text=before)] * bool(before)
        else:
            instructions += filter(None, [before, words])
        attachments += attached
    *earlier, (text, _) = exchanges
    chat = Chat(
        text=text,
        earlier=[
            Exchange(said, "\n\n".join(replies).strip()) for said, replies in earlier if said or replies
        ],
        instructions="\n\n".join(instructions).strip() or None,
        attachments=list({(each.name, each.text): each for each in attachments}.values()),
    )
    _check_sizes(chat)
    return chat


def _check_sizes(chat: Chat) -> None:
    if not 0 < len(chat.text) <= MAX_TEXT:
        refuse("messages", f"the user's last message must have 1 to {MAX_TEXT:,} characters.")
    if len(chat.instructions or "") > MAX_INSTRUCTIONS:
        refuse("messages", f"the system messages may have {MAX_INSTRUCTIONS:,} characters in all.")
    if sum(each.size for each in chat.attachments) > MAX_ATTACHED_BYTES:
        refuse(
            "messages",
            f"attached text may have {MAX_ATTACHED_BYTES:,} bytes. `mia import` takes larger files.",
        )
