"""Who is speaking, and whether Mia may answer them where they are."""

import re
from dataclasses import dataclass
from functools import cached_property

from mia.access import Keys
from mia.agent.turn.ending import ASSISTANT_NAME
from mia.channels.slack.api import Rejected, Slack
from mia.channels.slack.directory import Directory, Member
from mia.channels.slack.markup import plain
from mia.channels.slack.records import Place
from mia.language.names import resolve_subject
from mia.memory.spaces.space import space_names
from mia.settings import Settings
from mia.stores.ports import Stores

OTHER_APP = "another app"
_LONGEST_NAME = 80


@dataclass
class People:
    """Slack's members, under the names that they have in one space."""

    stores: Stores
    settings: Settings
    slack: Slack
    space: str

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.stores)

    def name(self, id: str) -> str:
        if id == self.slack.bot.user:
            return ASSISTANT_NAME
        resident = self.directory.resident(self.space)
        if resident and resident.id == id:
            return resident.user
        member = self._member(id)
        return member.name if member else id

    def said(self, text: str) -> str:
        """Without the mention that only calls Mia."""
        call = rf"<@{self.slack.bot.user}(?:\|[^<>]*)?>"
        return plain(re.sub(rf"^\s*{call}[\s,:]*|{call}\s*$", "", text), self.name)

    def refusal(self, place: Place) -> str | None:
        member = self._member(place.user)
        if member is None or member.team != place.team:
            return "I answer only the members of the workspace that I belong to."
        try:
            # An event says whether its channel is external. Otherwise Slack must be asked.
            must_ask = (place.response_url or place.is_unasked) and not place.is_direct
            if self.slack.is_external(place.channel) if must_ask else place.is_external:
                return "People from another organisation can read this, so I don't answer here."
        except Rejected as error:
            if error.code != "channel_not_found":
                raise
            return "I can't see who is in this conversation. Invite me to it first."
        self.directory.inherit(place.audience)
        if self.directory.exposed(self.space, place.audience):
            return (
                "Someone's private memory has been shared with this one, so I don't answer here."
                " Mia's owner can see which with `mia slack status`."
            )
        return None

    def _member(self, id: str) -> Member | None:
        if known := self.directory.member(id):
            return known
        try:
            user = self.slack.user(id)
        except Rejected as error:
            if error.code not in ("user_not_found", "user_not_visible"):
                raise
            return None
        name = _as_speaker(user.get("profile", {}).get("real_name") or user.get("name") or id)
        stores = self.stores
        # `mia forget --person` goes by these names too, and "me" would be whoever is speaking.
        taken = [ASSISTANT_NAME, OTHER_APP, self.settings.user, *space_names(stores)]
        taken += [key.user for key in Keys(stores).list()]
        taken += [name] if resolve_subject(name, "") != name else []
        return self.directory.enrol(id, name, user.get("team_id", ""), taken)


def _as_speaker(name: str) -> str:
    """The name "Ilse's sister" would be a subject of Ilse's, and brackets are for telling namesakes apart."""
    return " ".join(re.sub(r"(?i)['’](?=s\b)|[()]", "", name).split())[:_LONGEST_NAME]
