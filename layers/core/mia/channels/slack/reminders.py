"""Where in Slack a reminder goes."""

from datetime import timedelta

from mia import clock
from mia.channels.slack.records import Place, SlackReply
from mia.memory.memory import Memory
from mia.memory.reminders.records import REMINDERS

_CLOCKS_MAY_DIFFER = timedelta(minutes=1)


def address_of(place: Place) -> str:
    """A command's direct message may be one with a colleague, so its reminder goes to the person."""
    channel = place.user if place.response_url and place.is_direct else place.channel
    return "/".join([place.team, channel, place.user, place.reply_thread or ""])


def reply_for(memory: Memory, id: str, message_id: str) -> SlackReply | None:
    """None if the reminder has been deleted or moved elsewhere meanwhile."""
    stored = REMINDERS.get(memory.table, id)
    if not (stored and stored.record.address):
        return None
    team, channel, user, thread = stored.record.address.split("/")
    since = f"{(clock.now() - _CLOCKS_MAY_DIFFER).timestamp():.6f}"
    place = Place(team=team, channel=channel, user=user, ts=since, thread=thread or None, is_unasked=True)
    return SlackReply(to=place, reminder=id, message=message_id)
