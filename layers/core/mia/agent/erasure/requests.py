"""What can be erased, and how a caller waits for an erasure that is under way."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from mia.agent.erasure.finding import make_plans
from mia.agent.erasure.job import begin, finish, is_a_wipe, resume
from mia.agent.erasure.plan import Plan, Target
from mia.agent.erasure.preview import preview
from mia.agent.erasure.report import Erasure
from mia.agent.runtime import Runtime
from mia.errors import Changed, InvalidInput, NotFound, Unavailable
from mia.memory.jobs import Lane
from mia.memory.leases import Pace, Paused
from mia.memory.memory import Memory
from mia.memory.notes import CARDS, CHANGED
from mia.memory.sharing import is_ref

MOST_FACTS = 1000
PATIENCE = 5
"""Seconds that a caller waits for a closed space."""
NO_LONGER_AS_SHOWN = (
    "What this would erase has changed since it was shown, so nothing was erased. Look again."
)


@dataclass(frozen=True)
class Options:
    preview: bool = False
    """List what would go, and erase nothing."""
    thorough: bool = False
    """Read every record, and also take every reply that saw what goes."""
    also: Sequence[str] = ()
    """The refs of a preview's mentions, to erase too."""
    shown: str | None = None
    """From a preview. If anything else would go by now, nothing does."""


@dataclass(frozen=True)
class Eraser:
    memory: Memory
    seconds: float | None = None
    """How long the caller can wait. The rest is left to background work."""
    options: Options = Options()

    @cached_property
    def pace(self) -> Pace:
        return Pace(self.seconds)

    def facts(self, ids: Sequence[str], asked_in: str = "") -> Erasure:
        if not 1 <= len(ids) <= MOST_FACTS:
            raise InvalidInput(f"Name 1 to {MOST_FACTS:,} facts.")
        found = self.memory.ledger.get(ids)
        if missing := [id for id in ids if id not in found]:
            raise NotFound(f"There is no fact with the id {missing[0][:64]!r}. Nothing was erased.")
        return self._erase(Target("facts", sorted(found), asked_in=asked_in))

    def note(self, id: str, version: str | None = None) -> Erasure:
        """With `version`, only that is erased."""
        if not (id and CARDS.get(self.memory.table, id)):
            raise NotFound(f"There is no note with the id {id[:64]!r}.")
        if any(version not in (None, note.version) for note in self.memory.notes.get([id]).values()):
            raise Changed(CHANGED.format("erased"))
        return self._erase(Target("note", [id]))

    def document(self, name: str) -> Erasure:
        return self._erase(Target("document", [self.memory.documents.trace(name)]))

    def conversation(self, id: str) -> Erasure:
        target = Target("conversation", [self.memory.messages.key(id)])
        if not self.memory.messages.conversation(id).version:
            # Facts may still name a conversation whose messages were erased one by one.
            plans, _ = self.look(target)
            if plans and not plans[0].marks["withdrawn"] and not plans[0].items:
                raise NotFound(f"There is no conversation with the id {id[:200]!r}.")
        return self._erase(target)

    def everything(self) -> Erasure:
        return self._erase(Target("space", []))

    def person(self, *names: str) -> Target:
        """For `mia.access.departure`, since a person is not erased one space at a time."""
        return self._with_options(Target("person", sorted(set(map(self.memory.ledger.subject_id, names)))))

    def look(self, target: Target) -> tuple[list[Plan], Erasure]:
        """The plans and their preview. There are none if the time runs out."""
        with suppress(Paused):
            plans = make_plans(self.memory, target, self.pace)
            return plans, preview(plans)
        return [], Erasure(status="preview", notices=["There was no time to list what would go."])

    def _with_options(self, target: Target) -> Target:
        if len(self.options.also) > MOST_FACTS or not all(map(is_ref, self.options.also)):
            raise InvalidInput(f"also: give up to {MOST_FACTS:,} refs, from a preview's mentions.")
        return target._replace(thorough=self.options.thorough, also=frozenset(self.options.also))

    def _erase(self, target: Target) -> Erasure:
        target = self._with_options(target)
        plans, seen = self.look(target)
        if self.options.preview:
            return seen
        if self.options.shown not in (None, seen.shown):
            raise Changed(NO_LONGER_AS_SHOWN)
        return finish(begin(self.memory, target, plans), self.pace.seconds_left).after(seen)


def readable(runtime: Runtime) -> Runtime:
    """The space in its present epoch, once no wipe keeps it closed. It helps one that has stalled."""
    memory, pace = runtime.memory, Pace(PATIENCE)
    while closing := memory.jobs.first(Lane.ERASE, 1):
        if not is_a_wipe(closing[0]):
            # The first release closed the space for every erasure, and some of them for good.
            if moved := memory.jobs.move(closing[0], Lane.FORGET, lane=Lane.FORGET, attempts=0, error=None):
                resume(memory, moved, pace.seconds_left)
        else:
            _wait(memory, Lane.ERASE, pace, "this memory is closed until it is done")
    return in_present_epoch(runtime)


def settled(runtime: Runtime) -> Runtime:
    """As `readable`, and with nothing hidden: for an export, which would leave out what is being cut."""
    runtime = readable(runtime)
    while runtime.memory.space.record.hiding:
        _wait(runtime.memory, Lane.FORGET, Pace(None), "")
        runtime = readable(runtime)
    return runtime


def in_present_epoch(runtime: Runtime) -> Runtime:
    return replace(runtime, memory=runtime.memory.reopened()) if runtime.memory.space.is_stale() else runtime


def _wait(memory: Memory, lane: Lane, pace: Pace, consequence: str) -> None:
    errors = [each.job.error for each in memory.jobs.first(lane, 1) if each.job.error]
    if pace.seconds_left == 0 or (errors and pace.seconds_left is None):
        then = f"It has failed, and will be tried again. {errors[0]}" if errors else "Try again shortly."
        raise Unavailable(f"An erasure is under way{consequence and f', and {consequence}'}. {then}")
    if due := memory.jobs.due(lane, 1):
        resume(memory.reopened(), due[0], pace.seconds_left)
    else:
        time.sleep(0.05)
