import pytest

from tests.support.api import client_for
from tests.support.openai_clients import FrontEnd, sdk_for
from tests.support.script import Say


@pytest.fixture
def home(make_home, model_server):
    """Its model numbers its replies, so that no two are alike."""
    model_server.responder = lambda seen: Say(f"Reply {len(model_server.seen)}.")
    return make_home(**model_server.settings("compatible"))


@pytest.fixture
def api(home):
    return client_for(home)


@pytest.fixture
def sdk(api):
    return sdk_for(api)


@pytest.fixture(params=["with its chat's id", "without"])
def chat(request, sdk):
    return FrontEnd(sdk, {} if request.param == "without" else {"X-OpenWebUI-Chat-Id": "chat-1"})
