"""Facts, messages, conversations and notes."""

from urllib.parse import quote

import pytest

from mia.channels.http import paging
from tests.support.api import client_for, ok, pages, problem


def state(api, value, **more):
    return ok(api.post("/facts", json={"subject": "ilse", "attribute": "location", "value": value, **more}))


def say(api, *texts, conversation="c", **more):
    messages = [{"conversation_id": conversation, "speaker": "bram", "text": text, **more} for text in texts]
    return ok(api.post("/messages", json={"messages": messages}))


def column(found, name):
    return [[item[name] for item in page] for page in found]


def test_a_late_old_statement_is_history(api):
    state(api, "Porto", stated_at="2024-01-01T00:00:00Z")
    assert state(api, "Lisbon", stated_at="2020-01-01T00:00:00Z")["current"] is False
    assert column(pages(api, "/facts"), "value") == [["Porto"]]
    assert column(pages(api, "/facts", as_of="2021-01-01T00:00:00+01:00"), "value") == [["Lisbon"]]
    assert len(ok(api.get("/facts?history=true&subject=Ilse&attribute=location"))["items"]) == 2
    memory = ok(api.get("/memory"))
    assert (memory["profile"]["location"], len(memory["facts"]), memory["next"]) == ("Porto", 1, None)


@pytest.mark.slow
@pytest.mark.parametrize("query", [{}, {"subject": "ilse"}, {"attribute": "likes"}])
def test_pages_of_facts_hold_each_once(make_home, moto_stores, query):
    api = client_for(make_home(stores=moto_stores))
    for value in "abcd":
        state(api, value, attribute="likes", many=True)
    first, second = column(pages(api, "/facts", limit=2, **query), "value")
    assert sorted(first + second) == list("abcd")


def test_a_page_ends_early_rather_than_outgrow_the_gateway(api, monkeypatch):
    monkeypatch.setattr(paging, "_PAGE_BYTES", 1500)
    say(api, *["x" * 1000] * 3)
    assert column(pages(api, "/conversations/c/messages"), "position") == [[0, 1], [2]]


def test_messages_are_paged_from_either_end(api):
    say(api, *"abcde")
    assert column(pages(api, "/conversations/c/messages", limit=2), "text") == [["a", "b"], ["c", "d"], ["e"]]
    newest = pages(api, "/conversations/c/messages", limit=2, first="newest")
    assert column(newest, "text") == [["e", "d"], ["c", "b"], ["a"]]


def test_conversations_come_latest_first_with_a_title(api):
    for year in (2021, 2023, 2022):
        say(api, f"Plans for\n{year}", "More", conversation=str(year), at=f"{year}-01-01T00:00:00Z")
    found = pages(api, "/conversations", limit=2)
    assert column(found, "title") == [["Plans for 2023", "Plans for 2022"], ["Plans for 2021"]]
    assert (found[0][0]["started_by"], found[0][0]["length"]) == ("bram", 2)


def test_a_message_in_anothers_name_shows_who_added_it(home, api):
    say(api, "I live in Ghent", id="D1:3/é?", conversation="a/b")
    bram = client_for(home, "bram", "read")
    message = ok(bram.get(f"/messages/{quote('D1:3/é?', safe='')}"))
    assert (message["speaker"], message["added_by"]) == ("bram", "ilse")
    assert ok(bram.get("/conversations/a%2Fb/messages"))["items"] == [message]


def test_an_id_that_no_path_can_carry_goes_in_the_query(api):
    id = "a\n50% + b?"
    say(api, "Hello", id=id, conversation=id)
    message = ok(api.get("/messages/-", params={"exact": id}))
    assert (message["id"], message["conversation_id"]) == (id, id)
    assert pages(api, "/conversations/-/messages", exact=id) == [[message]]


def test_messages_are_searchable_at_once_and_stored_once(api):
    assert say(api, "The boiler is in the attic", id="m") == {"added": 1, "already_stored": 0}
    assert say(api, "The boiler is in the attic", id="m") == {"added": 0, "already_stored": 1}
    found = ok(api.post("/search", json={"query": "boiler", "k": 1, "kinds": ["message"]}))
    assert ([hit["id"] for hit in found["items"]], found["degraded"]) == (["m"], False)


def test_a_note_is_written_replaced_and_listed(api):
    first, _ = (ok(api.post("/notes", json={"title": title, "content": "milk"})) for title in "AB")
    replaced = ok(api.put(f"/notes/{first['id']}", json={"title": "C", "content": "eggs", "tags": ["shop"]}))
    assert ok(api.get(f"/notes/{first['id']}")) == replaced
    assert (replaced["content"], replaced["tags"], replaced["author"]) == ("eggs", ["shop"], "ilse")
    assert column(pages(api, "/notes", limit=1), "title") == [["C"], ["B"]]


def test_a_note_is_replaced_only_at_the_version_that_was_read(api):
    note = ok(api.post("/notes", json={"title": "Shop", "content": "milk"}))

    def save(content, version):
        return api.put(f"/notes/{note['id']}", json={"title": "Shop", "content": content, "version": version})

    first = ok(save("eggs", note["version"]))
    assert "has changed" in problem(save("tea", note["version"]), 409)
    assert ok(api.get(f"/notes/{note['id']}")) == first
    repeated = ok(save("eggs", note["version"]))
    assert ok(save("tea", repeated["version"]))["content"] == "tea"


def test_a_text_that_the_model_replaced_is_listed(home, api):
    memory = home.runtime("team").memory
    note = memory.notes.write("List", "milk", author="ilse", key="1")
    memory.notes.keep_version(note)
    assert [each["content"] for each in api.get(f"/notes/{note.id}/versions").json()["items"]] == ["milk"]
    assert api.get("/notes/0123/versions").status_code == 404


def test_a_note_added_by_hand_is_listed(home, api):
    home.stores.files("team").put("notes/mine.md", "By hand")
    assert column(pages(api, "/notes"), "title") == [["mine"]]


@pytest.mark.parametrize("text", ["a\0b", "<script>'; DROP TABLE items", "\u202e👩‍👩‍👧\r\n---\n"])
def test_text_stays_text(home, api, text):
    text = f"[{text}]"
    note = ok(api.post("/notes", json={"title": text, "content": text}))
    id = " ".join(text.split())
    say(api, text, id=id, conversation=text)
    turn = ok(api.post("/chat", json={"message": text}))
    stored = [note["title"], note["content"], state(api, text)["value"]]
    stored += [ok(api.get(f"/messages/{quote(each, safe='')}"))["text"] for each in (id, turn["id"])]
    assert stored == [text] * 5
    home.mia("team").catch_up()
    assert not ok(api.post("/search", json={"query": text}))["degraded"]
    assert [each for each in ok(api.get("/pending"))["items"] if each["error"]] == []


@pytest.mark.sampled
@pytest.mark.parametrize("id", ["0" * 32, "x", "%00", "é" * 2000], ids=["hex", "short", "nul", "long"])
@pytest.mark.parametrize(
    "path",
    ["/facts/{}", "/turns/{}", "/turns/{}/events", "/notes/{}", "/messages/{}", "/conversations/{}/messages"],
)
def test_what_does_not_exist_is_not_found(api, path, id):
    assert problem(api.get(path.format(id)), 404).startswith("There is no such")
