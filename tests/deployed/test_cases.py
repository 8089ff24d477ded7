"""Failures that users of other memory systems have reported, in both homes."""

import json

import pytest

from tests.support.apis.embeddings import vector
from tests.support.homes import fact, store
from tests.support.loopback import Answer
from tests.support.script import Call, Say
from tests.support.waiting import eventually


def messages(*texts):
    return [{"conversation_id": "log", "speaker": "ilse", "text": text} for text in texts]


@pytest.mark.slow
def test_two_spaces_each_see_only_their_own_dentist(site):
    clients, turns = {"Okafor": site.client(), "Lindqvist": site.client()}, {}
    for dentist, client in clients.items():
        said = f"My dentist is {dentist}"
        note = ("write_note", {"title": "Dentist", "content": f"See {dentist} in May"})
        site.model.play(Call(store(fact("dentist", dentist, said)), note), Say("Noted."))
        turns[dentist] = client.chat(f"{said}. Write a note: See {dentist} in May")
        client.settle()

    for own, other in (("Okafor", "Lindqvist"), ("Lindqvist", "Okafor")):
        client, asked = clients[own], len(site.model.seen)
        tools = Call(("answer_from_knowledge", {"question": "Who is my dentist?"}), ("read_notes", {}))
        site.model.play(tools, Say("Here is what I found."))
        client.chat("Who is my dentist?", conversation_id="later")
        files = site.home.stores.files(client.space)
        views = {
            "model": [seen.text for seen in site.model.seen[asked:] if not seen.schema],
            "search": client.found("dentist Okafor Lindqvist"),
            "files": [files.get(path).text for path in files.versions()],
            "notes": [client.get(f"/notes/{each['id']}") for each in client.get("/notes")["items"]],
            **{path: client.get(path) for path in ("/facts?history=true", "/memory", "/conversations")},
            "messages": client.get("/conversations/talk/messages"),
        }
        for name, view in views.items():
            assert (own in json.dumps(view), other in json.dumps(view)) == (True, False), name
        theirs = {
            "turns": turns[other]["id"],
            "facts": clients[other].get("/facts")["items"][0]["id"],
            "notes": clients[other].get("/notes")["items"][0]["id"],
        }
        assert [client.send("GET", f"/{kind}/{id}").status_code for kind, id in theirs.items()] == [404] * 3


@pytest.mark.slow
def test_one_failed_embedding_of_three_loses_nothing(site):
    client, texts = site.client(), ("Ferries leave at noon", "Quinces ripen late", "Oboes need reeds")

    def refuse_the_second(call):
        if call.server == "bedrock" and texts[1] in call.json.get("inputText", ""):
            return Answer({"message": "Too many requests"}, 429)
        return None

    with site.intercepting(refuse_the_second):
        client.post("/messages", messages=messages(*texts))
        client.settle(left=["embed"])
        assert [client.found(text.split()[0])[0] for text in texts] == list(texts)
        assert client.backlog()["embed"]["records"] == 1
        assert "limiting the rate" in client.backlog()["embed"]["error"]

    embedded = len(site.model.embedded)
    client.post("/pending/retry")
    eventually(lambda: "embed" not in client.backlog())
    again = {text for batch in site.model.embedded[embedded:] for text in batch}
    assert [text for text in texts if any(text in each for each in again)] == [texts[1]]


@pytest.mark.slow
@pytest.mark.soak_on_aws
def test_a_change_of_embedding_model_loses_no_write_and_mixes_no_vectors(site):
    def vectors_of_their_own_sizes(call):
        """The second model also knows that a canoe is a boat."""
        if call.server == "bedrock" and "titan" in call.path:
            return Answer({"embedding": vector(call.json["inputText"]) * 6})
        if call.server == "bedrock" and "cohere" in call.path:
            vectors = [vector(text.replace("canoe", "boat")) * 16 for text in call.json["texts"]]
            return Answer({"embeddings": {"float": vectors}})
        return None

    def by_meaning():
        eventually(lambda: not site.is_merging(client.space))
        return client.post("/search", query="boat")

    client = site.client()
    with site.intercepting(vectors_of_their_own_sizes):
        client.post("/messages", messages=messages("Red canoe"))
        client.settle()
        site.change(MIA_EMBEDDINGS="bedrock:cohere.embed-v4:0")
        client.post("/messages", messages=messages("Blue canoe"))
        client.settle()

        assert sorted(client.found("canoe")) == ["Blue canoe", "Red canoe"]
        before = by_meaning()
        assert [hit["text"] for hit in before["items"]] == ["Blue canoe"]
        assert "`mia reindex`" in before["notices"][0]

        assert client.post("/reindex")["next"] is None
        client.settle()
        after = by_meaning()
        assert sorted(hit["text"] for hit in after["items"]) == ["Blue canoe", "Red canoe"]
        assert after["notices"] == []
