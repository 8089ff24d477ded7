import pytest


@pytest.fixture
def scripted(make_home, model_server):
    """Makes homes whose model is the scripted server."""
    return lambda **settings: make_home(**model_server.settings("compatible") | settings)
