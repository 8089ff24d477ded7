"""One user's requests, which between them reach every goal of every plan, and what they should leave."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from mia import clock
from mia.agent.loop import run_turn
from mia.agent.turn.accepting import FIRST_CHECK
from mia.agent.turn.records import TURNS
from mia.background.upkeep import Upkeep
from mia.factory import build_home
from mia.llm import types as llm
from mia.llm.offline import OfflineModel
from mia.settings import Settings
from mia.stores.jobs import Lane
from mia.tools.tool import tool
from mia.turns import ChatRequest, begin_turn

SECRET = "Quenzal"
"""Stored, and then forgotten."""
_RING = "Ring the bell"
_RESEARCH = "Where does Tove live?"
_HIRED = "They finally hired me at Orvel"
_CALLS = {
    _RING: llm.ToolCall(id="ring", name="ring_bell"),
    _RESEARCH: llm.ToolCall(id="research", name="research", arguments={"question": _RESEARCH}),
}
_QUERIES = ("Lisbon", "Oslo", "milk", "desk")


class Actor:
    """The offline model, with scripted answers for what that can't do. It keeps no state to lose."""

    name = "compatible:actor"

    def complete(self, request: llm.Request) -> llm.Reply:
        last = request.messages[-1].text
        part: llm.Part | None = next((call for words, call in _CALLS.items() if last.endswith(words)), None)
        if request.output:
            hired = {"subject": "me", "attribute": "employer", "value": "Orvel", "quote": _HIRED}
            answer = {"facts": [hired] if _HIRED in last else [], "conflicts": [], "gaps": []}
            part = llm.Text(text=json.dumps(answer))
        if part is None:
            return OfflineModel().complete(request)
        return llm.Reply(llm.Message(role="assistant", parts=[part]), llm.Usage())


@dataclass
class Story:
    folder: Path

    def __post_init__(self) -> None:
        @tool(writes=True, ask=True)
        def ring_bell() -> None:
            """An effect outside Mia, which must never happen twice."""
            self.note_down("rings")

        # Constructed, so that nothing is read from the environment.
        settings = Settings.model_construct(home=self.folder / "home", model="offline", embeddings="none")
        self.home = build_home(settings, tools=[ring_bell], observe=lambda event: None)
        self.home.model = Actor()
        self.mia = self.home.mia("default")

    def note_down(self, tally: str) -> None:
        with (self.folder / tally).open("a") as file:
            file.write("|")

    def count(self, tally: str) -> int:
        return (self.folder / tally).stat().st_size if (self.folder / tally).exists() else 0

    def play(self) -> None:
        """From the first request that was not acknowledged. One that was is never sent again."""
        for request in list(self._requests())[self.count("acknowledged") :]:
            request()
        self._wait()

    def _requests(self) -> Iterator[Callable[[], None]]:
        said = {"id": "m1", "conversation_id": "log", "speaker": "Tove", "text": "I live in Oslo"}
        yield partial(self._write, lambda: self.mia.add_fact("me", "desk", "4", key="desk"))
        yield partial(self._write, lambda: self.mia.add_messages([said]))
        for words in ("I live in Porto", "I moved to Lisbon", "Write a note: buy milk", _RING):
            yield partial(self._say, words)
        # A yes that is sent before Mia has asked approves nothing, so the user waits for the question.
        yield partial(self._say, "Go ahead", after_a_pause=True)
        yield partial(self._say, _HIRED)
        yield partial(self._say, _RESEARCH, after_a_pause=True)
        yield partial(self._say, "What is my desk?", plan="evidence")
        yield partial(self._say, f"My bank is {SECRET}", conversation="bank", after_a_pause=True)
        yield partial(self._say, "Forget my bank", conversation="bank")
        yield partial(self._say, "yes", conversation="bank", after_a_pause=True)

    def _write(self, write: Callable[[], object]) -> None:
        write()
        self.note_down("acknowledged")

    def _say(
        self, words: str, conversation: str = "talk", plan: str = "assistant", after_a_pause: bool = False
    ) -> None:
        """As with a 202, the message is acknowledged before its turn runs."""
        if after_a_pause:
            self._wait()
        runtime = self.home.runtime("default")
        request = ChatRequest(message=words, conversation_id=conversation, plan=plan)
        ref = begin_turn(runtime, "user", request, key=words)
        self.note_down("acknowledged")
        run_turn(runtime, ref)

    def _wait(self) -> None:
        """Let background work end. The clock is moved ahead, in place of waiting for what is due later."""
        for _ in range(10):
            runtime = self.home.runtime("default")
            list(Upkeep(runtime).catch_up())
            if not any(runtime.memory.jobs.first(lane, 1) for lane in Lane if lane.wakes):
                return
            self.note_down("pauses")

    def now(self, real: Callable[[], datetime] = clock.now) -> datetime:
        """Stands in for Mia's clock, and goes on in the next process from where it stood."""
        return real() + timedelta(seconds=(FIRST_CHECK + 1) * self.count("pauses"))

    def result(self) -> dict[str, Any]:
        runtime = self.home.runtime("default")
        memory, facts = runtime.memory, self.mia.facts(history=True)
        turns = [self.mia.turn(each.id) for each in TURNS.scan(memory.table)]
        rendered = memory.files.get("learned_facts.md")
        files = [path for path in (self.folder / "home").rglob("*") if path.is_file()]
        said = [each for id in ("log", "talk") for each in memory.messages.page(id, 100)]
        return {
            "facts": [(each.value, each.current, len(each.sources)) for each in facts],
            "messages": [each.text for each in said if each.role == "user"],
            "replies": [each.turn for each in said if each.role == "assistant"]
            == [each.turn for each in said if each.role == "user" and each.turn],
            "turns": sorted(turn.status for turn in turns),
            "goals": sorted({goal for turn in turns for goal in turn.steps}),
            "notes": [note.content for note in memory.notes.find(limit=9)],
            "rings": self.count("rings"),
            "unknown outcomes": sum(
                "unknown" in (call.error or "") for each in turns for call in each.actions
            ),
            "found": {each: sorted(hit.kind for hit in self.mia.search(each).items) for each in _QUERIES},
            "rendered": [each.value for each in facts if rendered and each.value in rendered.text],
            "backlog": [each.lane for each in Upkeep(runtime).backlog() if each.lane.wakes or each.error],
            "files with the secret": [path.name for path in files if _holds_secret(path)],
        }


def _holds_secret(path: Path) -> bool:
    return SECRET.lower().encode() in path.read_bytes().lower()
