"""Erases a person who has left, from several spaces and with their keys."""

from collections.abc import Collection, Sequence
from typing import Protocol

from pydantic import Field

from mia.erasure.eraser import NO_LONGER_AS_SHOWN, Eraser, ErasureOptions
from mia.erasure.job import begin, finish
from mia.erasure.plan import Target
from mia.erasure.report import Erasure, Removed
from mia.errors import Changed, InvalidInput, NotFound
from mia.language.names import subject_key


class Key(Protocol):
    id: str
    space: str
    user: str


class Keys(Protocol):
    def list(self) -> Sequence[Key]: ...

    def revoke(self, id: str) -> object: ...


class Accounts(Protocol):
    """A channel's own directory of people, such as Slack's."""

    def called(self, name: str) -> set[str]: ...

    def names_in(self, space: str, ids: Collection[str]) -> set[str]: ...

    def owner_of(self, space: str) -> str | None: ...

    def remove(self, ids: Collection[str], erased_from: Collection[str]) -> None: ...


class PersonErasure(Erasure):
    spaces: dict[str, Removed] = Field(default_factory=dict)
    private_space: str | None = None
    """Named after them, with no one else's keys, and so erased whole."""
    slack_spaces: list[str] = Field(default_factory=list)
    """Made for their direct messages in Slack, and so erased whole."""


def erase_person(name: str, erasers: Sequence[Eraser], keys: Keys, slack: Accounts) -> PersonErasure:
    """There is an eraser for each space to reach. Their keys to any other space stay."""
    person = subject_key(name)
    if not person:
        raise InvalidInput("Name the person, as their messages and keys do.")
    options = erasers[0].options if erasers else ErasureOptions()
    spaces = {eraser.memory.space.name: eraser for eraser in erasers}
    every_key = [key for key in keys.list() if key.space in spaces]
    members = slack.called(name)
    names = {space: {person, *slack.names_in(space, members)} for space in spaces}
    theirs = [key for key in every_key if subject_key(key.user) in names[key.space]]
    is_private = person in spaces and all(key in theirs for key in every_key if key.space == person)
    slack_spaces = [space for space in spaces if slack.owner_of(space) in members]
    targets = {space: eraser.person(*names[space]) for space, eraser in spaces.items()}
    targets |= dict.fromkeys([*slack_spaces, *[person] * is_private], Target("space", []))
    looks = {space: eraser.look(targets[space]) for space, eraser in spaces.items()}
    reports = {space: seen for space, (_, seen) in looks.items()}
    for space, seen in reports.items():
        for item in (*seen.items, *seen.mentions) if len(spaces) > 1 else ():
            item.space = item.space or space
    if not options.preview:
        if options.shown not in (None, Erasure.of(list(reports.values())).shown):
            raise Changed(NO_LONGER_AS_SHOWN)
        # All are recorded before any is carried out, so that an interruption loses none.
        jobs = {
            space: begin(spaces[space].memory, targets[space], plans) for space, (plans, _) in looks.items()
        }
        for key in theirs:
            keys.revoke(key.id)
        slack.remove(members, spaces)
        reports = {
            space: finish(jobs[space], each.pace.seconds_left).after(reports[space])
            for space, each in spaces.items()
        }

    report = PersonErasure.of(list(reports.values()))
    report.removed += Removed(keys=len(theirs))
    report.spaces = {space: each.removed for space, each in reports.items() if each.removed}
    report.private_space, report.slack_spaces = person if is_private else None, slack_spaces
    if not (report.removed or is_private or members or report.notices or report.status == "running"):
        raise NotFound(f"Nothing is stored by or about {name[:200]!r}.")
    return report
