"""The Table port on DynamoDB."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from botocore.exceptions import ClientError

from mia.errors import Unavailable
from mia.stores.aws import schema
from mia.stores.aws.clients import Clients
from mia.stores.aws.failures import attempts, code, translated, was_resent
from mia.stores.aws.items import ACTIONS, decode_item, encode_key, encode_time, encode_write
from mia.stores.ports import ABSENT, Check, Conflict, Delete, Item, Key, Put, Write, check_limits, fits

_KEYS_PER_READ = 100
# Per-item reasons for a cancelled transaction that botocore doesn't retry. "None" means not at fault.
_TRANSIENT_REASONS = {"None", "TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded"}


class DynamoTable:
    def __init__(self, clients: Clients, name: str, space: str) -> None:
        self._clients = clients
        self._name = name
        self._space = space

    def get(self, keys: Iterable[Key]) -> dict[Key, Item]:
        wanted = [key for key in dict.fromkeys(keys) if fits(key)]
        found: dict[Key, Item] = {}
        with translated(f"the table {self._name}"):
            unread = [encode_key(self._space, key) for key in wanted]
            while unread:
                items, unprocessed = self._read_some(unread[:_KEYS_PER_READ])
                found |= {item.key: item for item in items}
                unread[:_KEYS_PER_READ] = unprocessed
        return {key: found[key] for key in wanted if key in found}

    def range(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        reverse: bool = False,
    ) -> list[Item]:
        if not fits(Key(partition, prefix or "any")):
            return []
        request: dict[str, Any] = {
            "TableName": self._name,
            "KeyConditionExpression": f"{schema.PARTITION_KEY} = :partition",
            "ExpressionAttributeValues": {
                ":partition": {"S": schema.join_partition_key(self._space, partition)}
            },
            "ScanIndexForward": not reverse,
            "ConsistentRead": True,
        }
        if prefix:
            request["KeyConditionExpression"] += f" AND begins_with({schema.SORT_KEY}, :prefix)"
            request["ExpressionAttributeValues"][":prefix"] = {"S": prefix}
        # DynamoDB refuses a start key outside the prefix. Such a key selects either all items or none.
        if after and after.startswith(prefix):
            request["ExclusiveStartKey"] = encode_key(self._space, Key(partition, after))
        elif after is not None and (after <= prefix if reverse else after > prefix):
            return []
        with translated(f"the table {self._name}"):
            return [decode_item(item) for item in _query(self._clients, request, limit)]

    def write(self, writes: Sequence[Write]) -> None:
        check_limits(writes)
        with translated(f"the table {self._name}"):
            match writes:
                case []:
                    pass
                case [Check() as check]:
                    self._check(check)
                case [Put() | Delete() as write]:
                    self._write_alone(write)  # at half the price of a transaction
                case _:
                    self._transact(writes)

    def _read_some(self, keys: Sequence[Mapping[str, Any]]) -> tuple[list[Item], list[Any]]:
        """Some of the items, and the keys that DynamoDB left for later, as it may when busy or at 16 MB."""
        for _ in attempts():
            response = self._clients.dynamodb.batch_get_item(
                RequestItems={self._name: {"Keys": keys, "ConsistentRead": True}}
            )
            left = response["UnprocessedKeys"].get(self._name)
            unprocessed = left["Keys"] if left else []
            if len(unprocessed) < len(keys):
                return [decode_item(item) for item in response["Responses"].get(self._name, [])], unprocessed
        raise self._busy()

    def _check(self, check: Check) -> None:
        item = self.get([check.key]).get(check.key)
        if (item.version if item else ABSENT) != check.expect:
            raise _conflict(check)

    def _write_alone(self, write: Put | Delete) -> None:
        client = self._clients.dynamodb
        send = client.put_item if isinstance(write, Put) else client.delete_item
        request = encode_write(self._name, self._space, write)
        resent, cause = False, None
        for _ in attempts():
            try:
                send(**request, ReturnValuesOnConditionCheckFailure="ALL_OLD")
                return
            except ClientError as error:
                resent, cause = resent or was_resent(error), error
                if code(error) == "ConditionalCheckFailedException":
                    if not resent:
                        raise _conflict(write) from error
                    if _is_own_write(write, error):
                        return
                    # A Conflict would promise that nothing was written.
                    raise Unavailable(f"A write to the table {self._name} has an unknown outcome.") from error
                if code(error) != "TransactionConflictException":
                    raise
        raise self._busy() from cause

    def _transact(self, writes: Sequence[Write]) -> None:
        actions: Any = [{ACTIONS[type(w)]: encode_write(self._name, self._space, w)} for w in writes]
        cause = None
        for _ in attempts():
            try:
                # botocore adds a token, by which DynamoDB knows a resent transaction that it has applied.
                self._clients.dynamodb.transact_write_items(TransactItems=actions)
                return
            except ClientError as error:
                cause = error
                reasons = [reason.get("Code") for reason in error.response.get("CancellationReasons", [])]
                if "ConditionalCheckFailed" in reasons:
                    raise _conflict(writes[reasons.index("ConditionalCheckFailed")]) from error
                if not (reasons and _TRANSIENT_REASONS.issuperset(reasons)):
                    raise
        raise self._busy() from cause

    def _busy(self) -> Unavailable:
        return Unavailable(f"The table {self._name} is too busy.")


def due_partitions(clients: Clients, table_name: str, now: datetime) -> set[tuple[str, str]]:
    due = set()
    with translated(f"the table {table_name}"):
        for shard in range(schema.DUE_SHARDS):
            request = {
                "TableName": table_name,
                "IndexName": schema.DUE_INDEX,
                "KeyConditionExpression": f"{schema.DUE_SHARD} = :shard AND {schema.DUE_AT} <= :now",
                "ExpressionAttributeValues": {":shard": {"S": str(shard)}, ":now": encode_time(now)},
            }
            due |= {item[schema.PARTITION_KEY]["S"] for item in _query(clients, request)}
    return set(map(schema.split_partition_key, due))


def _query(clients: Clients, request: dict[str, Any], limit: int | None = None) -> Iterator[dict[str, Any]]:
    """Follow the pages, which end at 1 MB, asking each only for what is still missing."""
    while limit is None or limit > 0:
        page = clients.dynamodb.query(**(request if limit is None else request | {"Limit": limit}))
        yield from page["Items"]
        if "LastEvaluatedKey" not in page:
            return
        request = request | {"ExclusiveStartKey": page["LastEvaluatedKey"]}
        limit = None if limit is None else limit - len(page["Items"])


def _is_own_write(write: Put | Delete, error: ClientError) -> bool:
    """Whether the item that failed the condition is the one that an earlier sending wrote."""
    stored: Any = error.response.get("Item")
    return isinstance(write, Put) and bool(stored) and decode_item(stored).version == write.version


def _conflict(write: Write) -> Conflict:
    return Conflict(f"An item in {write.key.partition} changed meanwhile.")
