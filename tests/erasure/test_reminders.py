"""Erasure and export reach reminders, their deliveries and the replies that list them."""

import pytest

from tests.support.commands import run as run
from tests.support.homes import label, passing_judge
from tests.support.script import Call, Say

DAILY = {"rrule": "FREQ=DAILY", "time_zone": "Europe/Lisbon"}


@pytest.mark.parametrize("target", ["fact", "conversation", "person", "everything"])
def test_nothing_holds_an_erased_reminder(make_home, model_server, advance, run, tmp_path, target):
    model_server.structured = passing_judge
    home = make_home(**model_server.settings("compatible"), judge_model="")
    ilse, bram = home.mia("default", "ilse"), home.mia("default", "bram")
    dentist = ilse.add_fact("me", "dentist", "Zorblet") if target == "fact" else None
    ilse.add_reminder("Ring my dentist Zorblet", conversation_id="c", **DAILY)
    bram.add_reminder("Water the ferns", **DAILY)
    advance(90_000)
    ilse.catch_up()
    listing = lambda seen: Say(f"Ring your dentist Zorblet {label(seen, 'Ring my')}.")  # noqa: E731
    model_server.play(Call(("list_reminders", {})), listing)
    assert "Zorblet" in ilse.chat("What is coming up?").response
    ilse.catch_up()
    if target == "fact":
        assert "reminder by ilse: Ring my dentist Zorblet" in map(
            str, ilse.forget(dentist.id, preview=True).items
        )
        assert ilse.forget(dentist.id).removed.reminders == 1
    elif target == "conversation":
        ilse.forget_conversation("c")
    elif target == "person":
        run("forget", "--person", "ilse", "--yes")
    else:
        assert ilse.forget_all().removed.reminders == 2
    files = (each for each in (tmp_path / "home").rglob("*") if each.is_file())
    assert [each.name for each in files if b"zorblet" in each.read_bytes().lower()] == []
    assert (ilse.reminders(), len(bram.reminders())) == ([], target != "everything")


def test_one_that_only_mentions_the_value_stays_unless_added(mia):
    city = mia.add_fact("Bram", "city", "Vessby")
    mia.add_reminder("Buy Vessby cheese", **DAILY)
    seen = mia.forget(city.id, preview=True)
    assert (seen.removed.reminders, [each.kind for each in seen.still_mentioned_in]) == (0, ["reminder"])
    mia.forget(city.id, also=[each.ref for each in seen.mentions])
    assert mia.reminders() == []


def test_an_archive_brings_them_but_not_one_that_was_erased(home, mia, run, advance, tmp_path):
    mia.add_reminder("Stretch", conversation_id="c", **DAILY)
    archive, other = tmp_path / "all.zip", home.mia("other")
    run("export", archive)
    for space in ("other", "other", "default"):
        run("import", archive, "--space", space)
    fields = [[each.model_dump(exclude={"id"}) for each in one.reminders()] for one in (mia, other)]
    assert (len(fields[0]), fields[0]) == (1, fields[1])
    advance(90_000)
    other.catch_up()
    assert "Stretch" in other.messages("c")[0].text
    other.forget_conversation("c")
    run("import", archive, "--space", "other")
    assert other.reminders() == []
