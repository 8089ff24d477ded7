"""Where an erasure starts: a method for each thing that can be erased."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from mia.erasure.job import begin, finish
from mia.erasure.plan import ErasurePlan, Target
from mia.erasure.planning import make_plans
from mia.erasure.preview import preview
from mia.erasure.report import Erasure, Removed
from mia.erasure.temporary import discard
from mia.errors import Changed, InvalidInput, NotFound
from mia.memory.memory import Memory
from mia.memory.notes import CHANGED, NOTE_RECORDS
from mia.memory.spaces.sharing import is_ref
from mia.stores.leases import Paused, TimeLimit

MOST_FACTS = 1000
NO_LONGER_AS_SHOWN = (
    "What this would erase has changed since it was shown, so nothing was erased. Look again."
)


@dataclass(frozen=True)
class ErasureOptions:
    preview: bool = False
    """List what would go, and erase nothing."""
    thorough: bool = False
    """Read every record, and also take every reply that saw what goes."""
    also: Sequence[str] = ()
    """The refs of a preview's mentions, to erase too."""
    shown: str | None = None
    """A preview's digest. If the erasure would now differ from that preview, nothing is erased."""


@dataclass(frozen=True)
class Eraser:
    memory: Memory
    seconds: float | None = None
    """How long the caller can wait. The rest is left to background work."""
    options: ErasureOptions = ErasureOptions()

    @cached_property
    def pace(self) -> TimeLimit:
        return TimeLimit(self.seconds)

    def facts(self, ids: Sequence[str], asked_in: str = "") -> Erasure:
        if not 1 <= len(ids) <= MOST_FACTS:
            raise InvalidInput(f"Name 1 to {MOST_FACTS:,} facts.")
        found = self.memory.ledger.get(ids)
        if missing := [id for id in ids if id not in found]:
            raise NotFound(f"There is no fact with the id {missing[0][:64]!r}. Nothing was erased.")
        return self._erase(Target("facts", sorted(found), asked_in=asked_in))

    def note(self, id: str, version: str | None = None, asked_in: str = "") -> Erasure:
        """With `version`, a note that has changed since is not erased."""
        if not (id and NOTE_RECORDS.get(self.memory.table, id)):
            raise NotFound(f"There is no note with the id {id[:64]!r}.")
        if any(version not in (None, note.version) for note in self.memory.notes.get([id]).values()):
            raise Changed(CHANGED.format("erased"))
        return self._erase(Target("note", [id], asked_in=asked_in))

    def messages(self, refs: Sequence[str], asked_in: str) -> Erasure:
        """The refs may include those of facts, which go too."""
        return self._erase(Target("messages", sorted(refs), asked_in=asked_in))

    def document(self, name: str) -> Erasure:
        return self._erase(Target("document", [self.memory.documents.trace(name)]))

    def conversation(self, id: str) -> Erasure:
        target = Target("conversation", [self.memory.messages.key(id)])
        stored = self.memory.messages.conversation(id)
        if stored.record.temporary and not self.options.preview:
            discard(self.memory, stored.id)
            return Erasure(status="gone", removed=Removed(messages=stored.record.length))
        if not stored.version:
            # Facts may still name a conversation whose messages were erased one by one.
            plans, _ = self.look(target)
            if plans and not plans[0].marks["withdrawn"] and not plans[0].items:
                raise NotFound(f"There is no conversation with the id {id[:200]!r}.")
        return self._erase(target)

    def everything(self) -> Erasure:
        return self._erase(Target("space", []))

    def person(self, *names: str) -> Target:
        """For `mia.erasure.person`, since a person is not erased one space at a time."""
        return self._with_options(Target("person", sorted(set(map(self.memory.ledger.subject_id, names)))))

    def look(self, target: Target) -> tuple[list[ErasurePlan], Erasure]:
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
