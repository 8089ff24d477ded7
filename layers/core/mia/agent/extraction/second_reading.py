"""The judge rechecks doubtful facts against the conversation alone, so web pages can't pose as the user."""

import logging
from collections.abc import Sequence

from pydantic import BaseModel, Field

from mia.agent.runtime import Runtime
from mia.errors import MiaError
from mia.language.passages import shorten
from mia.llm import types as llm
from mia.llm.loose import read_answer
from mia.memory.facts.learning import CandidateFact, Finding
from mia.memory.facts.ledger import Ledger
from mia.memory.recall.context import as_data, first_person

_EARLIER_VALUES = 5

log = logging.getLogger(__name__)


class Ruling(BaseModel):
    fact: int = Field(description="Its number")
    said: Finding


class SecondReading(BaseModel):
    answers: list[Ruling]


def output_schema() -> llm.Schema:
    return llm.Schema("SecondReading", "An answer for each fact.", SecondReading.model_json_schema())


def read_again(
    runtime: Runtime, conversation: str, candidates: Sequence[CandidateFact], seconds: float
) -> tuple[list[Finding | None], llm.Usage]:
    """A finding for each candidate, which is None if it is not in doubt or no finding could be had."""
    doubtful = {number: each for number, each in enumerate(candidates, 1) if each.is_in_doubt}
    findings: dict[int, Finding] = {}
    usage = llm.Usage()
    if doubtful and runtime.judge:
        facts = "\n".join(_row(number, each, runtime.memory.ledger) for number, each in doubtful.items())
        prompt = runtime.prompts.render("user/second_reading", conversation=conversation, facts=facts)
        request = llm.Request(
            purpose="judge",
            system=runtime.prompts.render("system/second_reading"),
            messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
            output=output_schema(),
            max_tokens=runtime.settings.max_output_tokens,
            seconds=min(seconds, runtime.settings.model_timeout),
        )
        try:
            reply = runtime.judge.complete(request)
            usage = reply.usage
            answers = read_answer(reply, SecondReading).answers
            findings = {each.fact: each.said for each in answers if each.fact in doubtful}
        except MiaError as error:
            log.warning("No second reading could be had: %s", type(error).__name__)
    return [findings.get(number) for number in range(1, len(candidates) + 1)], usage


def _row(number: int, candidate: CandidateFact, ledger: Ledger) -> str:
    fact, zone = candidate.assertion, candidate.said.tzinfo
    held = [candidate.replaces] if candidate.replaces else list(ledger.select(fact.subject, fact.attribute))
    fields = {
        "fact": number,
        "subject": first_person(fact.subject, fact.source.speaker),
        "attribute": fact.attribute,
        "ended" if fact.retract else "value": fact.value,
        "since": fact.valid_from and f"{fact.valid_from.astimezone(zone):%Y-%m-%d}",
        "ends": fact.valid_until and f"{fact.valid_until.astimezone(zone):%Y-%m-%d %H:%M}",
        "was": [shorten(each.value, 200) for each in held[:_EARLIER_VALUES]],
        "quote": fact.source.quote,
        "said": f"{candidate.said:%A %Y-%m-%d}",
    }
    return as_data({name: value for name, value in fields.items() if value})
