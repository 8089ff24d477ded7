"""Assembles the turn's prompt, once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mia.agent.goals.approval import consent_of, without_the_model
from mia.agent.runtime import Event, Runtime
from mia.agent.summaries import summary_for
from mia.agent.turn.records import FrozenPrompt, RecallStep, Step
from mia.agent.turn.state import TurnState
from mia.agent.turn.supplied import Supplied
from mia.agent.turn.waking import awake_if_needed, state_of_search
from mia.llm import offline
from mia.memory.conversations import history
from mia.memory.conversations.attachments import attached_evidence
from mia.memory.conversations.messages import Message
from mia.memory.recall.context import Context, as_data, assemble, describe
from mia.memory.recall.hits import Evidence

# A prompt has room for more than a list of search results shows; the token budget does the cutting.
DEPTH = 4
_MOST_COUNTED = 200
"""Of a subject's facts that the prompt leaves out. Counting them all would read its whole list."""

Lines = Callable[[Sequence[Evidence], int | str], str]


class _Conversation(NamedTuple):
    window: list[Message]
    attached: list[Evidence]
    unattached: int
    """How many passages of the attached files have no room."""


def recall(runtime: Runtime, state: TurnState) -> Step:
    consent, usage = consent_of(runtime, state)
    if step := without_the_model(state, consent):
        return step.model_copy(update={"usage": usage})
    opening, notices = _prompt(runtime, state)
    if runtime.model.name == offline.NAME and not runtime.memory.space.record.told_of_offline_model:
        runtime.memory.space.update(told_of_offline_model=True)
        notices = [offline.NOTICE, *notices]
    for notice in notices:
        runtime.observe(Event("notice", notice))
    following = "approved" if consent == "yes" and state.asked else "think"
    return RecallStep(next=following, opening=opening, notices=notices, usage=usage)


def _prompt(runtime: Runtime, state: TurnState) -> tuple[FrozenPrompt, list[str]]:
    settings, memory, message, render = (
        runtime.settings,
        runtime.memory,
        state.message,
        runtime.prompts.render,
    )
    supplied = state.turn.supplied or Supplied()
    read_conversation = memory.space.start(lambda: _conversation(runtime, state, supplied))
    tokens, k = settings.memory_tokens, DEPTH * settings.recall_k
    context = awake_if_needed(
        state,
        lambda: assemble(
            memory,
            message,
            tokens=tokens,
            k=k,
            shown=lambda: read_conversation().attached,
            most_counted=_MOST_COUNTED,
        ),
    )
    window, attached, unattached = read_conversation()
    summary, jobs = summary_for(runtime, message, window) if supplied.history is None else ("", [])
    if jobs:
        memory.table.write(jobs)
    evidence = [*context.about_asker, *attached, *context.facts, *context.unread, *context.recalled]
    labels = {hit.ref: f"E{number}" for number, hit in enumerate(evidence, 1)}

    def lines(hits: Sequence[Evidence], left_out: int | str) -> str:
        rows = [describe(hit, labels[hit.ref], message.speaker, context.profile.zone) for hit in hits]
        return "\n".join([*rows, *[f"(no room for {left_out} more)"] * bool(left_out)]) or "(none)"

    files = "\n".join([lines(attached, unattached), *map(as_data, state.turn.notices)])
    parts = [
        summary and render("user/summary", summary=as_data(summary)),
        context.instructions and render("user/standing", instructions=lines(context.instructions, 0)),
        (attached or unattached) and render("user/attached", passages=files),
        _memory_block(runtime, message, context, lines),
    ]
    given = [
        memory.space.record.instructions,
        state.turn.instructions,
        *(each.value for each in context.instructions),
    ]
    can_call = runtime.model.name != offline.NAME
    offers, unlisted = runtime.catalog.current() if runtime.catalog and can_call else ([], [])
    summary_refs = [f"summary/{memory.messages.key(message.conversation_id)}"] * bool(summary)
    opening = FrozenPrompt(
        system=_system_prompt(runtime, state),
        history=supplied.messages() or history.history(window, message.speaker),
        context="\n\n".join(str(each) for each in parts if each),
        evidence=evidence,
        profile=context.profile,
        profile_facts=len(context.about_asker) + len(attached),
        history_refs=[*map(memory.messages.ref, window), *summary_refs],
        summary=summary,
        instructions=list(filter(None, given)),
        degraded=context.degraded,
        offers=offers,
    )
    return opening, [*state.turn.notices, *context.notices, *unlisted]


def _conversation(runtime: Runtime, state: TurnState, supplied: Supplied) -> _Conversation:
    settings, memory, message = runtime.settings, runtime.memory, state.message
    window = (
        history.window(memory.messages, message, settings.history_tokens) if supplied.history is None else []
    )
    attached, unattached = attached_evidence(memory, [*window, message], settings.attachment_tokens)
    return _Conversation(window, [*attached, *supplied.evidence(state.turn.id, message.at)], unattached)


def _memory_block(runtime: Runtime, message: Message, context: Context, lines: Lines) -> str:
    profile = [each for each in context.about_asker if each not in context.instructions]
    left_out = context.facts_left_out
    return runtime.prompts.render(
        "user/context",
        now=f"{message.at.astimezone(context.profile.zone):%A %Y-%m-%d %H:%M %Z}",
        speaker=as_data(message.speaker),
        search=state_of_search(context),
        profile=lines(profile, context.pins_left_out),
        facts=lines(context.facts, f"at least {left_out}" if context.more_facts_left_out else left_out),
        unread=lines(context.unread, 0),
        recalled=lines(context.recalled, context.passages_left_out),
    )


def _system_prompt(runtime: Runtime, state: TurnState) -> str:
    render, turn = runtime.prompts.render, state.turn
    parts = [render(f"system/{turn.mode}", rules=render("system/rules"))]
    if owners := runtime.memory.space.record.instructions:
        parts.append(render("system/space", instructions=owners))
    if turn.temporary:
        parts.append(render("system/temporary"))
    if turn.is_routine:
        parts.append(render("system/routine"))
    if turn.instructions:
        parts.append(render("system/instructions", instructions=turn.instructions))
    return "\n\n".join(parts)
