import pytest

from tests.support.api import client_for


@pytest.fixture
def api(home):
    """Ilse's client, with a write key to the space `team`."""
    return client_for(home)
