"""The web app in Chromium, against the real server."""

import re
import threading
import zipfile

from playwright.sync_api import expect

from mia.access import Keys
from mia.llm.types import Usage
from mia.memory.spaces.sharing import share
from mia.usage.tally import UsageCounter
from tests.support.api import client_for, ok
from tests.support.homes import WordEmbedder, fact, label
from tests.support.loopback import Answer, Loopback
from tests.support.script import Call, Fail, Say
from tests.support.waiting import eventually

MARKUP = "<script>document.title='ran'</script><img src=x onerror=alert(1)>"

# How often a line of the graph passes behind a name, or a label covers a name or another label.
OVERLAPS = """graph => {
  const boxes = (selector) => [...graph.querySelectorAll(selector)].map((each) => each.getBBox());
  const [names, labels] = [boxes(".node rect"), boxes(".edge text")];
  const points = [...graph.querySelectorAll(".line")].flatMap((line) =>
    Array.from({length: line.getTotalLength() / 10}, (_, n) => line.getPointAtLength(n * 10)));
  const meet = (a, b) => a !== b && a.x + (a.width ?? 0) > b.x + 1 && a.x < b.x + b.width - 1
    && a.y + (a.height ?? 0) > b.y + 1 && a.y < b.y + b.height - 1;
  return points.filter((point) => names.some((name) => meet(point, name))).length
    + labels.filter((label) => [...names, ...labels].some((other) => meet(label, other))).length;
}"""


def add_fact(api, subject, attribute, value, **more):
    return ok(api.post("/facts", json={"subject": subject, "attribute": attribute, "value": value, **more}))


def test_teach_correct_ask_follow_the_citation_and_forget(app, api):
    page, timeline = app.page, app.page.get_by_role("list", name="Timeline").locator("strong")
    expect(app.say("I live in Lisbon")).to_contain_text("Save to memory")
    app.say("I moved to Porto")
    reply = app.say("Where do I live?")
    expect(reply).to_contain_text("Your location is Porto")
    reply.get_by_text("Details").click()
    expect(reply).to_contain_text("Rules: passed")
    expect(reply.locator(".steps")).to_contain_text("Search memory: Where do I live?")
    expect(reply).not_to_contain_text(re.compile("[_{]|Outdated"))

    app.press("Source 1", reply)
    expect(timeline).to_have_text(["Porto", "Lisbon"])
    app.dialog.get_by_text("I live in Lisbon").click()
    expect(app.dialog).to_contain_text("Open the conversation")
    page.keyboard.press("Escape")

    app.press("Correct")
    page.keyboard.type("Braga")
    page.keyboard.press("Enter")
    expect(timeline).to_have_text(["Braga", "Porto", "Lisbon"])
    expect(app.dialog).to_contain_text("You entered")
    expect(reply.get_by_role("list", name="Sources")).to_contain_text("Outdated")
    assert ok(api.get("/memory"))["profile"]["location"] == "Braga"

    app.press("Forget")
    app.press("Forget for good")
    expect(page.locator("#toasts")).to_contain_text("Erased 3 facts")
    expect(page.get_by_role("log")).to_contain_text("erased")
    expect(page.locator("body")).not_to_contain_text("Porto")
    expect(page.locator("body")).not_to_contain_text("Lisbon")
    assert ok(api.get("/facts?history=true"))["items"] == []


def test_forgetting_by_chat_clears_the_page(app):
    app.say("Tove's nickname is Zorblet")
    app.say("Forget Tove's nickname")
    other = app.page.context.new_page()
    other.goto(f"{app.url}/#/memory/facts")
    expect(other.locator("main")).to_contain_text("Zorblet")
    app.press("Forget for good")
    expect(app.page.get_by_role("log")).to_contain_text("Erased 1 fact")
    for page in (app.page, other):
        expect(page.locator("body")).not_to_contain_text("Zorblet")


def test_a_link_works_once_leaves_no_trace_and_signing_out_revokes_its_key(serve, home):
    app = serve(home)
    page, link = app.page, app.link()
    page.goto(link)
    expect(app.message).to_be_focused()
    visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert [each["url"] for each in visited] == ["about:blank", f"{app.url}/#/chat"]
    secrets = (link.partition("=")[2], page.evaluate("localStorage['mia.key']"))
    assert not [each.url for each in page.asked if any(secret in each.url for secret in secrets)]
    assert [key.kind for key in Keys(home.stores).list()] == ["browser"]

    other = page.context.new_page()
    other.goto(app.url)
    expect(other.get_by_role("heading", name="What should I remember?")).to_be_visible()
    app.say("I like jazz")
    other.evaluate("dispatchEvent(new Event('focus'))")
    other.get_by_role("link", name="I like jazz").click()
    expect(other.get_by_role("article", name="You")).to_have_count(1)
    app.say("I like tea")
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.get_by_role("article", name="You")).to_have_text(["I like jazz", "I like tea"])

    page.route("**/chat", lambda route: route.abort(), times=1)
    app.send("I like rain")
    expect(page.get_by_role("alert")).to_be_visible()
    app.press("Sign out")
    expect(app.dialog).to_contain_text("discards 1 message")
    app.press("Discard and sign out")
    expect(other.get_by_text("You signed out in another tab.")).to_be_visible()
    expect(page.get_by_label("API key")).to_be_visible()
    assert Keys(home.stores).list() == []
    page.goto(link)
    expect(page.get_by_text("was used already")).to_be_visible()


def test_a_pasted_key_signs_in_and_a_message_outlasts_its_revocation(serve, home):
    app, keys = serve(home), Keys(home.stores)
    page = app.page

    def paste(secret):
        page.get_by_label("API key").fill(secret)
        app.press("Sign in")

    page.goto(app.url)
    paste("ключ")
    expect(page.get_by_role("alert")).to_contain_text("not a key")
    secret, key = keys.create("team", "ilse", "write")
    paste(secret)
    expect(app.message).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    keys.revoke(key.id)
    app.send("My bank is Orvel")
    expect(page.get_by_text("expired or was revoked")).to_be_visible()
    paste(keys.create("team", "ilse", "write")[0])
    expect(page.get_by_role("log")).to_contain_text("Your bank is Orvel")


def test_a_reload_in_the_middle_of_a_turn_loses_nothing(serve, make_home, model_server):
    release = threading.Event()
    model_server.play(Call(("read_notes", {})), lambda seen: release.wait(60) and Say("Here I am."))
    app = serve(make_home(**model_server.settings("compatible"))).sign_in()
    log = app.page.get_by_role("log")
    app.send("Are you there?")
    app.message.fill("And another thing")
    expect(log).to_contain_text("Read notes")

    app.page.reload()
    expect(log).to_contain_text("Read notes")
    expect(app.message).to_have_value("And another thing")
    release.set()
    expect(log).to_contain_text("Here I am.")
    expect(log.get_by_text("Are you there?")).to_have_count(1)


def test_a_message_whose_answer_was_lost_is_stored_once(app, api):
    page = app.page
    page.route("**/chat", lambda route: (route.fetch(), route.abort()), times=1)
    app.send("I like jazz")
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    with page.expect_response("**/chat"):
        page.reload()
    expect(page.get_by_role("article", name="You")).to_have_count(1)
    expect(page.locator(".record")).to_have_count(1)
    assert [each["length"] for each in ok(api.get("/conversations"))["items"]] == [2]


def test_a_reply_shows_markdown_but_loads_no_image(serve, make_home, model_server):
    home = make_home(**model_server.settings("compatible"))
    add_fact(client_for(home), "gate", "code", "Quimbrel")
    with Loopback(lambda request: Answer("")) as outside:
        rest = (
            f"![map]({outside.url}/a.png) <img src='{outside.url}/b.png'> [run](javascript:alert(1))"
            f" [site]({outside.url}/page)\n\n| a | b |\n|---|---|\n| c | d |\n\n- [x] one\n- [ ] two"
        )
        model_server.play(lambda seen: Say(f"It is **Quimbrel** {label(seen, 'Quimbrel')}.\n\n{rest}"))
        app = serve(home).sign_in()
        prose = app.say("What is the gate's code?").locator(".prose")
        expect(prose.locator("strong, td, li")).to_have_text(["Quimbrel", "c", "d", "one", "two"])
        assert [box.is_checked() for box in prose.get_by_role("checkbox").all()] == [True, False]
        expect(prose.get_by_text("more columns")).to_be_hidden()
        expect(prose.get_by_role("button", name="Source 1")).to_be_visible()
        expect(prose).to_contain_text("[image: map] <img src=")
        expect(prose.get_by_role("link")).to_have_text(["site"])

        # Were the app to slip, the policy would still hold.
        load = "url => new Promise(done => Object.assign(new Image(), {src: url, onerror: () => done()}))"
        app.page.evaluate(load, outside.url)
        parse = "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
        assert app.page.evaluate(parse) == "TypeError"
        assert ["img-src" in each for each in app.page.faults] == [True, False]
        app.page.faults.clear()
    assert outside.received == []


def test_stored_markup_shows_as_text_everywhere(app, api):
    page = app.page
    add_fact(api, MARKUP, MARKUP, MARKUP)
    add_fact(api, "me", "likes", MARKUP)
    ok(api.post("/notes", json={"title": MARKUP, "content": MARKUP, "tags": [MARKUP]}))
    ok(api.put("/documents", json={"source": MARKUP, "title": MARKUP, "text": MARKUP}))
    app.say(MARKUP)
    expect(page.get_by_role("article", name="You")).to_have_text(MARKUP)
    expect(page.get_by_role("navigation", name="Conversations")).to_contain_text(MARKUP)
    for tab, kind in (("facts", "Fact"), ("notes", "Note"), ("profile", "Fact"), ("documents", "Document")):
        app.go(f"memory/{tab}")
        expect(page.locator(".tabs [aria-current]")).to_have_text(tab.title())
        app.rows.first.get_by_text(MARKUP).first.click()
        expect(page.get_by_role("dialog", name=kind)).to_contain_text(MARKUP)
        expect(page.locator("body script, body img:not(.logo)")).to_have_count(0)
    app.go("memory/graph")
    expect(page.locator(".graph")).to_contain_text(MARKUP)


def test_failures_are_shown_and_the_mode_reaches_the_model(serve, make_home, model_server):
    app = serve(make_home(**model_server.settings("compatible"), inject_failure="write_note")).sign_in()
    model_server.play(Call(("write_note", {"title": "Milk", "content": "Buy milk"})), Say("That failed."))
    reply = app.say("Write a note: buy milk")
    expect(reply.locator("summary")).to_contain_text("Write note failed")
    expect(reply.locator(".notice")).to_contain_text("I couldn't save the note “Milk”.")

    app.page.get_by_label("Strict").check()
    model_server.play(Fail(400, message="no such model"))
    expect(app.say("Hello").get_by_role("alert")).to_be_visible()
    prompts = [seen.system for seen in model_server.seen if not seen.schema]
    assert "understood" in prompts[-1]
    assert "understood" not in prompts[0]


def test_refusals_and_outages_are_told_plainly_and_the_keyboard_keeps_its_place(app):
    page = app.page
    app.send("x" * 80_001)
    expect(page.locator("#toasts")).to_contain_text("80,000 characters")
    assert len(app.message.input_value()) == 80_001

    app.go("memory/facts")
    app.press("Add a fact")
    for name, value in (("About", "x" * 201), ("Attribute", "colour"), ("Value", "red")):
        page.get_by_label(name, exact=True).fill(value)
    app.press("Save")
    expect(page.get_by_role("alert")).to_have_text("About: should have at most 200 characters")

    app.go("usage")
    refresh = page.get_by_role("button", name="Refresh")
    before = page.locator(".tiles").element_handle()
    refresh.press("Enter")
    before.wait_for_element_state("hidden")
    expect(refresh).to_be_focused()

    page.route("**/graph/tab.js", lambda route: route.abort(), times=1)
    app.go("memory/graph")
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")
    app.press("Try again")
    expect(page.get_by_text("Nothing to draw yet")).to_be_visible()


def test_upload_search_open_the_passage_export_and_erase(serve, make_home):
    home = make_home(embedder=WordEmbedder(dimensions=64))
    app, api = serve(home).sign_in(), client_for(home)
    page = app.page
    filler = "\n\n".join(f"## Part {number}\n\n{'Some plain words. ' * 40}" for number in range(40))
    handbook = f"# Handbook\n\n{filler}\n\n## Refunds\n\nRefunds take five working days."
    expect(app.upload("handbook.md", handbook.encode())).to_contain_text("Imported: 1 document")
    expect(app.upload("bad.jsonl", b"{oops").get_by_role("alert")).to_contain_text("bad.jsonl")
    expect(app.upload("setup.exe", b"MZ")).to_contain_text("Nothing was imported")

    app.go("memory/search")
    page.locator("main").get_by_role("searchbox").fill("zzqxv")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()
    expect(page.get_by_text("distant result")).to_be_visible()
    expect(app.rows.first).to_be_hidden()
    page.locator("main").get_by_role("searchbox").fill("refunds")
    page.keyboard.press("Enter")
    app.rows.get_by_text("five working days").click()
    expect(app.dialog.locator("mark")).to_contain_text("five working days")
    expect(app.dialog.locator("mark")).to_be_in_viewport()
    app.press("Read from the start")
    expect(app.dialog).to_contain_text("Part 0")

    with zipfile.ZipFile(app.export().path()) as archive:
        assert any(b"five working days" in archive.read(name) for name in archive.namelist())

    app.press("Erase everything")
    page.get_by_label("to confirm").fill("other")
    app.press("Erase for good")
    expect(app.dialog).to_contain_text("nothing was erased")
    page.get_by_label("to confirm").fill("team")
    app.press("Erase for good")
    expect(page.locator("#toasts")).to_contain_text("Erased")
    assert ok(api.get("/documents"))["items"] == []


def test_a_note_is_written_edited_and_forgotten(app, api):
    page = app.page
    app.go("memory/notes")
    app.press("New note")
    page.get_by_label("Title").fill("Trip")
    page.get_by_label("Text").fill("Book **trains**")
    page.keyboard.press("Escape")  # which keeps what was typed
    app.press("Save")
    app.rows.get_by_text("Trip").click()
    expect(app.dialog.locator("strong")).to_have_text("trains")

    app.press("Edit")
    page.get_by_label("Title").fill("Voyage")
    page.get_by_label("Text").fill("Book **boats**")
    app.press("Save")
    expect(app.dialog.locator("strong")).to_have_text("boats")
    assert [note["title"] for note in ok(api.get("/notes"))["items"]] == ["Voyage"]

    address = f"/notes/{ok(api.get('/notes'))['items'][0]['id']}"
    ok(api.put(address, json={"title": "Voyage", "content": "Book planes"}))
    app.press("Forget")
    expect(page.locator("#toasts")).to_contain_text("The note has changed since")
    page.reload()
    app.rows.get_by_text("Voyage").click()
    app.press("Forget")
    expect(page.get_by_role("list", name="What goes")).to_contain_text("Book planes")
    app.press("Forget for good")
    expect(page.get_by_text("No notes yet")).to_be_visible()


def test_two_people_edit_one_note_and_neither_loses_text(app, api, home):
    page, text, tove = app.page, app.page.get_by_label("Text"), client_for(home, user="tove")
    address = f"/notes/{ok(api.post('/notes', json={'title': 'Shop', 'content': 'milk'}))['id']}"

    def edit():
        app.rows.first.click()
        app.press("Edit")

    def contents():
        return [ok(api.get(f"/notes/{each['id']}"))["content"] for each in ok(api.get("/notes"))["items"]]

    app.go("memory/notes")
    edit()
    text.fill("milk, tea")
    ok(tove.put(address, json={"title": "Shop", "content": "milk, eggs"}))
    page.reload()
    edit()
    expect(text).to_have_value("milk, tea")
    app.press("Save")
    expect(page.get_by_role("alert")).to_contain_text("tove changed this note")
    expect(page.locator(".theirs")).to_contain_text("milk, eggs")
    assert contents() == ["milk, eggs"]
    app.press("Replace it with mine")
    expect(text).to_have_count(0)
    expect(app.dialog).to_contain_text("milk, tea")

    app.press("Edit")
    expect(app.dialog).not_to_contain_text("unsaved")
    text.fill("jam")
    ok(tove.put(address, json={"title": "Shop", "content": "rye"}))
    app.press("Save")
    expect(page.get_by_role("button", name="Keep both")).to_be_focused()
    page.keyboard.press("Enter")
    expect(text).to_have_count(0)
    assert contents() == ["jam", "rye"]

    held = []
    app.press("Edit")
    text.fill("jam, salt")
    page.route("**/notes/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/notes/*"):
        app.press("Save")
    text.fill("jam, salt, oil")
    held.pop().continue_()
    expect(app.dialog).to_contain_text("without what you have typed since")
    app.press("Save")
    expect(text).to_have_count(0)
    assert contents() == ["jam, salt, oil", "rye"]

    app.press("Edit")
    text.fill("figs")
    ok(tove.delete(f"/notes/{ok(api.get('/notes'))['items'][0]['id']}"))
    page.reload()
    app.press("Continue")
    expect(app.dialog).to_contain_text("erased meanwhile")
    app.press("Save")
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    assert contents() == ["figs", "rye"]


def test_a_fact_is_added_ended_and_forgotten_and_what_still_mentions_it_is_offered(app, api):
    page = app.page
    ok(api.post("/notes", json={"title": "Names", "content": "Zorblet would suit a cat"}))
    app.go("memory/profile")
    app.press("Add a fact")
    page.get_by_label("Attribute").fill("name")
    page.get_by_label("Value", exact=True).fill("Zorblet")
    app.press("Save")
    expect(page.locator(".profile")).to_contain_text("Zorblet")

    app.rows.click()
    app.press("No longer true")
    app.press("End it")
    expect(app.dialog).to_contain_text("Zorblet Past")
    expect(page.locator(".profile")).not_to_contain_text("Zorblet")
    app.press("Forget")
    going = page.get_by_role("list", name="What goes")
    expect(going.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("list", name="Mentions").get_by_label("would suit a cat").check()
    expect(going).to_contain_text("would suit a cat")
    app.press("Forget for good")
    expect(page.locator("#toasts")).to_contain_text("Erased 1 fact, 1 note")


def test_a_fact_still_to_come_is_corrected_and_called_off(app, api):
    def held(year):
        return [each["value"] for each in ok(api.get(f"/facts?as_of={year}-06-01"))["items"]]

    plan = {"subject": "You", "attribute": "location", "value": "Boston", "valid_from": "2090-01-01"}
    ok(api.post("/facts", json=plan))
    app.go("memory/facts")
    app.page.get_by_label("Past values").check()
    app.rows.click()
    app.press("Correct")
    app.page.get_by_label("New value").fill("Chicago")
    app.page.get_by_label("Until").fill("2090-12-31")
    app.press("Save")
    expect(app.dialog).to_contain_text("Chicago To come")
    assert [held(year) for year in (2089, 2090, 2091)] == [[], ["Chicago"], []]

    app.press("Not happening")
    app.press("Call it off")
    expect(app.dialog).to_contain_text("Chicago Called off")
    assert held(2090) == []


def test_the_model_reads_an_upload_when_asked_and_its_fact_leads_back(serve, make_home, model_server):
    said = "Tove looks after the boiler"
    model_server.structured = lambda seen: {"facts": [fact("looks after", "boiler", said, subject="Tove")]}
    home = make_home(**model_server.settings("compatible"))
    app, api = serve(home).sign_in(), client_for(home)
    expect(app.upload("house.txt", said.encode())).to_contain_text("Imported")
    eventually(lambda: ok(api.get("/pending?lane=unread"))["items"])
    app.go("usage")
    app.press("Have the model read")
    expect(app.dialog).to_contain_text("takes 1 call")
    assert model_server.seen == []
    app.press("Start")
    eventually(lambda: ok(api.get("/facts"))["items"])

    app.go("memory/facts")
    app.rows.click()
    app.dialog.get_by_role("button", name="A document").click()
    expect(app.dialog.locator("mark")).to_contain_text(said)


def test_a_filter_that_has_not_reached_the_older_facts_says_so(app, api, monkeypatch):
    monkeypatch.setattr("mia.memory.facts.listing._MOST_ROWS", 1)
    add_fact(api, "Tove", "location", "Oslo", stated_at="2020-01-01T00:00:00Z")
    parts = [{"id": str(n), "subject": f"Part {n}", "attribute": "bin", "value": f"B{n}"} for n in range(210)]
    for start in range(0, 210, 70):
        ok(api.post("/import/items", json={"facts": parts[start : start + 70]}))
    app.go("memory/facts")
    for words, outcome in [("oslo", "1 fact"), ("lima", "No fact matches")]:
        app.page.locator("main").get_by_role("searchbox").fill(words)
        expect(app.page.get_by_text("None among the newest facts")).to_be_visible()
        app.press("Show more")
        expect(app.page.get_by_text(outcome, exact=True)).to_be_visible()


def test_facts_are_paged_filtered_and_shown_as_of_a_day(app, api):
    page = app.page
    add_fact(api, "Tove", "location", "Oslo", stated_at="2020-01-01T00:00:00Z")
    add_fact(api, "Tove", "location", "Porto", stated_at="2024-01-01T00:00:00Z")
    parts = [{"id": str(n), "subject": f"Part {n}", "attribute": "bin", "value": f"B{n}"} for n in range(100)]
    ok(api.post("/import/items", json={"facts": parts}))
    app.go("memory/facts")
    expect(page.get_by_text("At least 100 facts")).to_be_visible()
    expect(app.rows).to_have_count(100)
    app.press("Show more")
    expect(page.get_by_text("101 facts", exact=True)).to_be_visible()
    app.rows.last.get_by_text("Porto").click()
    app.press("Correct")
    page.get_by_label("New value").fill("Braga")
    page.get_by_label("Since").fill("2025-03-01")
    app.press("Save")
    expect(app.dialog).to_contain_text("Since 1 Mar 2025")
    expect(app.rows.first).to_contain_text("Braga")
    expect(app.rows).to_have_count(101)
    expect(app.rows.last).to_be_in_viewport()
    app.press("Close")

    values = app.rows.locator(".value bdi")
    page.locator("main").get_by_role("searchbox").fill("tov loc")
    expect(values).to_have_text(["Braga"])

    def add(value, many=False, **days):
        app.press("Add a fact")
        for name, text in {"About": "Tove", "Attribute": "location", "Value": value, **days}.items():
            app.dialog.get_by_label(name, exact=True).fill(text)
        app.dialog.get_by_label("Keep its other values").set_checked(many)
        expect(app.dialog.get_by_text("This takes the place of")).to_have_count(0 if many else 1)
        app.press("Save")

    add("Faro", many=True)
    expect(values).to_have_text(["Faro", "Braga"])
    add("Evora")
    expect(values).to_have_text(["Evora"])
    add("Bergen", Since="2018-01-01", Until="2018-12-31")
    page.get_by_label("Past values").check()
    expect(values).to_have_text(["Bergen", "Evora", "Faro", "Braga", "Porto", "Oslo"])
    for day, value in (("2018-12-31", "Bergen"), ("2021-06-01", "Oslo")):
        page.get_by_label("As of").fill(day)
        expect(app.rows.locator(".fact:not(.past) .value")).to_have_text([value])


def test_the_graph_is_explored_by_keyboard(app, api):
    page, nodes = app.page, app.page.locator(".graph .node")
    for edge in ("Tove employer Orvel", "Orvel office Porto", "Porto country Portugal"):
        add_fact(api, *edge.split())
    app.go("memory/graph")
    expect(nodes).to_have_count(4)
    page.get_by_role("button", name="Tove").press("Enter")
    expect(nodes.locator("text")).to_have_text(["Tove", "Orvel", "Porto"])
    expect(nodes.first).to_be_focused()
    page.get_by_role("button", name="Porto").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Fact")).to_contain_text("Orvel")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Porto", exact=True).press("Enter")
    expect(page.locator(".centre text")).to_have_text("Porto")
    page.go_back()
    expect(page.locator(".centre text")).to_have_text("Tove")
    assert "Tove" not in page.evaluate("JSON.stringify([history.state, location.href])")

    page.get_by_label("Its link to").fill("Portugal")
    page.keyboard.press("Enter")
    expect(page.locator(".edge text")).to_have_text(["employer", "office", "country"])
    page.get_by_label("Find a name").fill("Orv")
    expect(page.locator("datalist").first.locator("option")).to_have_attribute("value", "Orvel")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Do you mean one of these?")).to_be_visible()  # the old picture has an Orvel too
    app.press("Orvel")
    expect(nodes.locator("text")).to_have_text(["Orvel", "Porto", "Portugal"])

    staff = [(f"Person {'n' * (n % 7)}{n}", "employer", "Orvel") for n in range(30)]
    staff += [(staff[n][0], "mentor", staff[n + 5][0]) for n in range(4)] + [
        (staff[0][0], "home", "Portugal")
    ]
    facts = [{"id": str(n), "subject": a, "attribute": b, "value": c} for n, (a, b, c) in enumerate(staff)]
    ok(api.post("/import/items", json={"facts": facts}))
    page.get_by_role("button", name="Orvel", exact=True).press("Enter")
    expect(page.locator(".edge text").filter(has_text="employer", visible=True)).to_have_count(31)
    assert page.locator(".graph").evaluate(OVERLAPS) == 0


def test_usage_shows_tokens_cost_and_stuck_work(serve, make_home, model_server):
    model_server.play(Say("Good to know."))
    model_server.structured = lambda seen: Fail(400, message="the reader is broken")
    home = make_home(**model_server.settings("anthropic"), daily_tokens=1_000_000)
    app, api = serve(home).sign_in(), client_for(home)
    app.say("The boiler was serviced by Tove")
    eventually(lambda: any(lane["error"] for lane in ok(api.get("/pending"))["items"]))
    tokens = sum(row["tokens"] for row in ok(api.get("/usage"))["items"])

    app.go("usage")
    today = app.page.locator(".day").last
    expect(today).to_have_accessible_name(re.compile(f": {tokens:,} tokens"))
    assert today.locator("span").bounding_box()["height"] > 100
    app.page.get_by_label("Cost").check()
    expect(today).to_have_accessible_name(re.compile(r"\$"))
    expect(app.page.get_by_text("Stuck")).to_be_visible()
    model_server.structured = lambda seen: {"facts": []}
    app.press("Retry now")
    eventually(lambda: ok(api.get("/pending"))["items"] == [])
    UsageCounter(home.stores).add("other", "chat", "offline", Usage(input_tokens=1_000_000))
    tokens_now = ok(api.get("/usage"))["allowance"]["used"]
    assert tokens_now > tokens
    app.press("Refresh")
    expect(app.page.get_by_text("Nothing is waiting")).to_be_visible()
    tiles = app.page.locator(".tiles > *")
    expect(tiles.first).to_have_text(f"Tokens{tokens_now:,}")
    expect(tiles.last).to_have_text(re.compile("All spaces today.*of 1,000,000 allowed Used up"))


def test_a_citation_from_a_shared_space_opens_without_its_controls(serve, home):
    add_fact(client_for(home, space="handbook"), "gate", "code", "Quimbrel")
    share(home.stores, "team", "handbook")
    app = serve(home).sign_in()
    app.press("Source 1", app.say("What is the gate's code?"))
    expect(app.dialog).to_contain_text("Fact in handbook")
    expect(app.dialog.get_by_role("button")).to_have_count(1)


def test_a_reader_on_a_dark_phone_sees_all_and_changes_nothing(serve, home, api):
    add_fact(api, "Tove", "motto", "x" * 300)
    table = "| heading " * 9 + "|\n" + "|---" * 9 + "|"
    ok(api.post("/notes", json={"title": "Wide", "content": table}))
    history = [{"conversation_id": "a/b?#", "speaker": "Tove", "text": f"Line {n}"} for n in range(20)]
    ok(api.post("/messages", json={"messages": history}))
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "color_scheme": "dark"}
    app = serve(home, **phone).sign_in(scope="read")
    page = app.page
    expect(app.message).to_have_count(0)
    expect(page.locator("main")).to_have_css("background-color", "rgb(20, 22, 23)")
    app.press("Switch between light and dark")
    expect(page.locator("main")).to_have_css("background-color", "rgb(251, 250, 248)")

    for _ in ("another conversation", "the open one"):
        app.press("Conversations")
        app.dialog.get_by_role("link").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_role("heading", level=1)).to_have_text("Line 0")
    expect(page.get_by_text("Line 19")).to_be_in_viewport()
    page.get_by_text("Line 19").click()
    page.keyboard.press("Home")
    expect(page.get_by_role("button", name="Show earlier messages")).to_be_in_viewport()
    app.press("Show earlier messages")
    expect(page.get_by_role("article")).to_have_text([f"ToveLine {n}" for n in range(20)])

    page.get_by_role("link", name="Memory").click()
    expect(app.rows).to_have_count(1)
    assert page.locator("main").evaluate("main => main.scrollWidth") == 360
    app.rows.click()
    expect(app.dialog).to_contain_text("Timeline")
    expect(app.dialog.get_by_role("button")).to_have_count(1)
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.url.endswith("#/memory/facts")

    page.get_by_role("link", name="Notes").click()
    app.rows.get_by_text("Wide").click()
    expect(app.dialog.get_by_text("Scroll for more columns")).to_be_visible()
    app.press("Close")
    page.go_back()
    expect(page).to_have_url(re.compile("#/memory/facts$"))
