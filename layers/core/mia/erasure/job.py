"""Carries an erasure out. Every step may run again, and one that is done is noted, so it resumes."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import Any, cast

from mia import clock
from mia.agent.turn.records import TURNS
from mia.erasure.manifest import ErasureManifest
from mia.erasure.metadata import cut_metadata
from mia.erasure.plan import ErasurePlan, Target, sentence_digest
from mia.erasure.planning import make_plans
from mia.erasure.report import Erasure, Removed
from mia.erasure.slots import clear_slot, tombstone_facts, tombstone_sources
from mia.erasure.turns import cut_turn, erase_from_recent_turns, running_turns
from mia.erasure.wipe import empty_space, reindex_space
from mia.errors import MiaError
from mia.memory.conversations.inbox import blank_inbox_message
from mia.memory.conversations.messages import MESSAGES, SUMMARIES, TITLES, Summary
from mia.memory.documents.records import DOCUMENTS, ID_LENGTH, PASSAGES
from mia.memory.facts.rendering import render
from mia.memory.facts.rows import ASSERTIONS, FACTS, SLOT_LENGTH
from mia.memory.memory import Memory
from mia.memory.notes import NOTE_RECORDS, VERSIONS
from mia.memory.reminders.records import REMINDERS
from mia.memory.reminders.store import erase_reminder
from mia.memory.spaces.sharing import origin
from mia.memory.spaces.transfers import clear_transfers
from mia.stores.jobs import Lane, Pending, cause, enqueue
from mia.stores.leases import LEASE_SECONDS, Lease, Paused, TimeLimit
from mia.stores.records import Collection, retry_on_conflict

SpaceJob = tuple[Memory, Pending]

_BATCH = 40
_COLLECTIONS: dict[str, Collection[Any]] = {
    "fact": FACTS,
    "message": MESSAGES,
    "document": PASSAGES,
    "file": DOCUMENTS,
    "note": NOTE_RECORDS,
    "version": VERSIONS,
    "title": TITLES,
    "reminder": REMINDERS,
    "summary": SUMMARIES,
}


def begin(memory: Memory, target: Target, plans: Sequence[ErasurePlan] = ()) -> list[SpaceJob]:
    """Queue the jobs, leased to the caller. Given plans, hide their records now; else the job plans."""
    id = secrets.token_hex(16)
    options = [*(["+thorough"] if target.thorough else []), *(f"+{ref}" for ref in target.also)]
    lane = Lane.WIPE if target.kind == "space" else Lane.FORGET
    pending = memory.jobs.add(lane, [f"{target.kind}/{id}", *target.ids, *options], wait=LEASE_SECONDS)
    readers = _record(ErasureManifest(memory.table, id), plans) if plans and lane is Lane.FORGET else []
    return [(memory, pending), *readers]


def finish(jobs: Iterable[SpaceJob], seconds: float | None) -> Erasure:
    """Whatever is not done within `seconds` is left to background work."""
    pace = TimeLimit(seconds)
    return Erasure.of([resume(memory, pending, pace.seconds_left) for memory, pending in jobs])


def is_a_wipe(pending: Pending) -> bool:
    return _read(pending)[1].kind == "space"


def resume(memory: Memory, pending: Pending, seconds: float | None = None) -> Erasure:
    """Go on with a job of any of erasure's lanes. If it fails, it stays pending with its cause."""
    report, lease = Erasure(status="running"), Lease(memory.jobs, pending, seconds)
    try:
        lease.check()
        (_wipe if is_a_wipe(pending) else _erase)(memory.unhidden(), lease, report)
    except (Paused, KeyboardInterrupt) as stop:
        lease.release()
        if isinstance(stop, KeyboardInterrupt):
            raise
    except Exception as error:
        memory.jobs.fail(lease.pending, error)
        if not (isinstance(error, MiaError) and report.status == "unreadable"):
            raise
        report.notices.append(f"That failed, and will be tried again. {cause(error)}")
    memory.space.reload()
    return report


def _read(pending: Pending) -> tuple[str, Target]:
    head, *rest = pending.job.refs
    kind, _, id = head.partition("/")
    also = [each[1:] for each in rest if each.startswith("+") and "/" in each]
    return id, Target(cast(Any, kind), [each for each in rest if each[0] != "+"], "+thorough" in rest, also)


def _record(manifest: ErasureManifest, plans: Sequence[ErasurePlan]) -> list[SpaceJob]:
    _store(manifest, plans[0])
    jobs = _begin_in_readers(plans[1:])
    manifest.mark("done", ["plan"])
    return jobs


def _begin_in_readers(readers: Sequence[ErasurePlan]) -> list[SpaceJob]:
    """Start a job in each reading space that holds a copy, or has a running turn that may make one."""
    reached = (plan for plan in readers if plan.marks["details"] or running_turns(plan.memory))
    return [job for plan in reached for job in begin(plan.memory, plan.target, [plan])]


def _store(manifest: ErasureManifest, plan: ErasurePlan) -> None:
    # Records that the first release already removed can't be traced, so its manifest's refs are added.
    marked = _of_first_release(manifest)
    for ref in {*manifest["shared"], *marked.difference(plan.load(marked))}:
        plan.take(ref)
    marks = plan.marks
    # A summary may repeat any message of its conversation in other words, so it is made anew.
    marks["stale"] |= {f"summary/{id.partition('-')[0]}" for id in _ids("message", marks["stale"])}
    own = (ref.partition("/") for ref in marks["stale"] if not origin(ref)[0])
    keys = [_COLLECTIONS[kind].key(id) for kind, _, id in own if kind in _COLLECTIONS]
    keys += [*map(ASSERTIONS.key, marks["assertion"]), *map(TURNS.key, marks["details"])]
    marks["hidden"].update(map(" ".join, keys))
    marks["time"] = {clock.now().isoformat()}
    marks["count"] = {f"{name} {count}" for name, count in plan.removed if count}
    for kind, ids in marks.items():
        manifest.mark(kind, ids)
    plan.memory.space.hide(manifest.id)


def _of_first_release(manifest: ErasureManifest) -> set[str]:
    kinds = {"fact": "fact", "message": "message", "reply": "message", "note": "note", "passage": "document"}
    return {f"{prefix}/{id}" for kind, prefix in kinds.items() for id in manifest[kind]}


def _erase(memory: Memory, lease: Lease, report: Erasure) -> None:
    """Run an erasure other than a wipe. The first release queued these in the wipe's lanes."""
    id, target = _read(lease.pending)
    if lease.pending.lane is Lane.WIPE:
        lease.move_to(Lane.FORGET)
    manifest = ErasureManifest(memory.table, id)
    if lease.pending.lane is Lane.FORGET:
        if "plan" not in manifest["done"]:
            for reader, pending in _record(manifest, make_plans(memory, target, lease)):
                reader.jobs.move(pending, pending.lane)
        report.removed = Removed(**{name: int(n) for name, n in map(str.split, manifest["count"])})
        _run(manifest, lease, _removal(memory, manifest, lease))
    was_hidden = id in memory.space.reload().hiding
    memory.space.stop_hiding(id)
    report.status = "unreadable"
    if memory.index.lag and was_hidden:
        raise Paused  # a remote index may take longer to wake than a caller can wait
    _run(manifest, lease, _clearing(memory, manifest))
    memory.scrub()
    memory.jobs.finish(lease.pending)
    manifest.discard()
    report.status = "gone"


Stage = tuple[str, Sequence[str], Callable[[str], object]]


def _run(manifest: ErasureManifest, lease: Lease, steps: Iterable[Stage]) -> None:
    for name, ids, work in steps:
        for start in range(0, len(ids), _BATCH):
            if f"{name} {start} {len(ids)}" not in manifest["done"]:
                for id in lease.paced(ids[start : start + _BATCH]):
                    retry_on_conflict(partial(work, id))
                manifest.mark("done", [f"{name} {start} {len(ids)}"])


def _removal(memory: Memory, manifest: ErasureManifest, lease: Lease) -> Iterator[Stage]:
    """Tombstones come before what they guard, and a step may add to the marks that later ones read."""

    def loses(ref: str) -> Callable[[str], bool]:
        return lambda sentence: f"{ref} {sentence_digest(memory.space, sentence)}" in manifest["sentence"]

    def gone(kind: str) -> list[str]:
        return _ids(kind, manifest["gone"])

    tombstoned, begun = defaultdict(set), datetime.fromisoformat(max(manifest["time"]))
    for id in manifest["barred"]:
        tombstoned[id[:SLOT_LENGTH]].add(id)
    yield "facts", sorted(tombstoned), lambda slot: tombstone_facts(memory, slot, tombstoned[slot], begun)
    yield "documents", gone("file"), memory.documents.tombstone
    yield "arrivals", gone("arrival"), partial(blank_inbox_message, memory.table)
    yield "running", [""], lambda _: erase_from_recent_turns(memory, manifest)

    cut = {each.partition(" ")[0] for each in manifest["sentence"]} - manifest["gone"]
    yield "messages", _groups(gone("message")), lambda ids: memory.messages.erase(ids.split())
    yield "sentences", _ids("message", cut), lambda id: memory.messages.cut(id, loses(f"message/{id}"))
    yield (
        "metadata",
        _ids("message", cut if manifest["metadata"] else set()),
        partial(cut_metadata, memory, manifest),
    )
    yield (
        "passages",
        _groups(gone("document"), ID_LENGTH),
        lambda ids: memory.documents.erase_passages(ids.split()),
    )
    yield "lines", _ids("document", cut), lambda id: memory.documents.cut_passage(id, loses(f"document/{id}"))
    sources = _groups(sorted(manifest["source"] | manifest["cut"]))
    yield "sources", sources, lambda keys: tombstone_sources(memory, manifest, keys.split())
    slots = sorted({id[:SLOT_LENGTH] for id in (*gone("fact"), *manifest["changed"])})
    yield "slots", slots, lambda slot: clear_slot(memory, manifest, slot, lease)
    yield "notes", gone("note"), memory.notes.erase
    yield "versions", gone("version"), lambda id: memory.table.write([VERSIONS.delete(id)])
    yield "summaries", _ids("summary", manifest["stale"]), partial(_blank_summary, memory)
    yield "reminders", gone("reminder"), partial(erase_reminder, memory.table)
    yield "titles", gone("title"), lambda key: memory.table.write([TITLES.delete(key)])
    yield "turns", sorted(manifest["details"]), lambda id: cut_turn(memory, manifest, id, loses(f"turn/{id}"))
    yield "errors", [""], lambda _: memory.jobs.blank_errors()
    yield "transfers", [""], lambda _: clear_transfers(memory.table, memory.blobs)
    yield (
        "conversations",
        sorted({id.partition("-")[0] for id in gone("message")}),
        memory.messages.drop_if_empty,
    )


def _blank_summary(memory: Memory, key: str) -> None:
    """Written and not deleted, so that a summary which is being made from the old messages is refused."""
    memory.table.write([SUMMARIES.put(key, Summary())])


def _clearing(memory: Memory, manifest: ErasureManifest) -> Iterator[Stage]:
    def index(refs: str) -> None:
        replies = {ref for ref, each in memory.messages.load(refs.split()).items() if not each.searchable}
        if without_vectors := memory.indexer.index([ref for ref in refs.split() if ref not in replies]):
            memory.table.write([enqueue(Lane.EMBED, list(without_vectors))])

    refs = {*manifest["stale"], *manifest["gone"], *(f"fact/{id}" for id in manifest["changed"])}
    refs |= _of_first_release(manifest)
    facts = _ids("fact", refs)
    yield "files", [""] * bool(facts), lambda _: render(memory.ledger, memory.files, facts, afresh=True)
    indexed = [f"{kind}/{id}" for kind in ("document", "fact", "message", "note") for id in _ids(kind, refs)]
    yield "index", _groups(indexed, size=500), index


def _wipe(memory: Memory, lease: Lease, report: Erasure) -> None:
    if lease.pending.lane is Lane.WIPE:
        empty_space(memory, lease, report)
        readers = make_plans(memory, Target("space", []), lease)[1:]
        report.removed += finish(_begin_in_readers(readers), lease.seconds_left).removed
        lease.move_to(Lane.PURGE)
        report.status = "unreadable"
        if memory.index.lag:
            raise Paused
    report.status = "unreadable"
    reindex_space(memory.reopened(), lease)
    memory.jobs.finish(lease.pending)
    report.status = "gone"


def _ids(kind: str, refs: Iterable[str]) -> list[str]:
    """The ids of that kind among the refs, leaving out those of shared spaces."""
    return sorted(
        ref.removeprefix(f"{kind}/") for ref in refs if ref.startswith(f"{kind}/") and not origin(ref)[0]
    )


def _groups(ids: Sequence[str], stem: int = 0, size: int = _BATCH) -> list[str]:
    """For work that takes several at once: ids that begin alike, joined by spaces."""
    runs = [list(run) for _, run in groupby(ids, key=lambda id: id[:stem])]
    return [" ".join(run[start : start + size]) for run in runs for start in range(0, len(run), size)]
