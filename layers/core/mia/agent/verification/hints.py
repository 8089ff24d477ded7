"""Possible faults that code can detect in any language. A hint goes to the judge, and rejects nothing."""

import re
import unicodedata
from collections.abc import Iterator

from mia.agent.turn.failures import unresolved
from mia.agent.turn.state import TurnState
from mia.language import sentences
from mia.language.citations import cited_labels, without_citations
from mia.language.clauses import asks
from mia.language.passages import shorten
from mia.language.quotes import find
from mia.memory.recall.context import describe
from mia.memory.recall.hits import Evidence

_LIST_NUMBER = re.compile(r"^\s*\d+[.)]\s")
_THOUSANDS = re.compile(r"(?<=\d)[,.' ](?=\d{3}(?!\d))")


def history_now(state: TurnState) -> list[Evidence]:
    """The prompt's earlier messages, each with the values in it that have since been replaced."""
    loader = state.memory.loader
    said = loader.load(state.prompt.history_refs).values()
    loader.mark_outdated(said)
    return [each.evidence for each in said]


def hints(state: TurnState, draft: str, history: list[Evidence]) -> list[str]:
    found = [*_unsupported_figures(state, draft), *_replaced_values(state, draft, history)]
    for call in unresolved(state):
        found.append(f"{shorten(call.request.name, 64)} {'may have ' if call.is_unknown else ''}failed.")
    if lapsed := state.lapsed:
        found.append(
            f"The user did not approve the call of {lapsed.tool} that was proposed, so it was not made."
        )
    if state.degraded:
        found.append("Search was unavailable, so what was not found may still be stored.")
    if state.turn.mode == "strict" and asks(state.message.text) and not cited_labels(draft):
        found.append("The reply to a question cites nothing.")
    return list(dict.fromkeys(found))


def _unsupported_figures(state: TurnState, draft: str) -> Iterator[str]:
    given = _figures(f"{state.message.text} {state.message.at:%Y-%m-%d}")
    held = {
        label: _figures(hit.text + describe(hit, "", state.turn.speaker, state.prompt.profile.zone))
        for label in cited_labels(draft)
        if (hit := state.evidence.get(label))
    }
    for sentence in sentences.split(draft):
        if cited := [held[label] for label in cited_labels(sentence) if label in held]:
            known = given.union(*cited, [0, len(cited)])
            known |= {(hour + 12) % 24 for hour in known if hour < 24}  # 17:00 is 5 pm
            if unsupported := _figures(_LIST_NUMBER.sub("", without_citations(sentence))) - known:
                figures = ", ".join(map(str, sorted(unsupported)))
                yield f"“{shorten(sentence.strip(), 120)}” gives {figures}, which its evidence doesn't hold."


def _figures(text: str) -> set[int]:
    plain = _THOUSANDS.sub("", unicodedata.normalize("NFKC", text))
    return {int(digits) for digits in re.findall(r"\d{1,18}", plain)}


def _replaced_values(state: TurnState, draft: str, history: list[Evidence]) -> Iterator[str]:
    """The model knows an old value from its evidence, or from earlier in the conversation."""
    cited = [hit for label in cited_labels(draft) if (hit := state.evidence.get(label))]
    if any(not hit.outdated and (not hit.value or find(hit.value, draft)) for hit in cited):
        return  # the reply also cites a current value
    seen = [*state.evidence.values(), *history]
    for value in dict.fromkeys(value for hit in seen for value in hit.replaced):
        if find(value, draft) and not find(value, state.message.text):
            yield f"The reply gives “{shorten(value, 120)}”, which no longer holds."
