"""Facts, and the profile that follows from them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, StrictBool

from mia import clock
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, Limit, page, position
from mia.client.shapes import Page
from mia.errors import NotFound
from mia.language.names import own_subject
from mia.language.terms import fold
from mia.language.times import parse_time
from mia.memory.facts.corrections import Correction
from mia.memory.facts.listing import NewestFirst
from mia.memory.facts.order import place
from mia.memory.facts.pins import marked, narrowed
from mia.memory.facts.profile import Profile
from mia.memory.facts.records import Fact, NewFact

router = json_router("facts")


class FactBody(NewFact, extra="forbid"):
    pass


class PinBody(BaseModel, extra="forbid"):
    pinned: StrictBool


class Overview(BaseModel):
    profile: Profile
    facts: list[Fact]
    next: str | None


@router.get("/memory")
def read_memory(caller: Reader, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Overview:
    """The caller's profile, and the space's current facts."""
    facts = list_facts(caller, Response(), cursor=cursor, limit=limit)
    return Overview(profile=caller.mia.profile(), facts=facts.items, next=facts.next)


@router.get("/facts")
def list_facts(
    caller: Reader,
    response: Response,
    subject: str | None = None,
    attribute: str | None = None,
    value: Annotated[str | None, Query(description="Exactly this value, in any letter case.")] = None,
    pinned: Annotated[bool, Query(description="Only pinned facts and standing instructions.")] = False,
    as_of: Annotated[str | None, Query(max_length=100, description="What held at this time.")] = None,
    history: Annotated[bool, Query(description="Also the values that no longer hold.")] = False,
    contains: Annotated[str, Query(max_length=200, description="Each of these words, or parts of one.")] = "",
    order: Literal["subject", "newest"] = "subject",
    total: Annotated[bool, Query(description="With `order=newest`: read all facts, to count them.")] = True,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Fact]:
    """A subject's facts stand together. With `order=newest`, `X-Total-Count` says how many there are.

    With `total=false` it is left out, and a request reads about 1,000 of the space's facts at most. A page
    may then be short or empty. The list is whole only when `next` is null.
    """
    after = position(cursor, "[0-9a-f]{32}" if order == "subject" else "[0-9]{20}-[0-9a-f]{32}")
    memory, words = caller.memory, fold(contains).split()
    moment = parse_time(as_of, clock.now()) if as_of else None

    def matching(facts: Iterable[Fact]) -> Iterator[Fact]:
        facts = narrowed(memory, facts, value, pinned)
        return (fact for fact in facts if not words or all(map(fold(fact.sentence).__contains__, words)))

    if order == "newest" and not (total or subject) and memory.ledger.is_listed:
        newest = NewestFirst(memory, after=after, expected=limit + 1)
        facts = matching(newest.select(attribute, history=history, as_of=moment))
        found = page(((place(fact), fact) for fact in facts), limit)
        return Page(items=found.items, next=found.next or newest.cut_at)
    facts = matching(
        memory.ledger.select(
            subject and own_subject(subject, caller.key.user),
            attribute,
            history=history,
            as_of=moment,
            after=after if order == "subject" else None,
            to_the_end=order == "newest",
        )
    )
    if order == "subject":
        return page(((fact.id, fact) for fact in facts), limit)
    placed = {place(fact): fact for fact in facts}
    if total:
        response.headers["X-Total-Count"] = str(len(placed))
    places = sorted((each for each in placed if after is None or each < after), reverse=True)
    return page(((each, placed[each]) for each in places), limit)


@router.post("/facts")
def add_fact(caller: Writer, body: FactBody) -> Fact:
    """State a fact. It is not `current` if a newer statement has replaced it already."""
    return read_fact(caller, caller.once(lambda: caller.mia.add_fact(**dict(body), key=caller.write_key).id))


@router.get("/facts/{id}")
def read_fact(caller: Reader, id: str) -> Fact:
    if fact := caller.memory.ledger.get([id]).get(id):
        return next(marked(caller.memory, [fact]))
    raise NotFound("There is no such fact.")


@router.patch("/facts/{id}")
def pin_fact(caller: Writer, id: str, body: PinBody) -> Fact:
    """A pinned fact is in every prompt."""
    return caller.mia.pin(id, body.pinned)


@router.post("/facts/{id}/correction")
def correct_fact(caller: Writer, id: str, body: Correction) -> Fact:
    """End the fact or call it off. Answers with the one in its place, or else with itself."""
    corrected = caller.once(lambda: caller.mia.correct_fact(id, **dict(body), key=caller.write_key).id)
    return read_fact(caller, corrected)
