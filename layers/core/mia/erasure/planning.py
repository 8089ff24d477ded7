"""Plans an erasure, from what was named to everything that holds it."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from mia.agent.turn.links import LINKS, turns_holding
from mia.agent.turn.records import TURNS
from mia.erasure.facts import erase_facts, list_mentions, note_item
from mia.erasure.metadata import keys_holding, plan_metadata
from mia.erasure.plan import ErasurePlan, Said, Target
from mia.erasure.reminders import take_reminders
from mia.erasure.replies import follow_turns, link_turns
from mia.erasure.report import PreviewItem
from mia.language.quotes import letters
from mia.language.sentences import echoes, split, without
from mia.language.terms import terms
from mia.memory.conversations.inbox import INBOX, InboxMessage
from mia.memory.conversations.messages import CONVERSATIONS, MESSAGES, Message
from mia.memory.documents.records import DOCUMENTS, FORMER_PASSAGES, PASSAGES, document_of, passage_ref
from mia.memory.facts.records import Fact, Source
from mia.memory.facts.rows import ASSERTIONS, CLAIMS, FACT_LENGTH, FACTS, fact_ref
from mia.memory.memory import Memory
from mia.memory.notes import NOTE_RECORDS, VERSIONS, Note, Version, note_ref
from mia.stores.leases import TimeLimit

_BATCH = 200


def make_plans(memory: Memory, target: Target, pace: TimeLimit) -> list[ErasurePlan]:
    """A plan for the space, and one for each space that reads it. Raises `Paused`."""
    own = ErasurePlan(memory.unhidden(), target, pace)
    if target.kind == "space":
        own.take(f"space/{memory.space.name}")
        own.unfollowed.clear()
    else:
        link_turns(own)
        _FINDERS[target.kind](own)
        _follow(own)
    plans, waiting = {memory.space.name: own}, [own]
    while waiting:
        shared = waiting.pop()
        for reader in pace.paced(shared.memory.readers()):
            if (plan := plans.get(reader.space.name)) is None:
                plan = plans[reader.space.name] = ErasurePlan(
                    reader, Target("shared", [], target.thorough), pace
                )
                plan.repeats = own.repeats
                link_turns(plan)
            if plan.target.kind != "space":
                before = len(plan.items)
                plan.learn_from(shared)
                _follow(plan)
                waiting += [plan] * (len(plan.items) > before)
    own.notices += (
        f"The value stays in {count} of the messages in the space {name}, which only its users can erase."
        for name, plan in plans.items()
        if plan is not own and (count := _questions_holding(plan))
    )
    return list(plans.values())


def _questions_holding(reader: ErasurePlan) -> int:
    turns = LINKS.get_many(reader.memory.table, reader.marks["checked"]).values()
    asked = reader.load(each.record.message for each in turns).values()
    return sum(bool(reader.repeats.values.held_by(each.text)) for each in asked)


def _follow(plan: ErasurePlan) -> None:
    _check_quotes(plan)
    follow_turns(plan)


def _facts(plan: ErasurePlan) -> None:
    erase_facts(plan, [*plan.memory.ledger.get(plan.target.ids).values(), *_added_facts(plan)])


def _added_facts(plan: ErasurePlan) -> Iterable[Fact]:
    return plan.memory.ledger.get(ref.removeprefix("fact/") for ref in plan.target.also).values()


def _notes(plan: ErasurePlan, ids: Iterable[str] | None = None) -> None:
    memory = plan.memory
    for id in plan.pace.paced(plan.target.ids if ids is None else ids):
        ref, note = note_ref(id), memory.notes.get([id]).get(id)
        texts: list[Note | Version] = [*filter(None, [note]), *memory.notes.versions(id)]
        plan.take(ref, note_item(note, ref) if note else None)
        plan.words[ref] = "\n".join(f"{each.title}\n{each.content}" for each in texts)
        turns = LINKS.get_many(memory.table, turns_holding(memory.space, [ref])).values()
        for asking, said in plan.load(
            each.record.message
            for each in turns
            if ref in each.record.stated and ref not in each.record.to_forget
        ).items():
            dictated = [each for each in split(said.text) if echoes(each, plan.words[ref])]
            plan.cut(asking, said, dictated or None)


def _messages(plan: ErasurePlan) -> None:
    """A request to forget a message names it in words that no value traces, so it goes too."""
    memory, refs = plan.memory, set(plan.target.ids)
    named = memory.ledger.get(ref.removeprefix("fact/") for ref in refs if ref.startswith("fact/"))
    erase_facts(plan, [*named.values(), *_added_facts(plan)])
    ids = [ref.removeprefix("message/") for ref in refs if ref.startswith("message/")]
    messages = {id: each for id, each, _ in MESSAGES.get_many(memory.table, ids).values()}
    _take_said(plan, messages, lambda _: False, scan=False)
    holding = LINKS.get_many(memory.table, turns_holding(memory.space, refs)).values()
    asking = {plan.target.asked_in, *(id for id, links, _ in holding if refs.intersection(links.to_forget))}
    turns = TURNS.get_many(memory.table, asking).values()
    for ref, request in plan.load(turn.message for _, turn, _ in turns if not turn.consent).items():
        plan.cut(ref, request, _besides_facts(plan, request, messages.values()) or None)
    _check_quotes(plan)
    list_mentions(plan)


def _besides_facts(plan: ErasurePlan, request: Said, erased: Iterable[Message]) -> list[str]:
    """The request's sentences, except those that state a fact which stays and share no word with `erased`."""
    ledger, words = plan.memory.ledger, {word for each in erased for word in terms(each.text)}
    stated = (id for each in ledger.claims([request.id]).values() for id in each.facts)
    staying = ledger.get(id for id in stated if not plan.is_gone(fact_ref(id))).values()
    sources = (each for fact in staying for each in fact.sources if each.id == request.id)
    quotes = [letters(each.quote) for each in sources if each.quote]
    return [
        each
        for each in split(request.text)
        if words.intersection(terms(each)) or not any(quote in letters(each) for quote in quotes)
    ]


def _document(plan: ErasurePlan) -> None:
    """Plan a document's erasure, including former passages, since facts and turns still quote them."""
    table, (id,) = plan.memory.table, plan.target.ids
    passages = {each.id: each.text for each in plan.memory.documents.passages(id)}
    ids = [*passages, *(each.id for each in FORMER_PASSAGES.range(table, id) if document_of(each.id))]
    for each in ids:
        plan.take(passage_ref(each))
        plan.words[passage_ref(each)] = passages.get(each, "")
    stored, ref = DOCUMENTS.get(table, id), f"file/{id}"
    title = stored and stored.record.source
    plan.take(ref, PreviewItem(kind="document", ref=ref, text="".join(passages.values()), title=title))
    plan.marks["hidden"].update(" ".join(PASSAGES.key(each)) for each in passages)
    _withdraw(plan, ids)


def _conversation(plan: ErasurePlan) -> None:
    memory, (key,) = plan.memory, plan.target.ids

    def is_there(said: Message | Source | InboxMessage) -> bool:
        return bool(said.conversation_id) and memory.messages.key(said.conversation_id or "") == key

    messages = {
        id: each for page in MESSAGES.pages(memory.table, key) for id, each, _ in plan.pace.paced(page)
    }
    stored = CONVERSATIONS.get(memory.table, key)
    # A message that has been erased no longer leads to the facts that it taught.
    is_whole = stored and stored.record.length == len(messages) and not plan.target.thorough
    erase_facts(plan, _added_facts(plan))
    take_reminders(plan, lambda reminder: memory.messages.key(reminder.conversation_id) == key)
    _take_said(plan, messages, is_there, scan=not is_whole)
    _check_quotes(plan)
    list_mentions(plan)


def _person(plan: ErasurePlan) -> None:
    """Nothing links a person to what they said, so this reads every record."""
    memory, paced = plan.memory, plan.pace.paced

    def is_them(name: str | None) -> bool:
        return bool(name) and memory.ledger.subject_id(name or "") in plan.target.ids

    facts = (fact for _, fact, _ in paced(FACTS.scan(memory.table)))
    names = (
        (each, each.subject, each.subject.replace("’", "'").partition("'s ")[0], each.value) for each in facts
    )
    erase_facts(plan, [*_added_facts(plan), *(fact for fact, *about in names if any(map(is_them, about)))])
    memory.notes.sync()
    _notes(
        plan,
        [id for id, note_record, _ in paced(NOTE_RECORDS.scan(memory.table)) if is_them(note_record.author)],
    )
    for id, version, _ in paced(VERSIONS.scan(memory.table)):
        if is_them(version.author):
            plan.take(f"version/{id}", note_item(version, f"version/{id}"))
    take_reminders(plan, lambda reminder: is_them(reminder.speaker))
    messages = {
        id: each
        for id, each, _ in paced(MESSAGES.scan(memory.table))
        if is_them(each.added_by if each.reminder else each.speaker)
    }
    _take_said(plan, messages, lambda said: is_them(said.speaker), scan=True)
    plan.unfollowed.update(
        f"turn/{id}" for id, turn, _ in paced(TURNS.scan(memory.table)) if is_them(turn.speaker)
    )


def _take_said(
    plan: ErasurePlan,
    messages: dict[str, Message],
    goes: Callable[[Source | InboxMessage], bool],
    *,
    scan: bool,
) -> None:
    """Those messages, and what else `goes` finds: statements of facts, and what has yet to be stored."""
    for id, message in messages.items():
        plan.cut(f"message/{id}", message)
        plan.words[f"message/{id}"] = message.text
    stated = (
        each.source for _, each, _ in plan.pace.paced(ASSERTIONS.scan(plan.memory.table) if scan else ())
    )
    _withdraw(plan, {*(each.id for each in messages.values()), *(each.id for each in stated if goes(each))})
    for id, arrival, _ in INBOX.scan(plan.memory.table):
        if arrival.text is not None and goes(arrival):
            plan.take(f"arrival/{id}", PreviewItem(kind="message", ref=f"arrival/{id}", text=arrival.text))


def _withdraw(plan: ErasurePlan, source_ids: Iterable[str]) -> None:
    keys = set(map(plan.memory.space.digest, source_ids))
    plan.marks["withdrawn"] |= keys
    plan.marks["source"] |= keys


def _check_quotes(plan: ErasurePlan) -> None:
    """Erase facts that lose their last statement, and drop quotes that their source has lost."""
    memory, marks, digest = plan.memory, plan.marks, plan.memory.space.digest
    rests, rivals = {}, {}
    for ref, said in plan.said.items():
        marks["source" if plan.is_gone(ref) else "cut"].add(digest(said.id))
        rests[digest(said.id)] = letters(without(said.text, plan.cuts[ref].__contains__))
        if not isinstance(said, Message):
            held = (f"The metadata “{key}” of “{said.title}”" for key in keys_holding(plan, said.metadata))
            plan.notices += (f"{each} holds the value too, and stays." for each in held)
        elif not plan.is_gone(ref):
            plan_metadata(plan, said.metadata)
    claims = map(
        partial(CLAIMS.get_many, memory.table),
        plan.pace.batches(sorted(marks["source"] | marks["cut"]), _BATCH),
    )
    ids = {id for page in claims for each in page.values() for id in each.record.facts}
    marks["checked"].update(id for id in ids if plan.is_gone(fact_ref(id)))
    staying = (id for id in plan.pace.paced(sorted(ids)) if not plan.is_gone(fact_ref(id)))
    statements = (each for id in staying for each in ASSERTIONS.range(memory.table, id))
    for fact_id, group in groupby(statements, key=lambda each: each.id[:FACT_LENGTH]):
        is_affirmed = False
        for id, each, _ in group:
            key, quote = digest(each.source.id), letters(each.source.quote or "")
            if key in marks["source"] or key in marks["cut"]:  # a claim alone may be ahead of its statement
                marks["checked"].add(fact_id)
            is_affirmed |= not (key in marks["withdrawn"] or each.retract)
            loses_quote = key in rests and quote not in rests[key]
            if key in marks["withdrawn"] or plan_metadata(plan, each.metadata) or loses_quote:
                marks["changed"].add(fact_id)
                marks["hidden"].add(" ".join(ASSERTIONS.key(id)))
                plan.affect(fact_ref(fact_id))
        for fact in memory.ledger.get([] if is_affirmed else [fact_id]).values():
            plan.take_fact(fact)
            plan.repeats.add(fact)
            for rival in memory.ledger.naming(fact.value):
                rivals[rival.id] = rival
    for rival in rivals.values():
        if not plan.is_gone(fact_ref(rival.id)):
            plan.repeats.add_rival(rival)


_FINDERS: dict[str, Callable[[ErasurePlan], None]] = {
    "facts": _facts,
    "messages": _messages,
    "note": _notes,
    "document": _document,
    "conversation": _conversation,
    "person": _person,
    "shared": lambda plan: None,
}
