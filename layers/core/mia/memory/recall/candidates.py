"""Gathers candidates from the index, and from the Table for what the index can't show."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from mia.errors import MiaError
from mia.llm.embeddings.vectors import cosine
from mia.llm.types import Embedder
from mia.memory.conversations.messages import Messages
from mia.memory.facts.ledger import Ledger
from mia.memory.recall import waking
from mia.memory.recall.filters import EVERYTHING, Filter
from mia.memory.recall.hits import Recallable, RecordLoader, from_fact, from_message, next_ref
from mia.memory.recall.query import ParsedQuery
from mia.memory.recall.speakers import in_first_person
from mia.memory.spaces.sharing import shared_ref
from mia.memory.spaces.space import Space
from mia.stores.jobs import Jobs, Lane
from mia.stores.ports import Asleep, Candidate, Found, Index, Query

CANDIDATES = 100
MERGE_LIMIT = 200
_WIDENING = 8
_MOST_CANDIDATES = 6400
_FALLBACK_FACTS = 500
_FALLBACK_CONVERSATIONS = 10
_FALLBACK_MESSAGES = 30
_EMBEDDED_ON_THE_SPOT = 16
_EMBEDDED_CHARACTERS = 2000


@dataclass(frozen=True)
class Wanted:
    """Which records a search may return, and how many."""

    k: int
    kinds: Sequence[str] = ()
    exclude: Collection[str] = ()
    filter: Filter = field(default_factory=Filter)

    @property
    def candidates(self) -> int:
        return max(CANDIDATES, self.k)

    def admits(self, record: Recallable) -> bool:
        hit = record.evidence
        is_of_kind = not self.kinds or hit.kind in self.kinds
        return is_of_kind and hit.ref not in self.exclude and self.filter.admits(hit)


@dataclass
class Retrieved:
    found: Found = field(default_factory=lambda: Found([], 0, {}))
    records: dict[str, Recallable] = field(default_factory=dict)
    """The stored records of the candidates loaded so far, by ref."""
    degraded: bool = False
    notices: list[str] = field(default_factory=list)

    def include(self, space: str, other: "Retrieved") -> None:
        """Add a shared space's candidates and statistics, so that all are ranked together."""
        own, found = self.found, other.found
        theirs = (each._replace(ref=shared_ref(space, each.ref)) for each in found.candidates)
        frequencies = Counter(own.frequencies) + Counter(found.frequencies)
        self.found = Found([*own.candidates, *theirs], own.entries + found.entries, frequencies)
        self.records |= {shared_ref(space, ref): each.shared_by(space) for ref, each in other.records.items()}
        self.degraded |= other.degraded
        self.notices += (f"In {space}: {notice}" for notice in other.notices if notice not in self.notices)


@dataclass
class Retriever:
    space: Space
    loader: RecordLoader
    ledger: Ledger
    messages: Messages
    index: Index
    embedder: Embedder | None
    shared: Callable[[], Mapping[str, "Retriever | None"]]
    """The retriever of each shared space that this one reads; None for a space that is being wiped."""

    def gather(self, parsed: ParsedQuery, wanted: Wanted, wait: float) -> Retrieved:
        notices: list[str] = []
        shared = self.space.start(self.shared)
        text = parsed.text[:_EMBEDDED_CHARACTERS]
        vector = self._embed_query(text if parsed.languages else in_first_person(self.space, text), notices)
        embedder = self.embedder.name if self.embedder else None
        query = Query(parsed.terms, wanted.candidates, wanted.kinds, vector, embedder, wait)
        gathered = self._gather_own(query, parsed.asker, wanted)
        gathered.notices += notices
        wanted = replace(wanted, exclude=())
        for space, retriever in shared().items():
            closed = Retrieved(degraded=True, notices=["An erasure is under way, so nothing was searched."])
            gathered.include(
                space, retriever._gather_own(query, parsed.asker, wanted) if retriever else closed
            )
        return gathered

    def _gather_own(self, query: Query, asker: str, wanted: Wanted) -> Retrieved:
        gathered = Retrieved()
        if self.embedder and self.space.record.embedder not in (None, self.embedder.name):
            gathered.notices.append(
                f"The index was built with {self.space.record.embedder}, not {self.embedder.name}:"
                " older memories are found by keyword only until you run `mia reindex`."
            )
        # Read the pending jobs before the index, so that a record indexed in between isn't missed.
        unseen, gathered.degraded = self._unseen()
        records = self.loader.load(ref for ref in unseen if ref not in wanted.exclude)
        if gathered.degraded:
            gathered.notices.append("Indexing is still under way, so search may miss things.")
        checked: dict[str, Recallable] = {}
        try:
            if wanted.filter == EVERYTHING:
                gathered.found = self.index.search(query)
            else:
                checked = self._search_filtered(gathered, query, wanted)
        except MiaError as error:
            gathered.degraded = True
            notice = f"Search is unavailable, so only facts and recent messages were read. {error}"
            gathered.notices.append(waking.NOTICE if isinstance(error, Asleep) else notice)
            records |= self._fallback(asker, gathered.notices)
        gathered.records = {ref: each for ref, each in records.items() if wanted.admits(each)}
        # What awaits indexing and is not in the Table has been removed.
        dropped = {*wanted.exclude, *(ref for ref in unseen if ref not in records)}
        kept = [each for each in gathered.found.candidates if each.ref not in dropped]
        gathered.found = replace(gathered.found, candidates=kept)
        if gathered.records:
            self._merge(gathered, query)
        gathered.records = checked | gathered.records
        return gathered

    def _search_filtered(self, gathered: Retrieved, query: Query, wanted: Wanted) -> dict[str, Recallable]:
        """Find candidates whose records pass the filter, and return those records.

        The index knows days and not hours, and may lag. So it is asked for more while too few pass.
        """
        query = replace(query, conditions=wanted.filter.conditions(self.messages))
        records: dict[str, Recallable] = {}
        while True:
            found = self.index.search(query)
            records |= self.loader.load({each.ref for each in found.candidates} - records.keys())
            passed = {ref: each for ref, each in records.items() if wanted.admits(each)}
            gathered.found = replace(
                found, candidates=[each for each in found.candidates if each.ref in passed]
            )
            if not _was_crowded_out(found, passed, query, wanted.k):
                return passed
            if query.limit == _MOST_CANDIDATES:
                gathered.degraded = True
                gathered.notices.append(
                    f"Only the best {_MOST_CANDIDATES:,} matches were checked against the filter."
                )
                return passed
            query = replace(query, limit=min(query.limit * _WIDENING, _MOST_CANDIDATES))

    def read(self, gathered: Retrieved, refs: Sequence[str]) -> dict[str, Recallable]:
        """Those of the records that still exist, each read at most once in a search."""
        gathered.records |= self.loader.load(ref for ref in refs if ref not in gathered.records)
        return {ref: gathered.records[ref] for ref in refs if ref in gathered.records}

    def replies(
        self, gathered: Retrieved, questions: Sequence[str], known: Collection[str], wanted: Wanted
    ) -> list[Candidate]:
        """The message after each question that still exists, unless it is known."""
        pairs = [(ref, next_ref(ref)) for ref in questions if next_ref(ref) not in known]
        records = self.read(gathered, [ref for pair in pairs for ref in pair])
        there = {ref for ref, record in records.items() if record.searchable and record.passages}
        return [
            Candidate(reply, 0, records[reply].terms(0), None)
            for question, reply in pairs
            if question in there and reply in there and wanted.admits(records[reply])
        ]

    def _embed_query(self, text: str, notices: list[str]) -> bytes | None:
        if self.embedder is None:
            return None
        try:
            return self.embedder.embed([text], query=True)[0]
        except MiaError as error:
            notices.append(f"Searching by keywords alone. {error}")
            return None

    def _unseen(self) -> tuple[list[str], bool]:
        """The refs that await indexing, live before imported, and whether there were too many."""
        jobs = Jobs(self.space.table)
        imported = self.space.start(lambda: jobs.first(Lane.BULK_INDEX, MERGE_LIMIT + 1))
        failed = (each for each in jobs.all(Lane.PARKED) if "index" in each.job.lane)
        parked = self.space.start(lambda: list(islice(failed, MERGE_LIMIT + 1)))
        waiting = [*jobs.first(Lane.INDEX, MERGE_LIMIT + 1, newest=True), *imported(), *parked()]
        refs = list({ref: None for pending in waiting for ref in pending.job.refs})
        return refs[:MERGE_LIMIT], max(len(refs), len(waiting)) > MERGE_LIMIT

    def _fallback(self, asker: str, notices: list[str]) -> dict[str, Recallable]:
        own = (fact for slot in self.ledger.recent(self.ledger.subject_id(asker)) for fact in slot.facts)
        others = list(islice(self.ledger.current(), _FALLBACK_FACTS + 1))
        if len(others) > _FALLBACK_FACTS:
            notices.append(f"Besides the facts about you, only {_FALLBACK_FACTS} were read.")
        records = [from_fact(fact) for fact in (*own, *others[:_FALLBACK_FACTS])]
        for _, conversation in self.messages.conversations(_FALLBACK_CONVERSATIONS):
            latest = self.messages.latest(conversation.id, _FALLBACK_MESSAGES)
            records += (from_message(self.messages.ref(each), each) for each in latest if each.searchable)
        return {record.evidence.ref: record for record in records}

    def _merge(self, gathered: Retrieved, query: Query) -> None:
        """Add the records read from the Table as candidates, and count them into the statistics."""
        found = gathered.found
        indexed = {(each.ref, each.part, each.terms) for each in found.candidates}
        added = [
            Candidate(ref, part, terms, None)
            for ref, record in gathered.records.items()
            for part in range(len(record.passages))
            if (ref, part, (terms := record.terms(part))) not in indexed
        ]
        if added and query.vector and self.embedder:
            newest = added[:_EMBEDDED_ON_THE_SPOT]
            try:
                vectors = self.embedder.embed(
                    [gathered.records[each.ref].meaning(each.part) for each in newest]
                )
            except MiaError as error:
                gathered.notices.append(f"The newest memories were searched by keywords alone. {error}")
            else:
                for number, vector in enumerate(vectors):
                    added[number] = added[number]._replace(similarity=cosine(vector, query.vector))
        frequencies = Counter(found.frequencies)
        frequencies.update(term for each in added for term in set(each.terms.split()) & set(query.terms))
        rewritten = {(each.ref, each.part) for each in added}
        kept = [each for each in found.candidates if (each.ref, each.part) not in rewritten]
        gathered.found = Found([*kept, *added], found.entries + len(added), frequencies)


def _was_crowded_out(found: Found, passed: Collection[str], query: Query, k: int) -> bool:
    """Whether the keyword matches or the nearest reached the limit, and the filter left fewer than k."""
    terms = set(query.terms)
    by_keyword = [each for each in found.candidates if not terms.isdisjoint(each.terms.split())]
    by_vector = [each for each in found.candidates if each.similarity is not None]
    return any(
        len(group) >= query.limit and sum(each.ref in passed for each in group) < k
        for group in (by_keyword, by_vector)
    )
