"""Live turns and conversations in Chromium, against the real server."""

import re
import threading

import pytest
from playwright.sync_api import expect

from mia import tool
from tests.support.api import client_for, ok
from tests.support.homes import label
from tests.support.script import Call, Fail, Say
from tests.support.waiting import eventually

STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


@pytest.fixture
def sent():
    return []


@pytest.fixture
def home(make_home, model_server, sent):
    @tool(writes=True, ask=True)
    def send_email(to: str, body: str) -> None:
        """Send an email."""
        sent.append((to, body))

    return make_home(tools=[send_email], **model_server.settings("compatible"))


def button(app, name):
    return app.page.get_by_role("button", name=name, exact=True)


def attach(app, *files):
    with app.page.expect_file_chooser() as chooser:
        app.press("Attach files")
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": content} for name, content in files])


def test_a_reply_grows_is_stopped_tried_again_and_edited(app, api, model_server):
    page, never, release = app.page, threading.Event(), threading.Event()
    reply, asked = page.get_by_role("article", name="Mia"), page.get_by_role("article", name="You")
    model_server.play(Say("Rivers **run** down to salty seas", hold=never))
    app.send("Write an essay")
    expect(reply.locator(".draft strong")).to_have_text("run")
    expect(reply.get_by_role("status")).to_have_text("Draft, not checked yet")
    app.press("Stop")
    expect(reply).to_contain_text("Stopped. No action was taken.")
    expect(reply.locator(".prose")).to_have_text("Rivers run down")
    expect(reply).to_contain_text("This reply was not checked.")
    expect(button(app, "Stop")).to_be_hidden()

    model_server.play(Fail(429, retry_after=20))
    app.press("Try again")
    expect(reply.get_by_role("status")).to_contain_text("trying again in")
    page.keyboard.press("Escape")
    expect(reply).to_contain_text("Stopped.")

    model_server.play(Fail(400, message="no such model"))
    app.press("Try again")
    expect(reply.get_by_role("alert")).to_contain_text("no such model")
    app.press("Edit")
    page.get_by_label("Edited message").fill("Write a poem")
    page.reload()
    model_server.play(Say("Hills stand still in the rain", hold=release))
    page.get_by_label("Edited message").press("Enter")
    expect(reply.locator(".draft")).to_have_text("Hills stand still")
    release.set()
    expect(reply.locator(".draft")).to_have_count(0)
    expect(reply.locator(".prose")).to_have_text("Hills stand still in the rain")
    expect(asked).to_have_text(["Write a poem"])
    assert [each["length"] for each in ok(api.get("/conversations"))["items"]] == [2]

    model_server.play(Say("\n\n".join(f"Verse {n}" for n in range(60))))
    app.say("A longer one")
    expect(button(app, "Try again")).to_have_count(1)
    for _ in ("as it came", "after a reload"):
        expect(page.get_by_text("Verse 0")).to_be_in_viewport()
        expect(page.get_by_text("Verse 59")).not_to_be_in_viewport()
        page.reload()


def test_an_approval_shows_the_call_and_only_its_person_answers(app, home, model_server, sent):
    page, buttons = app.page, app.page.get_by_role("group", name="Approval")
    email = Call(("send_email", {"to": "bram@example.com", "body": "Zorblet is late"}))
    model_server.responder = lambda seen: Say("Here you are.")
    model_server.play(email)
    expect(app.say("Tell Bram").locator("pre")).to_contain_text('"body": "Zorblet is late"')
    page.reload()
    expect(buttons).to_be_visible()
    assert sent == []
    app.press("Approve")
    expect(page.locator(".record").last).to_contain_text("Send email")
    expect(page.get_by_role("article", name="You")).to_have_text(["Tell Bram", "Yes"])
    expect(buttons).to_have_count(0)

    model_server.play(email)
    app.say("Again")
    app.press("Decline")
    expect(page.get_by_role("log")).to_contain_text("I haven't done it")
    model_server.play(email)
    app.say("Once more")
    expect(app.say("Hello")).to_contain_text("I didn't go ahead")
    expect(buttons).to_have_count(0)

    model_server.play(email)
    toves = ok(client_for(home, user="tove").post("/chat", json={"message": "Hi", "conversation_id": "t"}))
    assert toves["approval"]
    app.go("chat/t")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hi")
    expect(page.get_by_role("log").locator("pre")).to_be_visible()
    expect(page.get_by_role("log").get_by_role("button")).to_have_count(0)
    assert sent == [("bram@example.com", "Zorblet is late")]

    expect(page.locator(".readers")).to_contain_text("Everyone with access to the space team can read")
    app.press("Forget this conversation")
    expect(app.dialog).to_contain_text("tove began this conversation")
    app.press("Forget for good")
    expect(page.get_by_role("heading", name="What should I remember?")).to_be_visible()
    app.go("chat/t")
    expect(page.get_by_role("heading", name="Conversation not found")).to_be_visible()
    expect(app.say("Anew")).to_contain_text("Here you are.")


def test_forgetting_has_its_buttons_under_what_goes_and_one_that_adds_what_would_stay(
    app, home, model_server
):
    mia = home.mia("team")
    mia.add_fact("Tove", "nickname", "Zorblet")
    mia.add_fact("Bram", "band", "Zorblet")
    mia.catch_up()
    model_server.play(Call(("forget", {"subject": "Tove"})), Say("I can forget that."))
    reply = app.say("Forget Tove's nickname")
    expect(reply).to_contain_text(
        re.compile("nickname: Zorblet.*Forget for good.*would stay.*band.*Add these", re.S)
    )
    app.press("Add these to the list")
    last = app.page.get_by_role("article", name="Mia").last
    expect(last).to_contain_text(re.compile("I have added.*band.*Forget for good", re.S))
    expect(button(app, "Add these to the list")).to_have_count(0)
    assert len(mia.facts()) == 2
    app.press("Forget for good")
    expect(last).to_contain_text("Erased 2 facts")


def test_files_are_attached_and_a_refused_one_loses_nothing(app, api, model_server):
    page, chosen = app.page, app.page.get_by_role("list", name="Files to send").get_by_role("listitem")
    attach(
        app, ("lease.txt", b"The rent is 950."), ("huge.txt", b"x" * 2_500_000), ("scan.pdf", b"%PDF-oops")
    )
    expect(page.locator("#toasts")).to_contain_text("“huge.txt” was not attached")
    expect(chosen).to_have_text(["lease.txt", "scan.pdf"])
    app.send("What is the rent?")
    expect(page.get_by_role("alert")).to_contain_text("scan.pdf")
    app.press("Edit")
    expect(app.message).to_have_value("What is the rent?")
    app.press("Remove scan.pdf")

    model_server.play(lambda seen: Say(f"It is 950 {label(seen, '950')}."))
    app.press("Send")
    expect(page.get_by_role("list", name="Sources")).to_contain_text("lease.txt")
    expect(chosen).to_have_count(0)
    app.press("lease.txt", page.get_by_role("list", name="Attachments"))
    expect(page.get_by_role("dialog", name="Document")).to_contain_text("The rent is 950.")
    assert [each["title"] for each in ok(api.get("/documents"))["items"]] == ["lease.txt"]


@pytest.mark.parametrize("leave", ["link", "closing"])
def test_a_temporary_chat_leaves_no_copy(app, api, model_server, leave):
    page = app.page
    page.get_by_role("link", name="Temporary chat").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Temporary chat")
    model_server.play(lambda seen: Say(f"It is 4,200 {label(seen, '4,200')}."))
    attach(app, ("Zorblet.txt", b"Net pay: 4,200"))
    with page.expect_request("**/chat") as request:
        app.press("Source 1", app.say("What does Zorblet pay me?"))
    expect(app.dialog).to_contain_text("Net pay: 4,200")
    app.press("Close")
    expect(page.get_by_role("list", name="Attachments")).to_have_text("Zorblet.txt")
    address = f"/conversations/{request.value.post_data_json['conversation_id']}/messages"
    page.route("**/chat", lambda route: route.abort(), times=1)
    app.send("Zorblet, unsent")
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    app.message.fill("Zorblet, half typed")
    assert "Zorblet" not in page.evaluate(STORED)
    assert (len(ok(api.get(address))["items"]), ok(api.get("/conversations"))["items"]) == (2, [])

    if leave == "link":
        page.get_by_role("link", name="New chat").click()
        expect(page.locator("body")).not_to_contain_text("Zorblet")
        expect(app.message).to_be_empty()
    else:
        page.close()
    eventually(lambda: api.get(address).status_code == 404)


def test_conversations_are_searched_renamed_and_keep_their_place(serve, make_home):
    home = make_home()
    app, api = serve(home), client_for(home)
    said = [{"conversation_id": f"c{n}", "speaker": "ilse", "text": f"Topic {n}"} for n in range(35)]
    said.append({"conversation_id": "c7", "speaker": "ilse", "text": "The boiler hums at night"})
    ok(api.post("/messages", json={"messages": said}))
    page, recent = app.sign_in().page, app.page.get_by_role("navigation", name="Conversations")
    app.press("Show more")
    expect(recent.get_by_role("link")).to_have_count(35)
    app.say("I like jazz")
    expect(recent.get_by_role("link").first).to_contain_text("I like jazz")
    expect(recent.get_by_role("link")).to_have_count(36)
    assert recent.locator(".loaded").evaluate("list => list.scrollTop") > 0

    eventually(lambda: ok(api.get("/conversations?q=boiler"))["items"])
    recent.get_by_role("searchbox").fill("boiler")
    expect(recent.get_by_role("link")).to_contain_text(["The boiler hums"])
    recent.get_by_text("The boiler hums").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Topic 7")
    app.press("Rename this conversation")
    app.dialog.get_by_label("Name").fill("Heating")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Heating")
    expect(recent.get_by_role("link")).to_contain_text(["Heating"])
    assert page.title() == "Chat · Mia"

    page.route("**/chat", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="New chat").click()
    expect(page.get_by_role("heading", name="What should I remember?")).to_be_visible()
    app.send("My bank is Orvel")
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    page.get_by_role("link", name="New chat").click()
    page.reload()
    page.locator(".unsent").get_by_role("link", name="My bank is Orvel").click()
    expect(page.get_by_role("log")).to_contain_text("Your bank is Orvel")
