"""What is stored of a turn. Its steps and its tools' results are items of their own."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from mia.llm import types as llm
from mia.memory.hits import Evidence
from mia.memory.jobs import Lane, enqueue
from mia.memory.profile import Profile
from mia.memory.records import Shelf, Time
from mia.settings import Mode
from mia.stores.ports import Write
from mia.tools.tool import Outcome

Status = Literal["running", "completed", "failed"]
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


class Proposal(BaseModel):
    """An erasure to ask about, by refs."""

    facts: list[str]
    added: list[str] = []


class Answer(BaseModel):
    status: Status = "completed"
    text: str
    citations: list[Evidence] = []
    abandoned: bool = False
    """The turn was ended from outside, in the middle of its plan."""
    remarks: list[Remark] = []
    language: str | None = None
    used: list[str] | None = None
    """The refs of the evidence that the text draws on, cited or not; None if no judge has read it."""
    unstored: bool | None = None
    """Whether the message states something that is still to be stored; None if that is not known."""
    proposal: Proposal | None = None
    """Code's own, where no call of the model's made one."""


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


class Summary(BaseModel):
    """What a turn shows of its course."""

    actions: list[Action] = []
    verification: Verification = Verification()
    steps: list[str] = []
    usage: llm.Usage = llm.Usage()
    notices: list[str] = []
    conflicts: list[Disagreement] = []
    gaps: list[str] = []
    events: list[tuple[str, EventKind, str]] = []

    def reworded(self, reword: Callable[[str], str]) -> "Summary":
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

    def without_words(self) -> "Summary":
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
    forgets: list[str] = []
    """The ids of the facts whose erasure the message confirms."""
    lets_lapse: bool = False
    """An erasure was proposed, and the message doesn't confirm it."""
    reply_to: str | None = None
    """For a turn from Slack, the ref of the job that posts its answer."""
    answer: Answer | None = None
    summary: Summary | None = None
    """Takes the place of its steps and results, soon after it has ended."""

    def delivery(self) -> list[Write]:
        """To commit with its first answer, so that the reply is neither lost nor queued twice."""
        return [enqueue(Lane.SLACK, [f"{self.reply_to}/{self.id}"])] if self.reply_to else []


class Opening(BaseModel):
    """The prompt, frozen: providers refuse a thinking block once anything before it has changed."""

    system: str
    history: list[llm.Message]
    context: str
    evidence: list[Evidence]
    profile: Profile
    profile_facts: int = 0
    """How many of the evidence, from the first, make up the profile."""
    history_refs: list[str]
    degraded: bool
    offers: list[str] = []
    """The ids of the MCP servers' lists of tools, as they were when the turn began."""


class Reading(BaseModel):
    """What the judge saw besides faults."""

    used: list[str]
    language: str
    asks: bool
    unstored: bool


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
    goal: str = ""
    next: str
    waves: list[list[int]] = []
    opening: Opening | None = None
    message: llm.Message | None = None
    """What the model said, or a correction for it."""
    aside: bool = False
    """It belongs to research's own conversation, of which the main model sees only the report."""
    unfinished: str | None = None
    """Why research had to stop."""
    report: Report | None = None
    truncated: bool = False
    verdict: Verdict | None = None
    answer: Answer | None = None
    usage: llm.Usage = llm.Usage()
    notices: list[str] = []


class CallResult(BaseModel):
    state: Literal["started", "ok", "refused", "failed", "unknown"]
    """A call that stays `started` was interrupted, and its outcome is unknown too."""
    attempts: int = 0
    error: str | None = None
    writes: bool = False
    outcome: Outcome = Outcome()


class FailedCall(BaseModel):
    """A call that the model may not repeat in this conversation for a while."""

    turn: str
    until: Time
    error: str


TURNS = Shelf("turns", TurnRecord, compact=True)
STEPS = Shelf("steps", Step)
RESULTS = Shelf("results", CallResult)
FAILED_CALLS = Shelf("failed-calls", FailedCall)


def step_id(turn: str, step: int) -> str:
    return f"{turn}-{step:04}"


def result_id(turn: str, step: int, branch: int) -> str:
    return f"{step_id(turn, step)}-{branch:04}"
