"""Socket Mode: Slack's requests over a connection that Mia opens, so that a laptop needs no address."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from threading import Event, Thread

from pydantic import ValidationError
from slack_sdk.socket_mode import SocketModeClient
from slack_sdk.socket_mode.client import BaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from mia.channels.slack.api import Slack, translated
from mia.channels.slack.receiving import receive_command, receive_event, receive_press
from mia.errors import MiaError, Unavailable, explain
from mia.factory import Home
from mia.stores.ports import Stores

RETRY_SECONDS = 30
_UNREACHABLE = "Slack's Socket Mode can't be reached. Check the network and any proxy. Mia keeps trying."

log = logging.getLogger(__name__)


@contextmanager
def connected(home: Home, app_token: str, tell: Callable[[str], None]) -> Iterator[None]:
    """A wrong token is raised at once. An outage is waited out, while the rest of Mia serves."""
    slack, stopping = Slack(home.settings), Event()

    def connect() -> bool:
        try:
            bot, client.wss_uri = slack.bot, None  # an address works once
            with translated("MIA_SLACK_APP_TOKEN"):
                client.connect()  # from now on the SDK connects again whenever the line drops
        except Unavailable as error:
            tell(f"{error} Mia keeps trying.")
            return False
        is_open = client.is_connected()
        tell(f"Connected to the Slack workspace {bot.workspace}." if is_open else _UNREACHABLE)
        return True

    def keep_trying() -> None:
        try:
            while not (stopping.wait(RETRY_SECONDS) or connect()):
                pass
        except MiaError as error:
            tell(str(error))

    with closing(SocketModeClient(app_token.strip(), web_client=slack.client)) as client:
        client.socket_mode_request_listeners.append(partial(_acknowledge, home.stores))
        if not connect():
            Thread(target=keep_trying, daemon=True).start()
        try:
            yield
        finally:
            stopping.set()


def _acknowledge(stores: Stores, client: BaseSocketModeClient, request: SocketModeRequest) -> None:
    answer: dict[str, str] = {}
    try:
        if request.type == "events_api":
            receive_event(stores, json.dumps(request.payload))
        elif request.type == "slash_commands":
            answer = receive_command(stores, request.payload)
        elif request.type == "interactive":
            receive_press(stores, json.dumps(request.payload))
    except ValidationError as error:
        log.warning("Ignored something from Slack. %s", explain(error))
    except MiaError as error:
        log.warning("A request from Slack was not stored, so it is left for Slack to send again. %s", error)
        return
    client.send_socket_mode_response(SocketModeResponse(request.envelope_id, answer or None))
