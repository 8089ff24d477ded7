import pytest

from tests.channels.cli.conftest import start_server as start_server
from tests.support.commands import run as run


@pytest.fixture(params=["here", pytest.param("on a server", marks=pytest.mark.slow)])
def place(request, start_server, model_server):
    """Gives the variables that run a command locally or with MIA_URL, with a model or without."""

    def variables(*, model=False, scope="write"):
        settings = model_server.settings("compatible") if model else {}
        if request.param == "on a server":
            return start_server(scope=scope, **settings)[1]
        return {f"MIA_{name.upper()}": value for name, value in settings.items()}

    return variables
