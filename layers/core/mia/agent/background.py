"""Does the pending work of one space. The laptop's worker thread and the Lambda functions both call this."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from mia.agent import extraction
from mia.agent.erasure.job import resume
from mia.agent.erasure.requests import in_present_epoch
from mia.agent.migrations import maintain
from mia.agent.plan import TurnRef
from mia.agent.progress import Progress
from mia.agent.runtime import Event, Runtime
from mia.agent.slimming import slim
from mia.agent.stepping import first_ref
from mia.agent.turns import FIRST_CHECK, abandon, is_overdue
from mia.errors import Erased, MiaError, NotFound
from mia.llm import offline
from mia.memory.jobs import Lane, Pending, Taken, cause, enqueue
from mia.memory.rendering import render
from mia.stores.ports import Write

_JOBS_AT_ONCE = {Lane.INDEX: 50, Lane.RENDER: 200, Lane.BULK_INDEX: 8, Lane.SKIM: 25, Lane.EMBED: 4}
_LEASE_MARGIN = 15
_OF_OTHER_LAYERS = (Lane.TRANSFER, Lane.EXPIRE, Lane.SLACK, Lane.WEBHOOK)

Handler = Callable[[Runtime, Pending], None]
"""Does one job, and finishes or moves it. If it raises, the job is tried again later."""

log = logging.getLogger(__name__)


@dataclass
class Background:
    runtime: Runtime
    start_turn: Callable[[TurnRef], None]
    handlers: Mapping[Lane, Handler] = field(default_factory=dict)
    """For the lanes whose work is done above the agent. One that has none is left to another worker."""

    def work(self, lane: Lane) -> int:
        """Do some of the lane's jobs that are due, and count the records that they were about.

        A job that fails stays pending with its cause, and is announced.
        """
        with self.runtime.bulk_work if lane.is_bulk else nullcontext():
            return self._work(lane)

    def _work(self, lane: Lane) -> int:
        if lane in _OF_OTHER_LAYERS and lane not in self.handlers:
            return 0
        jobs = self.runtime.memory.jobs
        batch = jobs.due(lane, _JOBS_AT_ONCE.get(lane, 1)) if lane.wakes else []
        try:
            if batch:
                self.runtime = in_present_epoch(self.runtime)
                if self.runtime.memory.space.record.hiding and not (lane.erases or lane is Lane.TURN):
                    return 0  # it would take hidden records for absent ones
                self._do(lane, batch)
        except Erased:
            return 0  # the space is being wiped, and these jobs with it
        except Taken:
            return 0
        except Exception as error:
            if not isinstance(error, MiaError):
                log.exception("A job in the %s lane failed", lane)
            for pending in batch:
                self.runtime.memory.jobs.fail(pending, error)
            self._announce(f"Background work ({lane}) failed, and will be tried again. {cause(error)}")
        return sum(len(pending.job.refs) for pending in batch)

    def extract(self, pending: Pending) -> int:
        """Have the model read a job's messages, and count the facts learned. Raises if the model fails."""
        memory, seconds = self.runtime.memory, self.runtime.settings.model_timeout
        messages = extraction.statements(memory, pending.job.refs)
        # Leased, so that two workers don't both pay for the call.
        leased = memory.jobs.move(pending, pending.lane, seconds + _LEASE_MARGIN) if messages else pending
        if leased is None:
            return 0
        try:
            learned = extraction.by_model(self.runtime, messages, seconds) if messages else 0
        except KeyboardInterrupt:
            memory.jobs.move(leased, leased.lane)
            raise
        except Exception as error:
            memory.jobs.fail(leased, error)
            extraction.by_patterns(memory, messages)
            raise
        memory.jobs.finish(leased)
        return learned

    def _do(self, lane: Lane, batch: Sequence[Pending]) -> None:
        memory = self.runtime.memory
        if lane.erases:
            for notice in resume(memory, batch[0]).notices:
                self._announce(notice)
        elif lane in self.handlers:
            self.handlers[lane](self.runtime, batch[0])
        elif lane is Lane.TURN:
            self._watch(batch[0])
        elif lane is Lane.EXTRACT and self.runtime.model.name != offline.NAME:
            self.extract(batch[0])
        elif lane in (Lane.EXTRACT, Lane.SKIM):
            memory.jobs.finish_all([(pending, self._skim(pending)) for pending in batch])
        elif lane is Lane.MAINTENANCE:
            maintain(memory, batch[0])
        elif lane is Lane.RENDER:
            self._render(batch)
        else:
            for failure in memory.indexer.run(batch):
                self._announce(f"Some memories are found by keywords alone for now. {failure}")

    def _render(self, batch: Sequence[Pending]) -> None:
        memory = self.runtime.memory
        ids = {ref.partition("/")[2] for each in batch for ref in each.job.refs}
        before = memory.ledger.get(ids).keys()
        if before:
            render(memory.ledger, memory.files, before)
        if before - memory.ledger.get(before).keys():
            # Erased meanwhile, and perhaps written all the same.
            render(memory.ledger, memory.files, afresh=True)
        memory.jobs.finish_all([(pending, []) for pending in batch])

    def _skim(self, pending: Pending) -> list[Write]:
        """Have the patterns read a job's messages, and return the job that leaves them for a model."""
        memory = self.runtime.memory
        messages = extraction.statements(memory, pending.job.refs)
        extraction.by_patterns(memory, messages)
        refs = [extraction.ref_of(memory, each) for each in messages]
        return [enqueue(Lane.UNREAD, refs)] if refs else []

    def _watch(self, pending: Pending) -> None:
        """Start a turn that nothing is running, end one that is overdue, and slim one that has ended."""
        memory, attendance = self.runtime.memory, self.runtime.attendance
        try:
            progress = Progress.load(memory, pending.job.refs[0].partition("/")[2])
        except NotFound:
            memory.jobs.finish(pending)  # erased meanwhile
            return
        is_deserted = attendance.is_deserted(progress.turn.id) if attendance else not progress.steps
        if is_overdue(progress.turn):
            abandon(memory, progress.turn.id)
        elif progress.turn.answer is None:
            if memory.jobs.move(pending, Lane.TURN, FIRST_CHECK) and is_deserted:
                self.start_turn(first_ref(memory.space.name, progress.turn))
            return
        slim(memory, progress.turn.id)
        memory.jobs.finish(pending)

    def _announce(self, text: str) -> None:
        self.runtime.observe(Event("notice", text))
