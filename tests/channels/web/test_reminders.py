"""The Reminders page, and the notice when one arrives."""

from datetime import timedelta

from playwright.sync_api import expect

from mia import clock
from tests.support.api import ok
from tests.support.waiting import eventually


def test_a_reminder_is_set_changed_noticed_and_deleted(app, api):
    page, text, year = app.page, "Water the <b>ferns</b>", clock.now().year + 1
    page.get_by_role("link", name="Reminders").click()
    app.press("New reminder")
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_label("When").fill(f"{year}-07-01T09:00")
    page.get_by_label("Time zone").fill("Europe/Lisbon")
    app.dialog.get_by_text("Weekly").click()
    app.press("Save")
    expect(app.rows).to_contain_text("(Europe/Lisbon) · Weekly")
    app.press("Change")
    expect(page.get_by_label("When")).to_have_value(f"{year}-07-01T09:00")
    app.dialog.get_by_text("Once").click()
    app.press("Save")
    expect(app.rows).not_to_contain_text("Weekly")
    (made,) = ok(api.get("/reminders"))["items"]
    assert made["due"] == f"{year}-07-01T08:00:00Z"

    address = f"/reminders/{made['id']}"
    ok(api.patch(address, json={"at": (clock.now() - timedelta(seconds=1)).isoformat()}))
    eventually(lambda: ok(api.get(address))["last_delivery"])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    notice = page.get_by_role("region", name="Reminders that have arrived")
    expect(notice).to_contain_text(text)
    app.press("Open", notice)
    expect(page.get_by_role("article", name="Mia")).to_contain_text(f"Reminder: {text}")
    expect(notice.locator(".reminder")).to_have_count(0)

    app.go("reminders")
    app.press("Delete")
    app.press("Delete", app.dialog)
    expect(page.get_by_role("heading", name="No reminders yet")).to_be_visible()
