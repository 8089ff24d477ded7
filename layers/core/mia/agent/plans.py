"""The plans that a turn can follow."""

from mia.agent.goals.approval import approved, forget
from mia.agent.goals.recall import recall
from mia.agent.goals.reply import reply
from mia.agent.goals.think import think
from mia.agent.goals.tools import call_tool
from mia.agent.goals.verify import verify
from mia.agent.plan import END, FanOut, Goal, Plan
from mia.agent.research.consolidator import consolidate
from mia.agent.research.evidence import evidence
from mia.agent.research.iterator import iterate, look_up

RESEARCH = Plan(
    "research",
    (
        Goal("iterator", iterate, then=("tool_callers", "consolidator")),
        FanOut("tool_callers", look_up, then=("iterator",)),
        Goal("consolidator", consolidate, then=(END,)),
    ),
)

ASSISTANT = Plan(
    "assistant",
    (
        Goal("recall", recall, then=("think", "approved", "forget", "reply")),
        Goal("approved", approved, then=("tools", "reply")),
        Goal("forget", forget, then=(END,)),
        Goal("think", think, then=("tools", "research", "verify", "reply")),
        FanOut("tools", call_tool, then=("think",)),
        # The calls made beside `research` run first, so that it sees what they wrote.
        FanOut("research", call_tool, then=(RESEARCH.start,)),
        *RESEARCH.returning_to("think"),
        Goal("verify", verify, then=("think", "reply"), function="verify"),
        Goal("reply", reply, then=(END,)),
    ),
)

EVIDENCE = Plan(
    "evidence",
    (
        Goal("recall", recall, then=("think",)).diverted("think", RESEARCH.start),
        *RESEARCH.returning_to("evidence"),
        Goal("evidence", evidence, then=(END,)),
    ),
)

PLANS = {plan.name: plan for plan in (ASSISTANT, EVIDENCE)}
