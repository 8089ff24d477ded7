"""Plans what the turns lose: the sentences that state, repeat, cite or rest on what is erased."""

from collections import defaultdict
from collections.abc import Iterator

from mia.agent.turn.compaction import TURNS_COMPACTED, compact, details, uncompacted
from mia.agent.turn.links import LINKS, Links, turns_holding
from mia.agent.turn.records import ERASED_REPLY, TURNS, Answer, TurnRecord
from mia.erasure.plan import ErasurePlan, sentence_digest
from mia.erasure.repeats import Tie
from mia.erasure.report import Mention, PreviewItem
from mia.language.citations import numbers_in
from mia.language.sentences import echoes, overlap, split, without
from mia.memory.conversations.history import WINDOW
from mia.memory.conversations.messages import MESSAGES, Message
from mia.memory.recall.hits import Evidence, place_of

_BATCH = 100
_BEFORE = 2
"""How many earlier messages to check, since a "yes" takes its value from the question before it."""


def link_turns(plan: ErasurePlan) -> None:
    """Compact the turns that have just ended, since a turn's links are complete only after compaction."""
    table = plan.memory.table
    ids = list(uncompacted(table))
    if plan.memory.space.record.migrated < TURNS_COMPACTED or plan.target.thorough:
        ids += (id for id, turn, _ in plan.pace.paced(TURNS.scan(table)) if not turn.summary)
    for id in plan.pace.paced(dict.fromkeys(ids)):
        compact(plan.memory, id)


def follow_turns(plan: ErasurePlan) -> None:
    """A reply that loses words is itself a record that later turns may hold."""
    memory, near = plan.memory, dict[str, Message]()
    everything = (
        dict(each[:2] for each in plan.pace.paced(LINKS.scan(memory.table))) if plan.target.thorough else {}
    )
    while plan.unfollowed:
        unfollowed, plan.unfollowed = plan.unfollowed, set()
        ids = {ref.removeprefix("turn/") for ref in unfollowed if ref.startswith("turn/")}
        ids.update(plan.pace.paced(turns_holding(memory.space, unfollowed)))
        ids.update(
            id for id, links in everything.items() if id not in plan.marks["checked"] or _saw_it(plan, links)
        )
        for ref, message in _around(plan, unfollowed, near):
            if message.turn:
                ids.add(message.turn)
            elif message.role == "assistant":
                _cut_imported(plan, ref, message)
        talked_of = {message.turn for message in near.values()}
        for batch in plan.pace.batches(sorted(ids), _BATCH):
            links = {id: each for id, each, _ in LINKS.get_many(memory.table, batch).values()}
            replies = memory.messages.load(each.reply for each in links.values() if each.reply)
            for id, turn, _ in TURNS.get_many(memory.table, batch).values():
                if turn.answer and turn.summary:
                    own = links.get(id) or Links(message=turn.message)
                    _cut_turn(plan, turn, turn.answer, own, replies.get(own.reply or ""), id in talked_of)


def _around(plan: ErasurePlan, refs: set[str], read: dict[str, Message]) -> Iterator[tuple[str, Message]]:
    """These messages, and those whose turns had them as history. Few replies are in the index."""
    wanted = defaultdict[str, set[int]](set)
    for conversation, position in filter(None, map(place_of, refs & plan.said.keys())):
        wanted[conversation].update(range(max(0, position - _BEFORE), position + WINDOW + 1))
    for conversation, positions in plan.pace.paced(wanted.items()):
        near = [f"{conversation}-{position:08}" for position in sorted(positions)]
        unread = (ref.removeprefix("message/") for ref in near if ref not in read)
        read |= {
            f"message/{id}": each for id, each, _ in MESSAGES.get_many(plan.memory.table, unread).values()
        }
        yield from ((ref, read[ref]) for ref in near if ref in read)


def _cut_imported(plan: ErasurePlan, ref: str, reply: Message) -> None:
    """Cut an imported reply along with its question, since it has no turn to say what it used."""
    conversation, _, _ = ref.rpartition("-")
    asked = plan.said.get(question := f"{conversation}-{reply.position - 1:08}")
    if (
        isinstance(asked, Message)
        and asked.role == "user"
        and (plan.is_gone(question) or plan.target.thorough)
    ):
        plan.cut(ref, reply)


def _saw_it(plan: ErasurePlan, links: Links) -> bool:
    refs = [links.message, *links.saw, *links.held]
    return plan.target.thorough and (links.saw_more or any(map(plan.is_affected, refs)))


def _cut_turn(
    plan: ErasurePlan, turn: TurnRecord, answer: Answer, links: Links, reply: Message | None, is_near: bool
) -> None:
    ref, marks = f"turn/{turn.id}", plan.marks
    marks["checked"].add(turn.id)
    is_linked = any(map(plan.is_affected, [links.message, *links.held]))
    tie = Tie.NEAR if is_near or is_linked or any(map(plan.is_gone, links.concerned)) else Tie.NONE
    is_added = ref in plan.target.also
    is_whole = plan.is_gone(links.message) or plan.is_gone(links.reply or "") or _saw_it(plan, links)

    cuts = {hit.ref: _cited_sentences(plan, turn, hit, tie, is_added) for hit in answer.citations}
    lost = {
        n: hit.ref for n, hit in enumerate(answer.citations, 1) if _is_lost(plan, hit, cuts[hit.ref], tie)
    }
    sentences = split(answer.text) if answer.text != ERASED_REPLY else []
    holding = plan.repeats.mentioning(answer.text) if sentences else set()
    going = set(sentences) if is_whole else _reply_sentences(plan, turn, answer, links, set(lost), tie)
    going = (going | holding if is_added else going).intersection(sentences)
    beside = details(turn, reply)
    is_quoted = (is_added and plan.repeats.mentioning(beside)) or plan.repeats.stating(
        beside, turn.speaker, tie
    )
    is_cited = any(cuts.values()) or any(plan.is_affected(hit.ref) for hit in answer.citations)
    if holding - going:
        item = _item(ref, turn, sentences, holding - going)
        plan.mentions[ref] = Mention(kind="conversation", id=turn.conversation_id, item=item)
    else:
        plan.mentions.pop(ref, None)
    if not (is_whole or going or lost or is_cited or is_quoted or (is_linked and beside)):
        return

    if links.reply and reply:
        plan.cut(links.reply, reply, None if is_whole else going)
        plan.items.pop(links.reply, None)
    if turn.id not in marks["details"]:
        marks["details"].add(turn.id)
        plan.affect(ref)  # a preview in another turn may have quoted it
    marks["citation"].update(f"{turn.id} {each}" for each in lost.values())
    digests = (sentence_digest(plan.memory.space, each) for each in going.union(*cuts.values()))
    marks["sentence"].update(f"{ref} {digest}" for digest in digests)
    marks["gone"].update([ref] if is_whole else [])
    if going - _preview_in(answer):
        plan.items[ref] = _item(ref, turn, sentences, going if is_whole else going - _preview_in(answer))
    elif sentences:
        plan.items[ref] = PreviewItem(
            kind="details", ref=ref, text=sentences[0].strip(), speaker=turn.speaker
        )


def _reply_sentences(
    plan: ErasurePlan, turn: TurnRecord, answer: Answer, links: Links, lost: set[int], tie: Tie
) -> set[str]:
    rests_on = [ref for ref in links.used if plan.is_gone(ref)]
    has_used_it = any(ref.startswith("fact/") for ref in rests_on) or any(map(plan.is_gone, links.to_forget))
    going = plan.repeats.stating(answer.text, turn.speaker, Tie.CERTAIN if has_used_it else tie)
    erased = [plan.words[ref] for ref in links.held if ref in plan.words]
    # The words of a document's earlier version are left only in the citation.
    erased += (hit.text for hit in answer.citations if hit.kind == "document" and plan.is_gone(hit.ref))
    # A text has no value to look for, so it is traced through the messages that repeated it.
    repeated = {ref: plan.cuts[ref] for ref in links.used if plan.words and ref in plan.cuts}
    unfounded = set()
    for sentence in split(answer.text):
        cited = numbers_in(sentence).intersection(range(1, len(answer.citations) + 1))
        sources = [answer.citations[number - 1].ref for number in cited] or list(repeated)
        texts = [*(() if cited else erased), *(each for ref in sources for each in repeated.get(ref, ()))]
        if cited & lost or any(echoes(sentence, text) for text in texts):
            going.add(sentence)
        elif not cited:
            unfounded.add(sentence)
    # A preview quotes all that it lists.
    if turn.id == plan.target.asked_in or any(map(plan.is_affected, links.held)):
        going |= _preview_in(answer)
    # If the reply used an erased record but no sentence can be traced to it, all uncited sentences go.
    return going or (unfounded if rests_on else set())


def _preview_in(answer: Answer) -> set[str]:
    return {each for remark in answer.remarks if remark.kind == "question" for each in split(remark.text)}


def _cited_sentences(
    plan: ErasurePlan, turn: TurnRecord, hit: Evidence, tie: Tie, is_added: bool
) -> set[str]:
    """A citation may hold a shortened text, or an earlier one."""
    if hit.kind == "fact" or not (plan.is_affected(hit.ref) or hit.kind in ("page", "tool")):
        return set()
    cuts = plan.cuts.get(hit.ref, ())
    going = {each for each in split(hit.text) if any(overlap(each, cut) for cut in cuts)}
    if is_added:
        return going | plan.repeats.mentioning(hit.text)
    return going or plan.repeats.stating(hit.text, hit.speaker or turn.speaker, tie, id=hit.id)


def _is_lost(plan: ErasurePlan, hit: Evidence, cuts: set[str], tie: Tie) -> bool:
    """Whether a citation is dropped. A web page's title or URL may itself hold the erased words."""
    is_named_so = hit.url and plan.repeats.stating(f"{hit.title}\n{hit.url}", "", tie)
    return bool(plan.is_gone(hit.ref) or is_named_so or not without(hit.text, cuts.__contains__))


def _item(ref: str, turn: TurnRecord, sentences: list[str], going: set[str]) -> PreviewItem:
    text = "".join(each for each in sentences if each in going).strip()
    return PreviewItem(
        kind="reply", ref=ref, text=text, whole=going.issuperset(sentences), speaker=turn.speaker
    )
