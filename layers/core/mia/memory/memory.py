"""One space's memory, wired together."""

from collections.abc import Callable, Iterator
from functools import partial

from mia.errors import InvalidInput
from mia.llm.types import Embedder
from mia.memory.conversations.messages import Messages
from mia.memory.documents.library import Documents
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.profile import Profile, build_profile
from mia.memory.facts.records import Fact
from mia.memory.notes import Notes
from mia.memory.recall.calibration import Calibration
from mia.memory.recall.candidates import Retriever
from mia.memory.recall.hits import RecordLoader
from mia.memory.recall.indexing import Indexer
from mia.memory.recall.search import Recall
from mia.memory.spaces.sharing import ever_read_by, shared_with
from mia.memory.spaces.space import Space
from mia.settings import Settings
from mia.stores.jobs import Jobs, Lane
from mia.stores.ports import SYSTEM_SPACE, Stores


class Memory:
    def __init__(
        self,
        name: str,
        stores: Stores,
        embedder: Embedder | None,
        settings: Settings,
        *,
        sees_hidden: bool = False,
    ) -> None:
        if name == SYSTEM_SPACE:
            raise InvalidInput(f"The name {name} is reserved.")
        self._stores = stores
        self._open = partial(Memory, stores=stores, embedder=embedder, settings=settings)
        self._shared: dict[str, Memory | None] | None = None
        self.reopened: Callable[[], Memory] = partial(self._open, name)
        self.unhidden: Callable[[], Memory] = partial(self._open, name, sees_hidden=True)
        self.scrub = partial(stores.scrub, name)
        self.space = Space(name, stores, sees_hidden=sees_hidden)
        self.table = self.space.table
        self.files = stores.files(name)
        self.blobs = stores.blobs(name)
        self.index = stores.index(name)
        self.jobs = Jobs(self.table)
        self.messages = Messages(self.space)
        self.ledger = Ledger(self.space)
        self.notes = Notes(self.space, self.files)
        self.documents = Documents(self.space, self.ledger)
        self.loader = RecordLoader(self.space, self.messages, self.ledger, self.notes, self._shared_loaders)
        calibration = Calibration(stores, embedder)
        self.indexer = Indexer(self.space, self.loader, self.index, embedder, calibration)
        retriever = Retriever(
            self.space, self.loader, self.ledger, self.messages, self.index, embedder, self._shared_retrievers
        )
        self.recall = Recall(retriever, calibration, settings)

    def facts_about(self, subject: str) -> list[Fact]:
        """The subject's current and planned facts, and each attribute's latest past values."""
        return [fact for slot in self.ledger.recent(self.ledger.subject_id(subject)) for fact in slot.facts]

    def profile(self, speaker: str) -> Profile:
        return build_profile(self.ledger.newest(speaker, 0).facts)

    def shared(self) -> dict[str, "Memory | None"]:
        """The shared spaces that this one may read now; None for one that is being wiped."""
        opened = map(self._open, shared_with(self._stores, self.space.name))
        self._shared = {each.space.name: None if each.jobs.first(Lane.WIPE, 1) else each for each in opened}
        return self._shared

    def readers(self) -> Iterator["Memory"]:
        """The spaces that read this one, or once did, opened so that their hidden records are visible."""
        return (self._open(name, sees_hidden=True) for name in ever_read_by(self._stores, self.space.name))

    def _shared_retrievers(self) -> dict[str, Retriever | None]:
        return {name: each.recall.retriever if each else None for name, each in self.shared().items()}

    def _shared_loaders(self) -> dict[str, RecordLoader]:
        """Reuses the shared spaces that the latest search opened, since a search loads records repeatedly."""
        shared = self.shared() if self._shared is None else self._shared
        return {name: each.loader for name, each in shared.items() if each}
