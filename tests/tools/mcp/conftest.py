from contextlib import ExitStack

import pytest

from tests.support.commands import run as run
from tests.support.parts import listed, over_http, parts_server
from tests.support.script import Call, Say


@pytest.fixture
def parts(tmp_path):
    return parts_server(tmp_path / "graph.json")


@pytest.fixture
def serve():
    """Gives the address of a server, which runs until the test ends."""
    with ExitStack() as stack:
        yield lambda server, **options: stack.enter_context(over_http(server, **options))


@pytest.fixture
def using(make_home, model_server):
    """Makes a Mia with these servers, whose model is the scripted one."""

    def make(settings=(), **servers):
        scripted = model_server.settings("anthropic")
        return make_home(**scripted, **dict(settings), mcp_servers=listed(**servers)).mia("default")

    return make


@pytest.fixture
def calling(model_server):
    """Runs a turn in which the model makes these calls side by side."""

    def call(mia, *calls):
        model_server.play(*([Call(*calls)] if calls else []), Say("I could not find all of it."))
        turn = mia.chat("Look it up")
        assert turn.status == "completed"
        return turn

    return call
