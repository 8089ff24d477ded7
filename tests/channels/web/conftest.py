from contextlib import ExitStack

import pytest

from mia.channels.http import create_app
from tests.support.api import client_for, serving
from tests.support.browser import App, chromium, tab_of


# Playwright keeps an event loop running in this thread, which other tests would trip over.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def serve(browser):
    """Serves a home, with its background work, and opens a tab that is not signed in."""
    with ExitStack() as stack:

        def start(home, **options):
            stack.enter_context(home.worker())
            url = stack.enter_context(serving(create_app(home)))
            return App(stack.enter_context(tab_of(browser, **options)), url, home.stores)

        yield start


@pytest.fixture
def app(serve, home):
    """Ilse's tab, signed in to the space `team`."""
    return serve(home).sign_in()


@pytest.fixture
def api(home):
    return client_for(home)
