"""The records that each turn saw, used or wrote, and the reverse index from records to turns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pydantic import BaseModel

from mia.agent.turn.records import (
    RecallStep,
)
from mia.agent.turn.state import TurnState
from mia.memory.facts.rows import SLOT_LENGTH
from mia.memory.recall.hits import Evidence
from mia.memory.spaces.sharing import is_stored, origin, shared_ref
from mia.memory.spaces.space import Space
from mia.stores.records import Collection

_STEM = 16
"""The records of a subject, a conversation or a document share this much of their ids."""
_READ_SINGLY = 8


class Links(BaseModel):
    message: str
    """The ref of the user's message."""
    reply: str | None = None
    saw: list[str] = []
    saw_more: bool = False
    """The turn saw too many records to list."""
    concerned: list[str] = []
    """The facts that were recalled as relevant to the message."""
    stated: list[str] = []
    """The records that the turn wrote or offered to forget. The message must have stated them."""
    used: list[str] = []
    """What the reply cites or repeats, or rests on in the judge's reading."""
    quoted: list[str] = []
    """The other records that the turn quotes."""
    to_forget: list[str] = []
    added: list[str] = []
    """The mentions that the user has added to `to_forget`."""
    shown: str | None = None
    """The digest of the erasure preview in the reply."""

    @property
    def held(self) -> set[str]:
        return set(filter(is_stored, [*self.stated, *self.used, *self.quoted]))


class Use(BaseModel):
    """An entry of the reverse index. Its id is a record's id followed by a turn's id."""


LINKS = Collection("turn-links", Links, compact=True)
USES = Collection("uses", Use)


def use_id(space: Space, ref: str, turn_id: str = "") -> str:
    shared, own = origin(ref)
    return f"{_prefix(space, shared) if shared else ''}{own.partition('/')[2]}.{turn_id}"


def turns_holding(space: Space, refs: Iterable[str]) -> Iterator[str]:
    """The ids of the turns that keep words of these records. `space/NAME` is all of a shared space."""
    stems = defaultdict(set)
    for ref in refs:
        if ref.startswith("space/"):
            uses = USES.range(space.table, _prefix(space, ref.removeprefix("space/")))
            yield from (each.id.partition(".")[2] for each in uses)
        elif is_stored(ref):
            stems[use_id(space, ref)[:_STEM]].add(use_id(space, ref))
    for stem, ids in stems.items():
        for prefix in ids if len(ids) <= _READ_SINGLY else [stem]:
            found = (each.id.partition(".") for each in USES.range(space.table, prefix))
            yield from (turn for record, _, turn in found if f"{record}." in ids)


def links_of(state: TurnState) -> Links:
    """The turn's links without `used` and `quoted`, which compaction adds."""
    openings = [step.opening for step in state.steps_of(RecallStep)]
    outcomes = [result.outcome for result in state.results.values()]
    hits = [
        *(hit for opening in openings for hit in opening.evidence),
        *(hit for outcome in outcomes for hit in outcome.evidence),
    ]
    to_forget = {ref for call in state.asking for ref in call.outcome.to_forget}
    history = (ref for opening in openings for ref in opening.history_refs)
    return Links(
        message=state.turn.message,
        saw=sorted({*(hit.ref for hit in hits), *history, *_slots_read(state, hits)}),
        concerned=sorted({hit.ref for hit in hits if hit.close and hit.kind == "fact"}),
        stated=sorted({*to_forget, *(ref for outcome in outcomes for ref in outcome.wrote)}),
        to_forget=sorted(to_forget),
    )


def slot_ref(fact_or_slot_id: str) -> str:
    return f"slot/{fact_or_slot_id[:SLOT_LENGTH]}"


def _prefix(space: Space, shared: str) -> str:
    return f"{space.digest('shared', shared, length=6)}@"


def _slots_read(state: TurnState, hits: list[Evidence]) -> set[str]:
    """Values also reach a turn outside its evidence: in the profile, and in what verification finds."""
    faulted = any(stage.findings for verdict in state.verdicts for stage in verdict.stages)
    refs = {shared_ref(hit.space, slot_ref(hit.id)) for hit in hits if hit.kind == "fact" and faulted}
    shown = {hit.value for hit in hits}
    for profile in (step.opening.profile for step in state.steps_of(RecallStep)):
        fields = profile.model_dump(exclude={"preferences"}).items()
        for attribute, value in [*fields, *(each.split(": ", 1) for each in profile.preferences)]:
            if faulted or (value and value not in shown):
                refs.add(slot_ref(state.memory.ledger.slot_id(state.turn.speaker, attribute)))
    return refs
