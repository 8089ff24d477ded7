"""The tool through which the model starts the research plan, whose report then becomes its result."""

from typing import Annotated

from pydantic import Field

from mia.tools.tool import Outcome, tool


@tool
def research(
    question: Annotated[str, Field(min_length=1, max_length=2000, description="Complete in itself.")],
) -> Outcome:
    """Work out a question that takes several look-ups in the memory, its graph and connected systems.

    It returns the evidence with its conflicts and gaps.
    """
    return Outcome(text="The question was accepted.")
