"""Waiting for another process, without timing it."""

import time

_PATIENCE = 150


def eventually(condition):
    """Its first true value."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < _PATIENCE, "it never happened"
        time.sleep(min(0.01 + waited / 3, 0.4))  # asking an emulator often would slow it down
    return value
