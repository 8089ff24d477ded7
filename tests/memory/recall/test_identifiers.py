"""An identifier is found however it was joined."""

import pytest

from tests.erasure.helpers import said


@pytest.mark.parametrize("written", ["ZX-48213", "ZX48213"])
@pytest.mark.parametrize("asked", ["ZX-48213", "zx48213", "48213"])
def test_by_keyword_alone(mia, written, asked):
    mia.add_messages([said("1", f"Ticket {written} reopened"), said("2", "Ticket 48214", conversation="d")])
    mia.catch_up()
    assert [hit.id for hit in mia.search(asked, kinds=["message"]).items] == ["1"]
