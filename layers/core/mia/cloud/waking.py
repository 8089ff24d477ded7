"""Wakes background work through SQS.

A wake-up says only where to look. The pending records are the work, so one that is lost or repeated does
no harm: the sweeper finds whatever is due.
"""

import math
import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple

from mia import clock
from mia.cloud.sdk import client
from mia.errors import Unavailable
from mia.stores.aws import schema
from mia.stores.aws.clients import Clients
from mia.stores.aws.failures import translated
from mia.stores.aws.table import due_partitions
from mia.stores.jobs import Lane, due_time

VARIABLE = "MIA_QUEUES"
QueueName = Literal["extract", "index", "bulk", "deliver"]

_LONGEST_DELAY = 900
_BATCH = 10


class WakeUp(NamedTuple):
    space: str
    lane: Lane
    delay: int = 0

    @property
    def body(self) -> str:
        return f"{self.space}/{self.lane}"

    @classmethod
    def parse(cls, body: str) -> "WakeUp":
        space, _, lane = body.partition("/")
        return cls(space, Lane(lane))

    @classmethod
    def for_item(cls, keys: Mapping[str, Any]) -> "WakeUp | None":
        """The wake-up for a DynamoDB stream record's keys, or None if they aren't a pending job's."""
        space, partition = schema.split_partition_key(keys[schema.PARTITION_KEY]["S"])
        if not (lane := Lane.of(partition)):
            return None
        seconds = (due_time(keys[schema.SORT_KEY]["S"]) - clock.now()).total_seconds() + lane.gathering
        return cls(space, lane, min(max(0, math.ceil(seconds)), _LONGEST_DELAY))


def queue_of(lane: Lane) -> QueueName:
    if lane.delivers:
        return "deliver"
    return "extract" if lane.calls_the_model else "bulk" if lane.is_bulk else "index"


class Waker:
    def __init__(self, table: str, queues: Mapping[str, str]) -> None:
        self._table = table
        self._queues = queues
        self._clients = Clients()

    def wake(self, wake_ups: Iterable[WakeUp]) -> None:
        entries: dict[QueueName, list[dict[str, Any]]] = {}
        for each in dict.fromkeys(wake_ups):
            if each.lane.wakes and (entry := _entry(each)):
                entries.setdefault(queue_of(each.lane), []).append(entry)
        for queue, waiting in entries.items():
            for start in range(0, len(waiting), _BATCH):
                self._send(self._queues[queue], waiting[start : start + _BATCH])

    def sweep(self) -> None:
        """Wake every lane that has a job due. Reads only the table, so an idle search index stays idle."""
        due = due_partitions(self._clients, self._table, clock.now())
        self.wake(WakeUp(space, lane) for space, partition in due if (lane := Lane.of(partition)))

    def redrive(self, dead_letters: str) -> int:
        """Send the wake-ups of a dead-letter queue again, and count them."""
        count = 0
        with translated("a dead-letter queue"):
            request = {"QueueUrl": dead_letters, "MaxNumberOfMessages": _BATCH, "WaitTimeSeconds": 1}
            while messages := self._sqs.receive_message(**request).get("Messages"):
                self.wake(WakeUp.parse(message["Body"]) for message in messages)
                for message in messages:
                    self._sqs.delete_message(QueueUrl=dead_letters, ReceiptHandle=message["ReceiptHandle"])
                count += len(messages)
        return count

    def _send(self, url: str, entries: list[dict[str, Any]]) -> None:
        numbered = [{"Id": str(number), **entry} for number, entry in enumerate(entries)]
        with translated("a queue"):
            failed = self._sqs.send_message_batch(QueueUrl=url, Entries=numbered).get("Failed")
        if failed:
            raise Unavailable(f"A queue refused {len(failed)} wake-ups: {failed[0]['Code']}")

    @cached_property
    def _sqs(self) -> Any:
        return client("sqs")


def _entry(wake_up: WakeUp) -> dict[str, Any] | None:
    if queue_of(wake_up.lane) != "bulk":
        return {"MessageBody": wake_up.body, "DelaySeconds": wake_up.delay}
    # A FIFO queue gives a lane one worker, so an import is embedded once. It can't delay a single message,
    # which leaves later jobs to the sweeper.
    fifo = {"MessageGroupId": wake_up.body, "MessageDeduplicationId": secrets.token_hex(16)}
    return None if wake_up.delay else {"MessageBody": wake_up.body, **fifo}
