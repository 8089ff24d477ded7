"""Assembles the turn's prompt, once."""

from mia.agent.goals.approval import consent_of, without_the_model
from mia.agent.runtime import Event, Runtime
from mia.agent.turn.records import FrozenPrompt, RecallStep, Step
from mia.agent.turn.state import TurnState
from mia.agent.turn.supplied import Supplied
from mia.llm import offline
from mia.memory.conversations import history
from mia.memory.recall.context import as_data, assemble, describe
from mia.memory.recall.hits import Evidence

# A prompt has room for more than a list of search results shows; the token budget does the cutting.
DEPTH = 4


def recall(runtime: Runtime, state: TurnState) -> Step:
    consent, usage = consent_of(runtime, state)
    if step := without_the_model(state, consent):
        return step.model_copy(update={"usage": usage})
    settings, memory, message = runtime.settings, runtime.memory, state.message
    context = assemble(memory, message, tokens=settings.memory_tokens, k=DEPTH * settings.recall_k)
    supplied = state.turn.supplied or Supplied()
    window = (
        history.window(memory.messages, message, settings.history_tokens) if supplied.history is None else []
    )
    attached = supplied.evidence(state.turn.id, message.at)
    evidence = [*context.evidence, *attached]
    labels = {hit.ref: f"E{number}" for number, hit in enumerate(evidence, 1)}

    def lines(hits: list[Evidence], left_out: int = 0) -> str:
        rows = [describe(hit, labels[hit.ref], message.speaker, context.profile.zone) for hit in hits]
        return "\n".join([*rows, *[f"(no room for {left_out} more)"] * bool(left_out)]) or "(none)"

    can_call = runtime.model.name != offline.NAME
    offers, unlisted = runtime.catalog.current() if runtime.catalog and can_call else ([], [])
    opening = FrozenPrompt(
        system=_system_prompt(runtime, state),
        history=supplied.messages() or history.history(window, message.speaker),
        context=runtime.prompts.render(
            "user/context",
            now=f"{message.at.astimezone(context.profile.zone):%A %Y-%m-%d %H:%M %Z}",
            speaker=as_data(message.speaker),
            search="unavailable, so evidence may be missing" if context.degraded else "working",
            profile=lines(context.about_asker),
            facts=lines(context.facts, context.facts_left_out),
            unread=lines(context.unread),
            recalled=lines(context.recalled, context.passages_left_out),
        ),
        evidence=evidence,
        profile=context.profile,
        profile_facts=len(context.about_asker),
        history_refs=[memory.messages.ref(each) for each in window],
        degraded=context.degraded,
        offers=offers,
    )
    if attached:
        files = runtime.prompts.render("user/attached", passages=lines(attached))
        opening.context = f"{files}\n\n{opening.context}"
    notices = [*context.notices, *unlisted]
    if runtime.model.name == offline.NAME and not memory.space.record.told_of_offline_model:
        memory.space.update(told_of_offline_model=True)
        notices = [offline.NOTICE, *notices]
    for notice in notices:
        runtime.observe(Event("notice", notice))
    following = "approved" if consent == "yes" and state.asked else "think"
    return RecallStep(next=following, opening=opening, notices=notices, usage=usage)


def _system_prompt(runtime: Runtime, state: TurnState) -> str:
    render, turn = runtime.prompts.render, state.turn
    parts = [render(f"system/{turn.mode}", rules=render("system/rules"))]
    if turn.temporary:
        parts.append(render("system/temporary"))
    if turn.instructions:
        parts.append(render("system/instructions", instructions=turn.instructions))
    return "\n\n".join(parts)
