"""Plans are data. The local loop walks them, and the CDK app compiles them into state machines."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from mia.agent.runtime import Runtime
from mia.agent.turn.records import Step
from mia.agent.turn.state import TurnState

END = "end"


class TurnRef(BaseModel):
    """All that passes from one step to the next: ids, and no one's text."""

    space: str
    turn: str
    plan: str
    goal: str
    step: int = 0
    wait: int = 0
    """Seconds to wait before running the goal."""
    waves: list[list[int]] = []
    """The branches of a fan-out. A wave's branches run side by side, after those of the wave before."""


@dataclass(frozen=True)
class Goal:
    """A step that decides what follows it."""

    name: str
    run: Callable[[Runtime, TurnState], Step]
    then: tuple[str, ...]
    function: Literal["chat", "verify"] = "chat"
    """The Lambda function that runs it on AWS."""

    def diverted(self, usual: str, instead: str) -> "Goal":
        """The same goal for another plan, where it leads to `instead` in place of `usual`."""

        def run(runtime: Runtime, state: TurnState) -> Step:
            step = self.run(runtime, state)
            return step.model_copy(update={"next": instead}) if step.next == usual else step

        return replace(self, run=run, then=tuple(instead if name == usual else name for name in self.then))


@dataclass(frozen=True)
class FanOut:
    """Runs once for each branch that the step before it named, and then always goes the same way."""

    name: str
    run: Callable[[Runtime, TurnState, int], None]
    then: tuple[str]
    function: Literal["tools"] = "tools"


@dataclass(frozen=True)
class Plan:
    """A graph of goals, run from the first. Any goal may end the turn, as when another process has."""

    name: str
    goals: tuple[Goal | FanOut, ...]

    def __post_init__(self) -> None:
        follows = {goal.name: set(goal.then) for goal in self.goals}
        if not follows or len(follows) < len(self.goals) or END in follows:
            raise ValueError(f"The plan {self.name} needs goals, each with a name of its own")
        if unknown := set().union(*follows.values()) - {*follows, END}:
            raise ValueError(f"The plan {self.name} leads to {min(unknown)}, which is not one of its goals")
        if unreached := follows.keys() - _reachable(self.start, follows):
            raise ValueError(f"The plan {self.name} never reaches {min(unreached)}")
        if endless := [name for name in follows if END not in _reachable(name, follows)]:
            raise ValueError(f"The plan {self.name} can't end after {endless[0]}")
        for goal in (each for each in self.goals if isinstance(each, FanOut)):
            # One goal has to name its branches, and another to store the turn's answer.
            if goal.name == self.start or len(goal.then) != 1 or END in goal.then:
                raise ValueError(f"The plan {self.name} needs a goal before {goal.name}, and one after it")

    @property
    def start(self) -> str:
        return self.goals[0].name

    def goal(self, name: str) -> Goal | FanOut:
        return {goal.name: goal for goal in self.goals}[name]

    def returning_to(self, name: str) -> tuple[Goal | FanOut, ...]:
        """This plan's goals, to inline in another plan, so that neither runner has to nest plans."""
        return tuple(goal.diverted(END, name) if isinstance(goal, Goal) else goal for goal in self.goals)


def _reachable(start: str, follows: dict[str, set[str]]) -> set[str]:
    reached, frontier = {start}, [start]
    while frontier:
        new = follows.get(frontier.pop(), set()) - reached
        reached |= new
        frontier += new
    return reached
