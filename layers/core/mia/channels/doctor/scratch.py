"""A space for the doctor to write in, apart from everyone's memory."""

import hashlib
from datetime import timedelta

from mia import clock
from mia.access import Keys, Scope
from mia.erasure.eraser import Eraser
from mia.erasure.waiting import wait_until_open
from mia.factory import Home
from mia.stores.ports import SCRATCH_PREFIX

USER = "doctor"
_KEY_LIFE = timedelta(minutes=15)


class Scratch:
    """One scratch space for each API key and one for the owner, so that aborted runs don't pile up."""

    def __init__(self, home: Home, key_id: str = "0") -> None:
        self.space = SCRATCH_PREFIX + key_id
        self._home = home
        self._key_id = hashlib.sha256(self.space.encode()).hexdigest()[:12]

    def open(self, scope: Scope = "write", life: timedelta = _KEY_LIFE) -> str:
        """A key to the emptied space."""
        self.empty()
        expires = clock.now() + life
        return Keys(self._home.stores).create(self.space, USER, scope, expires=expires, id=self._key_id)[0]

    def close(self) -> None:
        Keys(self._home.stores).revoke(self._key_id)
        self.empty()

    def empty(self) -> None:
        memory = wait_until_open(self._home.runtime(self.space)).memory
        if next(memory.loader.refs(), None):
            Eraser(memory).everything()
