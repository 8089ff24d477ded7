"""A turn's tool calls, each with its result."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mia.agent.turn.records import (
    CallResult,
    MessageStep,
    Report,
    ReportStep,
    ResearchStep,
    Step,
    result_id,
)
from mia.llm import types as llm
from mia.memory.recall.hits import Evidence
from mia.tools.research import research
from mia.tools.tool import Outcome

INTERRUPTED = "The call was interrupted."
ASK_LATER = "Not run. The user is asked about one call at a time, so make this one again after their answer."
NEEDS_APPROVAL = CallResult(
    state="refused",
    error="Not run yet. Below your reply the user is told so, shown this call and asked to approve it."
    " Repeat none of that: say only what is ready.",
    skipped=True,
    needs_approval=True,
)
UNDER_WAY = CallResult(state="started", attempts=1, error=INTERRUPTED)


class Call(NamedTuple):
    step: int
    request: llm.ToolCall
    result: CallResult | None
    by_research: bool = False

    @property
    def ok(self) -> bool:
        return self.result is not None and self.result.state == "ok"

    @property
    def attempts(self) -> int:
        return self.result.attempts if self.result else 0

    @property
    def is_unknown(self) -> bool:
        return self.result is None or self.result.state in ("started", "unknown")

    @property
    def error(self) -> str | None:
        return None if self.ok else (self.result and self.result.error) or INTERRUPTED

    @property
    def was_refused(self) -> bool:
        return self.result is not None and self.result.state == "refused"

    @property
    def was_skipped(self) -> bool:
        return self.result is not None and self.result.skipped

    @property
    def asks(self) -> bool:
        """Whether it waits for the user's approval."""
        return self.result is not None and (self.result.needs_approval or bool(self.outcome.to_forget))

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome if self.result else Outcome()

    @property
    def evidence(self) -> list[Evidence]:
        return self.outcome.evidence


def calls_of(turn_id: str, steps: Sequence[Step], results: Mapping[str, CallResult]) -> Iterator[Call]:
    """Every call, including research's look-ups. A `research` call ends only with its report."""
    for number, step in enumerate(steps):
        if not (isinstance(step, MessageStep) and step.message):
            continue
        reported = False
        for branch, request in enumerate(step.message.calls):
            result = results.get(result_id(turn_id, number, branch))
            if request.name == research.name and result and result.state == "ok":
                report = next((each.report for each in steps[number:] if isinstance(each, ReportStep)), None)
                result, reported = _researched(report, again=reported), True
            yield Call(number, request, result, by_research=isinstance(step, ResearchStep))


def _researched(report: Report | None, *, again: bool) -> CallResult:
    """Questions asked together are researched together, and the first call gets the report."""
    if report is None:
        return UNDER_WAY
    refs = {hit.id: hit.ref for hit in report.evidence}
    conflicts = [
        {"text": each.text, "evidence": [refs[id] for id in each.evidence]} for each in report.conflicts
    ]
    found = Outcome(
        text="Research found this. Cite each step of your answer, and tell the user of conflicts and gaps.",
        evidence=report.evidence,
        data={"conflicts": conflicts, "gaps": report.gaps},
    )
    return CallResult(
        state="failed" if report.unfinished else "ok",
        attempts=1,
        error=report.unfinished,
        outcome=Outcome(text="The other call's report covers this.") if again else found,
    )
