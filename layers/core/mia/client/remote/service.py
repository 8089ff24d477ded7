"""`Mia`'s methods, as requests."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote

from mia.agent.runtime import Event, Observer
from mia.agent.turn.view import Turn
from mia.client.remote.connection import Connection
from mia.client.shapes import Page, TurnEvents
from mia.errors import Unavailable
from mia.memory.facts.corrections import Correction
from mia.memory.facts.records import Fact
from mia.memory.recall.hits import Kind
from mia.service import ChatRequest, SearchRequest, SearchResult, checked, reading_order
from mia.settings import Mode

_LONGEST_TURN = 600
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 0.5


@dataclass
class RemoteMia:
    server: Connection

    def chat(
        self,
        message: str,
        *,
        conversation_id: str | None = None,
        mode: Mode | None = None,
        plan: str = "assistant",
        observe: Observer | None = None,
    ) -> Turn:
        request = checked(ChatRequest, message=message, conversation_id=conversation_id, mode=mode, plan=plan)
        id = self.server.write(Turn, "POST", "/chat", request, headers={"Prefer": "respond-async"}).id
        self._follow(id, observe or (lambda event: None))
        return self.server.read(Turn, f"/turns/{id}")

    def search(
        self, query: str, *, k: int | None = None, kinds: Sequence[Kind] | None = None
    ) -> SearchResult:
        request = checked(SearchRequest, query=query, k=k, kinds=kinds)
        return self.server.write(SearchResult, "POST", "/search", request)

    def facts(
        self,
        subject: str | None = None,
        attribute: str | None = None,
        *,
        history: bool = False,
        as_of: datetime | None = None,
    ) -> list[Fact]:
        filters = {"subject": subject, "attribute": attribute, "as_of": as_of and as_of.isoformat()}
        found = self.server.read_all(Page[Fact], "/facts", **filters, history=history, limit=1000)
        return sorted(found, key=reading_order)

    def correct_fact(
        self,
        id: str,
        value: str | None,
        *,
        valid_from: datetime | None = None,
        valid_until: datetime | None = None,
    ) -> Fact:
        correction = checked(Correction, value=value, valid_from=valid_from, valid_until=valid_until)
        return self.server.write(Fact, "POST", f"/facts/{quote(id, safe='')}/correction", correction)

    def _follow(self, id: str, observe: Observer) -> None:
        stop, pause, seen = time.monotonic() + _LONGEST_TURN, _FIRST_PAUSE, set()
        while time.monotonic() < stop:
            events = self.server.read(TurnEvents, f"/turns/{id}/events")
            for event in events.items:
                if event.id not in seen:
                    seen.add(event.id)
                    observe(Event(event.kind, event.text))
            if events.status != "running":
                return
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)
        raise Unavailable(f"The turn {id} has not ended. Your message is kept; `mia doctor` may say why.")
