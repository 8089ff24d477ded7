"""Takes an erased value out of the metadata of a message that is cut, and of the facts learned from it."""

from collections.abc import Iterator

from mia.erasure.manifest import ErasureManifest
from mia.erasure.plan import ErasurePlan, sentence_digest
from mia.language.values import is_commonplace
from mia.memory.conversations.messages import MESSAGES
from mia.memory.memory import Memory
from mia.memory.metadata import Metadata, texts


def keys_holding(plan: ErasurePlan, metadata: Metadata) -> Iterator[str]:
    for key, value in metadata.items():
        if not all(map(is_commonplace, plan.repeats.values.held_by("\n".join(texts(value))))):
            yield key


def plan_metadata(plan: ErasurePlan, metadata: Metadata) -> bool:
    """Mark the entries that hold an erased value, and say whether there are any."""
    keys = list(keys_holding(plan, metadata))
    plan.marks["metadata"].update(_digest(plan.memory, metadata, key) for key in keys)
    plan.notices += (f"The metadata “{key}” holds the value too, and goes with it." for key in keys)
    return bool(keys)


def remaining(memory: Memory, manifest: ErasureManifest, metadata: Metadata) -> Metadata:
    return {
        key: each
        for key, each in metadata.items()
        if _digest(memory, metadata, key) not in manifest["metadata"]
    }


def cut_metadata(memory: Memory, manifest: ErasureManifest, message_id: str) -> None:
    if stored := MESSAGES.get(memory.table, message_id):
        id, message, version = stored
        if (rest := remaining(memory, manifest, message.metadata)) != message.metadata:
            memory.table.write([MESSAGES.put(id, message.model_copy(update={"metadata": rest}), version)])


def _digest(memory: Memory, metadata: Metadata, key: str) -> str:
    return sentence_digest(memory.space, " ".join([key, *sorted(texts(metadata[key]))]))
