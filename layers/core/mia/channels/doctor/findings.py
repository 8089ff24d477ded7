"""What a check is, and what comes of running one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel

from mia.background.upkeep import Backlog
from mia.errors import MiaError
from mia.stores.jobs import Jobs, Lane, cause
from mia.stores.ports import Stores


class CheckSkipped(Exception):
    """The part is not configured, or can't be tried."""


class Finding(BaseModel):
    part: str
    status: Literal["ok", "failed", "skipped"]
    detail: str
    remedy: str | None = None


class Diagnostic(NamedTuple):
    part: str
    probe: Callable[[], str]
    """Says what it saw work, or raises."""
    remedy: str

    def run(self) -> Finding:
        try:
            return Finding(part=self.part, status="ok", detail=self.probe())
        except CheckSkipped as reason:
            return Finding(part=self.part, status="skipped", detail=str(reason))
        except Exception as error:  # noqa: BLE001 - reported, and the other parts are still worth trying
            return Finding(part=self.part, status="failed", detail=cause(error), remedy=self.remedy)


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise MiaError(otherwise)


def expect_nothing_stuck(backlog: Iterable[Backlog]) -> None:
    for each in backlog:
        expect(not each.error, f"Work in the lane {each.lane} has failed: {each.error}")


def jobs_of(stores: Stores, space: str, lanes: Iterable[Lane] = Lane) -> Iterator[Backlog]:
    """Read from the bare table, since opening a space would create it."""
    jobs = Jobs(stores.table(space))
    waiting = (pending for lane in lanes for pending in jobs.all(lane) if not pending.job.is_planned)
    return (Backlog(lane=each.lane, records=len(each.job.refs), error=each.job.error) for each in waiting)


def no_embedder() -> CheckSkipped:
    return CheckSkipped("MIA_EMBEDDINGS is none, so search is by keyword.")


def no_web_search() -> CheckSkipped:
    return CheckSkipped("Not configured. TAVILY_API_KEY, BRAVE_API_KEY or MIA_WEB_SEARCH_URL turns it on.")
