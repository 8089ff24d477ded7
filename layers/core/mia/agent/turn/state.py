"""A turn as far as it has come, read from the Table."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from mia import clock
from mia.agent.turn.calls import Call, calls_of
from mia.agent.turn.records import (
    ERASED_REPLY,
    RESULTS,
    STEPS,
    TURNS,
    Answer,
    Approval,
    CallResult,
    FrozenPrompt,
    RecallStep,
    Report,
    ReportStep,
    Step,
    ThinkStep,
    TurnRecord,
    TurnSummary,
    Verdict,
    VerifyStep,
    waves_of,
)
from mia.errors import NotFound
from mia.language.catalogue import ENGLISH, detect_language
from mia.llm import types as llm
from mia.memory.conversations.messages import Message
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence
from mia.stores.ports import Check
from mia.tools.research import research

S = TypeVar("S", bound=Step)


@dataclass
class TurnState:
    memory: Memory
    turn: TurnRecord
    version: str
    steps: list[Step]
    results: dict[str, CallResult]

    @classmethod
    def load(cls, memory: Memory, turn_id: str, *, to_run: bool = False) -> "TurnState":
        """`to_run` also reloads the space, after the turn: an erasure hides records, then renews turns."""
        table = memory.space.whole_table
        stored = TURNS.get(table, turn_id) if re.fullmatch(r"[0-9a-f]{32}", turn_id) else None
        if stored is None:
            raise NotFound("There is no such turn.")
        if stored.record.answer and TURNS.key(turn_id) in memory.space.hidden:
            stored.record.answer = Answer(status=stored.record.answer.status, text=ERASED_REPLY)
            stored.record.summary = (stored.record.summary or TurnSummary()).without_words()
        if stored.record.summary:
            return cls(memory, stored.record, stored.version, [], {})
        state = cls(memory, stored.record, stored.version, [], {})
        if to_run:
            state._read_to_run()
        else:
            state._read_steps()
        if stored.record.answer and (again := TURNS.get(table, turn_id)) and again.record.summary:
            return cls.load(memory, turn_id)  # compacted meanwhile, so some steps may be missing
        return state

    def _read_steps(self) -> None:
        self.steps = [each.record for each in STEPS.range(self.memory.table, self.turn.id)]
        results = RESULTS.range(self.memory.table, self.turn.id) if any(map(waves_of, self.steps)) else []
        self.results = {each.id: each.record for each in results}

    def _read_to_run(self) -> None:
        """Read side by side what nearly every step needs."""
        space = self.memory.space
        reads = (space.reload, self._read_steps, lambda: self.said, lambda: self.previous)
        for wait in [space.start(read) for read in reads]:
            wait()
        if space.hidden:  # they may have been read before the space said what is hidden
            del self.said, self.previous
            self._read_steps()

    @property
    def still_running(self) -> Check:
        """A condition for each of the turn's writes, so that an ended turn writes nothing."""
        return Check(TURNS.key(self.turn.id), self.version)

    @property
    def seconds_left(self) -> float:
        return (self.turn.deadline - clock.now()).total_seconds()

    @cached_property
    def said(self) -> list[Message]:
        """The turn's message, or nothing if it has been erased. The turn must still end then."""
        return list(self.memory.messages.load([self.turn.message]).values())

    @property
    def message(self) -> Message:
        if not self.said:
            raise NotFound("The turn's message has been erased.")
        return self.said[0]

    def steps_of(self, kind: type[S]) -> list[S]:
        return [step for step in self.steps if isinstance(step, kind)]

    @property
    def prompt(self) -> FrozenPrompt:
        return self.steps_of(RecallStep)[0].opening

    @property
    def verdicts(self) -> list[Verdict]:
        return [step.verdict for step in self.steps_of(VerifyStep)]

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
        """The user's language, for built-in sentences: as the judge reported it, or else detected."""
        readings = (each.reading for each in self.verdicts if each.reading)
        if read := next((each.language for each in readings if each.language), None):
            return read
        if self.turn.consent and self.earlier_language:  # a "yes" shows no language
            return self.earlier_language
        texts = (*(each.text for each in self.said), self.draft)
        detected = (detect_language(text) for text in texts if text)
        return next(filter(None, detected), None) or self.earlier_language or ENGLISH

    @cached_property
    def asked(self) -> Approval | None:
        """The approval that was open when this turn's message came."""
        stored = TURNS.get(self.memory.table, self.turn.settles) if self.turn.settles else None
        return stored.record.answer.approval if stored and stored.record.answer else None

    @property
    def asking(self) -> list[Call]:
        """The calls that this turn asks about: the first that needs approval, or all that forget together."""
        calls = [call for call in self.calls if call.asks]
        kinds = ("fact/", "message/")
        joint = [each for each in calls if any(ref.startswith(kinds) for ref in each.outcome.to_forget)]
        return joint if joint and joint[0] == calls[0] else calls[:1]

    @property
    def lapsed(self) -> Approval | None:
        """The open approval, if the message neither answered it nor led to a new one."""
        recalled = self.steps_of(RecallStep)
        return self.asked if recalled and recalled[0].next != "approved" and not self.asking else None

    @property
    def is_erasing(self) -> bool:
        return bool(self.steps) and self.steps[-1].next == "forget"

    @property
    def draft(self) -> str:
        return next((step.message.text for step in reversed(self.steps_of(ThinkStep))), "")

    @cached_property
    def calls(self) -> list[Call]:
        return list(calls_of(self.turn.id, self.steps, self.results))

    @property
    def reports(self) -> list[Report]:
        return [step.report for step in self.steps_of(ReportStep)]

    @property
    def degraded(self) -> bool:
        """Whether the latest search of the memory was incomplete."""
        searches = [call.outcome.degraded for call in self.calls]
        return [self.prompt.degraded, *(each for each in searches if each is not None)][-1]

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
                if earlier.text not in text and hit.kind not in ("fact", "tool"):  # these come whole
                    text = f"{earlier.text} … {text}"
                hit = hit.model_copy(update={"text": text, "close": hit.close or earlier.close})
            found[self.labels[hit.ref]] = hit
        return found

    @property
    def _seen(self) -> list[Evidence]:
        recalled = [hit for step in self.steps_of(RecallStep) for hit in step.opening.evidence]
        # A report only repeats later calls' evidence, whose labels it would change.
        calls = (call for call in self.calls if call.request.name != research.name)
        return [*recalled, *(hit for call in calls for hit in call.evidence)]
