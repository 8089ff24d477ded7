"""Lets independent reads overlap, where each would wait for a network.

A `Stores` may have a method `start`, like the two functions here. Call its result for the read's result.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Protocol, TypeVar

T = TypeVar("T")


class Start(Protocol):
    def __call__(self, read: Callable[[], T], /) -> Callable[[], T]: ...


def at_once(read: Callable[[], T]) -> Callable[[], T]:
    """The default, since SQLite answers sooner than a thread starts."""
    result = read()
    return lambda: result


def on_a_thread(read: Callable[[], T]) -> Callable[[], T]:
    pool = ThreadPoolExecutor(1)  # not a shared pool, which reads that start others could exhaust
    future = pool.submit(copy_context().run, read)
    pool.shutdown(wait=False)
    return future.result
