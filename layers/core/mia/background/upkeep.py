"""Background work done on request, and what an owner can see of it."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from pydantic import BaseModel, Field

from mia import clock
from mia.agent.extraction import extract
from mia.agent.extraction.job import extract_by_model
from mia.agent.loop import run_turn
from mia.agent.runtime import Runtime
from mia.background.runner import Background
from mia.errors import InvalidInput
from mia.language.terms import estimate_tokens
from mia.llm import offline
from mia.memory.documents.statements import Excerpt
from mia.memory.facts.rendering import render
from mia.stores.jobs import Lane, Pending, cause, enqueue
from mia.stores.ports import Stores

_SERVER_LANES = (Lane.TRANSFER, Lane.EXPIRE)
_PROMPT_TOKENS = 1500
_REINDEX_BATCH = 128
_REINDEX_PAGE = 2048


class Backlog(BaseModel):
    lane: Lane
    records: int
    error: str | None
    """Why the latest of its failed jobs failed."""
    more: bool = Field(default=False, exclude_if=lambda more: not more)
    """The lane has more jobs than were asked for, and those are not counted."""


class ExtractionCost(BaseModel):
    model: str
    messages: int
    passages: int = 0
    calls: int
    input_tokens: int
    """An estimate."""
    price: float | None = None
    """Of the input, in US dollars at list prices, where it is known."""


class Upkeep:
    def __init__(self, runtime: Runtime, stores: Stores | None = None) -> None:
        """With the installation's `stores`, it also delivers to Slack and webhooks."""
        self._runtime = runtime
        self._memory = runtime.memory
        # A turn on a thread would die with the command that asked for this work.
        self._background = Background(runtime, partial(run_turn, runtime), stores)

    def catch_up(self, lanes: Iterable[Lane] = Lane) -> Iterator[tuple[Lane, int]]:
        """Work until nothing is due, yielding each lane with how many records it has just dealt with."""
        # Live work goes first, and is checked for again after each batch of bulk work. Rendering goes last,
        # so that an import rewrites each file once.
        wanted = (lane for lane in lanes if lane not in _SERVER_LANES)
        lanes = sorted(wanted, key=lambda lane: (lane is Lane.RENDER, lane.is_bulk))
        while done := next(((lane, n) for lane in lanes if (n := self._background.work(lane))), None):
            yield done

    def retry(self) -> int:
        return self._memory.jobs.retry()

    def backlog(
        self, lanes: Iterable[Lane] = Lane, *, due: bool = False, most: int | None = None
    ) -> list[Backlog]:
        """With `due`, only what could be done now. With `most`, only each lane's first so many jobs."""
        found, now = [], clock.now()
        # Every turn has a watchdog job and every transfer an expiry job. These are not a backlog.
        wanted = (each for each in lanes if each not in (Lane.TURN, Lane.EXPIRE))
        for lane, read in [
            (lane, self._memory.space.start(partial(self._first, lane, most))) for lane in wanted
        ]:
            waiting = (pending.job for pending in read()[:most] if not pending.job.is_planned)
            if jobs := [job for job in waiting if not job.indexed and (not due or job.due <= now)]:
                error = next((job.error for job in reversed(jobs) if job.error), None)
                records, more = sum(len(job.refs) for job in jobs), len(read()) > (most or len(read()))
                found.append(Backlog(lane=lane, records=records, error=error, more=more))
        return found

    def _first(self, lane: Lane, most: int | None) -> list[Pending]:
        return self._memory.jobs.first(lane, most + 1) if most else list(self._memory.jobs.all(lane))

    def extraction_cost(self, sample: int | None = None) -> ExtractionCost:
        """With more jobs than `sample`, it is scaled up from at most that many."""
        unread = list(self._unread())
        looked_at = unread[:: len(unread) // sample + 1] if sample else unread
        cost = ExtractionCost(model=self._runtime.model.name, messages=0, calls=0, input_tokens=0)
        for pending in looked_at:
            if messages := extract.statements(self._memory, pending.job.refs):
                passages = sum(isinstance(each, Excerpt) for each in messages)
                cost.passages += passages
                cost.messages += len(messages) - passages
                cost.calls += 1
                cost.input_tokens += _PROMPT_TOKENS + sum(
                    map(estimate_tokens, extract.rows(self._memory, messages))
                )
        scale = len(unread) / len(looked_at) if unread else 1
        return cost.model_copy(update={name: round(n * scale) for name, n in cost if isinstance(n, int)})

    def extract(self) -> Iterator[int]:
        """Have the model read what only patterns have, yielding the facts learned from each call."""
        for pending in list(self._unread()):
            yield extract_by_model(self._runtime, pending)

    def reindex(self) -> Iterator[int]:
        """Index every record anew, yielding how many at a time. Search goes on working meanwhile."""
        memory = self._memory
        memory.notes.sync()
        refs = memory.loader.refs()
        while batch := list(islice(refs, _REINDEX_BATCH)):
            for error in memory.indexer.index(batch).values():
                raise type(error)(f"Reindexing stopped; run it again to finish. {cause(error)}")
            yield len(batch)
        memory.indexer.record_embedder()
        render(memory.ledger, memory.files)

    def queue_extraction(self, calls: int) -> int:
        """Leave some of `extract` to background work, and count the calls queued."""
        idle = (each for each in self._unread() if each.lane is not Lane.EXTRACT or each.job.error)
        jobs = self._memory.jobs
        moved = (jobs.move(each, Lane.EXTRACT, lane=Lane.EXTRACT, attempts=0, error=None) for each in idle)
        return len(list(islice(filter(None, moved), calls)))

    def queue_reindex(self, after: str = "") -> tuple[int, str | None]:
        """Leave a page of `reindex` to background work: how many records, and the ref to go on after."""
        memory = self._memory
        if not after:
            memory.notes.sync()
        refs = list(islice(memory.loader.refs(after), _REINDEX_PAGE))
        batches = [refs[start : start + _REINDEX_BATCH] for start in range(0, len(refs), _REINDEX_BATCH)]
        jobs = [enqueue(Lane.BULK_INDEX, batch) for batch in batches]
        if facts := [ref for ref in refs if ref.startswith("fact/")]:
            jobs.append(enqueue(Lane.RENDER, facts))
        memory.table.write(jobs)
        if len(refs) == _REINDEX_PAGE:
            return len(refs), refs[-1]
        memory.indexer.record_embedder()
        return len(refs), None

    def _unread(self) -> Iterator[Pending]:
        if self._runtime.model.name == offline.NAME:
            raise InvalidInput("Extraction needs a language model. Set a provider's key, or MIA_MODEL.")
        lanes = (Lane.UNREAD, Lane.SKIM, Lane.EXTRACT, Lane.PARKED)
        waiting = (pending for lane in lanes for pending in self._memory.jobs.all(lane))
        return (pending for pending in waiting if pending.job.lane in lanes)
