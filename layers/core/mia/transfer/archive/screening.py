"""Keeps out of a space what it has erased, with whatever in the archive drew on that.

An archive may hold messages that the space never had, and so has no tombstones for. They get theirs here.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from mia.erasure.repeats import Repeats, Tie
from mia.memory.documents.records import (
    ERASED_DOCUMENTS,
    FORMER_PASSAGES,
    ID_LENGTH,
    PASSAGES,
    SPEAKER,
    FormerPassage,
    document_of,
)
from mia.memory.facts.records import Assertion, Fact
from mia.memory.facts.replay import replay
from mia.memory.facts.rows import CLAIMS, SLOT_LENGTH, SLOTS, Claims
from mia.memory.memory import Memory
from mia.memory.notes import ERASED_NOTES
from mia.memory.reminders.records import ERASED_REMINDERS, ReminderLine
from mia.transfer.archive.container import Archive
from mia.transfer.archive.lines import Link, MessageLine, PassageLine, TurnLine
from mia.transfer.archive.linking import Resolver


class _ErasedFacts:
    def __init__(self, statements: list[tuple[Fact, datetime]]) -> None:
        self._sources = {source.id for fact, _ in statements for source in fact.sources}
        self._repeats = Repeats({fact.id: fact for fact, _ in statements}.values())
        self._latest = max((time for _, time in statements), default=None)

    def are_stated_by(self, said: MessageLine | PassageLine, speaker: str) -> bool:
        return said.id in self._sources or self.are_repeated(said.text, speaker, said.at, Tie.NONE)

    def are_repeated(self, text: str, speaker: str, at: datetime, tie: Tie) -> bool:
        return bool(self._latest and at <= self._latest and self._repeats.stating(text, speaker, tie))


class ErasedFilter:
    def __init__(self, memory: Memory, archive: Archive, resolver: Resolver) -> None:
        self._memory = memory
        self._archive = archive
        self._resolver = resolver

    def messages(self, messages: list[MessageLine]) -> None:
        self._withhold(each.id for each in messages if self._erased.are_stated_by(each, each.speaker))

    def allows_title(self, line: MessageLine) -> bool:
        title = line.conversation_title
        return bool(title) and not self._erased.are_repeated(title or "", line.speaker, line.at, Tie.CERTAIN)

    def allows_reminder(self, line: ReminderLine) -> bool:
        return not self._erased.are_repeated(line.text, line.speaker, line.changed, Tie.NONE)

    def passages(self, passages: list[PassageLine]) -> None:
        table = self._memory.table
        ids = {each.id for each in passages if self._erased.are_stated_by(each, SPEAKER)}
        for id in ids - PASSAGES.get_many(table, ids).keys():
            self._bar_source(id)
            table.write([FORMER_PASSAGES.put(id, FormerPassage(erased=True))])

    def turns(self, turns: list[TurnLine]) -> None:
        # Replies are withheld as they are found, and may in turn have been seen by later ones.
        while reached := self.reached(turns):
            self._withhold(turn.reply for turn in reached if turn.reply)
            turns = [turn for turn in turns if turn not in reached]
            erased = self._erasures(link for turn in reached for link in turn.stated)
            self._withhold(turn.message for turn in reached if _predates(turn, turn.stated, erased))

    def reached(self, turns: list[TurnLine]) -> list[TurnLine]:
        """The turns that an erasure would have reached, had they been here."""
        erased = self._erasures(link for turn in turns for link in turn.links)
        return [
            turn
            for turn in turns
            if _predates(turn, turn.rests_on, erased)
            or (
                _predates(turn, turn.saw, erased)
                and self._erased.are_repeated(turn.response, turn.speaker, turn.accepted, Tie.NEAR)
            )
        ]

    @cached_property
    def _erased(self) -> _ErasedFacts:
        """From the archive's statements that the space refuses."""
        found = []
        for batch in self._archive.batches(Assertion):
            stated: list[tuple[Link, Assertion]] = [
                (("fact", each.subject, each.attribute, each.value), each) for each in batch.parse()
            ]
            erased = self._erasures(link for link, _ in stated)
            for link, assertion in stated:
                if (time := erased.get(link)) and assertion.source.at <= time:
                    assertion.source.id = self._resolver.source_id(assertion.source.id)
                    (fact,) = replay([assertion.model_copy(update={"retract": False})]).values()
                    fact.id = self._memory.ledger.fact_id(fact.subject, fact.attribute, fact.value)
                    found.append((fact, time))
        return _ErasedFacts(found)

    def _erasures(self, links: Iterable[Link]) -> dict[Link, datetime | None]:
        """Those of the records that were erased. A fact may be stated anew, so it comes with the time."""
        table, links = self._memory.table, set(links)
        messages = self._memory.messages.locate(link[1] for link in links if link[0] == "message")
        erased: dict[Link, datetime | None] = {
            ("message", id): None for id, ref in messages.items() if not ref
        }
        refs = self._resolver.refs(link for link in links if link[0] != "message")
        ids = {link: ref.partition("/")[2] for link, ref in refs.items()}

        def of(*kinds: str, length: int | None = None) -> set[str]:
            return {id[:length] for link, id in ids.items() if link[0] in kinds}

        gone = {
            *ERASED_REMINDERS.get_many(table, of("reminder")),
            *ERASED_NOTES.get_many(table, of("note")),
            *ERASED_DOCUMENTS.get_many(table, of("document", length=ID_LENGTH)),
            *(id for id, each, _ in FORMER_PASSAGES.get_many(table, of("document")).values() if each.erased),
        }
        slots = SLOTS.get_many(table, of("fact", "slot", length=SLOT_LENGTH))
        for link, id in ids.items():
            if id in gone or document_of(id) in gone:
                erased[link] = None
            elif slot := slots.get(id[:SLOT_LENGTH]):
                bars = slot.record.erased.items()
                if times := [time for barred, time in bars if barred.startswith(id) or id.startswith(barred)]:
                    erased[link] = max(times)
        return erased

    def _withhold(self, message_ids: Iterable[str]) -> None:
        """Give these messages tombstones, except those that the space already holds."""
        messages, ids = self._memory.messages, set(message_ids)
        for id in ids - messages.locate(ids).keys():
            self._bar_source(id)
            messages.tombstone(id)

    def _bar_source(self, id: str) -> None:
        """Give the source a tombstone, or its other facts would bring the erased words back as quotes."""
        if not self._memory.ledger.claims([id]):
            self._memory.table.write([CLAIMS.put(self._memory.space.digest(id), Claims(erased=True))])


def _predates(turn: TurnLine, links: list[Link], erased: dict[Link, datetime | None]) -> bool:
    return any(turn.accepted <= (erased[link] or turn.accepted) for link in links if link in erased)
