"""A Mia server on loopback, for commands and clients to reach."""

from contextlib import ExitStack

import pytest

from mia.access import Keys
from mia.background import worker
from mia.channels.http import create_app
from mia.client.remote import archiver, connection, upkeep
from tests.support.api import serving


@pytest.fixture
def start_server(make_home, tmp_path, monkeypatch):
    """Gives the home of a server with its own data, and the variables that point a command at it."""
    monkeypatch.setattr(upkeep, "_PAUSE", 0.02)
    monkeypatch.setattr(archiver, "_PAUSE", 0.02)
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0)
    with ExitStack() as stack:

        def start(*, working=True, wrap=lambda app: app, scope="write", **settings):
            home = make_home(home=tmp_path / "server", **settings)
            if "stores" in settings:  # an emulator that is asked so often has no time for the test
                monkeypatch.setattr(worker, "_POLL_SECONDS", 0.25)
            if working:
                stack.enter_context(home.worker())
            home.url = stack.enter_context(serving(wrap(create_app(home))))
            secret, _ = Keys(home.stores).create("team", "user", scope)
            return home, {"MIA_URL": home.url, "MIA_API_KEY": secret}

        yield start
