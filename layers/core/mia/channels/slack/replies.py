"""What a reply looks like in Slack."""

from typing import Any

from mia.agent.turn.state import TurnState
from mia.agent.turn.view import view
from mia.channels.slack.commands import preview
from mia.channels.slack.markup import buttons, from_markdown, messages
from mia.channels.slack.records import SlackReply
from mia.channels.sources import one_line, source_line
from mia.language.catalogue import ENGLISH, say
from mia.memory.facts.records import Fact
from mia.memory.memory import Memory

_RESPONSES = 5
"""How often Slack lets a command be answered."""


def compose(memory: Memory, reply: SlackReply, turn_id: str = "") -> list[dict[str, Any]]:
    """Made from the memory at each attempt, so that what was erased meanwhile is not posted."""
    is_command = reply.to and reply.to.response_url
    if turn_id:
        state = TurnState.load(memory, turn_id)
        turn = view(state)
        sources = [f"[{number}] {source_line(hit)}" for number, hit in enumerate(turn.citations, 1)]
        text = from_markdown(_fenced(turn.response or "") if turn.approval else turn.response or "")
        # Slack does not show the command or routine, and an answer means little without it.
        if (is_command or reply.reminder) and (asked := memory.messages.get(turn_id)):
            text = f"*{asked.speaker}:* {one_line(asked.text, 1000)}\n\n{text}"
        asides = [each.text for each in turn.remarks if not each.is_in_reply]
        parts = messages(text, "\n".join([*sources, *asides, *turn.notices, reply.note]))
        if turn.approval and state.turn.answer:
            language = state.turn.answer.language or ENGLISH
            labels = {action: say(language, action) for action in ("approve", "decline")}
            parts[-1]["blocks"].append(buttons(turn.approval.id, **labels))
    elif reply.reminder:
        said = memory.messages.get(reply.message)
        is_shared = said and reply.to and not reply.to.is_direct
        parts = messages(said.text, f"For {said.added_by}" if is_shared else "") if said else []
    else:
        facts = memory.ledger.get(reply.facts)
        lines = [*(_fact(facts[id]) for id in reply.facts if id in facts), reply.note]
        parts = messages(
            "\n".join([*lines, *(preview(memory, reply.preview) if reply.preview else [])]).strip()
        )
    if is_command and len(parts) > _RESPONSES:
        cut = "Slack takes no more in answer to a command. For all of it, mention me or write to me."
        return parts[: _RESPONSES - 1] + messages(cut)
    return parts


def _fenced(reply: str) -> str:
    """Slack ends a code block at any three backticks, so those in the call are written as JSON's escapes."""
    before, fence, call = reply.rpartition("\n```json\n")
    return before + fence + call.removesuffix("```").replace("`", r"\u0060") + "```" if fence else reply


def _fact(fact: Fact) -> str:
    said = f"{fact.sources[-1].speaker}, " if fact.sources and fact.sources[-1].speaker else ""
    return f"• {one_line(fact.sentence, 300)} ({said}{fact.stated_at:%Y-%m-%d}) `{fact.id}`"
