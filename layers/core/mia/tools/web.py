"""The web search tool, offered when an engine is configured."""

from typing import Annotated

from pydantic import Field

from mia import clock
from mia.language.passages import shorten
from mia.memory.recall.hits import Evidence
from mia.settings import Settings
from mia.tools.tool import Outcome, Tool, TurnContext, tool


def web_search_tool(settings: Settings) -> Tool | None:
    if settings.web_search is None:
        return None
    from mia.tools.search_engines import search_engine

    search = search_engine(settings)
    if search is None:
        return None

    @tool
    def web_search(
        query: Annotated[str, Field(min_length=1, max_length=400)],
        context: TurnContext,
        count: Annotated[int, Field(ge=1, le=10)] = 5,
    ) -> Outcome:
        """Search the web for public or recent information. Keep private details out of the query."""
        evidence = []
        for page in search(query, count):
            id = context.memory.space.digest(page.url, page.text, length=16)
            text, title = shorten(page.text or page.title, 2000), shorten(page.title, 200)
            evidence.append(
                Evidence(
                    id=id, ref=f"page/{id}", kind="page", text=text, title=title, url=page.url, at=clock.now()
                )
            )
        return Outcome(text="Found these pages." if evidence else "No page matches.", evidence=evidence)

    return web_search
