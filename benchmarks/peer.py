"""mem0, in a process and an environment of its own, with Mia's vectors."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.locomo import Message
from mia.llm.types import Embedder


class Peer:
    """Each call also returns the CPU seconds that mem0 took, embedding apart."""

    def __init__(self, process: "subprocess.Popen[str]", embedder: Embedder) -> None:
        assert process.stdin
        assert process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._embedder = embedder
        self._message_ids: dict[str, str] = {}
        self.name: str = self._answer()["name"]

    def add(self, space: str, messages: Sequence[Message], *, dated: bool = False) -> float:
        self._send({"space": space, "add": [_text(each, dated) for each in messages]})
        answer = self._answer()
        self._message_ids.update(zip(answer["ids"], (each["id"] for each in messages), strict=True))
        return float(answer["seconds"])

    def search(self, space: str, query: str, k: int) -> tuple[list[str], float]:
        self._send({"space": space, "search": query, "k": k})
        answer = self._answer()
        return [self._message_ids[id] for id in answer["ids"]], answer["seconds"]

    def _send(self, value: object) -> None:
        print(json.dumps(value), file=self._input, flush=True)

    def _answer(self) -> Any:
        for line in self._output:
            answer = json.loads(line)
            if "embed" not in answer:
                return answer
            (vector,) = self._embedder.embed([answer["embed"]], query=answer["query"])
            self._send(memoryview(vector).cast("f").tolist())
        raise SystemExit("mem0's process ended early; its error is above.")


def _text(message: Message, dated: bool) -> str:
    """mem0 ranks by text alone, so a date must be in the text to count."""
    text, at = f"{message['speaker']}: {message['text']}", message["at"]
    return f"{text} ({at.day} {at:%B %Y})" if dated else text


@contextmanager
def open_peer(python: Path, embedder: Embedder) -> Iterator[Peer]:
    command = [str(python), "-P", str(Path(__file__).with_name("mem0_process.py"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Peer(process, embedder)
