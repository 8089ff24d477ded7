"""Sends a request once and reads its stream, showing the text as it comes and stopping when told to."""

from collections.abc import Iterator
from contextlib import contextmanager

from mia.language.terms import estimate_tokens
from mia.llm.clients import Client, Json, WholeAnswer
from mia.llm.endpoint import Refusal
from mia.llm.exchange import Exchange
from mia.llm.providers.deltas import Accumulator, joined
from mia.llm.providers.text import has_unopened_thinking, visible_so_far
from mia.llm.providers.wire import Wire
from mia.llm.retry import BROKE_OFF, TIMED_OUT, RetryableError, is_past, raise_if_cancelled
from mia.llm.types import Cancelled, Reply, Request, Usage

_CHARACTERS_A_POLL = 8000
"""A draft is worked out whole each time, so a longer one is renewed less often to keep the cost level."""


class Attempts:
    """All the attempts at one request, which share its deadline and its draft."""

    def __init__(self, client: Client, request: Request, deadline: float, starts_in_thinking: bool):
        self.deadline = deadline
        self.starts_in_thinking = starts_in_thinking
        """The model last thought with no opening tag, so its text waits for the closing one."""
        self._client = client
        self._request = request
        self._shown = ""
        self._polls_since_shown = 0
        self._has_grown = False
        self._unfinished_streams = 0

    def show(self, text: str) -> None:
        if text != self._shown and self._request.on_text:
            self._shown = text
            self._request.on_text(text)

    def ask(self, wire: Wire, body: Json, timeout: float) -> Reply:
        self.show("")
        stream, has_begun = wire.accumulator(), False
        try:
            with Exchange(self._client.events(wire.resource, body, timeout)) as exchange:
                for events in exchange.batches():
                    if events and isinstance(events[0], WholeAnswer):
                        exchange.join()
                        with self._reading():
                            return wire.read(events[0], body)
                    has_begun |= bool(events)
                    self._take(events, stream, wire)
            return self._finish(stream, wire, body)
        except BaseException as error:
            # A provider that is still silent may have read the prompt, and charges for that.
            if (has_begun or isinstance(error, Cancelled)) and self._request.on_lost_usage:
                self._request.on_lost_usage(_lost_usage(stream, body))
            if isinstance(error, RetryableError):
                self.show("")
            raise

    def _take(self, events: list[Json], stream: Accumulator, wire: Wire) -> None:
        before = len(stream.pieces)
        with self._reading():
            for event in events:
                stream.add(event)
        self._has_grown |= len(stream.pieces) > before
        self._polls_since_shown += 1
        is_due = self._polls_since_shown * _CHARACTERS_A_POLL >= len(self._shown)
        if self._request.on_text and self._has_grown and is_due:
            self._has_grown, self._polls_since_shown = False, 0
            text = joined(stream.pieces)
            self.show(visible_so_far(text, self._request, wire.quirks, self.starts_in_thinking))
        raise_if_cancelled(self._request.cancel)
        if is_past(self.deadline) and not stream.is_complete:
            raise RetryableError(TIMED_OUT)

    def _finish(self, stream: Accumulator, wire: Wire, body: Json) -> Reply:
        if not stream.is_complete:
            self._unfinished_streams += 1
            endpoint = self._client.endpoint
            # Some servers never mark the end. Only their unstreamed answers are known to be whole.
            if endpoint.provider == "compatible" and self._unfinished_streams > 1:
                raise Refusal(f"{endpoint.label} {BROKE_OFF}.", "its stream has no end")
            raise RetryableError(BROKE_OFF)
        with self._reading():
            answer = wire.read(stream.answer(), body)
        if stream.pieces and answer.stop == "done" and not self._request.output:
            self.starts_in_thinking = has_unopened_thinking(joined(stream.pieces))
        return answer

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise self._client.endpoint.unreadable() from error


def _lost_usage(stream: Accumulator, body: Json) -> Usage:
    """The provider's counts as far as they came, and estimates for the rest."""
    usage = stream.usage()
    usage.input_tokens = usage.input_tokens or estimate_tokens(_strings(body))
    if not (stream.is_complete and usage.output_tokens):
        usage.output_tokens = max(usage.output_tokens, estimate_tokens(_strings(stream.answer())))
    return usage


def _strings(value: object) -> str:
    """The text in a JSON value, without its field names and punctuation."""
    if isinstance(value, dict | list):
        return "".join(map(_strings, value.values() if isinstance(value, dict) else value))
    return value if isinstance(value, str) else ""
