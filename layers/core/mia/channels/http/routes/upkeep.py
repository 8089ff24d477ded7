"""Background work. A request only queues it, a page at a time, so as to stay within the gateway's 30 s."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from mia.background.upkeep import Backlog, ExtractionCost, Upkeep
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer
from mia.channels.http.paging import Cursor, position
from mia.client.shapes import Page, Queued, Reindexing
from mia.stores.jobs import Lane
from mia.usage.report import input_price

_COST_SAMPLE = 200

router = json_router("upkeep")


class ExtractionBody(BaseModel, extra="forbid"):
    calls: Annotated[int, Field(ge=1, le=100, description="The most model calls to queue.")]


@router.get("/pending")
def list_pending(
    caller: Reader,
    lane: Lane | None = None,
    due: Annotated[bool, Query(description="Only what could be done now.")] = False,
    jobs: Annotated[int | None, Query(ge=1, le=10_000, description="Count so many in each lane.")] = None,
) -> Page[Backlog]:
    """The work that is waiting in each lane, and why any of it failed."""
    return Page(items=Upkeep(caller.runtime).backlog([lane] if lane else Lane, due=due, most=jobs), next=None)


@router.post("/pending/retry")
def retry_pending(caller: Writer) -> Queued:
    """Make every job that has failed due now."""
    return Queued(queued=caller.once(Upkeep(caller.runtime).retry))


@router.get("/extraction")
def extraction_cost(caller: Reader) -> ExtractionCost:
    """What it would take for the model to read the messages that only patterns have read."""
    cost = Upkeep(caller.runtime).extraction_cost(_COST_SAMPLE)
    return cost.model_copy(update={"price": input_price(cost.model, cost.calls, cost.input_tokens)})


@router.post("/extraction")
def queue_extraction(caller: Writer, body: ExtractionBody) -> Queued:
    """Have the model read some of them. They share a lane with new messages, so queue a few at a time."""
    return Queued(queued=caller.once(lambda: Upkeep(caller.runtime).queue_extraction(body.calls)))


@router.post("/reindex")
def queue_reindex(caller: Writer, cursor: Cursor = None) -> Reindexing:
    """Index a page of records anew. Repeat with `next` until that is null."""
    after = position(cursor, "(document|fact|message|note)/[0-9a-f-]{1,40}") or ""

    def queue() -> str:
        records, last = Upkeep(caller.runtime).queue_reindex(after)
        return Reindexing(records=records, next=last).model_dump_json()

    return Reindexing.model_validate_json(caller.once(queue))
