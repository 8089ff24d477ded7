"""Checks the model's draft before anyone sees it, and has it corrected or replaced."""

from mia.agent.runtime import Runtime
from mia.agent.turn.answers import answer_from, answer_from_record, close_evidence
from mia.agent.turn.failures import failed_actions
from mia.agent.turn.records import Answer, Remark, Step, ThinkStep, Verdict, VerifyStep
from mia.agent.turn.state import TurnState
from mia.language.catalogue import ENGLISH, say
from mia.language.citations import cited_labels
from mia.language.clauses import asks, clauses, tells
from mia.llm import offline
from mia.llm import types as llm

CORRECTIONS = 2


def verify(runtime: Runtime, state: TurnState) -> Step:
    # Every function loads the plans, and only one runs the checks.
    from mia.agent.verification.rules import UNDERSTOOD, only_stored_facts
    from mia.agent.verification.stages import check

    verdict, usage = check(runtime, state, state.draft)
    step = VerifyStep(next="reply", verdict=verdict, usage=usage)
    can_correct = len(state.verdicts) < CORRECTIONS
    if verdict.problems and can_correct and not verdict.withheld:
        problems = "\n".join(f"- {problem}" for problem in verdict.problems)
        correction = llm.Text(text=runtime.prompts.render("user/correction", problems=problems))
        step.next, step.message = "think", llm.Message(role="user", parts=[correction])
        return step

    reading, is_offline = verdict.reading, runtime.model.name == offline.NAME
    language = ENGLISH if is_offline else (reading and reading.language) or state.language
    if verdict.problems:
        step.answer = _from_the_record(state, verdict, language)
    elif only_stored_facts(state, reading):
        step.answer = answer_from(state, UNDERSTOOD, language)
    else:
        remarks = [] if reading or is_offline else [Remark(kind="unchecked", text=say(language, "unchecked"))]
        if state.steps_of(ThinkStep)[-1].truncated:
            detail = "It reached MIA_MAX_OUTPUT_TOKENS."
            remarks.append(Remark(kind="warning", text=say(language, "cut_short"), detail=detail))
        # The offline model's replies are fixed, so they need no judge to ask for a missing zone.
        step.answer = answer_from(
            state, state.draft, language, remarks, is_judged=bool(reading) or is_offline
        )
        if reading:
            step.answer.used, step.answer.advises = reading.used, reading.advises
        elif is_offline:
            step.answer.advises = False
    if reading or is_offline:
        step.answer.unstored = reading.unstored if reading else tells(state.message.text)
    return step


def _from_the_record(state: TurnState, verdict: Verdict, language: str) -> Answer:
    is_asked = verdict.reading.asks if verdict.reading else asks(state.message.text)
    # A draft that was only withheld may well have cited the answer.
    cited = cited_labels(state.draft) if verdict.withheld else []
    is_unanswered = is_asked and not close_evidence(state, cited)
    if failed_actions(state):
        # The remarks say what failed, which is all that a request for an action needs.
        is_more = any(clause.is_question for clause in clauses(state.message.text)[1:])
        return answer_from_record(state, say(language, "withheld") * is_more, language, quote=is_more)
    if cited and not is_unanswered:
        keys = ["withheld"]
    elif any(call.result and call.result.writes for call in state.calls):
        keys = ["not_confirmed"]
    elif is_unanswered and state.degraded:
        keys = ["search_down"]
    elif is_unanswered and state.turn.mode == "strict":
        keys = ["dont_know"]
    else:
        keys = ["not_confirmed", "nothing_changed"]
    return answer_from_record(
        state, " ".join(say(language, key) for key in keys), language, quote=is_asked, also=cited
    )
