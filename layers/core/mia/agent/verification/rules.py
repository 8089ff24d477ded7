"""The checks that are exact in every language."""

from mia.agent.turn.failures import unresolved
from mia.agent.turn.records import Reading
from mia.agent.turn.state import TurnState
from mia.language.citations import cited_labels
from mia.language.clauses import asks
from mia.language.names import subject_key
from mia.language.quotes import letters
from mia.memory.facts.profile import misfit
from mia.memory.spaces.sharing import is_stored

UNDERSTOOD = "understood"


def read_back(state: TurnState) -> list[str]:
    """Read each write back, and see which evidence has been replaced or erased since it was recalled."""
    kinds = ("fact", "message", "note", "document")
    stored = {label: hit for label, hit in state.evidence.items() if hit.kind in kinds and is_stored(hit.ref)}
    records = state.memory.loader.load(hit.ref for hit in stored.values())
    state.memory.loader.mark_outdated(records.values())
    for label, hit in stored.items():
        if record := records.get(hit.ref):
            hit.outdated, hit.replaced = record.evidence.outdated, record.evidence.replaced
        else:
            del state.evidence[label]
    lost = (call for call in state.calls if not records.keys() >= set(call.outcome.wrote))
    return [f"What {call.request.name} wrote can't be read back." for call in lost]


def false_marks(state: TurnState, draft: str) -> list[str]:
    """Find citations of unknown evidence, and a strict-mode "understood" when not all was stored."""
    # A food label or a formula that the reply quotes may look like a citation.
    texts = [state.message.text, *(hit.text for hit in state.evidence.values())]
    unknown = [label for label in cited_labels(draft) if label not in state.evidence]
    quoted = {label for text in texts for label in cited_labels(text)} if unknown else set()
    faults = [
        f"[{each}] names no evidence of this message. If it is no citation, put it in backticks."
        for each in unknown
        if each not in quoted
    ]
    wrote = any(call.ok and call.result and call.result.writes for call in state.calls)
    if state.turn.mode == "strict" and letters(draft) == UNDERSTOOD and (unresolved(state) or not wrote):
        faults.append(f"“{UNDERSTOOD}” says that all of the message was stored, and it was not.")
    return faults


def profile_faults(state: TurnState) -> list[str]:
    """Find new facts about the user that don't fit their profile field, and so would not show there."""
    written = {ref for call in state.calls for ref in call.outcome.wrote}
    own = (
        hit
        for hit in state.evidence.values()
        if hit.ref in written and subject_key(hit.subject or "") == subject_key(state.turn.speaker)
    )
    faults = ((hit, misfit(hit.attribute or "", hit.value or "")) for hit in own if not hit.outdated)
    return [f"“{hit.value}” does not show in the profile. {fault}" for hit, fault in faults if fault]


def only_stored_facts(state: TurnState, reading: Reading | None) -> bool:
    """Whether a strict-mode turn only stored facts, in which case its reply is always "understood"."""
    names = {call.request.name for call in state.calls}
    if state.turn.mode != "strict" or names != {"store_knowledge"} or unresolved(state):
        return False
    return not (reading.asks if reading else asks(state.message.text))
