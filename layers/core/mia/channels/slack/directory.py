"""Slack's people and channels: their names, their spaces, and who is an admin."""

import re
from collections import abc
from datetime import datetime

from pydantic import BaseModel

from mia import clock
from mia.errors import InvalidInput, NotFound
from mia.language.names import subject_key
from mia.memory.spaces.sharing import share, shared_with, shares, unshare
from mia.memory.spaces.space import Listed, space_names
from mia.stores.ports import ABSENT, SYSTEM_SPACE, Stores, Write
from mia.stores.records import Collection, Name, Time, retry_on_conflict

_OWN_SPACE = re.compile(r"slack-t[a-z0-9]+-([uwcg][a-z0-9]+)")


class Member(BaseModel):
    name: Name
    """Their speaker name. It is unique, and stays when they rename themselves in Slack."""
    team: str


class SpaceLink(BaseModel):
    team: str
    space: str
    inherited: list[str] = []
    """The shared spaces that the linked space reads only because the workspace does."""


class Resident(BaseModel):
    """Whose direct messages a space holds. It outlasts the link, as the messages do."""

    id: str
    user: Name
    """Who “I” is in that space."""


class ErasedMember(BaseModel):
    at: Time


MEMBERS = Collection("slack-members", Member, sharded=False)
NAMES = Collection("slack-names", Listed, sharded=False)
LINKS = Collection("slack-links", SpaceLink, sharded=False)
RESIDENTS = Collection("slack-residents", Resident, sharded=False)
ADMINS = Collection("slack-admins", Listed, sharded=False)
ERASED = Collection("slack-erased", ErasedMember, sharded=False)
"""Erased members. Slack still has their messages, which reading a thread must not bring back."""


def is_person(id: str) -> bool:
    return id.startswith(("U", "W"))


def own_space(team: str, id: str) -> str:
    """With the id *, the reader that stands for the whole workspace."""
    return f"slack-{team}-{id}".lower()


def made_for(space: str) -> str | None:
    """The id of the person or channel whose own space this is."""
    own = _OWN_SPACE.fullmatch(space)
    return own[1].upper() if own else None


class Directory:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._table = stores.table(SYSTEM_SPACE)

    def member(self, id: str) -> Member | None:
        stored = MEMBERS.get(self._table, id)
        return stored and stored.record

    def enrol(self, id: str, name: str, team: str, taken: abc.Collection[str]) -> Member:
        """Anyone can take any name in Slack, so a name that is in use here gets the id after it."""
        reserved = {*map(subject_key, taken), *(subject_key(each.user) for each in self.residents().values())}

        def attempt() -> Member:
            if known := self.member(id):
                return known
            key = subject_key(name)
            is_free = key and key not in reserved and not NAMES.get(self._table, key)
            member = Member(name=name if is_free else f"{name} ({id})", team=team)
            self._table.write([MEMBERS.put(id, member, ABSENT), NAMES.put(_key(member), Listed(), ABSENT)])
            return member

        return retry_on_conflict(attempt)

    def space_of(self, team: str, id: str) -> str:
        link = LINKS.get(self._table, id)
        return link.record.space if link else own_space(team, id)

    def spaces(self) -> dict[str, str | None]:
        """By id, the space of each person and channel. An admin may have none yet."""
        own = {id: space for space in space_names(self._stores) if (id := made_for(space))}
        members = {id: own_space(member.team, id) for id, member, _ in MEMBERS.scan(self._table)}
        return (
            dict.fromkeys(self.admins())
            | members
            | own
            | {id: link.space for id, link in self.links().items()}
        )

    def links(self) -> dict[str, SpaceLink]:
        return {id: link for id, link, _ in LINKS.scan(self._table)}

    def residents(self) -> dict[str, Resident]:
        return {space: resident for space, resident, _ in RESIDENTS.scan(self._table)}

    def resident(self, space: str) -> Resident | None:
        stored = RESIDENTS.get(self._table, space)
        return stored and stored.record

    def owner_of(self, space: str) -> str | None:
        return made_for(space)

    def private_to(self, space: str) -> str | None:
        """The id of the person whose direct messages it holds."""
        if id := made_for(space):
            return id if is_person(id) else None
        resident = self.resident(space)
        return resident.id if resident else None

    def exposed(self, space: str, id: str) -> list[str]:
        """The private spaces that this person or channel would wrongly read by using the space."""
        read = [space, *shared_with(self._stores, space)]
        return [each for each in read if self.private_to(each) not in (None, id)]

    def link(self, team: str, id: str, space: str, user: str) -> None:
        """`user` is who a person is in that space."""
        if space not in space_names(self._stores):
            raise NotFound(f"There is no space {space[:64]!r}. `mia spaces` lists them.")
        if exposed := self.exposed(space, id):
            raise InvalidInput(f"{id} would read {exposed[0]}, which holds someone's direct messages.")
        others = [other for other, link in self.links().items() if link.space == space and other != id]
        if is_person(id) and (others or made_for(space)):
            raise InvalidInput(f"Slack uses {space} already, and direct messages need a space to themselves.")
        if is_person(id) and shares(self._stores).readers.get(space):
            raise InvalidInput(f"Other spaces read {space}, and so would read {id}'s direct messages.")
        if LINKS.get(self._table, id):
            self.unlink(id)
        resident = [RESIDENTS.put(space, Resident(id=id, user=user))] if is_person(id) else []
        self._table.write([LINKS.put(id, SpaceLink(team=team, space=space)), *resident])
        self.inherit(id)

    def unlink(self, id: str) -> SpaceLink:
        stored = LINKS.get(self._table, id)
        if stored is None:
            raise NotFound(f"{id} is not linked. `mia slack status` lists the links.")
        self._table.write([LINKS.delete(id)])
        link = stored.record
        if heir := next((other for other, each in self.links().items() if each.space == link.space), None):
            self.inherit(heir, link.inherited)
        else:
            self._withdraw(link.space, link.inherited)
        return link

    def inherit(self, id: str, also: abc.Collection[str] = ()) -> None:
        """Have a linked space read what the workspace reads now, since its name matches no wildcard."""
        stored = LINKS.get(self._table, id)
        if stored is None:
            return
        link = stored.record
        wanted = set(shared_with(self._stores, own_space(link.team, "*"))) - {link.space}
        held, missing = {*link.inherited, *also}, wanted - set(shared_with(self._stores, link.space))
        self._withdraw(link.space, held - wanted)
        if (inherited := sorted(held & wanted | missing)) != link.inherited:
            self._table.write(
                [LINKS.put(id, link.model_copy(update={"inherited": inherited}), stored.version)]
            )
        for shared in missing:
            share(self._stores, link.space, shared)

    def admins(self) -> list[str]:
        return [each.id for each in ADMINS.scan(self._table)]

    def set_admin(self, id: str, is_admin: bool) -> None:
        self._table.write([ADMINS.put(id, Listed()) if is_admin else ADMINS.delete(id)])

    def called(self, name: str) -> set[str]:
        """The ids of the people who have this id, this name in Slack or this one in a linked space."""
        names = [
            *((id, member.name) for id, member, _ in MEMBERS.scan(self._table)),
            *((each.id, each.user) for each in self.residents().values()),
            *((id, id) for id in self.spaces() if is_person(id)),
        ]
        return {id for id, known in names if subject_key(name) in (subject_key(known), id.lower())}

    def names_in(self, space: str, ids: abc.Collection[str]) -> set[str]:
        """Every key by which that space may know these people."""
        names = [*ids, *(member.name for id in ids if (member := self.member(id)))]
        if ids and (resident := self.resident(space)) and resident.id in ids:
            names.append(resident.user)
        return set(map(subject_key, names))

    def erased_at(self, id: str) -> datetime | None:
        stored = ERASED.get(self._table, id)
        return stored and stored.record.at

    def remove(self, ids: abc.Collection[str], erased_from: abc.Collection[str]) -> None:
        """Remove members once every space has erased them. Until then their names stay reserved."""
        if ids and set(space_names(self._stores)) <= set(erased_from):
            for id in ids:
                self._remove(id)

    def _remove(self, id: str) -> None:
        if LINKS.get(self._table, id):
            self.unlink(id)
        writes: list[Write] = [
            MEMBERS.delete(id),
            ADMINS.delete(id),
            ERASED.put(id, ErasedMember(at=clock.now())),
        ]
        writes += (RESIDENTS.delete(space) for space, each in self.residents().items() if each.id == id)
        member = self.member(id)
        self._table.write([*writes, NAMES.delete(_key(member))] if member else writes)

    def _withdraw(self, space: str, shared: abc.Collection[str]) -> None:
        readers = shares(self._stores).readers
        for name in [each for each in shared if space in readers.get(each, [])]:
            unshare(self._stores, space, name)


def _key(member: Member) -> str:
    return subject_key(member.name)
