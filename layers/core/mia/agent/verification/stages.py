"""Runs the stages in order: code checks what is exact, and a judge reads the rest."""

from typing import Literal

from mia.agent.runtime import Runtime
from mia.agent.turn.failures import failed_actions
from mia.agent.turn.records import (
    Stage,
    ThinkStep,
    Verdict,
    VerifyStep,
)
from mia.agent.turn.state import TurnState
from mia.agent.verification import judge, rules
from mia.agent.verification.hints import hints, history_now
from mia.language.catalogue import in_every_language
from mia.language.quotes import letters
from mia.llm import offline
from mia.llm.types import Usage

_MOST_FINDINGS = 8


def check(runtime: Runtime, state: TurnState, draft: str) -> tuple[Verdict, Usage]:
    read_history = state.memory.space.start(lambda: history_now(state))
    unread = rules.read_back(state)
    doubts = hints(state, draft, read_history())
    stages = [
        _stage("rules", [*unread, *rules.false_marks(state, draft)], doubts),
        _stage("profile", rules.profile_faults(state), []),
    ]
    usage = Usage()
    if any(stage.result == "failed" for stage in stages):
        verdict = judge.skipped("An earlier stage failed.")
    elif repeated := _verdict_on_the_same(state, draft):
        return repeated, usage
    elif runtime.judge is None:
        verdict = judge.skipped("No judge is configured.")
    elif doubts or state.verdicts or _is_sampled(state, runtime.settings.judge_sample):
        verdict, usage = judge.ask(runtime, runtime.judge, state, draft, doubts)
    else:
        verdict = judge.skipped("It was not in the sample.")
    verdict.stages = [*stages, *verdict.stages]
    # The offline model only quotes the record.
    if not (verdict.reading or verdict.problems or runtime.model.name == offline.NAME):
        verdict.withheld = _why_withheld(state, draft, doubts)
    return verdict, usage


def _stage(name: Literal["rules", "profile"], faults: list[str], doubts: list[str]) -> Stage:
    findings = list(dict.fromkeys(faults or doubts))[:_MOST_FINDINGS]
    return Stage(
        name=name, result="failed" if faults else "unsure" if doubts else "passed", findings=findings
    )


def _verdict_on_the_same(state: TurnState, draft: str) -> Verdict | None:
    """A model that only repeats a rejected draft must not get a second chance with the judge."""
    if len(state.steps) < 3:
        return None
    written, checked = state.steps[-3:-1]
    if isinstance(written, ThinkStep) and isinstance(checked, VerifyStep) and written.message.text == draft:
        return checked.verdict
    return None


def _is_sampled(state: TurnState, rate: float) -> bool:
    """By the turn's id, so that a step which runs twice decides alike."""
    return int(state.turn.id[:8], 16) < rate * 16**8


def _why_withheld(state: TurnState, draft: str, doubts: list[str]) -> str | None:
    """The reason to withhold a reply that no judge has read, if it is likely to mislead."""
    if failed_actions(state):
        return "An action failed, and no judge has read the reply."
    if any(verdict.reading for verdict in state.verdicts):
        return "The judge rejected an earlier draft, and has not read this one."
    if state.turn.mode != "strict" or rules.only_stored_facts(state, None):
        return None
    if letters(draft) in map(letters, in_every_language("dont_know")) and not state.degraded:
        return None
    return "The answer is in doubt, and no judge has read it." if doubts else None
