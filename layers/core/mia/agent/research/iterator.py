"""Research's look-ups: the model names the next ones from the results so far, and they run side by side."""

from dataclasses import replace

from mia.agent.goals.tools import call_tool
from mia.agent.research.rounds import questions, rounds
from mia.agent.runtime import Event, Runtime
from mia.agent.turn import budgets
from mia.agent.turn.records import (
    ResearchStep,
    Step,
)
from mia.agent.turn.state import TurnState
from mia.agent.turn.transcript import transcript_of
from mia.errors import MiaError
from mia.llm import types as llm
from mia.memory.recall.context import as_data
from mia.tools.forget import forget
from mia.tools.research import research


def iterate(runtime: Runtime, state: TurnState) -> Step:
    runtime, state = _read_only(runtime, state)
    settings = runtime.settings
    if not questions(state):  # the call that asked for research was refused
        return ResearchStep(next="consolidator")
    if budget := budgets.spent(settings, state):
        return _unfinished(f"It ran out of {budget}.")
    try:
        reply = runtime.model.complete(_request(runtime, state))
    except MiaError as error:
        return _unfinished(str(error))

    calls = reply.message.calls
    if reply.stop != "done":
        return _unfinished(f"The model's reply was {reply.stop}.", reply.usage)
    if not calls:
        return ResearchStep(next="consolidator", message=reply.message, usage=reply.usage)
    if len(rounds(state)) >= settings.research_rounds:
        return _unfinished("It ran out of rounds (MIA_RESEARCH_ROUNDS).", reply.usage)
    if budget := budgets.exceeded_by(calls, settings, state):
        return _unfinished(f"It ran out of {budget}.", reply.usage)
    waves = [list(range(len(calls)))]
    return ResearchStep(next="tool_callers", waves=waves, message=reply.message, usage=reply.usage)


def look_up(runtime: Runtime, state: TurnState, branch: int) -> None:
    call_tool(*_read_only(runtime, state), branch)


def _read_only(runtime: Runtime, state: TurnState) -> tuple[Runtime, TurnState]:
    """Research only reads, whatever the model or the text that it finds may ask for."""
    barred = (forget.name, research.name)
    tools = {
        name: tool for name, tool in runtime.tools.items() if not (tool.writes or tool.asks or name in barred)
    }
    return budgets.leaving_room_to_answer(replace(runtime, tools=tools), state)


def _request(runtime: Runtime, state: TurnState) -> llm.Request:
    brief = runtime.prompts.render(
        "user/research", questions=as_data(questions(state)), rounds=str(runtime.settings.research_rounds)
    )
    return llm.Request(
        purpose="research",
        system=runtime.prompts.render("system/research"),
        messages=transcript_of(state, rounds(state), llm.Text(text=brief)),
        tools=[each.schema for each in runtime.tools.values()],
        max_tokens=runtime.settings.max_output_tokens,
        seconds=state.seconds_left,
        on_retry=lambda sentence: runtime.observe(Event("retry", sentence)),
    )


def _unfinished(reason: str, usage: llm.Usage | None = None) -> Step:
    return ResearchStep(next="consolidator", unfinished=reason, usage=usage or llm.Usage())
