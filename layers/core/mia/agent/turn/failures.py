"""Which of a turn's calls failed and were not put right, and how the user is told."""

from collections import defaultdict
from typing import Any

from mia.agent.turn.calls import Call
from mia.agent.turn.records import Remark
from mia.agent.turn.state import TurnState
from mia.language.catalogue import say
from mia.language.names import value_key
from mia.language.passages import shorten
from mia.language.terms import terms
from mia.tools.graph import GRAPH_TOOLS
from mia.tools.reminders import NEEDS_ZONE
from mia.tools.tool import Wording

_SEARCHES = (
    "answer_from_knowledge",
    "list_facts",
    "read_notes",
    "research",
    *(each.name for each in GRAPH_TOOLS),
)
_BUILT_IN = {
    "store_knowledge": "facts_failed",
    "write_note": "note_failed",
    "edit_note": "edit_failed",
    "read_page": "page_failed",
    "forget": "forget_failed",
    "web_search": "web_failed",
    "list_reminders": "search_failed",
    **dict.fromkeys(_SEARCHES, "search_failed"),
}


def unresolved(state: TurnState) -> list[Call]:
    """The calls that failed, or may have, and that no later call made good."""
    failed = (call for call in state.calls if not (call.ok or call.was_skipped))
    return [call for call in failed if not _was_put_right(call, state.calls)]


def failed_actions(state: TurnState) -> list[Call]:
    """The unresolved calls that were meant to write. A call to an unknown tool counts as a write."""
    return [
        call
        for call in unresolved(state)
        if _BUILT_IN.get(call.request.name) != "search_failed"
        and (call.result is None or call.result.writes or not call.attempts)
    ]


def failure_remarks(state: TurnState, language: str, *, is_judged: bool = False) -> list[Remark]:
    calls, causes = unresolved(state), defaultdict(list)
    # A missing zone calls for a question. If it is all that went wrong, the judge has quoted the reply on it.
    if is_judged and all(call.error == NEEDS_ZONE for call in calls):
        return []
    for call in calls:
        causes[_sentence(call, state.calls, language)].append(call.error or "")
    return [
        Remark(kind="failure", text=text, detail=" ".join(dict.fromkeys(each)))
        for text, each in causes.items()
    ]


def action_name(tool: str) -> str:
    """An owner's or a server's tool in words: "crm: send email" for crm__send_email."""
    return shorten(tool, 64).replace("__", ": ").replace("_", " ")


def _sentence(call: Call, calls: list[Call], language: str) -> str:
    key = "zone_needed" if call.error == NEEDS_ZONE else _BUILT_IN.get(call.request.name, "action_failed")
    if call.is_unknown and key in ("action_failed", "facts_failed", "note_failed", "edit_failed"):
        key = "action_unknown" if key == "action_failed" else "save_unknown"
    unstored = _still_unstored(call, calls)
    return say(
        language,
        "facts_refused" if unstored else key,
        action=action_name(call.request.name),
        title=_one_line(str(call.request.arguments.get("title", "…")), 60),
        facts=", ".join(f"“{_one_line(f'{each.attribute}: {each.value}', 120)}”" for each in unstored),
    )


def _was_put_right(failed: Call, calls: list[Call]) -> bool:
    if failed.is_unknown:
        return False
    if failed.outcome.unstored:
        return not _still_unstored(failed, calls)
    # A refused call may be reworded, even for another tool. A failed call must be redone in full.
    refused = failed.was_refused
    # What a later call leaves unstored is that call's failure.
    later = [each.request for each in calls if (each.ok or each.outcome.unstored) and each.step > failed.step]
    same_tool = [each.arguments for each in later if each.name == failed.request.name]
    redone = [each.arguments for each in later] if refused and not failed.attempts else same_tool
    wanted = _words_in(failed.request.arguments)
    return bool(redone) and len(wanted & _words_in(redone)) >= len(wanted) * (0.5 if refused else 1)


def _still_unstored(call: Call, calls: list[Call]) -> list[Wording]:
    """The refused facts that were not proposed again. Each later proposal answers for one of them."""
    later = [each.outcome for each in calls if each.step > call.step]
    again = [fact for each in later for fact in (*each.stored, *each.unstored)]
    again = [fact for fact in again if fact not in call.outcome.stored]
    left = list(call.outcome.unstored)
    for field in ("value", "attribute", "quote"):
        for fact in list(left):
            if match := next((each for each in again if _are_alike(fact, each, field)), None):
                again.remove(match)
                left.remove(fact)
    return left


def _are_alike(refused: Wording, later: Wording, field: str) -> bool:
    """A malformed proposal may have had no subject."""
    fields = (field, "subject") if refused.subject else (field,)
    return all(value_key(getattr(refused, each)) == value_key(getattr(later, each)) for each in fields)


def _words_in(value: Any) -> set[str]:
    if isinstance(value, dict | list):
        return set().union(*map(_words_in, value.values() if isinstance(value, dict) else value))
    return set() if value is None or isinstance(value, bool) else set(terms(str(value)))


def _one_line(text: str, length: int) -> str:
    return shorten(" ".join(text.split()), length)
