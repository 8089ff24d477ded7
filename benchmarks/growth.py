"""CPU time for each text input at its limit and at a tenth of it, over shapes of text that are hard to read.

Linear growth gives a ratio of 10 at most, and quadratic growth one near 100. Meanwhile another client
asks for /health. The longest gap between its answers is in CPU time, so other programs can't add to it.
"""

import argparse
import base64
import itertools
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import httpx2

from benchmarks import report
from mia import Mia
from mia.access import Keys
from mia.channels.http import create_app
from mia.factory import Home, build_home
from mia.memory.conversations.messages import MAX_TEXT
from mia.settings import load_settings
from tests.support.api import serving

SHAPES = {
    "prose": "We walked along the river on day {n}, and talked of little. ",
    "letters": "a",
    "Chinese": "我们在河边散步然后回家吃饭",
    "table": "| Item {n} | 12.50 | 2024-03-01 | paid |\n",
    "statements": "The shed{n} is green. ",
    "one slot": "My code is A{n}. ",
    "dates": "I moved to Town{n} yesterday. ",
    "question words": "what which before Then ",
    "names": "Anna-Lena Berg, ",
    "digits": "1,234.5 ",
    "spaces": " ",
    "line breaks": "\n",
    "full stops": ".",
    "marks": "[*`_<\\“(",
}
_BETWEEN_CHECKS = 0.1
_NOISE = 0.02
"""Seconds. A shorter time is counted as this, so that the clock's ticks make no ratio."""


class Space(NamedTuple):
    http: httpx2.Client
    mia: Mia

    def send(self, path: str, method: str = "POST", **body: object) -> None:
        response = self.http.request(method, path, json=body)
        if response.status_code == httpx2.codes.UNPROCESSABLE_CONTENT:  # a refusal must be quick too
            print(f"Refused: {response.json()['detail']}", file=sys.stderr)
        else:
            response.raise_for_status()


def _chat(space: Space, text: str, **more: Any) -> None:
    space.send("/chat", message=text, **more)


def _attach(space: Space, text: str) -> None:
    content = base64.b64encode(text.encode()).decode()
    _chat(space, "What is green?", attachments=[{"name": "pasted.txt", "content": content}])


def _message(space: Space, text: str, path: str = "/messages") -> None:
    space.send(path, messages=[{"conversation_id": "c", "speaker": "ilse", "text": text}])


def _erase(space: Space, text: str) -> None:
    _message(space, f"My locker is Z-9034. {text}"[: len(text)])
    space.mia.catch_up()
    space.mia.forget(*(each.id for each in space.mia.facts("me", "locker")))


INPUTS: dict[str, tuple[int, Callable[[Space, str], None]]] = {
    "search": (MAX_TEXT, lambda space, text: space.send("/search", query=text)),
    "context": (MAX_TEXT, lambda space, text: space.send("/context", query=text)),
    "chat": (MAX_TEXT, _chat),
    "instructions": (20_000, lambda space, text: _chat(space, "What is my bank?", instructions=text)),
    "attachment": (500_000, _attach),
    "message, then erased from": (MAX_TEXT, _erase),
    "imported message": (MAX_TEXT, lambda space, text: _message(space, text, "/import/items")),
    "note": (MAX_TEXT, lambda space, text: space.send("/notes", title="Pasted", content=text)),
    "fact": (2000, lambda space, text: space.send("/facts", subject="Shed", attribute="sign", value=text)),
    "Markdown": (100_000, lambda space, text: space.send("/markdown", texts=[text])),
    # Its limit is ten million characters, which `--scale 50` sends.
    "document": (
        200_000,
        lambda space, text: space.send("/documents", "PUT", source="a", title="A", text=text),
    ),
}


def text_of(shape: str, length: int) -> str:
    """Between two words, so that spacing is neither refused nor trimmed."""
    pieces = (SHAPES[shape].format(n=n) for n in range(length // len(SHAPES[shape].format(n=0)) + 1))
    return f"So {''.join(pieces)}"[: length - 5] + "bank?"


@contextmanager
def _watching_health(http: httpx2.Client) -> Iterator[list[float]]:
    waits, done = [0.0], threading.Event()

    def watch() -> None:
        while not done.is_set():
            start = time.process_time()
            done.wait(_BETWEEN_CHECKS)  # counted too, or a stall that began during it would be missed
            http.get("/health").raise_for_status()
            waits.append(time.process_time() - start)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def _seconds(home: Home, http: httpx2.Client, space: str, name: str, text: str) -> float:
    """For the request and the background work that follows, in a new space that knows one fact."""
    http.headers["Authorization"] = f"Bearer {Keys(home.stores).create(space, 'ilse', 'write')[0]}"
    mia = home.mia(space, "ilse")
    mia.add_messages([{"role": "user", "content": "My bank is Orvel."}])
    mia.catch_up()
    start = time.process_time()
    INPUTS[name][1](Space(http, mia), text)
    mia.catch_up()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=list(INPUTS))
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies each input's length")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    rows, spaces = {}, (f"space-{n}" for n in itertools.count())
    with TemporaryDirectory() as folder:
        home = build_home(load_settings(home=folder, model="offline", embeddings="none"))
        with serving(create_app(home)) as url, httpx2.Client(base_url=url, timeout=600) as http:
            for name in options.inputs:
                _seconds(home, http, next(spaces), name, text_of("prose", 200))  # loads the code
                length = int(INPUTS[name][0] * options.scale)
                for shape in options.shapes:
                    with _watching_health(http) as waits:
                        tenth, whole = (
                            _seconds(home, http, next(spaces), name, text_of(shape, each))
                            for each in (length // 10, length)
                        )
                    figures = {"a tenth, s": tenth, "whole, s": whole, "ratio": whole / max(tenth, _NOISE)}
                    rows[f"{name}: {shape}"] = figures | {"/health, s": max(waits)}
                    print(f"{name}: {shape}, {tenth:.2f} s and {whole:.2f} s", file=sys.stderr)
        home.stores.close()
    report.show(rows, options.json)


if __name__ == "__main__":
    main()
