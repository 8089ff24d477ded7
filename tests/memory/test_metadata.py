import json

import pytest

from mia.errors import InvalidInput
from mia.memory.documents.records import NewDocument
from tests.support.api import client_for, ok, problem
from tests.support.commands import run as run
from tests.support.memories import contents, export, restore

LABELS = {"app": "tutor", "lesson": 7, "paid": True, "score": 0.5, "tags": ["备用", "a b"]}


def say(text):
    return [{"role": "user", "content": text}]


def holding(home, word):
    return [each for each in home.settings.home.rglob("*") if each.is_file() and word in each.read_bytes()]


def test_a_fact_has_the_metadata_of_its_latest_statement_that_had_any(mia):
    def current():
        mia.catch_up()
        (fact,) = mia.facts()
        return fact

    mia.add_messages(say("My bank is Orvel"), metadata=LABELS)
    assert current().metadata == LABELS
    mia.add_fact("me", "bank", "Orvel")
    assert current().metadata == LABELS
    mia.add_fact("me", "bank", "Orvel", metadata={"app": "shop"})
    assert current().metadata == {"app": "shop"}
    assert mia.correct_fact(current().id, "Orvel Bank").metadata == {"app": "shop"}
    mia.add_messages(say("My bank is Quill"))
    assert (current().value, current().metadata) == ("Quill", {})


def test_metadata_survives_an_archive(home, mia, memory, tmp_path):
    mia.add_messages(say("My bank is Orvel"), metadata=LABELS)
    new = NewDocument(source="a.md", title="Fees", text="The bank's fee is 12%.", metadata=LABELS)
    memory.documents.put(new, by="ilse")
    mia.catch_up()
    restore(home, "copy", export(home, "default", tmp_path / "mia.zip"))
    assert contents(home, "copy") == contents(home, "default")
    hits = home.mia("copy").search("bank", filter={"metadata": {"lesson": "7", "tags": "备用"}}).items
    assert sorted(hit.kind for hit in hits) == ["document", "fact", "fact", "message"]
    assert all(hit.metadata == LABELS for hit in hits)


@pytest.mark.slow
def test_a_turn_keeps_no_copy_of_metadata_and_erasure_leaves_none(home, mia):
    mia.add_messages(say("My bank is Orvel"), conversation_id="c", metadata={"ticket": "Zyxquorn"})
    mia.catch_up()
    assert mia.chat("What is my bank?").citations
    assert holding(home, b"Zyxq")
    mia.forget_conversation("c")
    mia.catch_up()
    assert holding(home, b"Zyxq") == []


def test_an_erased_fact_takes_its_metadata_and_its_value_in_its_message_s(home, mia):
    mia.add_messages(
        say("My dentist is Zyxquorn. My bank is Orvel."), metadata={"app": "a", "who": "Zyxquorn"}
    )
    mia.add_fact("me", "desk", "Pier 1")
    mia.add_fact("me", "desk", "Pier 2", metadata={"ticket": "Zyxq-2"})
    mia.add_fact("me", "desk", "Pier 3")
    mia.catch_up()
    (dentist,) = mia.facts("me", "dentist")
    notices = mia.forget(dentist.id, preview=True).notices
    assert notices == ["The metadata “who” holds the value too, and goes with it."]
    mia.forget(dentist.id, *(each.id for each in mia.facts(history=True) if each.metadata.get("ticket")))
    mia.catch_up()
    hits = mia.search("bank", filter={"metadata": {"app": "a"}}).items
    assert [hit.metadata for hit in hits] == [{"app": "a"}] * 2
    assert holding(home, b"Zyxq") == []


def test_a_statement_that_is_blanked_keeps_no_metadata(home, mia):
    mia.add_fact("me", "bank", "Orvel")
    mia.add_messages(say("My bank is Quill"), conversation_id="c", metadata={"ticket": "Zyxquorn"})
    mia.catch_up()
    mia.forget_conversation("c")
    assert ([each.current for each in mia.facts(history=True)], holding(home, b"Zyxq")) == ([False], [])


def test_imported_files_take_metadata_and_keep_it(run, tmp_path):
    (tmp_path / "tea.md").write_text("Descale the kettle weekly.")
    run("import", "tea.md", "--metadata", "team=night", "--no-extract")
    assert run("import", "tea.md", "--no-extract", "--json")["already_stored"] == 1
    assert len(run("search", "kettle", "--metadata", "team=night", "--json")["items"]) == 1


@pytest.mark.parametrize("name", ["mem0.json", "messages.jsonl"])
def test_a_file_s_own_metadata_is_kept_where_it_fits(run, tmp_path, name):
    said = {"metadata": LABELS | {"nested": {"a": 1}, "none": None}, "id": "1"}
    mem0 = {"results": [said | {"memory": "Likes kettles", "user_id": "user", "hash": "h"}]}
    line = said | {"conversation_id": "c", "speaker": "user", "text": "Likes kettles"}
    (tmp_path / name).write_text(json.dumps(mem0 if name == "mem0.json" else line))
    assert "metadata that are nested" in " ".join(run("import", name, "--no-extract").err.split())
    (hit,) = run("search", "kettles", "--metadata", "score=0.5", "--json")["items"]
    assert hit["metadata"] == LABELS


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ({str(n): n for n in range(17)}, "16 keys"),
        ({"a": list(range(51))}, "50 values"),
        ({"a": "é" * 1000}, "2,000 bytes"),
        ({"": 1}, "1 to 64 characters"),
        ({"a": None}, "a must be a text"),
        ({"a": [[1]]}, "a must be a text"),
        ({"a": float("nan")}, "a must be a text"),
        ({"a": "\ud800"}, "surrogates"),
        ("a=1", "dictionary"),
    ],
)
def test_metadata_past_its_limits_is_refused(mia, metadata, cause):
    with pytest.raises(InvalidInput, match=f"^metadata: .*{cause}"):
        mia.add_fact("me", "bank", "Orvel", metadata=metadata)


def test_the_routes_take_role_and_content_with_metadata(home):
    api = client_for(home)
    reply = {"role": "assistant", "content": [{"type": "text", "text": "Noted"}], "metadata": {"by": "bot"}}
    body = {"messages": [*say("My bank is Orvel"), reply], "metadata": LABELS}
    for _ in range(2):
        assert ok(api.post("/messages", json=body, headers={"Idempotency-Key": "k"}))["added"] == 2
    (conversation,) = ok(api.get("/conversations"))["items"]
    stored = ok(api.get(f"/conversations/{conversation['id']}/messages"))["items"]
    assert [(each["speaker"], each["text"], each["metadata"]) for each in stored] == [
        ("ilse", "My bank is Orvel", LABELS),
        ("assistant", "Noted", {"by": "bot"}),
    ]
    fact = {"subject": "me", "attribute": "bank", "value": "Quill", "metadata": {"app": "shop"}}
    assert ok(api.post("/facts", json=fact))["metadata"] == {"app": "shop"}
    found = ok(api.post("/search", json={"query": "bank", "filter": {"metadata": {"app": "shop"}}}))
    assert [(hit["text"], hit["metadata"]) for hit in found["items"]] == [
        ("ilse, bank: Quill", {"app": "shop"})
    ]

    def refusal(message):
        return problem(api.post("/messages", json={"messages": [message]}), 422)

    assert refusal({"role": "system", "content": "Be brief"}).startswith("messages.0.role: ")
    assert "image_url" in refusal({"role": "user", "content": [{"type": "image_url"}]})
    assert refusal({"conversation_id": "c", "text": "Hi"}) == "messages.0.speaker: Field required"
