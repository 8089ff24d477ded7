"""`Importer`'s methods, as requests."""

import json
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mia.client.remote.archiver import RemoteArchiver
from mia.client.remote.connection import Connection, encode
from mia.client.shapes import MAX_BODY_BYTES, Page
from mia.errors import NotFound
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.library import STAYS_ERASED
from mia.memory.documents.records import Document, NewDocument
from mia.memory.spaces.transfers import Replacement
from mia.transfer.importing import ImportCounts, ImportedFact, Item, Skipped
from mia.transfer.importing.storing import MAX_ITEMS

_ENVELOPE = 100
_KINDS = {"messages": NewMessage, "facts": ImportedFact, "documents": NewDocument}


@dataclass
class RemoteImporter:
    server: Connection
    batch_size = MAX_ITEMS

    @property
    def user(self) -> str:
        return self.server.identity.user

    def replacements(self, items: Sequence[Item]) -> list[Replacement]:
        try:
            body = _by_kind([_within_a_request(each) for each in items])
            return self.server.write(Page[Replacement], "POST", "/import/preview", body).items
        except NotFound:
            return []  # the first release has no preview

    def store(self, items: Sequence[Item]) -> ImportCounts:
        if len(items) == 1 and len(content := encode(items[0])) > MAX_BODY_BYTES - _ENVELOPE:
            return self._upload(content)
        skipped = ImportCounts(skipped=[each for each in items if isinstance(each, Skipped)])
        return skipped + self.server.write(ImportCounts, "POST", "/import/items", _by_kind(items))

    def documents(self, source: str = "") -> Iterator[Document]:
        return self.server.read_all(Page[Document], "/documents", source=source, limit=1000)

    def drop(self, id: str) -> None:
        self.server.send("POST", f"/documents/{id}/drop")

    def _upload(self, document: bytes) -> ImportCounts:
        """Only a document can be too large for a request."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{secrets.token_hex(8)}.json")  # so that no source is taken for its name
            path.write_bytes(document)
            counts = RemoteArchiver(self.server).restore(path)
        erased = [Skipped(source=json.loads(document)["source"], reason=STAYS_ERASED)] * counts.pop(
            "skipped", 0
        )
        return ImportCounts.model_validate({**counts, "skipped": erased})


def _by_kind(items: Sequence[Item]) -> dict[str, list[Item]]:
    return {name: [each for each in items if isinstance(each, kind)] for name, kind in _KINDS.items()}


def _within_a_request(item: Item) -> Item:
    """The start of a very long document, which therefore always counts as changed."""
    if isinstance(item, NewDocument) and len(encode(item)) > MAX_BODY_BYTES - _ENVELOPE:
        return item.model_copy(update={"text": item.text[: MAX_BODY_BYTES // 8]})
    return item
