"""Runs one step of a turn from stored state. Any step may run twice; the first to be stored counts."""

from dataclasses import replace
from datetime import timedelta

from mia import clock
from mia.agent.plan import END, FanOut, Goal, TurnRef
from mia.agent.plans import PLANS
from mia.agent.runtime import Event, Runtime
from mia.agent.turn.drafts import WatchedModel
from mia.agent.turn.ending import abandon, final_writes, is_overdue
from mia.agent.turn.records import (
    STEPS,
    TURNS,
    AnswerStep,
    Step,
    TurnRecord,
    step_id,
    waves_of,
)
from mia.agent.turn.state import TurnState
from mia.agent.turn.toolset import tools_of
from mia.stores.ports import ABSENT, Write
from mia.stores.records import retry_on_conflict


def first_ref(space: str, turn: TurnRecord) -> TurnRef:
    return TurnRef(space=space, turn=turn.id, plan=turn.plan, goal=PLANS[turn.plan].start)


def run_goal(runtime: Runtime, ref: TurnRef) -> TurnRef:
    """Run a `Goal`, and name what follows: another goal, the same one after a wait, or `END`.

    After a `FanOut`, call this for the goal that follows it, with the same ref otherwise.
    """
    goal = PLANS[ref.plan].goal(ref.goal)
    if not isinstance(goal, Goal):
        raise ValueError(f"{ref.goal} fans out: run its branches")
    step: Step | None = None
    version = ""

    def attempt() -> TurnRef:
        nonlocal step, version
        state = TurnState.load(runtime.memory, ref.turn, to_run=True)
        if state.turn.answer:
            return _following(ref, Step(next=END))
        if ref.step < len(state.steps):
            return _following(ref, state.steps[ref.step])
        if ref.step > len(state.steps):  # an erasure has deleted the turn's prompt
            run_goal(runtime, first_ref(ref.space, state.turn))
            return attempt()
        if ref.step == 0 and _must_wait(runtime, state):
            return ref.model_copy(update={"wait": 1})
        # An erasure gives running turns a new version, since the step may have read what it removed.
        if step is None or version != state.version:
            version = state.version
            runtime.observe(Event("goal", goal.name))
            step = goal.run(_for_step(runtime, state), state).model_copy(update={"goal": goal.name})
        if step.next not in goal.then:
            raise ValueError(f"The plan {ref.plan} does not let {step.next} follow {goal.name}")
        runtime.memory.table.write(_step_writes(runtime, state, step))
        return _following(ref, step)

    return retry_on_conflict(attempt)


def run_branch(runtime: Runtime, ref: TurnRef, branch: int) -> None:
    goal = PLANS[ref.plan].goal(ref.goal)
    if not isinstance(goal, FanOut):
        raise ValueError(f"{ref.goal} has no branches")
    state = TurnState.load(runtime.memory, ref.turn, to_run=True)
    if state.turn.answer is None and ref.step == len(state.steps):
        goal.run(_for_step(runtime, state), state, branch)


def _for_step(runtime: Runtime, state: TurnState) -> Runtime:
    return replace(
        runtime,
        tools=tools_of(runtime, state),
        model=WatchedModel(runtime.model, state, runtime.on_draft),
        judge=runtime.judge and WatchedModel(runtime.judge, state, runtime.on_draft),
    )


def _following(ref: TurnRef, step: Step) -> TurnRef:
    return ref.model_copy(
        update={"goal": step.next, "step": ref.step + 1, "waves": waves_of(step), "wait": 0}
    )


def _step_writes(runtime: Runtime, state: TurnState, step: Step) -> list[Write]:
    id = step_id(state.turn.id, len(state.steps))
    if step.next == END and isinstance(step, AnswerStep):
        return [
            STEPS.put(id, Step(goal=step.goal, next=END, usage=step.usage), ABSENT),
            *final_writes(state, step.answer, runtime),
        ]
    # The time budget starts with the work, not with the wait for earlier turns.
    guard = state.still_running if state.steps else _new_deadline(runtime, state)
    return [STEPS.put(id, step, ABSENT), guard]


def _must_wait(runtime: Runtime, state: TurnState) -> bool:
    previous = state.previous
    if previous is None or previous.answer:
        return False
    if is_overdue(previous):
        abandon(runtime.memory, previous.id)
        del state.previous  # it has an answer now
        return False
    if state.seconds_left < runtime.settings.turn_seconds / 2:
        runtime.memory.table.write([_new_deadline(runtime, state)])
    return True


def _new_deadline(runtime: Runtime, state: TurnState) -> Write:
    deadline = clock.now() + timedelta(seconds=runtime.settings.turn_seconds)
    return TURNS.put(state.turn.id, state.turn.model_copy(update={"deadline": deadline}), state.version)
