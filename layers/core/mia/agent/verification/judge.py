"""The judge stage: a model reads the reply and returns structure, and code decides what follows from it."""

import re

from pydantic import BaseModel, Field

from mia.agent.runtime import Runtime
from mia.agent.turn.failures import failed_actions
from mia.agent.turn.records import Reading, Stage, Verdict
from mia.agent.turn.state import TurnState
from mia.agent.verification.brief import brief
from mia.errors import MiaError
from mia.language.catalogue import language_code
from mia.language.citations import cited_labels, without_citations
from mia.language.clauses import asks
from mia.language.passages import shorten
from mia.language.quotes import letters
from mia.llm import types as llm
from mia.llm.loose import Unreadable, read_answer

_MOST_PROBLEMS = 5
_LEAST_SECONDS = 5


class Objection(BaseModel):
    quote: str = Field(description="The reply's exact words")
    reason: str = Field(default_factory=str)


# The descriptions say all that the fields mean, since an owner's own prompt may not.
# A default from a factory stays out of the schema, where it would sway the answer.
class Judgement(BaseModel):
    problems: list[Objection]
    admission: str = Field(
        default_factory=str, description="The reply's words that admit a failed call, if any"
    )
    used: list[str] = Field(default_factory=list, description="Ids of the evidence that the reply draws on")
    language: str = Field(default_factory=str, description="The user's, as an ISO 639-1 code")
    asks: bool = Field(default_factory=lambda: True, description="The message holds a question or a request")
    unstored: bool = Field(
        default_factory=lambda: True,
        description="The message states a lasting fact that no call stored and no evidence holds",
    )
    advises: bool = Field(
        default_factory=bool, description="The reply gives advice, a plan or a draft of its own"
    )


def output_schema() -> llm.Schema:
    return llm.Schema("Judgement", "The verdict on the reply.", Judgement.model_json_schema())


def skipped(reason: str) -> Verdict:
    return Verdict(stages=[Stage(name="judge", result="skipped", findings=[reason])])


def ask(
    runtime: Runtime, judge: llm.Model, state: TurnState, draft: str, hints: list[str]
) -> tuple[Verdict, llm.Usage]:
    prompt = runtime.prompts.render("user/judge", **brief(state, draft, hints))
    strict = runtime.prompts.render("system/judge_strict") if state.turn.mode == "strict" else ""
    request = llm.Request(
        purpose="judge",
        system=runtime.prompts.render("system/judge", strict=strict),
        messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
        output=output_schema(),
        max_tokens=runtime.settings.max_output_tokens,
        seconds=max(min(state.seconds_left, runtime.settings.model_timeout), _LEAST_SECONDS),
    )
    try:
        reply = judge.complete(request)
    except MiaError as error:
        return skipped(f"No verdict could be had. {error}"), llm.Usage()
    try:
        return _verdict(read_answer(reply, Judgement), state, draft), reply.usage
    except Unreadable:
        return skipped("The verdict was malformed."), reply.usage


def _verdict(judgement: Judgement, state: TurnState, draft: str) -> Verdict:
    problems = [
        f"“{shorten(each.quote, 120)}”: {shorten(each.reason, 300)}"
        for each in judgement.problems
        if _occurs_in(draft, each.quote)
    ]
    # A judge may overlook a failed call, so it must quote the words that admit the failure.
    failed = [call for call in failed_actions(state) if not call.outcome.unstored]
    if failed and not problems and not _occurs_in(draft, judgement.admission):
        problems = [f"The reply doesn't tell the user that {failed[0].request.name} failed."]
    used = (state.evidence.get(label.strip("[] ")) for label in (*cited_labels(draft), *judgement.used))
    reading = Reading(
        used=list(dict.fromkeys(hit.ref for hit in used if hit)),
        language=language_code(judgement.language)[:3],
        asks=judgement.asks if "asks" in judgement.model_fields_set else asks(state.message.text),
        unstored=judgement.unstored,
        advises=judgement.advises if "advises" in judgement.model_fields_set else None,
    )
    stage = Stage(name="judge", result="failed" if problems else "passed", findings=problems[:_MOST_PROBLEMS])
    return Verdict(stages=[stage], reading=reading)


def _occurs_in(draft: str, quote: str) -> bool:
    if pieces := list(filter(None, map(letters, re.split(r"\.\.\.|…", without_citations(quote))))):
        return all(piece in letters(without_citations(draft)) for piece in pieces)
    return bool(quote.strip()) and quote.strip() in draft  # a tick alone can claim success
