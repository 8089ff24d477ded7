"""Pins, instructions and a note's earlier texts, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.homes import values

pytestmark = pytest.mark.slow


def test_pins_instructions_and_earlier_texts(serve, home):
    mia, app = home.mia("team", "ilse"), serve(home).sign_in()
    page = app.page
    mia.add_fact("me", "allergy", "nuts")
    home.mia("team", "bram").add_fact("me", "standing instruction", "Shout")
    note = mia.write_note("Trip", "Fly", replaces=mia.write_note("Trip", "Book <b>trains</b>"))

    app.go("memory/facts")
    app.rows.filter(has_text="nuts").get_by_role("button").click()
    app.press("Pin")
    expect(app.dialog).to_contain_text("Pinned")
    app.press("Close")
    page.get_by_role("link", name="Always in mind").click()
    own, pins, shared = (
        page.get_by_role("region", name=name)
        for name in ("Your instructions", "Pinned facts", "The space’s instructions")
    )

    def save(label, text):
        app.dialog.get_by_role("textbox", name=label).fill(text)
        app.press("Save")

    app.press("Add an instruction")
    save("Instruction", "Answer <i>briefly</i>")
    expect(own).to_contain_text("Answer <i>briefly</i>")
    expect(page.locator("main")).not_to_contain_text("Shout")
    app.press("Edit", own)
    save("Instruction", "Answer in Dutch")
    expect(own).to_contain_text("Answer in Dutch")
    assert values(mia.facts("me", pinned=True)) == ["Answer in Dutch", "nuts"]
    app.press("Edit", shared)
    save("Instructions", "Be kind")
    expect(shared).to_contain_text("Be kind")
    app.press("End", own)
    app.press("End it")
    expect(own).to_contain_text("You have none")
    pins.get_by_role("button").click()
    app.press("Unpin")
    expect(app.dialog.get_by_role("button", name="Pin", exact=True)).to_be_visible()
    app.press("Close")
    expect(pins).to_contain_text("None yet")
    assert mia.facts("me", pinned=True) == []

    page.get_by_role("link", name="Notes").click()
    app.rows.filter(has_text="Trip").get_by_role("button").click()
    app.dialog.locator("summary").click()
    expect(app.dialog).to_contain_text("Book <b>trains</b>")
    app.press("Restore this text")
    expect(app.dialog.locator("details")).to_have_count(2)
    assert (mia.note(note.id).content, mia.note_versions(note.id)[0].content) == ("Book <b>trains</b>", "Fly")

    writer = serve(home).sign_in(scope="write")
    writer.go("memory/pinned")
    shared = writer.page.get_by_role("region", name="The space’s instructions")
    expect(shared).to_contain_text("Be kind")
    expect(shared.get_by_role("button")).to_have_count(0)
