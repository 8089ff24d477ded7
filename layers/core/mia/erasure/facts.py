"""Plans the erasure of facts: their history, where they were stated, and where they are repeated."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import unescape

from mia.agent.turn.links import LINKS
from mia.erasure.plan import ErasurePlan, Said, fact_item, said_item
from mia.erasure.reminders import find_in_reminders
from mia.erasure.repeats import Repeats, Tie, source_sentences
from mia.erasure.report import Mention, PreviewItem
from mia.erasure.search import occurrences
from mia.language.values import is_commonplace
from mia.memory.conversations.inbox import INBOX
from mia.memory.conversations.messages import TITLES, Message
from mia.memory.documents.records import Passage, document_of, passage_ref
from mia.memory.facts.records import Assertion, Fact
from mia.memory.facts.replay import in_order
from mia.memory.facts.rows import ASSERTIONS, FACT_LENGTH, SLOT_LENGTH, fact_ref
from mia.memory.notes import VERSIONS, Note, Version, note_ref

_BATCH = 200


def erase_facts(plan: ErasurePlan, named: Iterable[Fact]) -> None:
    slots = defaultdict(set)
    for fact in named:
        slots[fact.id[:SLOT_LENGTH]].add(fact.id)
    stated = [each for slot, ids in plan.pace.paced(slots.items()) for each in _take(plan, slot, ids)]
    facts = {fact.id: fact for fact, _ in stated}
    plan.repeats = Repeats(facts.values())
    holding = _find_values(plan) if facts else {}
    for batch in plan.pace.batches(stated, _BATCH):
        _cut_sources(plan, batch)
    conversations = {each.source.conversation_id for _, each in stated}
    for ref, said in plan.pace.paced(holding.items()):
        _cut_repeats(plan, ref, said, conversations)
    if facts:
        find_in_reminders(plan, conversations)
    for key, title, _ in plan.pace.paced(TITLES.scan(plan.memory.table)):
        if any(not is_commonplace(each) for each in plan.repeats.values.held_by(title.text)):
            plan.take(f"title/{key}", PreviewItem(kind="title", ref=f"title/{key}", text=title.text))
    for id, arrival, _ in INBOX.scan(plan.memory.table):
        text = unescape(arrival.text or "")  # Slack escapes & < >
        if any(not is_commonplace(each) for each in plan.repeats.values.held_by(text)):
            plan.take(f"arrival/{id}", PreviewItem(kind="message", ref=f"arrival/{id}", text=text))


def list_mentions(plan: ErasurePlan) -> None:
    """List the mentions of facts that are erased because their last source is."""
    for ref, said in plan.pace.paced(_find_values(plan).items() if plan.repeats.wordings else ()):
        _cut_repeats(plan, ref, said, None)
    if plan.repeats.wordings:
        find_in_reminders(plan, None)


def note_item(note: Note | Version, ref: str) -> PreviewItem:
    item = PreviewItem(kind="note", ref=ref, text=note.content, title=note.title, speaker=note.author)
    return item if isinstance(note, Note) else item.model_copy(update={"kind": "version"})


def _take(plan: ErasurePlan, slot_id: str, ids: set[str]) -> list[tuple[Fact, Assertion]]:
    """Those facts of the slot and the values that they followed, with every statement of them."""
    facts = {fact.id: fact for fact in plan.memory.ledger.under(slot_id)}
    stored = {each.id: each.record for each in ASSERTIONS.range(plan.memory.table, slot_id)}
    named = [facts[id] for id in ids & facts.keys()]
    if any(step.many for step in in_order(stored)):
        ids = _with_earlier_wordings(stored, ids)
    elif named:
        has_ended, last = all(fact.ended for fact in named), max(fact.stated_at for fact in named)
        ids |= {id for id, each in facts.items() if each.ended and not (has_ended and each.stated_at > last)}
        plan.marks["barred"].update([slot_id] if any(fact.current for fact in named) else [])
    for id in ids & facts.keys():
        plan.take_fact(facts[id])
    plan.marks["barred"] |= ids
    going = {id: each for id, each in stored.items() if id[:FACT_LENGTH] in ids}
    plan.marks["assertion"].update(going)
    return [(facts[id[:FACT_LENGTH]], each) for id, each in going.items() if id[:FACT_LENGTH] in facts]


def _with_earlier_wordings(stored: dict[str, Assertion], ids: set[str]) -> set[str]:
    """Add earlier values. In a many-valued slot, these are values ended by the source of their successor."""
    ended, sources = defaultdict(set), defaultdict(set)
    for id, each in stored.items():
        if each.retract:
            ended[each.source.id].add(id[:FACT_LENGTH])
        else:
            sources[id[:FACT_LENGTH]].add(each.source.id)
    latest = {step.id[:FACT_LENGTH]: step.assertion for step in in_order(stored)}
    found, waiting = set(ids), list(ids)
    while waiting:
        earlier = {id for source in sources[waiting.pop()] for id in ended[source] if latest[id].retract}
        waiting += earlier - found
        found |= earlier
    return found


def _find_values(plan: ErasurePlan) -> dict[str, Said]:
    """The messages and passages that hold an erased value. Facts and notes that do become mentions."""
    memory, held_by, holding = plan.memory, plan.repeats.mentioning, dict[str, Said]()
    refs = None if plan.target.thorough else occurrences(memory, plan.repeats.wordings, plan.pace)
    if refs is None:
        memory.notes.sync()
        refs = set(plan.pace.paced(memory.loader.refs()))
    for batch in plan.pace.batches(sorted(refs.union(plan.target.also) - plan.marks["gone"]), _BATCH):
        holding |= {ref: said for ref, said in plan.load(batch).items() if held_by(_all_words(said))}
        for fact in memory.ledger.get(_ids("fact", batch)).values():
            plan.repeats.add_rival(fact)
            if held_by(f"{fact.subject}\n{fact.value}"):
                plan.mentions[fact_ref(fact.id)] = Mention(kind="fact", id=fact.id, item=fact_item(fact))
        for note in memory.notes.get(_ids("note", batch)).values():
            _mention_note(plan, note.id, note, note_ref(note.id))
    # Note versions are not indexed, but are few: only a note that a model has rewritten has any.
    for id, version, _ in plan.pace.paced(VERSIONS.scan(memory.table)):
        _mention_note(plan, id.partition("-")[0], version, f"version/{id}")
    return holding


def _mention_note(plan: ErasurePlan, id: str, note: Note | Version, ref: str) -> None:
    if plan.repeats.mentioning("\n".join([note.title, *note.tags, note.content])):
        plan.mentions[ref] = Mention(kind="note", id=id, item=note_item(note, ref))
        if ref in plan.target.also:
            plan.take(ref, note_item(note, ref))
            plan.words[ref] = note.content


def _cut_sources(plan: ErasurePlan, stated: Sequence[tuple[Fact, Assertion]]) -> None:
    ids = {each.source.id for _, each in stated}
    refs = {id: passage_ref(id) for id in ids if document_of(id)} | plan.memory.messages.locate(ids)
    texts = plan.load(filter(None, refs.values()))
    for fact, assertion in stated:
        source, ref = assertion.source, refs.get(assertion.source.id, "")
        if ref in texts:
            plan.cut(ref, texts[ref], source_sentences(fact, assertion, texts[ref].text))
        elif ref:
            plan.affect(ref)  # a passage of an earlier version, which turns may still quote
        else:
            plan.marks["source"].add(plan.memory.space.digest(source.id))


def _cut_repeats(plan: ErasurePlan, ref: str, said: Said, conversations: set[str | None] | None) -> None:
    """Cut the sentences that repeat a fact. If `conversations` is None, cut only added mentions."""
    repeats = plan.repeats
    if isinstance(said, Passage):
        mention = Mention(kind="document", id=said.id.partition("-")[0])
        tie, text = Tie.NEAR if ref in plan.cuts else Tie.NONE, said.text
        stating = repeats.stating(text, "", tie, id=said.id, heading=said.heading)
        holding = repeats.mentioning(text) | repeats.mentioning(said.section)
    else:
        mention = Mention(kind="conversation", id=said.conversation_id)
        speaker = (said.reminder and said.added_by) or said.speaker
        stating = repeats.stating(said.text, speaker, _tie(plan, said, conversations or set()), id=said.id)
        holding = repeats.mentioning(said.text)
        if said.role == "assistant" and said.turn and LINKS.get(plan.memory.table, said.turn):
            plan.unfollowed.add(f"turn/{said.turn}")
            return
    plan.cut(ref, said, holding if ref in plan.target.also else () if conversations is None else stating)
    if left := holding - plan.cuts.get(ref, set()):
        plan.mentions[ref] = mention.model_copy(update={"item": said_item(ref, said, left)})
    if isinstance(said, Message) and said.turn:
        plan.unfollowed.add(f"turn/{said.turn}")
    elif isinstance(said, Passage) and repeats.values.held_by(said.title):
        plan.notices.append(f"The title of the document “{said.title}” holds the value too, and stays.")


def _tie(plan: ErasurePlan, message: Message, conversations: set[str | None]) -> Tie:
    if message.turn and message.turn == plan.target.asked_in:
        return Tie.CERTAIN
    linked = LINKS.get(plan.memory.table, message.turn) if message.turn else None
    if linked and any(map(plan.is_gone, linked.record.to_forget)):
        return Tie.CERTAIN
    bore_on_it = linked and any(map(plan.is_gone, [*linked.record.concerned, *linked.record.stated]))
    return Tie.NEAR if bore_on_it or message.conversation_id in conversations else Tie.NONE


def _all_words(said: Said) -> str:
    return f"{said.heading}\n{said.text}" if isinstance(said, Passage) else said.text


def _ids(kind: str, refs: Iterable[str]) -> list[str]:
    return [ref.removeprefix(f"{kind}/") for ref in refs if ref.startswith(f"{kind}/")]
