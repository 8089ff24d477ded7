"""`Importer`'s methods, as requests."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mia.client.remote.archiver import RemoteArchiver
from mia.client.remote.connection import Connection, encode
from mia.client.shapes import MAX_BODY_BYTES, Page
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.library import STAYS_ERASED
from mia.memory.documents.records import Document, NewDocument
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

    def store(self, items: Sequence[Item]) -> ImportCounts:
        if len(items) == 1 and len(content := encode(items[0])) > MAX_BODY_BYTES - _ENVELOPE:
            return self._upload(content)
        body = {name: [each for each in items if isinstance(each, kind)] for name, kind in _KINDS.items()}
        skipped = ImportCounts(skipped=[each for each in items if isinstance(each, Skipped)])
        return skipped + self.server.write(ImportCounts, "POST", "/import/items", body)

    def documents(self, source: str = "") -> Iterator[Document]:
        return self.server.read_all(Page[Document], "/documents", source=source, limit=1000)

    def drop(self, id: str) -> None:
        self.server.send("POST", f"/documents/{id}/drop")

    def _upload(self, document: bytes) -> ImportCounts:
        """Only a document can be too large for a request."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "document.json")
            path.write_bytes(document)
            counts = RemoteArchiver(self.server).restore(path)
        erased = [Skipped(source=json.loads(document)["source"], reason=STAYS_ERASED)] * counts.pop(
            "skipped", 0
        )
        return ImportCounts.model_validate({**counts, "skipped": erased})
