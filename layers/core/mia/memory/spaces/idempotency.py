"""What each idempotency key was used for. A receipt holds a salted digest and an id, and no one's text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from mia import clock
from mia.errors import InvalidInput, NotFound
from mia.memory.spaces.space import Space
from mia.stores.jobs import Jobs, Lane
from mia.stores.ports import ABSENT, Conflict
from mia.stores.records import Collection, Time, retry_on_conflict

LIFETIME = timedelta(days=30)
EXPIRY = "receipts"
"""The name of the maintenance pass that removes expired receipts."""

Result = TypeVar("Result", str, int)


class Receipt(BaseModel):
    request: str
    result: str | int | None = None
    """None until the write is known to have happened."""
    expires: Time


def _with_expiry(fields: dict[str, Any]) -> dict[str, Any]:
    return {"expires": (clock.now() + LIFETIME).isoformat(), **fields}


RECEIPTS = Collection("receipts", Receipt, upgrades=[_with_expiry])


def once(
    space: Space,
    user: str,
    key: str,
    request: object,
    write: Callable[[], Result],
    header: str = "Idempotency-Key",
) -> Result:
    """The id or count that `write` gave when this user first sent this key, within `LIFETIME`.

    `write` runs again if that attempt broke off or is still running, so it must be safe to repeat.
    """
    id, digest = space.digest("receipt", user, key), space.digest("request", key, request)

    def claim() -> Receipt:
        stored = RECEIPTS.get(space.table, id)
        if stored and stored.record.expires > clock.now():
            return stored.record
        new = Receipt(request=digest, expires=clock.now() + LIFETIME)
        _remove_after(space, new.expires)
        space.table.write([RECEIPTS.put(id, new, stored.version if stored else ABSENT)])
        return new

    receipt = retry_on_conflict(claim)
    if receipt.request != digest:
        raise InvalidInput(f"That {header} was used for a different request.")
    if receipt.result is not None:
        return cast(Result, receipt.result)
    try:
        result = write()
    except (InvalidInput, NotFound):
        space.table.write([RECEIPTS.delete(id)])  # so that the mended request may use the key
        raise
    space.table.write([RECEIPTS.put(id, receipt.model_copy(update={"result": result}))])
    return result


def expire(space: Space, ids: Sequence[str]) -> None:
    """Remove those of the receipts that have expired, and see that the others will be removed."""
    RECEIPTS.store_upgraded(space.table, ids)
    kept = []
    for id, receipt, version in RECEIPTS.get_many(space.table, ids).values():
        if receipt.expires > clock.now():
            kept.append(receipt.expires)
        else:
            with suppress(Conflict):  # its key has just been used anew
                space.table.write([RECEIPTS.delete(id, version)])
    if kept:
        _remove_after(space, min(kept))


def _remove_after(space: Space, time: datetime) -> None:
    """Schedule removal for the midnight after `time`, so that one job serves a whole day's receipts."""
    midnight = time.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    Jobs(space.table).add_once(Lane.MAINTENANCE, EXPIRY, midnight)
