"""Uploads in a real browser: their questions, their results after a reload, and removing a document."""

import pytest
from playwright.sync_api import expect

from tests.support.api import client_for, ok
from tests.transfer.formats.samples import chatgpt, pack, slack

pytestmark = pytest.mark.slow


def test_an_upload_asks_in_its_row_and_is_still_there_after_a_reload(
    serve, make_home, model_server, tmp_path
):
    home = make_home(**model_server.settings("compatible"))
    app, api = serve(home).sign_in(), client_for(home)
    page, rows = app.page, app.page.get_by_role("list", name="Uploads").locator("li")

    def sources():
        return sorted(each["source"] for each in ok(api.get("/documents"))["items"])

    expect(app.upload("README.md", b"The gate code is 44.")).to_contain_text("Imported: 1 document")
    expect(page.get_by_text("Reading the rest takes 1 call")).to_contain_text("price")
    expect(app.upload("README.md", b"Tea is free.")).to_contain_text(
        "“gate code = 44” is not in the new text"
    )
    page.reload()
    assert sources() == ["README.md"]
    app.press("Keep both")
    expect(rows.first).to_contain_text("kept as README (2).md")
    expect(page.get_by_role("button", name="Have the model read")).to_be_visible()

    expect(app.upload("f.csv", b"subject,attribute,value\nBram,desk,")).to_contain_text("“value” is missing")
    dated = app.upload("g.csv", b"subject,attribute,value,date\nBram,desk,4,01/02/2024")
    expect(dated).to_contain_text("more than one date")
    app.press("Day first")
    expect(dated).to_contain_text("Imported: 1 fact")
    files = slack({"user": "U2", "text": "Hello"}) | {
        "conversations.json": [chatgpt("c", ("assistant", "Hi"))]
    }
    files["users.json"] = files["users.json"][1:]
    export = app.upload("chats.zip", pack(tmp_path / "chats.zip", files).read_bytes())
    expect(export).to_contain_text("Say which is you")
    expect(export).not_to_contain_text("--me")
    page.get_by_label("Who are you in the file?").fill("bram")
    app.press("Import")
    expect(export).to_contain_text("Imported: 2 messages")
    page.reload()
    expect(rows).to_have_count(5)
    expect(rows.nth(2).get_by_role("alert")).to_contain_text("f.csv, line 2")
    app.press("Dismiss", rows.nth(2))
    expect(rows).to_have_count(4)

    app.go("memory/documents")
    app.rows.filter(has_text="README.md").click()
    app.press("Remove")
    app.press("Remove it")
    expect(app.rows).to_have_count(1)
    expect(app.upload("README.md", b"The gate code is 55.")).to_contain_text("Imported: 1 document")
    assert sources() == ["README (2).md", "README.md"]

    app.go("chat/chatgpt-c")
    expect(page.get_by_role("article", name="ChatGPT")).to_contain_text("Hi")
    assert model_server.seen == []
