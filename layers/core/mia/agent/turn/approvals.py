"""A turn may end by asking its user to approve one call. Their next message answers."""

import json
import re

from mia import clock
from mia.agent.turn.failures import action_name
from mia.agent.turn.records import TURNS, Approval, Consent, TurnRecord
from mia.language.catalogue import in_every_language, say
from mia.language.terms import fold
from mia.memory.conversations.messages import Pointer
from mia.memory.memory import Memory
from mia.stores.records import Collection, Stored

LONGEST_ANSWER = 200
_PHRASES: dict[Consent, str] = {"yes": "yes", "no": "no", "all": "add_mentions"}

OPEN_APPROVALS = Collection("approvals", Pointer)
"""Names the turn that last asked a person in a conversation. Their next turn deletes it, so one answers."""


def approval_key(memory: Memory, conversation_id: str, speaker: str) -> str:
    return memory.space.digest("approval", conversation_id, speaker)


def open_approval(memory: Memory, conversation_id: str, speaker: str) -> Stored[Pointer] | None:
    return OPEN_APPROVALS.get(memory.table, approval_key(memory, conversation_id, speaker))


def still_open(memory: Memory, turn: TurnRecord) -> Approval | None:
    """The turn's approval, while it can be answered."""
    approval = turn.answer and turn.answer.approval
    if not approval or approval.expires <= clock.now():
        return None
    pointer = open_approval(memory, turn.conversation_id, turn.speaker)
    return approval if pointer and pointer.record.to == turn.id else None


def asking_turn(memory: Memory, approval_id: str) -> TurnRecord | None:
    stored = TURNS.get(memory.table, approval_id) if re.fullmatch(r"[0-9a-f]{32}", approval_id) else None
    return stored.record if stored and stored.record.answer and stored.record.answer.approval else None


def question(approval: Approval, language: str) -> str:
    """The exact call, as code, so that nothing in it is rendered, linked or invisible."""
    arguments = json.dumps(approval.arguments, ensure_ascii=False, indent=2)
    visible = "".join(
        each if each.isprintable() or each == "\n" else json.dumps(each)[1:-1] for each in arguments
    )
    # No line of JSON begins with a backtick, so nothing in it can close the fence.
    return (
        f"{say(language, 'approval_question', action=action_name(approval.tool))}\n\n```json\n{visible}\n```"
    )


def plain_answer(text: str) -> Consent | None:
    """A bare yes, no or "all" in any of the catalogue's languages, with only courtesies beside it."""
    return next((consent for consent, key in _PHRASES.items() if _is_only(key, text)), None)


def _is_only(key: str, text: str) -> bool:
    wanted, beside = _any_of(key), _any_of("beside_yes") + ("" if key == "no" else f"|{_any_of('yes')}")
    words = re.sub(r"[.,!¡。，、！“”«»„「」\"]", " ", fold(text)).replace("’", "'").strip("' \n")
    pattern = rf"(?:{beside})*{wanted}(?:{beside})*"
    return len(text) <= LONGEST_ANSWER and bool(re.fullmatch(pattern, words))


def _any_of(key: str) -> str:
    phrases = {fold(phrase) for each in in_every_language(key) for phrase in each.split("|")}
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return rf"(?>(?:{'|'.join(longest_first)})(?![a-z])\s*)"
