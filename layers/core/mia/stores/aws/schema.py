"""The layout of the table and the bucket, which the adapters, the stack and the tests share."""

PARTITION_KEY = "pk"
SORT_KEY = "sk"
BODY = "body"
VERSION = "version"

DUE_INDEX = "due"
"""A keys-only global index. Only items with a due time have its keys, so it stays small."""
DUE_SHARD = "due_shard"
"""The index's partition key, a string."""
DUE_AT = "due_at"
"""The index's sort key, a number: seconds since 1970."""
DUE_SHARDS = 8
"""Each shard takes 1,000 writes a second. Lowering the number would strand items in the last shards."""

SPACES_PREFIX = "spaces/"
BLOBS_FOLDER = "_transfers"
"""A folder next to the spaces, with a name no space can have, so one lifecycle rule covers all blobs."""


def join_partition_key(space: str, partition: str) -> str:
    return f"{space}#{partition}"


def split_partition_key(partition_key: str) -> tuple[str, str]:
    """The space and the partition. A partition may hold `#`, but a space's name can't."""
    space, partition = partition_key.split("#", 1)
    return space, partition
