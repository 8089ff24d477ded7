"""Backoff and a cap on concurrent requests. The SDKs' own retries are off, since they know no deadline."""

import math
import random
import threading
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from time import monotonic, sleep, time
from typing import TypeVar

from mia.errors import Unavailable
from mia.llm.exchange import POLL_SECONDS
from mia.llm.types import Cancelled
from mia.settings import Settings

T = TypeVar("T")

TIMED_OUT = "did not answer in time"
BROKE_OFF = "broke off its answer"
_POLLS_BEFORE_NOTICE = round(1 / POLL_SECONDS)


class RetryableError(Exception):
    """A fault worth a retry. The message completes a sentence that begins with the provider's name."""

    def __init__(self, cause: str, retry_after: float = 0, own_words: str = ""):
        super().__init__(cause)
        self.retry_after = retry_after
        self.own_words = own_words


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that the server asks us to wait; 0 if it doesn't say, or not legibly."""
    value = headers.get("retry-after", "0")
    try:
        seconds = parsedate_to_datetime(value).timestamp() - time() if ":" in value else float(value)
    except ValueError:
        return 0
    return max(seconds, 0) if math.isfinite(seconds) else 0


def deadline_in(seconds: float | None) -> float:
    return math.inf if seconds is None else monotonic() + seconds


def is_past(deadline: float) -> bool:
    return monotonic() > deadline


def raise_if_cancelled(cancel: threading.Event | None) -> None:
    if cancel and cancel.is_set():
        raise Cancelled


class Retrier:
    def __init__(self, settings: Settings, label: str):
        self._settings = settings
        self._label = label
        self._slots = threading.BoundedSemaphore(settings.model_concurrency)

    def run(
        self,
        attempt: Callable[[float], T],
        deadline: float = math.inf,
        on_retry: Callable[[str], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> T:
        """Call `attempt` with its timeout until it no longer raises `RetryableError`."""
        settings = self._settings
        retries_left, backoff = settings.model_retries, settings.model_retry_delay
        while True:
            try:
                return self._once(attempt, deadline, on_retry, cancel)
            except RetryableError as fault:
                raise_if_cancelled(cancel)
                backoff = min(backoff, settings.model_retry_max_delay)
                wait = fault.retry_after + random.uniform(backoff / 2, backoff)
                if not retries_left or wait >= self._longest_wait(deadline):
                    when = f"about {fault.retry_after:.0f} seconds" if fault.retry_after > 5 else "a moment"
                    said = f' It says: "{fault.own_words}."' if fault.own_words else ""
                    raise Unavailable(f"{self._label} {fault}.{said} Please try again in {when}.") from fault
                if on_retry:
                    on_retry(f"{self._label} {fault}; trying again in {wait:.1f} s.")
            (cancel.wait if cancel else sleep)(wait)
            retries_left, backoff = retries_left - 1, backoff * 2

    def _longest_wait(self, deadline: float) -> float:
        """Even with no deadline, a server can't make us sleep for an hour."""
        if deadline == math.inf:
            return self._settings.model_timeout + self._settings.model_retry_max_delay
        return deadline - monotonic()

    def _once(
        self,
        attempt: Callable[[float], T],
        deadline: float,
        on_wait: Callable[[str], None] | None,
        cancel: threading.Event | None,
    ) -> T:
        if self._take_slot(deadline - monotonic(), on_wait, cancel):
            try:
                raise_if_cancelled(cancel)
                if (left := deadline - monotonic()) > 0:
                    return attempt(min(left, self._settings.model_timeout))
            finally:
                self._slots.release()
        raise Unavailable(f"{self._label} could not be asked in the time that was left. Please try again.")

    def _take_slot(
        self, seconds: float, on_wait: Callable[[str], None] | None, cancel: threading.Event | None
    ) -> bool:
        polls = 0
        while not self._slots.acquire(timeout=POLL_SECONDS):
            raise_if_cancelled(cancel)
            polls += 1
            if polls * POLL_SECONDS >= seconds:
                return False
            if on_wait and polls == _POLLS_BEFORE_NOTICE:
                on_wait(f"{self._label} is busy with Mia's other requests; waiting for one to end.")
        return True
