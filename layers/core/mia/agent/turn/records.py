"""What is stored of a turn. Its steps and its tools' results are items of their own."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import (
    BaseModel,
    ModelWrapValidatorHandler,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_serializer,
    model_validator,
)

from mia.agent.turn.supplied import Supplied
from mia.llm import types as llm
from mia.memory.facts.profile import Profile
from mia.memory.recall.hits import Evidence
from mia.settings import Mode
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import Write
from mia.stores.records import Collection, Time
from mia.tools.tool import Outcome

Status = Literal["running", "completed", "failed"]
Consent = Literal["yes", "no", "all"]
"""An answer to an approval. `all` adds the mentions to an erasure."""
EventKind = Literal["goal", "call", "retry", "done", "failed", "source", "notice", "allowance"]

ERASED_REPLY = "This reply was erased, because it may have drawn on something that has been forgotten."
_ERASED = "(erased)"


class Remark(BaseModel):
    """Something that code says beside a reply, in the user's language."""

    kind: Literal["failure", "warning", "question", "cause", "unchecked", "info"]
    text: str
    detail: str | None = None
    """The technical cause, in English, for whoever runs Mia."""

    @property
    def is_in_reply(self) -> bool:
        return self.kind not in ("unchecked", "info")


class ErasureProposal(BaseModel):
    """An erasure to ask about, by refs."""

    facts: list[str]
    added: list[str] = []


class Approval(BaseModel):
    """A call that is made only if the turn's user agrees."""

    id: str
    tool: str
    arguments: dict[str, Any]
    expires: Time


class Answer(BaseModel):
    status: Status = "completed"
    text: str
    citations: list[Evidence] = []
    abandoned: bool = False
    """The turn was ended from outside, in the middle of its plan."""
    stopped: bool = False
    approval: Approval | None = None
    remarks: list[Remark] = []
    language: str | None = None
    used: list[str] | None = None
    """The refs of the evidence that the text draws on, cited or not; None if no judge has read it."""
    unstored: bool | None = None
    """Whether the message states something that is still to be stored; None if that is not known."""
    advises: bool | None = None
    """Whether the text adds advice or work of the model's own; None if no judge has said."""
    proposal: ErasureProposal | None = None
    """An erasure that code proposes, when no tool call has."""


class Stage(BaseModel):
    name: Literal["rules", "profile", "judge"]
    result: Literal["passed", "failed", "unsure", "skipped"]
    findings: list[str] = []


class Disagreement(BaseModel):
    text: str
    evidence: list[str]
    """The ids of the hits on each side."""


class Action(BaseModel):
    tool: str
    ok: bool
    attempts: int
    error: str | None = None
    put_right: Literal[True] | None = None
    """It failed, and a later call made it good."""

    @model_serializer(mode="wrap")
    def _without_empty_fields(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type would replace this model's schema in the OpenAPI document.
        fields: dict[str, Any] = serialize(self)
        return {name: value for name, value in fields.items() if value is not None}


class Verification(BaseModel):
    passed: bool | None = None
    """Whether the model's last draft passed; None if there was none to check."""
    stages: list[Stage] = []
    rejected: list[list[str]] = []
    """What was wrong with each draft that did not pass."""


class TurnSummary(BaseModel):
    """What is kept of a turn's steps after compaction."""

    actions: list[Action] = []
    verification: Verification = Verification()
    steps: list[str] = []
    usage: llm.Usage = llm.Usage()
    notices: list[str] = []
    conflicts: list[Disagreement] = []
    gaps: list[str] = []
    events: list[tuple[str, EventKind, str]] = []

    def reworded(self, reword: Callable[[str], str]) -> "TurnSummary":
        """With each text changed that may quote someone. Goals' and tools' names stay."""
        new = self.model_copy(deep=True)
        findings = (stage.findings for stage in new.verification.stages)
        for texts in (new.notices, new.gaps, *findings, *new.verification.rejected):
            texts[:] = map(reword, texts)
        for action in new.actions:
            action.error = action.error and reword(action.error)
        for conflict in new.conflicts:
            conflict.text = reword(conflict.text)
        parts = ((id, kind, *text.partition(" ")) for id, kind, text in new.events)
        new.events = [
            (id, kind, name + space + (rest and reword(rest))) for id, kind, name, space, rest in parts
        ]
        return new

    def without_words(self) -> "TurnSummary":
        events = [each for each in self.events if each[1] not in ("source", "notice")]
        return self.model_copy(update={"events": events, "notices": []}).reworded(lambda text: _ERASED)


class TurnRecord(BaseModel):
    id: str
    plan: str
    mode: Mode
    conversation_id: str
    speaker: str
    message: str
    """The ref of the user's message."""
    previous: str | None
    """The turn that this one waits for."""
    accepted: Time
    deadline: Time
    settles: str | None = None
    """The earlier turn whose approval was open, and which this one settles or lets lapse."""
    consent: Consent | None = None
    """The answer to that approval, if a button or a plain word gave it."""
    instructions: str | None = None
    """The caller's, for this turn alone. Compaction drops them."""
    supplied: Supplied | None = None
    notices: list[str] = []
    """What was left out of its attachments. Compaction moves them to the summary."""
    shows_drafts: bool = False
    temporary: bool = False
    reply_to: str | None = None
    """For a turn from Slack, the ref of the job that posts its answer."""
    address: str | None = None
    """Where in Slack a reminder that it sets would go. Compaction drops it."""
    is_routine: bool = False
    """No one is there: it changes no memory, and neither asks for an approval nor answers one."""
    answer: Answer | None = None
    summary: TurnSummary | None = None
    """Replaces the turn's steps and results when the turn is compacted."""

    def delivery(self) -> list[Write]:
        """The job that posts the reply to Slack. Commit it with the answer, so it is queued once."""
        return [enqueue(Lane.SLACK, [f"{self.reply_to}/{self.id}"])] if self.reply_to else []


class FrozenPrompt(BaseModel):
    """The prompt, frozen: providers refuse a thinking block once anything before it has changed."""

    system: str
    history: list[llm.Message]
    context: str
    evidence: list[Evidence]
    profile: Profile
    profile_facts: int = 0
    """How many hits, from the first, are always shown: the profile, pins and attachments."""
    history_refs: list[str]
    summary: str = ""
    instructions: list[str] = []
    """The owner's, the caller's and the user's standing ones, for the judge."""
    degraded: bool
    offers: list[str] = []
    """The ids of the MCP servers' lists of tools, as they were when the turn began."""

    @field_serializer("evidence")
    def _without_defaults(self, evidence: list[Evidence]) -> list[dict[str, Any]]:
        """Every step reads the prompt, and empty fields would be a quarter of it."""
        return [hit.model_dump(exclude_defaults=True) for hit in evidence]


class Reading(BaseModel):
    """What the judge saw besides faults."""

    used: list[str]
    language: str
    asks: bool
    unstored: bool
    advises: bool | None = None


class Verdict(BaseModel):
    stages: list[Stage]
    reading: Reading | None = None
    withheld: str | None = None
    """Why a draft with no known fault is not shown."""

    @property
    def problems(self) -> list[str]:
        failed = (stage for stage in self.stages if stage.result == "failed")
        return [*(finding for stage in failed for finding in stage.findings), *filter(None, [self.withheld])]


class Report(BaseModel):
    """What research found."""

    evidence: list[Evidence]
    conflicts: list[Disagreement]
    gaps: list[str]
    unfinished: str | None


class Step(BaseModel):
    """What one goal did. A goal that has more to store returns one of the kinds below."""

    goal: str = ""
    next: str
    usage: llm.Usage = llm.Usage()

    @model_validator(mode="wrap")
    @classmethod
    def _as_its_kind(cls, fields: Any, validate: ModelWrapValidatorHandler["Step"]) -> "Step":
        """A stored step has no tag, so its kind is told from the fields that are set."""
        if cls is Step and isinstance(fields, dict):
            for field, kind in _STEP_KINDS.items():
                if fields.get(field):
                    return kind.model_validate(fields)
        return validate(fields)


class RecallStep(Step):
    opening: FrozenPrompt
    notices: list[str] = []


class MessageStep(Step):
    """Adds a message to a conversation with the model."""

    message: llm.Message | None = None
    waves: list[list[int]] = []
    """The message's calls, by number. Those of one wave run side by side."""


class ThinkStep(MessageStep):
    message: llm.Message
    truncated: bool = False


class ResearchStep(MessageStep):
    """Part of research's own conversation, of which the main model sees only the report."""

    aside: Literal[True] = True
    unfinished: str | None = None
    """Why research had to stop."""


class ReportStep(Step):
    report: Report


class VerifyStep(MessageStep):
    """A check of a draft. It holds either a correction for the model or the final answer."""

    verdict: Verdict
    answer: Answer | None = None


class AnswerStep(Step):
    answer: Answer


_STEP_KINDS: dict[str, type[Step]] = {
    "opening": RecallStep,
    "report": ReportStep,
    "verdict": VerifyStep,
    "aside": ResearchStep,
    "message": ThinkStep,
    "answer": AnswerStep,
}


class CallResult(BaseModel):
    state: Literal["started", "ok", "refused", "failed", "unknown"]
    """A call that stays `started` was interrupted, and its outcome is unknown too."""
    attempts: int = 0
    error: str | None = None
    writes: bool = False
    outcome: Outcome = Outcome()
    skipped: bool = False
    """It was not run, which is no failure: the turn was stopped, or the call needs approval."""
    needs_approval: bool = False


class FailedCall(BaseModel):
    """A call that the model may not repeat in this conversation for a while."""

    turn: str
    until: Time
    error: str


TURNS = Collection("turns", TurnRecord, compact=True)
STEPS = Collection("steps", Step)
RESULTS = Collection("results", CallResult)
FAILED_CALLS = Collection("failed-calls", FailedCall)


def waves_of(step: Step) -> list[list[int]]:
    return step.waves if isinstance(step, MessageStep) else []


def step_id(turn: str, step: int) -> str:
    return f"{turn}-{step:04}"


def result_id(turn: str, step: int, branch: int) -> str:
    return f"{step_id(turn, step)}-{branch:04}"
