"""The handler for each lane. To add a kind of job, add its `Lane` and a row of `HANDLERS`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from mia.agent.extraction.job import extract_by_model, extract_by_patterns
from mia.agent.plan import TurnRef
from mia.agent.reminders import work_on_reminder
from mia.agent.runtime import Event, Runtime
from mia.agent.summaries import summarise
from mia.agent.watchdog import watch_turn
from mia.background.migrations import maintain
from mia.erasure.job import resume
from mia.erasure.temporary import discard_when_idle
from mia.llm import offline
from mia.memory.facts.rendering import render_changed
from mia.stores.jobs import Lane, Pending
from mia.stores.ports import Stores
from mia.transfer.uploads.job import work_on_transfer


@dataclass
class JobContext:
    runtime: Runtime
    start_turn: Callable[[TurnRef], None]
    stores: Stores | None = None
    """The installation's stores. Without them, deliveries are left to another worker."""

    def notify(self, text: str) -> None:
        self.runtime.observe(Event("notice", text))


Run = Callable[[JobContext, Sequence[Pending]], object]


class Handler(NamedTuple):
    run: Run
    """Finishes or moves each job. If it raises, they are tried again later."""
    jobs_at_once: int = 1


def _erase(context: JobContext, jobs: Sequence[Pending]) -> None:
    for notice in resume(context.runtime.memory, jobs[0]).notices:
        context.notify(notice)


def _index(context: JobContext, jobs: Sequence[Pending]) -> None:
    for failure in context.runtime.memory.indexer.run(jobs):
        context.notify(f"Some memories are found by keywords alone for now. {failure}")


def _extract(context: JobContext, jobs: Sequence[Pending]) -> None:
    if context.runtime.model.name == offline.NAME:
        extract_by_patterns(context.runtime.memory, jobs)
    else:
        extract_by_model(context.runtime, jobs[0])


def _render(context: JobContext, jobs: Sequence[Pending]) -> None:
    memory = context.runtime.memory
    render_changed(
        memory.ledger, memory.files, {ref.partition("/")[2] for each in jobs for ref in each.job.refs}
    )
    memory.jobs.finish_all([(pending, []) for pending in jobs])


def _channel(name: str) -> Run:
    """The channel's `job.work`. Channels are built on this package, so one is imported with its first job."""
    return lambda context, jobs: import_module(f"mia.channels.{name}.job").work(context, jobs[0])


HANDLERS = {
    Lane.WIPE: Handler(_erase),
    Lane.PURGE: Handler(_erase),
    Lane.FORGET: Handler(_erase),
    Lane.TURN: Handler(lambda context, jobs: watch_turn(context.runtime, jobs[0], context.start_turn)),
    Lane.INDEX: Handler(_index, jobs_at_once=50),
    Lane.BULK_INDEX: Handler(_index, jobs_at_once=8),
    Lane.EMBED: Handler(_index, jobs_at_once=4),
    Lane.EXTRACT: Handler(_extract),
    Lane.SUMMARY: Handler(lambda context, jobs: summarise(context.runtime, jobs[0])),
    Lane.SKIM: Handler(
        lambda context, jobs: extract_by_patterns(context.runtime.memory, jobs), jobs_at_once=25
    ),
    Lane.RENDER: Handler(_render, jobs_at_once=200),
    Lane.TRANSFER: Handler(lambda context, jobs: work_on_transfer(context.runtime, jobs[0])),
    Lane.EXPIRE: Handler(lambda context, jobs: work_on_transfer(context.runtime, jobs[0])),
    Lane.SLACK: Handler(_channel("slack")),
    Lane.WEBHOOK: Handler(_channel("webhooks")),
    Lane.REMINDER: Handler(
        lambda context, jobs: work_on_reminder(context.runtime, jobs[0], context.start_turn)
    ),
    Lane.DISCARD: Handler(lambda context, jobs: discard_when_idle(context.runtime.memory, jobs[0])),
    Lane.MAINTENANCE: Handler(lambda context, jobs: maintain(context.runtime.memory, jobs[0])),
}
