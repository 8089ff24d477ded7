from datetime import UTC, datetime

import pytest

from tests.support.aws import refresh


@pytest.fixture
def settle(home_stores, request, advance):
    """Does a Mia's background work, and returns once the index alone can answer."""

    def settle(mia):
        mia.catch_up()
        if lag := home_stores.index("default").lag:
            refresh(request.getfixturevalue("opensearch_url"))
            advance(lag)
            mia.catch_up()

    return settle


@pytest.fixture
def tell(mia):
    """Imports texts, each in a conversation of its own unless one is named."""

    def tell(*texts, speaker="user", at=datetime(2024, 1, 10, tzinfo=UTC), to=mia, **fields):
        to.add_messages(
            {"conversation_id": text[:100], "speaker": speaker, "text": text, "at": at, **fields}
            for text in texts
        )
        to.catch_up()

    return tell


@pytest.fixture
def found(mia):
    return lambda query: [hit.text for hit in mia.search(query, kinds=["message"]).items]
