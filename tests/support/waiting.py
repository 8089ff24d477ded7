"""Waiting for another process, without timing it."""

import time

_PATIENCE = 150
_NUDGE_SECONDS = 4


def eventually(condition, nudge=None):
    """Its first true value. `nudge` is called every few seconds meanwhile."""
    start, nudges = time.monotonic(), 0
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < _PATIENCE, "it never happened"
        if nudge and waited // _NUDGE_SECONDS > nudges:
            nudges += 1
            nudge()
        time.sleep(min(0.01 + waited / 3, 0.4))  # asking an emulator often would slow it down
    return value
