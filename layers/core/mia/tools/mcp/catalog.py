"""What the servers offer, kept in the Table so that a turn seldom waits for one.

An offer is stored under the digest of its content and never changes. A turn notes the digests when it
begins, so each of its steps, in whatever process, has the same tools.
"""

import hashlib
import logging
import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from threading import Lock, Thread

from pydantic import BaseModel

from mia import clock
from mia.errors import InvalidInput, MiaError
from mia.settings import Settings
from mia.stores.ports import SYSTEM_SPACE, Stores
from mia.stores.records import Collection, Time
from mia.tools.mcp.calls import as_tool
from mia.tools.mcp.client import ServerClient
from mia.tools.mcp.offer import Offer, fetch_offer, safe_name
from mia.tools.mcp.servers import read_servers
from mia.tools.permissions import Permissions
from mia.tools.registry import with_injected_failures
from mia.tools.tool import Tool

_FRESH = timedelta(minutes=10)
_RETRY = timedelta(seconds=30)
_FIRST_WAIT = 15
_LATER_WAIT = 3
_MOST_TOOLS = 128  # OpenAI's limit

log = logging.getLogger(__name__)


class Listing(BaseModel):
    offer: str | None
    """The id of the last offer fetched. It is kept while the server is down, and calls report the error."""
    due: Time
    error: str | None = None


LISTINGS = Collection("mcp-listings", Listing, sharded=False)
OFFERS = Collection("mcp-offers", Offer, sharded=False)


class Catalog:
    def __init__(self, settings: Settings, stores: Stores) -> None:
        servers = read_servers(settings.mcp_servers)
        self.clients = {name: ServerClient(name, server) for name, server in servers.items()}
        self._settings = settings
        self._permissions = Permissions(settings.tool_permissions)
        self._stores = stores
        self._offers: dict[str, Offer] = {}
        self._refreshing: dict[str, Thread] = {}
        self._lock = Lock()

    def current(self) -> tuple[list[str], list[str]]:
        """The ids of the offers for a turn that begins now, and a notice for each server without one."""
        listings = {name: self._listing(name) for name in self.clients}
        due = [name for name, listing in listings.items() if not listing or listing.due <= clock.now()]
        began, threads = time.monotonic(), {name: self._refresh_in_background(name) for name in due}
        for name, thread in threads.items():
            listing = listings[name]
            if not (listing and listing.offer):
                thread.join(began + (_LATER_WAIT if listing else _FIRST_WAIT) - time.monotonic())
                listings[name] = self._listing(name)
        notices = [
            f"{(listing and listing.error) or _slow(name)} Its tools are left out for now."
            for name, listing in listings.items()
            if not (listing and listing.offer)
        ]
        return [each.offer for each in listings.values() if each and each.offer], notices

    def beside(self, own: Mapping[str, Tool], offer_ids: Sequence[str]) -> dict[str, Tool]:
        """Mia's own tools, and then those of these offers."""
        if unread := [id for id in offer_ids if id not in self._offers]:
            stored = OFFERS.get_many(self._stores.table(SYSTEM_SPACE), unread)
            self._offers |= {id: each.record for id, each in stored.items()}
        tools = dict(own)
        for offer in (self._offers[id] for id in offer_ids):
            if len(offer.tools) > (room := max(0, _MOST_TOOLS - len(tools))):
                log.warning("Only %d tools of %s fit. Choose with allowedTools.", room, offer.server)
            for remote in offer.tools[:room]:
                name = safe_name(offer.server, remote.name, tools)
                tools[name] = as_tool(name, offer.server, self.clients.get(offer.server), remote)
        return self._permissions.applied(with_injected_failures(tools, self._settings))

    def refresh(self, name: str, seconds: float = math.inf) -> tuple[Offer, dict[str, str]]:
        """Ask the server now. Answers as `fetch_offer` does."""
        table, id = self._stores.table(SYSTEM_SPACE), self._listing_id(name)
        before = self._listing(name)
        # Record the attempt first, so that other processes don't repeat it, even if this process dies.
        attempt = Listing(offer=before.offer if before else None, due=clock.now() + _RETRY)
        table.write([LISTINGS.put(id, attempt)])
        try:
            offer, left_out = fetch_offer(self.clients[name], self._permissions, seconds)
        except MiaError as error:
            failed = Listing(offer=attempt.offer, due=clock.now() + _RETRY, error=str(error))
            table.write([LISTINGS.put(id, failed)])
            raise
        listing = Listing(offer=(offer_id := _digest(offer.model_dump_json())), due=clock.now() + _FRESH)
        table.write([OFFERS.put(offer_id, offer), LISTINGS.put(id, listing)])
        return offer, left_out

    def _refresh_in_background(self, name: str) -> Thread:
        def refresh() -> None:
            try:
                self.refresh(name)
            except MiaError as error:
                log.info("%s", error)  # the listing has it too, for the turn's notice

        with self._lock:
            thread = self._refreshing.get(name)
            if not (thread and thread.is_alive()):
                thread = self._refreshing[name] = Thread(target=refresh, daemon=True)
                thread.start()
            return thread

    def _listing(self, name: str) -> Listing | None:
        stored = LISTINGS.get(self._stores.table(SYSTEM_SPACE), self._listing_id(name))
        return stored.record if stored else None

    def _listing_id(self, name: str) -> str:
        """Changes with the server's settings, so that a mended key or a narrower list holds at once."""
        server = self.clients[name].server
        with suppress(InvalidInput):  # asking the server reports it
            server = server.filled_in()
        return _digest(name + server.model_dump_json() + self._settings.tool_permissions)


def _slow(name: str) -> str:
    return f"The MCP server {name} has not listed its tools yet."


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
