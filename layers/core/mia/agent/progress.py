"""A turn as far as it has come, read from the Table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mia import clock
from mia.agent.records import (
    ERASED_REPLY,
    RESULTS,
    STEPS,
    TURNS,
    Answer,
    CallResult,
    Opening,
    Report,
    Step,
    Summary,
    TurnRecord,
    result_id,
)
from mia.errors import NotFound
from mia.language.catalogue import ENGLISH, detect_language
from mia.llm import types as llm
from mia.memory.context import as_data, describe
from mia.memory.hits import Evidence
from mia.memory.memory import Memory
from mia.memory.messages import Message
from mia.stores.ports import Check
from mia.tools.research import research
from mia.tools.tool import Outcome

INTERRUPTED = "The call was interrupted."
_UNDER_WAY = CallResult(state="started", attempts=1, error=INTERRUPTED)


class Call(NamedTuple):
    step: int
    request: llm.ToolCall
    result: CallResult | None
    aside: bool = False
    """Research made it, not the main model."""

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
    def outcome(self) -> Outcome:
        return self.result.outcome if self.result else Outcome()

    @property
    def evidence(self) -> list[Evidence]:
        return self.outcome.evidence


@dataclass
class Progress:
    memory: Memory
    turn: TurnRecord
    version: str
    steps: list[Step]
    results: dict[str, CallResult]

    @classmethod
    def load(cls, memory: Memory, turn_id: str) -> "Progress":
        table = memory.space.whole_table
        stored = TURNS.get(table, turn_id) if re.fullmatch(r"[0-9a-f]{32}", turn_id) else None
        if stored is None:
            raise NotFound("There is no such turn.")
        if stored.record.answer and TURNS.key(turn_id) in memory.space.hidden:
            stored.record.answer = Answer(status=stored.record.answer.status, text=ERASED_REPLY)
            stored.record.summary = (stored.record.summary or Summary()).without_words()
        if stored.record.summary:
            return cls(memory, stored.record, stored.version, [], {})
        steps = [each.record for each in STEPS.range(memory.table, turn_id)]
        results = RESULTS.range(memory.table, turn_id) if any(step.waves for step in steps) else []
        if stored.record.answer and (again := TURNS.get(table, turn_id)) and again.record.summary:
            return cls.load(memory, turn_id)  # it was slimmed meanwhile, and some steps may be missing
        return cls(memory, stored.record, stored.version, steps, {each.id: each.record for each in results})

    @property
    def still_running(self) -> Check:
        """Goes with each of a turn's writes, so that it writes nothing once it has ended."""
        return Check(TURNS.key(self.turn.id), self.version)

    @property
    def seconds_left(self) -> float:
        return (self.turn.deadline - clock.now()).total_seconds()

    @cached_property
    def message(self) -> Message:
        message = self.memory.messages.load([self.turn.message]).get(self.turn.message)
        if message is None:
            raise NotFound("The turn's message has been erased.")
        return message

    @property
    def opening(self) -> Opening:
        return next(step.opening for step in self.steps if step.opening)

    @property
    def usage(self) -> llm.Usage:
        spent = [
            *(step.usage for step in self.steps),
            *(each.outcome.usage for each in self.results.values()),
        ]
        return sum(spent, llm.Usage())

    @cached_property
    def previous(self) -> TurnRecord | None:
        stored = TURNS.get(self.memory.table, self.turn.previous) if self.turn.previous else None
        return stored.record if stored else None

    @property
    def earlier_language(self) -> str | None:
        return self.previous.answer.language if self.previous and self.previous.answer else None

    @cached_property
    def language(self) -> str:
        """The user's, for code's own sentences: as a judge read it, or else as best code can tell."""
        readings = (step.verdict.reading for step in self.steps if step.verdict and step.verdict.reading)
        if read := next((each.language for each in readings if each.language), None):
            return read
        # The message may have been erased, and the turn must still end.
        said = self.memory.messages.load([self.turn.message]).values()
        detected = (detect_language(text) for text in (*(each.text for each in said), self.draft) if text)
        return next(filter(None, detected), None) or self.earlier_language or ENGLISH

    @property
    def erasure_lapsed(self) -> bool:
        return self.turn.lets_lapse and not any(call.outcome.to_forget for call in self.calls)

    @property
    def draft(self) -> str:
        return next(
            (step.message.text for step in reversed(self.steps) if step.goal == "think" and step.message), ""
        )

    @cached_property
    def calls(self) -> list[Call]:
        """Research's look-ups too. A call of `research` itself is not over until its report is in."""
        calls: list[Call] = []
        for number, step in enumerate(self.steps):
            reported = False
            for branch, request in enumerate(step.message.calls if step.message else []):
                result = self.results.get(result_id(self.turn.id, number, branch))
                if request.name == research.name and result and result.state == "ok":
                    report = next((each.report for each in self.steps[number:] if each.report), None)
                    result, reported = _researched(report, again=reported), True
                calls.append(Call(number, request, result, step.aside))
        return calls

    @property
    def questions(self) -> list[str]:
        """What research is working on: the model's open calls of it or, with no model to ask, the message."""
        asked = [call for call in self.calls if call.request.name == research.name and not call.aside]
        if not asked:
            return [self.message.text]
        return [call.request.arguments["question"] for call in asked if call.result == _UNDER_WAY]

    @property
    def rounds(self) -> range:
        """The steps at which the research under way has named look-ups."""
        start = max(number for number, step in enumerate(self.steps) if not step.aside) + 1
        return range(start, start + sum(bool(step.waves) for step in self.steps[start:]))

    @property
    def reports(self) -> list[Report]:
        return [step.report for step in self.steps if step.report]

    @property
    def degraded(self) -> bool:
        """Whether the latest search of the memory was incomplete."""
        searches = [call.outcome.degraded for call in self.calls]
        return [self.opening.degraded, *(each for each in searches if each is not None)][-1]

    @cached_property
    def labels(self) -> dict[str, str]:
        """The label of each piece of evidence, by ref. Later steps never change one."""
        return {
            ref: f"E{number}" for number, ref in enumerate(dict.fromkeys(each.ref for each in self._seen), 1)
        }

    @cached_property
    def evidence(self) -> dict[str, Evidence]:
        """By label, as last seen, with every passage of it that the turn saw."""
        found: dict[str, Evidence] = {}
        for hit in self._seen:
            earlier = found.get(self.labels[hit.ref])
            if earlier and (hit.kind != "note" or hit.at == earlier.at):  # or the turn has rewritten it
                text = earlier.text if hit.text in earlier.text else hit.text
                if earlier.text not in text and hit.kind != "fact":
                    text = f"{earlier.text} … {text}"
                hit = hit.model_copy(update={"text": text, "close": hit.close or earlier.close})
            found[self.labels[hit.ref]] = hit
        return found

    def describe(self, hit: Evidence, *, found: bool = False) -> str:
        return describe(hit, self.labels[hit.ref], self.turn.speaker, self.opening.profile.zone, found=found)

    def transcript(self) -> list[llm.Message]:
        return self._conversation(number for number, step in enumerate(self.steps) if not step.aside)

    def research_transcript(self, brief: str) -> list[llm.Message]:
        return self._conversation(self.rounds, llm.Text(text=brief))

    def _conversation(self, steps: Iterable[int], *more: llm.Text) -> list[llm.Message]:
        opening = self.opening
        asked: list[llm.Part] = [
            llm.Text(text=opening.context),
            llm.Text(text=self.message.text, spoken=True),
            *more,
        ]
        messages = [*opening.history, llm.Message(role="user", parts=asked)]
        for number in steps:
            messages += filter(None, [self.steps[number].message])
            if results := [self._result(call) for call in self.calls if call.step == number]:
                messages.append(llm.Message(role="user", parts=[*results]))
        return messages

    @property
    def _seen(self) -> list[Evidence]:
        recalled = [hit for step in self.steps if step.opening for hit in step.opening.evidence]
        # A report only repeats later calls' evidence, whose labels it would change.
        calls = (call for call in self.calls if call.request.name != research.name)
        return [*recalled, *(hit for call in calls for hit in call.evidence)]

    def _result(self, call: Call) -> llm.ToolResult:
        lines = [call.error, call.outcome.text]
        if call.is_unknown:
            lines.append("Whether it took effect is unknown.")
        if data := self._data(call):
            lines += ["<data>", *data, "</data>"]
        content = "\n".join(filter(None, lines))
        return llm.ToolResult(call_id=call.request.id, content=content, is_error=not call.ok)

    def _data(self, call: Call) -> list[str]:
        found = call.outcome.degraded is not None
        lines = [self.describe(hit, found=found) for hit in call.evidence]
        if call.outcome.data:
            data = as_data(call.outcome.data)
            for hit in call.evidence:
                data = re.sub(rf"{re.escape(hit.ref)}(?![\w-])", self.labels[hit.ref], data)
            lines.append(data)
        return lines


def _researched(report: Report | None, *, again: bool) -> CallResult:
    """Questions asked together are researched together, and the first call gets the report."""
    if report is None:
        return _UNDER_WAY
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
