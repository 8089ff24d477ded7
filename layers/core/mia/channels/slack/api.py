"""Slack's Web API, with its failures as Mia's errors."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from http.client import HTTPException
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError

from mia.channels.slack.records import Place
from mia.errors import InvalidInput, MiaError, Unavailable
from mia.language.passages import shorten
from mia.settings import Settings

_SECONDS = 10
_USUAL_WAIT = 30
_PAGES = 5
_UPDATE_TEXT = 1000
"""Characters. chat.update refuses a `text` of over 4,000 bytes, and the blocks hold all of it anyway."""
_RESPONSE_HOSTS = {("https", "hooks.slack.com"), ("https", "hooks.slack-gov.com")}
_RETRYABLE = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")

log = logging.getLogger(__name__)


class Throttled(Unavailable):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Slack asks for a wait of {seconds} s.")
        self.seconds = seconds


class Rejected(MiaError):
    def __init__(self, what: str, code: str) -> None:
        super().__init__(f"Slack refused {what}: {code}.")
        self.code = code


class Bot(NamedTuple):
    team: str
    user: str
    workspace: str
    id: str

    def wrote(self, message: dict[str, Any]) -> bool:
        """Whether the bot wrote the message. A reply to a command has only a bot id."""
        return message.get("user") == self.user or message.get("bot_id") == self.id


class Slack:
    def __init__(self, settings: Settings) -> None:
        if not settings.slack_bot_token:
            raise InvalidInput("Mia can't call Slack until MIA_SLACK_BOT_TOKEN is set.")
        self._url = settings.slack_api_url
        self.client = _client(settings.slack_bot_token.get_secret_value().strip(), self._url)

    @property
    def bot(self) -> Bot:
        return _bot(self.client)

    def user(self, id: str) -> dict[str, Any]:
        with translated("users.info"):
            return dict(self.client.users_info(user=id)["user"])

    def is_external(self, channel: str) -> bool:
        with translated("conversations.info"):
            return bool(self.client.conversations_info(channel=channel)["channel"].get("is_ext_shared"))

    def thread(self, channel: str, root: str, before: str) -> list[dict[str, Any]]:
        """Oldest first."""
        found: dict[str, dict[str, Any]] = {}  # each page repeats the root
        with translated("conversations.replies"):
            pages = self.client.conversations_replies(channel=channel, ts=root, latest=before, limit=200)
            for page in islice(pages, _PAGES):
                found |= {each["ts"]: each for each in page["messages"]}
        return [each for ts, each in found.items() if float(ts) < float(before)]

    def show_working(self, place: Place, is_working: bool) -> None:
        react = self.client.reactions_add if is_working else self.client.reactions_remove
        with translated("a reaction"):
            react(channel=place.channel, timestamp=place.ts, name="eyes")

    def post(self, place: Place, message: dict[str, Any], *, is_public: bool) -> str | None:
        """Gives the message's time, unless it answers a command or a button.

        `is_public` matters only to those, whose answer Slack can show to the asker alone.
        """
        # To unfurl a link, Slack would fetch whatever address someone had put in the memory.
        message = {**message, "unfurl_links": False, "unfurl_media": False}
        if place.response_url:
            message["response_type"] = "in_channel" if is_public else "ephemeral"
            if place.press:  # or the answer would take the place of the button's message
                message |= {"replace_original": False} | ({"thread_ts": place.thread} if place.thread else {})
            self._respond(place.response_url, message)
            return None
        with translated("chat.postMessage"):
            posted = self.client.chat_postMessage(
                channel=place.channel, thread_ts=place.reply_thread, parse="none", **message
            )
        return str(posted["ts"])

    def update(self, place: Place, ts: str, message: dict[str, Any]) -> None:
        """An update can't ask for links not to be unfurled, so the message must have none."""
        message = {**message, "text": shorten(message["text"], _UPDATE_TEXT)}
        with translated("chat.update"):
            self.client.chat_update(channel=place.channel, ts=ts, parse="none", **message)

    def delete(self, place: Place, ts: str) -> None:
        with translated("chat.delete"):
            self.client.chat_delete(channel=place.channel, ts=ts)

    def find(self, place: Place, mark: str) -> str | None:
        """The time of Mia's message with this block id, among those that follow the one that it answers.

        Slack has no key for a repeated post, so after a crash or a timeout Mia looks for its own.
        """
        since: dict[str, Any] = {"channel": place.channel, "oldest": place.ts, "limit": 200}
        try:
            with translated("a look for an earlier post"):
                if thread := place.reply_thread:
                    pages = self.client.conversations_replies(ts=thread, **since)
                else:
                    pages = self.client.conversations_history(**since)
                messages = [each for page in islice(pages, _PAGES) for each in page["messages"]]
        except Rejected as error:  # better twice than never
            log.warning("%s", error)
            return None
        own = (each for each in messages if self.bot.wrote(each))
        marks = {block.get("block_id"): each["ts"] for each in own for block in each.get("blocks", [])}
        return marks.get(mark)

    def _respond(self, url: str, message: dict[str, Any]) -> None:
        if urlsplit(url)[:2] not in {*_RESPONSE_HOSTS, urlsplit(self._url)[:2]}:
            raise InvalidInput("The command's response_url is not one of Slack's.")
        with translated("a command's answer"):
            answer = WebhookClient(url, timeout=_SECONDS, retry_handlers=[]).send_dict(message)
        if answer.status_code != 200:
            raise _failure("a command's answer", answer.status_code, answer.headers, answer.body[:60])


@contextmanager
def translated(what: str) -> Iterator[None]:
    """The SDK's own messages hold the whole response, which may quote someone."""
    try:
        yield
    except SlackApiError as error:
        answer = error.response
        if isinstance(answer, dict):  # it was not JSON
            raise _failure(what, answer["status"], answer["headers"], "") from None
        code = answer.data.get("error", "") if isinstance(answer.data, dict) else ""
        raise _failure(what, answer.status_code, answer.headers, str(code)[:60]) from None
    except (OSError, HTTPException) as error:
        raise Unavailable(f"Slack can't be reached for {what}: {type(error).__name__}.") from error


def _failure(what: str, status: int, headers: dict[str, Any], code: str) -> MiaError:
    if status == 429:
        wait = str({name.lower(): value for name, value in headers.items()}.get("retry-after"))
        return Throttled(int(wait) if wait.isdecimal() else _USUAL_WAIT)
    if status >= 500 or code in _RETRYABLE:
        return Unavailable(f"Slack failed at {what}, with status {status}.")
    return Rejected(what, code or f"status {status}")


@lru_cache(maxsize=1)
def _client(token: str, url: str) -> WebClient:
    # The job is what retries. The SDK would send a post again without a pause.
    return WebClient(token, base_url=f"{url}/", timeout=_SECONDS, retry_handlers=[])


@lru_cache(maxsize=1)
def _bot(client: WebClient) -> Bot:
    with translated("MIA_SLACK_BOT_TOKEN"):
        answer = client.auth_test()
    return Bot(answer["team_id"], answer["user_id"], answer["team"], answer["bot_id"])
