"""Runs one step of a turn from stored state. Any step may run twice; the first to be stored counts."""

from dataclasses import replace
from datetime import timedelta

from mia import clock
from mia.agent.plan import END, FanOut, Goal, TurnRef
from mia.agent.plans import PLANS
from mia.agent.progress import Progress
from mia.agent.records import STEPS, TURNS, Step, TurnRecord, step_id
from mia.agent.runtime import Event, Runtime
from mia.agent.turns import abandon, ending, is_overdue
from mia.memory.records import despite_conflicts
from mia.stores.ports import ABSENT, Write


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
        progress = Progress.load(runtime.memory, ref.turn)
        if progress.turn.answer:
            return _following(ref, Step(next=END))
        if ref.step < len(progress.steps):
            return _following(ref, progress.steps[ref.step])
        if ref.step > len(progress.steps):  # an erasure has taken its prompt
            run_goal(runtime, first_ref(ref.space, progress.turn))
            return attempt()
        if ref.step == 0 and _must_wait(runtime, progress):
            return ref.model_copy(update={"wait": 1})
        # An erasure gives running turns a new version, since the step may have read what it removed.
        if step is None or version != progress.version:
            version = progress.version
            runtime.memory.space.update()
            runtime.observe(Event("goal", goal.name))
            step = goal.run(_equipped(runtime, progress), progress).model_copy(update={"goal": goal.name})
        if step.next not in goal.then:
            raise ValueError(f"The plan {ref.plan} does not let {step.next} follow {goal.name}")
        runtime.memory.table.write(_saving(runtime, progress, step))
        return _following(ref, step)

    return despite_conflicts(attempt)


def run_branch(runtime: Runtime, ref: TurnRef, branch: int) -> None:
    goal = PLANS[ref.plan].goal(ref.goal)
    if not isinstance(goal, FanOut):
        raise ValueError(f"{ref.goal} has no branches")
    progress = Progress.load(runtime.memory, ref.turn)
    if progress.turn.answer is None and ref.step == len(progress.steps):
        runtime.memory.space.update()  # for what an erasure has hidden since the turn began
        goal.run(_equipped(runtime, progress), progress, branch)


def _equipped(runtime: Runtime, progress: Progress) -> Runtime:
    """With the tools that the MCP servers had when the turn began."""
    offers = [id for step in progress.steps if step.opening for id in step.opening.offers]
    if not (offers and runtime.catalog):
        return runtime
    return replace(runtime, tools=runtime.catalog.beside(runtime.tools, offers))


def _following(ref: TurnRef, step: Step) -> TurnRef:
    return ref.model_copy(update={"goal": step.next, "step": ref.step + 1, "waves": step.waves, "wait": 0})


def _saving(runtime: Runtime, progress: Progress, step: Step) -> list[Write]:
    id = step_id(progress.turn.id, len(progress.steps))
    if step.next == END and step.answer:
        return [
            STEPS.put(id, step.model_copy(update={"answer": None}), ABSENT),
            *ending(progress, step.answer),
        ]
    # The time budget starts with the work, not with the wait for earlier turns.
    guard = progress.still_running if progress.steps else _new_deadline(runtime, progress)
    return [STEPS.put(id, step, ABSENT), guard]


def _must_wait(runtime: Runtime, progress: Progress) -> bool:
    table = runtime.memory.table
    previous = TURNS.get(table, progress.turn.previous) if progress.turn.previous else None
    if previous is None or previous.record.answer:
        return False
    if is_overdue(previous.record):
        abandon(runtime.memory, previous.id)
        return False
    if progress.seconds_left < runtime.settings.turn_seconds / 2:
        table.write([_new_deadline(runtime, progress)])
    return True


def _new_deadline(runtime: Runtime, progress: Progress) -> Write:
    deadline = clock.now() + timedelta(seconds=runtime.settings.turn_seconds)
    return TURNS.put(
        progress.turn.id, progress.turn.model_copy(update={"deadline": deadline}), progress.version
    )
