"""Brings the index up to date with the stored records."""

from collections.abc import Sequence

from mia.errors import MiaError, Unavailable
from mia.llm.types import Embedder
from mia.memory.recall.calibration import Calibration
from mia.memory.recall.hits import Recallable, RecordLoader
from mia.memory.recall.speakers import note_speakers
from mia.memory.spaces.space import Space
from mia.stores.jobs import Jobs, Lane, Pending, cause, enqueue
from mia.stores.ports import Entry, Index, Vector, Write


class Indexer:
    def __init__(
        self,
        space: Space,
        loader: RecordLoader,
        index: Index,
        embedder: Embedder | None,
        calibration: Calibration,
    ) -> None:
        self._space = space
        self._loader = loader
        self._index = index
        self._embedder = embedder
        self._embedder_name = embedder.name if embedder else None
        self._calibration = calibration
        self._jobs = Jobs(space.table)

    def run(self, batch: Sequence[Pending]) -> list[str]:
        """Do the jobs of one lane together, and return what went wrong."""
        done: list[tuple[Pending, list[Write]]] = [(pending, []) for pending in batch if pending.job.indexed]
        batch = [pending for pending in batch if not pending.job.indexed]
        failures = self.index(list({ref: None for pending in batch for ref in pending.job.refs}))
        for pending in batch:
            failed = [ref for ref in pending.job.refs if ref in failures]
            if failed and pending.lane is Lane.EMBED:
                self._jobs.fail(pending, failures[failed[0]])
                continue
            follow_ups: list[Write] = []
            if failed:
                follow_ups.append(enqueue(Lane.EMBED, failed, wait=10, error=cause(failures[failed[0]])))
            if self._index.lag and pending.lane is not Lane.EMBED:
                # Recall merges pending records in, so the job stays until the index shows them.
                follow_ups.append(enqueue(pending.lane, pending.job.refs, wait=self._index.lag, indexed=True))
            done.append((pending, follow_ups))
        self._jobs.finish_all(done)
        return list(dict.fromkeys(map(cause, failures.values())))

    def index(self, refs: Sequence[str]) -> dict[str, MiaError]:
        """Index the records. Returns the errors of any that could not be embedded and so lack a vector."""
        failures: dict[str, MiaError] = {}
        records = self._loader.load(refs)
        hits = (each.evidence for each in records.values())
        note_speakers(self._space, (hit.speaker or "" for hit in hits if hit.kind == "message"))
        while refs:
            vectors = self._embed(records, failures)
            entries = [
                Entry(ref, part, record.evidence.kind, record.terms(part), vectors.get((ref, part)))
                for ref, record in records.items()
                for part in range(len(record.passages))
            ]
            self._index.replace(refs, entries, self._embedder_name)
            if vectors and self._space.record.embedder is None:
                self.record_embedder()
            if vectors and not failures:
                self._calibration.ensure()
            # If a record changed meanwhile, this may have overwritten another worker's newer entries.
            latest = self._loader.load(refs)
            refs = [ref for ref in refs if _content(latest.get(ref)) != _content(records.get(ref))]
            records = {ref: latest[ref] for ref in refs if ref in latest}
        return failures

    def record_embedder(self) -> None:
        self._space.update(embedder=self._embedder_name)

    def _embed(
        self, records: dict[str, Recallable], failures: dict[str, MiaError]
    ) -> dict[tuple[str, int], Vector]:
        parts = [(ref, part) for ref, record in records.items() for part in range(len(record.passages))]
        if not (self._embedder and parts):
            return {}
        try:
            vectors = self._embedder.embed([records[ref].meaning(part) for ref, part in parts])
            return dict(zip(parts, vectors, strict=True))
        except MiaError as error:
            if len(records) == 1:
                failures.update(dict.fromkeys(records, error))
                return {}
        # Retry one by one to isolate a bad text, but stop after two outage errors in a row.
        found: dict[tuple[str, int], Vector] = {}
        in_a_row = 0
        for ref, record in records.items():
            if in_a_row < 2:
                found |= self._embed({ref: record}, failures)
                in_a_row = in_a_row + 1 if isinstance(failures.get(ref), Unavailable) else 0
            else:
                failures[ref] = next(reversed(failures.values()))
        return found


def _content(record: Recallable | None) -> object:
    return record and (record.heading, record.passages, record.keywords, record.evidence)
