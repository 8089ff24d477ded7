"""Tells a user's own words from what Open WebUI and LibreChat send as if the user had said it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mia.agent.turn.supplied import Attachment
from mia.channels.openai.requests import ClientMessage

TEMPORARY_CHATS = ("temporary:", "local:")
"""How Open WebUI's id for a temporary chat begins."""

# The default prompts for titles, tags, follow-ups and the like. An edited one needs the model `mia-tasks`.
_TASK = re.compile(
    r"### Task:.*?(?:chat[ _]history|JSON)"
    r"|Your task is to reflect the speaker's likely facial expression"
    r"|You have been provided with a set of responses from various models"
    r"|Available Tools: "
    r"|(?:Provide|Please generate) a concise, 5-word-or-less title"
    r"|Analyze this conversation and provide:",
    re.IGNORECASE | re.DOTALL,
)
_FILE_LIST = re.compile(r"<attached_files>\n.*?\n</attached_files>\s*", re.DOTALL)
_FIRST_SOURCE = re.compile(r'^(?:<context>\s?)?<source id="1"[ >]', re.MULTILINE)
_SOURCE = re.compile(r"<source(?: ([^<>\n]*))?>")
_NAME = re.compile(r'\bname="([^"]*)"')
_QUERY_AGAIN = re.compile(r"\s*<user_query>.*?</user_query>", re.DOTALL)
_LIBRECHAT_OPENING = "Attached document(s):\n```md"
_LIBRECHAT_FILE = re.compile(r'(?:\A\n?|\n\n---\n\n)# "([^\n]*)"\n')


class Parts(NamedTuple):
    before: str
    """What stands before the inserted text: a system prompt, or the start of an edited template."""
    attachments: list[Attachment]
    words: str


def is_task(messages: Sequence[ClientMessage]) -> bool:
    """A task quotes the chat within one prompt, so it never follows a reply."""
    if any(each.role == "assistant" for each in messages):
        return False
    # Open WebUI's prompt for a question about files also begins "### Task:", but that is not in `words`.
    return any(_TASK.match(split(each.content).words) for each in (messages[0], messages[-1]))


def split(text: str) -> Parts:
    """Both put a file's text before the user's. It ends at the last closing mark, since it may hold one."""
    text = _without_file_list(text)
    before, attachments, words = _from_open_webui(text) or _from_librechat(text) or Parts("", [], text)
    return Parts(before.strip(), attachments, _without_file_list(words))


def _from_open_webui(text: str) -> Parts | None:
    """The default template's guidance is dropped, since its way of citing is not Mia's."""
    before, task, rest = text.partition("### Task:")
    guidance, _, rest = rest.partition("<context>")
    if not (task and "</context>" in rest):
        if not ((first := _FIRST_SOURCE.search(text)) and "</source>" in text[first.end() :]):
            return None
        before, guidance, rest = text[: first.start()], "", text[first.start() :].removeprefix("<context>")
    if "<chat_history>" in before + guidance:  # a task about a chat that has such marks
        return None
    inserted, _, words = rest.rpartition("</context>" if "</context>" in rest else "</source>")
    if query := _QUERY_AGAIN.match(words):  # older templates
        words = words[query.end() :].strip() or re.sub("</?user_query>", "", query[0])
    unnamed, *pieces = _SOURCE.split(inserted)
    names = (found[1] if (found := _NAME.search(each or "")) else "" for each in pieces[::2])
    texts = (each.strip().removesuffix("</source>") for each in pieces[1::2])
    return Parts(before, _attached([("", unnamed), *zip(names, texts, strict=True)]), words)


def _from_librechat(text: str) -> Parts | None:
    if not text.startswith(_LIBRECHAT_OPENING):
        return None
    rest = f"{text.removeprefix(_LIBRECHAT_OPENING)}\n"
    closing = next((each for each in ("\n\n```\n", "\n```\n") if each in rest), "\n")
    inserted, _, words = rest.rpartition(closing)
    unnamed, *pieces = _LIBRECHAT_FILE.split(inserted)
    return Parts("", _attached([("", unnamed), *zip(pieces[::2], pieces[1::2], strict=True)]), words)


def _attached(files: Iterable[tuple[str, str]]) -> list[Attachment]:
    return [Attachment(name=name, text=text) for name, text in files if text.strip()]


def _without_file_list(text: str) -> str:
    """Open WebUI lists the files' addresses, for its own tools."""
    listed = _FILE_LIST.match(text := text.strip())
    return text[listed.end() :] if listed else text
