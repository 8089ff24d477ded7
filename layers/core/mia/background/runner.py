"""Takes a space's due jobs to their handlers. The laptop's worker and the Lambda functions both call this."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext

from mia import clock
from mia.background.lanes import HANDLERS, JobContext
from mia.erasure.waiting import in_present_epoch
from mia.errors import Erased, MiaError
from mia.stores.jobs import JobsTaken, Lane, Pending, cause

log = logging.getLogger(__name__)


class Background(JobContext):
    def work_when_gathered(self, lane: Lane) -> int:
        """For workers, which come again. Whoever catches up on request doesn't wait."""
        oldest = self.runtime.memory.jobs.first(lane, 1) if lane.gathering else []
        is_early = oldest and (clock.now() - oldest[0].job.due).total_seconds() < lane.gathering
        return 0 if is_early else self.work(lane)

    def work(self, lane: Lane) -> int:
        """Do some of the lane's jobs that are due, and count the records that they were about.

        A job that fails stays pending with its cause, and is announced.
        """
        if not lane.wakes or (lane.delivers and self.stores is None):
            return 0
        with self.runtime.bulk_work if lane.is_bulk else nullcontext():
            return self._work(lane)

    def _work(self, lane: Lane) -> int:
        batch = self.runtime.memory.jobs.due(lane, HANDLERS[lane].jobs_at_once)
        if not batch:
            return 0
        try:
            self.runtime = in_present_epoch(self.runtime)
            if self.runtime.memory.space.record.hiding and not (lane.erases or lane is Lane.TURN):
                return 0  # the job would mistake hidden records for deleted ones
            self._do(lane, batch)
        except (Erased, JobsTaken):  # a space that is being wiped loses its jobs too
            return 0
        except Exception as error:
            if not isinstance(error, MiaError):
                log.exception("A job in the %s lane failed", lane)
            for pending in batch:
                self.runtime.memory.jobs.fail(pending, error)
            self.notify(f"Background work ({lane}) failed, and will be tried again. {cause(error)}")
        return sum(len(pending.job.refs) for pending in batch)

    def _do(self, lane: Lane, batch: Sequence[Pending]) -> None:
        HANDLERS[lane].run(self, batch)
