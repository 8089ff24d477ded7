import socket
from contextlib import ExitStack

import pytest

from mia.channels.webhooks.registry import Registry
from mia.network import guarded
from mia.stores.jobs import Lane
from tests.support.commands import run as run
from tests.support.webhooks import OWN_SERVERS, Receiver


@pytest.fixture(autouse=True)
def connections(monkeypatch):
    """Where deliveries have connected to. Even with a broken guard, none leaves loopback."""
    asked, connect = [], guarded._connect

    def only_to_own_servers(addresses, port, deadline):
        asked.extend(map(str, addresses))
        assert set(asked) == {OWN_SERVERS}
        return connect(addresses, port, deadline)

    monkeypatch.setattr(guarded, "_connect", only_to_own_servers)
    yield asked
    assert set(asked) <= {OWN_SERVERS}


@pytest.fixture
def home(make_home, request):
    """The laptop's, unless the test also asks for `home_stores`."""
    stores = request.getfixturevalue("home_stores") if "home_stores" in request.fixturenames else None
    made = make_home(stores=stores)
    made.delivers = True
    return made


@pytest.fixture
def registry(home):
    return Registry(home.stores)


@pytest.fixture
def listen(registry):
    """Starts a receiver, and registers it for some events or for all."""
    with ExitStack() as running:

        def start(*events, space="default"):
            receiver = running.enter_context(Receiver())
            added = registry.add_destination(space, f"{receiver.url}/hook?from=mia", events, [OWN_SERVERS])
            receiver.id, receiver.secret = added.id, added.secrets.current
            return receiver

        yield start


@pytest.fixture
def deliver(home):
    """Sends what is due, and gives the jobs that are left."""

    def send(space="default"):
        background = home.background(space)
        while background.work(Lane.WEBHOOK):
            pass
        return [each.job for each in background.runtime.memory.jobs.all(Lane.WEBHOOK)]

    return send


@pytest.fixture
def own_port():
    """A socket that nothing listens on yet."""
    with socket.socket() as bound:
        bound.bind((OWN_SERVERS, 0))
        yield bound
