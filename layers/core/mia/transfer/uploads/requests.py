"""What a server's callers can ask of transfers. The work itself is left to the background."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from mia import clock
from mia.errors import InvalidInput, NotFound
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import TRANSFERS, TransferRecord
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT
from mia.stores.records import Stored, retry_on_conflict

MAX_UPLOAD_BYTES = 2 * 10**9
LIFETIME = timedelta(days=1)


@dataclass
class Transfers:
    memory: Memory

    def begin_export(self, id: str, user: str) -> str:
        return self._begin(id, kind="export", status="running", stage="exporting", user=user)

    def begin_import(self, id: str, user: str, **file: Any) -> str:
        return self._begin(id, kind="import", status="waiting", stage="checking", user=user, **file)

    def get(self, kind: str, id: str) -> TransferRecord:
        return self._stored(kind, id).record

    def imports(self) -> list[TransferRecord]:
        """The newest first."""
        records = (record for _, record, _ in TRANSFERS.scan(self.memory.table))
        kept = (each for each in records if each.kind == "import" and each.expires > clock.now())
        return sorted(kept, key=lambda each: each.expires, reverse=True)

    def start(self, id: str, **answers: Any) -> None:
        """An import that failed or asked goes on where it stopped, or with new options from its start."""

        def attempt() -> None:
            _, record, version = self._stored("import", id)
            if record.status in ("running", "completed"):
                return
            if (size := self.memory.blobs.size(record.path)) != record.size:
                found = "Nothing has been uploaded" if size is None else f"The upload has {size:,} bytes"
                raise InvalidInput(f"{found}, and {record.size:,} were announced. Put the file at its url.")
            record = _answered(record, answers)
            record.status, record.error, record.needs = "running", None, None
            self.memory.table.write([TRANSFERS.put(id, record, version), enqueue(Lane.TRANSFER, [id])])

        retry_on_conflict(attempt)

    def remove(self, id: str) -> None:
        self.memory.table.write([TRANSFERS.delete(id)])
        self.memory.blobs.clear(id)

    def _begin(self, id: str, **fields: Any) -> str:
        def attempt() -> None:
            if TRANSFERS.get(self.memory.table, id) is None:
                record = TransferRecord(id=id, expires=clock.now() + LIFETIME, **fields)
                jobs = [enqueue(Lane.EXPIRE, [id], wait=LIFETIME.total_seconds())]
                jobs += [enqueue(Lane.TRANSFER, [id])] if record.status == "running" else []
                self.memory.table.write([TRANSFERS.put(id, record, ABSENT), *jobs])

        retry_on_conflict(attempt)
        return id

    def _stored(self, kind: str, id: str) -> Stored[TransferRecord]:
        stored = TRANSFERS.get(self.memory.table, id) if re.fullmatch(r"[0-9a-f]{32}", id) else None
        if stored is None or stored.record.kind != kind or stored.record.expires <= clock.now():
            raise NotFound(f"There is no such {kind}. One is kept for a day, and an export until an erasure.")
        return stored


def _answered(record: TransferRecord, answers: dict[str, Any]) -> TransferRecord:
    changed = {name: value for name, value in answers.items() if value != getattr(record, name)}
    if record.needs == "existing" and changed.get("existing") is None:
        raise InvalidInput("This import would replace what it lists. Give existing as replace or keep.")
    if not changed:
        return record
    if record.stage == "storing" and record.steps:
        raise InvalidInput("Part of this file is stored already, so its options can't change.")
    if changed == {"existing": "replace"} and record.stage == "storing":
        return record.model_copy(update=changed)
    anew = {"stage": "checking", "done": 0, "total": None, "steps": 0, "replaces": [], "replacing": 0}
    return record.model_copy(update=anew | changed)
