"""The official MCP client signs in, by way of the consent page."""

import pytest
from playwright.sync_api import expect

from mia.access import Keys
from tests.support.mcp_clients import edge
from tests.support.oauth import as_official_client

pytestmark = pytest.mark.slow


def test_a_user_signs_in_sees_who_asks_for_what_and_allows_it(serve, home):
    app = serve(home)
    page, keys = app.page, Keys(home.stores)

    def allow_writing(address):
        page.goto(address)
        for space in ("other", "team"):
            page.get_by_label("API key").fill(keys.create(space, "ilse", "admin")[0])
            app.press("Sign in")
            expect(page.get_by_role("heading")).to_have_text("Connect Chatter <b>?")
            expect(page.get_by_role("main")).to_contain_text(f"the space {space} as ilse")
            if space == "other":
                app.press("Use another space’s key")
        expect(page.get_by_role("main")).to_contain_text("store or change facts")
        expect(page.get_by_role("main")).to_contain_text("The access goes to 127.0.0.1:")
        app.press("Allow")
        page.wait_for_url(lambda url: not url.startswith(app.url))

    def allow_reading(address):
        page.goto(address)
        page.get_by_label("Read only").check()
        expect(page.get_by_role("main")).not_to_contain_text("store or change facts")
        app.press("Allow")

    def write(mia):
        mia.call("store_knowledge", facts=[edge("me", "team", "Hydraulics")])

    def read(mia):
        return mia.values("list_facts", subject="ilse"), "store_knowledge" in mia.tools()

    as_official_client(f"{app.url}/mcp", write, allow_writing)
    assert as_official_client(f"{app.url}/mcp", read, allow_reading) == (["Hydraulics"], False)
    granted = [(key.client, key.space, key.scope) for key in keys.list() if key.kind == "oauth"]
    assert granted == [("Chatter <b>", "team", "write"), ("Chatter <b>", "team", "read")]
