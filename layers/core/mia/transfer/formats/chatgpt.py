"""A ChatGPT export. Each conversation is a tree, of which the branch that was last shown counts."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices, Field

from mia.transfer.importing.fields import AnyTime, Record, Word
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import clean
from mia.transfer.importing.speech import said

_SPOKEN = ("text", "multimodal_text")
# Private characters set off citations, names and cards, which mean something only to ChatGPT's own page.
_NAME = re.compile('\ue200entity\ue202\\["[^"]*", ?"([^"]*)"[^\ue201]{0,500}\ue201')
_MARKUP = re.compile(" ?\ue200[^\ue200\ue201]*\ue201|[\ue203-\ue206]|【\\d+(?::\\d+)?†[^】]{0,200}】")
_REASONING = ("thoughts", "reasoning_recap")


class _Author(Record):
    role: Word


class _Part(Record):
    """A picture or a recording. Only a transcript has text."""

    text: str = ""


class _Content(Record):
    content_type: Word = "text"
    parts: list[str | _Part | None] = Field(default=[])
    text: str = ""


class _Marks(Record):
    is_visually_hidden_from_conversation: bool = False


class _Message(Record):
    author: _Author
    content: _Content = _Content()
    create_time: AnyTime | None = None
    recipient: Word = "all"
    metadata: _Marks = _Marks()

    @property
    def shown(self) -> str:
        """Without instructions, reasoning, tool calls and their results."""
        parts = (each if isinstance(each, str) else each.text for each in self.content.parts if each)
        text = clean("\n".join(filter(None, parts)))
        if self.author.role == "assistant" and self.recipient.startswith("canmore."):
            return _canvas(self.content.text or text)
        spoken = self.author.role in ("user", "assistant") and self.content.content_type in _SPOKEN
        if not spoken or self.recipient != "all" or self.metadata.is_visually_hidden_from_conversation:
            return ""
        return _MARKUP.sub("", _NAME.sub(r"\1", text))

    def left_out(self, *, is_shown: bool) -> list[str]:
        content = self.content
        media = ["pictures or audio" for each in content.parts if isinstance(each, _Part) and not each.text]
        if is_shown:
            return media
        if content.content_type in _REASONING:
            return ["steps of reasoning"]
        if self.author.role == "tool" or self.recipient != "all":
            return ["tool messages"]
        is_empty = content.content_type in _SPOKEN and not any(
            isinstance(p, str) and p for p in content.parts
        )
        return media if is_empty else ["hidden instructions"]


def _canvas(call: str) -> str:
    """What ChatGPT wrote into a canvas, or changed there."""
    try:
        fields = json.loads(call)
        changes = (each["replacement"] for each in fields.get("updates", ()))
        text = "\n\n".join(filter(None, [fields.get("name"), fields.get("content"), *changes]))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        text = call  # cut short, when the answer was stopped
    return clean(text).encode(errors="replace").decode()


class _Node(Record):
    message: _Message | None = None
    parent: str | None = None


class _Conversation(Record):
    id: str = Field(validation_alias=AliasChoices("conversation_id", "id"))
    create_time: AnyTime | None = None
    current_node: str | None = None
    mapping: dict[str, _Node] = Field(default={})


def read(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    for record in records:
        conversation = _Conversation.model_validate(record, context=options)
        name, at = f"chatgpt-{conversation.id}", conversation.create_time or file.modified
        branch = _branch(conversation)
        others = (conversation.mapping[id].message for id in conversation.mapping.keys() - branch)
        file.left_out["edited or retried messages"] += sum(map(bool, others))
        file.left_out["records without messages"] += not branch
        for id in branch:
            if not (message := conversation.mapping[id].message):
                continue
            text = message.shown
            file.left_out.update(message.left_out(is_shown=bool(text)))
            if text:
                at = message.create_time or at
                by_person = message.author.role == "user"
                speaker = options.user if by_person else "ChatGPT"
                # A conversation that was branched off repeats the ids of the messages before it.
                yield from said(f"{name}-{id}", name, speaker, text, at, by_person=by_person)


def _branch(conversation: _Conversation) -> list[str]:
    nodes = conversation.mapping
    id = conversation.current_node
    if id not in nodes:
        parents = {node.parent for node in nodes.values()}
        id = next((each for each in reversed(nodes) if each not in parents), next(iter(nodes), None))
    branch: dict[str, None] = {}
    while id is not None and id in nodes and id not in branch:
        branch[id] = None
        id = nodes[id].parent
    return list(reversed(branch))
