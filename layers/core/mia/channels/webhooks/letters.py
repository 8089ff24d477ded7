"""Dead letters: the events that were given up on. Like their jobs, they hold only ids."""

from collections.abc import Iterable
from contextlib import suppress

from mia import clock
from mia.stores.jobs import Jobs, Lane
from mia.stores.outbox import OutboxEvent
from mia.stores.ports import Conflict, Table, Write
from mia.stores.records import Collection, Time, delete_all


class DeadLetter(OutboxEvent):
    attempts: int
    error: str
    given_up: Time


DEAD_LETTERS = Collection("dead-letters", DeadLetter, sharded=False)


def dead_letter_write(event: OutboxEvent, attempts: int, error: str) -> Write:
    letter = DeadLetter(**dict(event), attempts=attempts, error=error, given_up=clock.now())
    return DEAD_LETTERS.put(event.id, letter)


def dead_letters(table: Table) -> list[DeadLetter]:
    """Oldest event first."""
    return sorted((each.record for each in DEAD_LETTERS.scan(table)), key=lambda letter: letter.at)


def redeliver(table: Table, letters: Iterable[DeadLetter]) -> int:
    """Queue each again under the same id, with a new round of attempts, and count them."""
    queued = 0
    for letter in letters:
        if stored := DEAD_LETTERS.get(table, letter.id):
            with suppress(Conflict):  # someone else has just queued it
                table.write([DEAD_LETTERS.delete(letter.id, stored.version), letter.job()])
                queued += 1
    return queued


def discard(table: Table, destination: str) -> None:
    """Delete a destination's dead letters and queued events."""
    keys = [DEAD_LETTERS.key(each.id) for each in dead_letters(table) if each.destination == destination]
    for each in (each for lane in (Lane.WEBHOOK, Lane.PARKED) for each in Jobs(table).all(lane)):
        if each.job.lane is Lane.WEBHOOK and OutboxEvent.parse(each.job.refs[0]).destination == destination:
            keys.append(each.removal().key)
    delete_all(table, keys)
