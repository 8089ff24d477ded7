"""A Slack export: a folder for each channel, with a file for each day."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from pydantic import Field

from mia.transfer.formats import slack_blocks
from mia.transfer.importing.fields import AnyTime, Record, Word, located
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.json_stream import records as read_records
from mia.transfer.importing.speech import is_me, require_me, said

_NOTICE = re.compile(
    r".*_(join|leave|archive|unarchive|add|remove|deleted|changed)|(un)?pinned_item|tombstone"
)
_SPOKEN = ("", "thread_broadcast", "reply_broadcast", "file_share", "me_message", "file_comment")
"""Any other message, such as "set the channel topic", is Slack's own wording."""
_LINK = re.compile(r"<([@#!]|(?=\w+:))([^<>|]+)(?:\|([^<>]*))?>")


class _Profile(Record):
    real_name: str | None = None
    display_name: str | None = None
    email: str | None = None


class _Member(Record):
    id: str
    name: str | None = None
    profile: _Profile = _Profile()

    @property
    def full_name(self) -> str:
        return self.profile.real_name or self.name or self.id

    def is_me(self, options: ImportOptions) -> bool:
        return is_me(options, self.id, self.name, *self.profile.model_dump().values())


class _Stamp(Record):
    ts: AnyTime


class _Message(Record):
    ts: str
    thread_ts: str | None = None
    subtype: Word = ""
    text: str = ""
    user: str | None = None
    username: str | None = None
    bot_id: str | None = None
    user_profile: _Profile = _Profile()
    blocks: list[Any] = Field(default=[])
    attachments: list[Any] = Field(default=[])
    files: list[Any] = Field(default=[])
    reactions: list[Any] = Field(default=[])

    @property
    def is_a_persons(self) -> bool:
        return not self.bot_id and self.subtype in _SPOKEN and self.user != "USLACKBOT"


def read(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    members = file.beside("users.json", up=1) or file.beside("org_users.json", up=1)
    names = _names(members, options) if members else {}
    channel = f"slack-{file.path.parent.name}"
    for record in records:
        message = _Message.model_validate(record)
        if _NOTICE.fullmatch(message.subtype):
            file.left_out["notices of joining and the like"] += 1
            continue
        text = message.text or slack_blocks.typed(message.blocks)
        attached = slack_blocks.attached(message.blocks, message.attachments, besides=text)
        file.left_out.update({"attached files": len(message.files), "reactions": len(message.reactions)})
        file.left_out["empty messages"] += not (text.strip() or attached or message.files)
        thread = f"{channel}-{message.thread_ts}" if message.thread_ts else channel
        # What is attached is a message of its own, so one that was imported without it stays as it is.
        for suffix, words in (("", text), ("-attached", attached)):
            yield from said(
                f"{channel}-{message.ts}{suffix}",
                thread,
                _speaker(message, names, options),
                html.unescape(_LINK.sub(partial(_plain, names), words)),
                _Stamp.model_validate(record).ts,
                by_person=message.is_a_persons,
            )


@lru_cache(1)
def _names(file: SourceFile, options: ImportOptions) -> dict[str, str]:
    """By id. Namesakes must stay two speakers, so they get their handles too."""
    with located(file.source):
        members = [_Member.model_validate(record) for record in read_records(file)]
    mine = [each for each in members if each.is_me(options)]
    handles = [each.name or each.id for each in mine or members]
    require_me(options, str(file.path.parent), len(mine) == 1, handles)
    uses = Counter([options.user.casefold(), *(each.full_name.casefold() for each in members)])
    names = {
        each.id: each.full_name
        + ("" if uses[each.full_name.casefold()] == 1 else f" ({each.name or each.id})")
        for each in members
    }
    return names | {each.id: options.user for each in mine}


def _speaker(message: _Message, names: dict[str, str], options: ImportOptions) -> str:
    if message.user in names:
        return names[message.user]
    name = message.user_profile.real_name or message.username or message.user or message.bot_id or "Slack"
    return options.user if is_me(options, message.user, name) else name


def _plain(names: dict[str, str], link: re.Match[str]) -> str:
    kind, target, label = link.groups()
    if kind == "@":
        return names.get(target) or label or target
    if kind:
        return f"{'#' if kind == '#' else '@'}{(label or target).lstrip('@')}"
    return f"{label} ({target})" if label and label not in target else label or target
