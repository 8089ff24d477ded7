"""What mem0's `get_all` returns. A memory is a sentence, so it is kept as a message of its user."""

from collections.abc import Iterator
from typing import Any

from mia.transfer.importing.fields import AnyTime, Record, Word
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.json_stream import records as read_records
from mia.transfer.importing.metadata import fitting_metadata
from mia.transfer.importing.speech import is_me, require_me, said


class _Memory(Record):
    id: str
    memory: str = ""
    created_at: AnyTime | None = None
    updated_at: AnyTime | None = None
    user_id: str | None = None
    agent_id: str | None = None
    role: Word = "user"
    attributed_to: Word = "user"
    metadata: Any = None


class _Owned(Record):
    user_id: str | None = None


def read(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    owned = (_Owned.model_validate(each) for each in read_records(file) if isinstance(each, dict))
    people = {each.user_id for each in owned if each.user_id}
    require_me(options, file.source, is_me(options, *people), people)
    for record in records:
        memory = _Memory.model_validate(record, context=options)
        file.left_out["empty records"] += not memory.memory.strip()
        owner = memory.user_id or memory.agent_id
        by_person = "assistant" not in (memory.role, memory.attributed_to) and owner == memory.user_id
        person = options.user if owner is None or is_me(options, owner) else owner
        speaker = person if by_person else memory.agent_id or "assistant"
        # mem0 rewrites a memory under its id, and each wording is a statement of its own time.
        id = f"mem0-{memory.id}" + (f"-{memory.updated_at:%Y%m%dT%H%M%S}" if memory.updated_at else "")
        at = memory.updated_at or memory.created_at or file.modified
        metadata = fitting_metadata(memory.metadata, file)
        for message in said(
            id, f"mem0-{owner or 'memories'}", speaker, memory.memory, at, by_person=by_person
        ):
            yield message.model_copy(update={"metadata": metadata})
