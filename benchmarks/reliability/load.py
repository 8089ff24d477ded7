"""Many clients writing at once. Each write holds a mark of its own, which also names its space."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from threading import Semaphore

from benchmarks.reliability.client import Client, Json, Refused

KINDS = ("fact", "contested", "added", "message", "note", "chat")
REPEATED = 0.3
_CONVERSATIONS = 2
_LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


@dataclass
class Write:
    kind: str
    mark: str
    key: str
    path: str
    body: Json
    sent: float = 0
    acknowledged: float = 0
    answers: list[Json] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def mark_prefix(space: int) -> str:
    return f"zq{space}s"


def plan(space: int, client: int, writes: int, seed: int) -> list[Write]:
    """Every space gets the same subjects, conversations, ids and idempotency keys."""
    chance = random.Random(f"{seed}/{client}")
    planned = []
    for number in range(writes):
        kind, name = KINDS[(client + number) % len(KINDS)], f"{client}n{number}"
        mark = f"{mark_prefix(space)}{name}z"
        planned.append(Write(kind, mark, name, *_request(kind, name, mark, chance)))
    chance.shuffle(planned)
    return planned


def _request(kind: str, name: str, mark: str, chance: random.Random) -> tuple[str, Json]:
    match kind:
        case "fact":
            return "/facts", {"subject": f"Shelf{name}", "attribute": "label", "value": mark}
        case "contested":  # the newest statement must win, in whatever order they arrive
            said = (_LONG_AGO + timedelta(seconds=chance.uniform(0, 1e7))).isoformat()
            return "/facts", {"subject": "Office", "attribute": "code", "value": mark, "stated_at": said}
        case "added":
            return "/facts", {"subject": "Office", "attribute": "guest", "value": mark, "many": True}
        case "message":
            return "/messages", {"messages": [{"conversation_id": "log", "speaker": "tove", "text": mark}]}
        case "note":
            return "/notes", {"title": "Minutes", "content": mark}
    conversation = f"talk{chance.randrange(_CONVERSATIONS)}"
    return "/chat", {"message": f"Crate{name}'s label is {mark}", "conversation_id": conversation}


def send_all(work: Sequence[tuple[Client, list[Write]]], seed: int, most_turns: int | None = None) -> None:
    """With `most_turns`, a client holds its chat back while that many turns are running."""
    turns = Semaphore(most_turns) if most_turns else None
    with ThreadPoolExecutor(len(work)) as pool:
        list(pool.map(lambda each: _send(each[0], each[1], seed, turns), work))


def _send(client: Client, writes: list[Write], seed: int, turns: Semaphore | None) -> None:
    """A repeated write is sent twice at the same moment, and once more when all the others are done."""
    repeated = [each for each in writes if random.Random(f"{seed}/{each.key}").random() < REPEATED]
    with ThreadPoolExecutor(2) as pool:
        for write in writes:
            bound = turns if write.kind == "chat" else None
            with bound or nullcontext():
                write.sent = time.monotonic()
                list(pool.map(lambda each: _post(client, each), [write] * (1 + (write in repeated))))
                if bound and write.answers:
                    client.ended(write.answers[0]["id"])
    for write in repeated:
        _post(client, write)


def _post(client: Client, write: Write) -> None:
    try:
        write.answers.append(client.post(write.path, write.body, write.key))
        write.acknowledged = write.acknowledged or time.monotonic()
    except Refused as refusal:
        write.refusals.append(str(refusal))
