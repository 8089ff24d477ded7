"""`mia notes` and the methods behind it, here and against a server."""

import pytest

from mia.access import Keys
from mia.channels.http import create_app
from mia.errors import Changed
from tests.support.api import serving


@pytest.fixture(params=["local", pytest.param("remote", marks=pytest.mark.slow)])
def notes(request, run, home):
    if request.param == "local":
        yield lambda *arguments, **options: run("notes", *arguments, **options)
        return
    key = Keys(home.stores).create("default", "user", "write")[0]
    with serving(create_app(home)) as url:
        yield lambda *arguments, **options: run("notes", *arguments, MIA_URL=url, MIA_API_KEY=key, **options)


def test_a_note_is_written_added_to_rewritten_and_had_back(notes):
    id = notes("write", "Trip", "-", "--tag", "travel", "--json", typed="Book trains\n")["id"]
    notes("add", "trip", "Pack [bold]")
    assert notes("show", id).out == "Book trains\nPack [bold]\n"
    assert notes("versions", id, "--json")["items"] == []

    assert "--replace" in notes("write", "Trip", "Fly", code=1).err
    notes("write", "Trip", "Fly", "--replace")
    assert notes("versions", "Trip").out.endswith("UTC\nBook trains\nPack [bold]\n")
    assert "no earlier text 2" in notes("restore", "Trip", 2, code=1).err
    assert notes("restore", "Trip", "--json")["content"] == "Book trains\nPack [bold]"
    assert notes("versions", id, "--json")["items"][0]["content"] == "Fly"
    assert [(each["id"], each["tags"]) for each in notes("--json")["items"]] == [(id, ["travel"])]
    assert "No note has" in notes("show", "Trap", code=1).err


def test_a_title_that_two_notes_have_names_neither(run, mia):
    ids = [mia.write_note("Trip", text).id for text in ("One", "Two")]
    refusal = run("notes", "add", "Trip", "Three", code=1).err
    assert all(id in refusal for id in ids)


def test_a_note_that_changed_since_it_was_read_is_not_replaced(mia):
    read = mia.write_note("Trip", "One")
    mia.add_to_note(read.id, "Two")
    with pytest.raises(Changed):
        mia.write_note("Trip", "Three", replaces=read)
    assert mia.note(read.id).content == "One\nTwo"
