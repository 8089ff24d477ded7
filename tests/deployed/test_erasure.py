"""Erasing exactly what was shown, in both homes."""

import pytest

from tests.support.homes import fact, label, store
from tests.support.script import Call, Say


@pytest.mark.slow
def test_a_sentence_goes_after_its_preview_and_the_other_replies_stay(site):
    client, said = site.client(), "My name is Ilse. I live in Quarnby. My bank is Tessary."
    facts = fact("location", "Quarnby", "I live in Quarnby"), fact("bank", "Tessary", "My bank is Tessary")
    site.model.play(Call(store(*facts)), Say("Noted."), Say("Kyoto is lovely."), Say("Yes, Quarnby."))
    client.chat(said, "c")
    japan = client.chat("Tell me of Japan", "c")
    client.chat("Is it still Quarnby?", "c")
    client.settle()
    held = {each["value"]: each for each in client.get("/facts")["items"]}
    address = f"/facts/{held['Quarnby']['id']}"

    seen = client.send("DELETE", f"{address}?preview=true").json()
    assert [each["text"] for each in seen["items"] if each["kind"] == "message"] == [
        "I live in Quarnby.",
        "Is it still Quarnby?",
    ]
    assert client.send("DELETE", f"{address}?shown={seen['shown']}").json()["removed"] == seen["removed"]

    assert client.get("/facts")["items"] == [held["Tessary"]]
    source = client.get(f"/messages/{held['Tessary']['sources'][0]['id']}")
    assert source["text"] == "My name is Ilse. My bank is Tessary."
    assert client.get(f"/turns/{japan['id']}") == japan
    client.settle()
    assert site.holding("Quarnby") == []


@pytest.mark.slow
def test_a_yes_in_the_chat_erases_one_subjects_plan_and_not_anothers(site):
    client, lines = site.client(), [f"{name} Ltd is on the Prolux plan" for name in ("Acme", "Borealis")]
    for line in lines:
        site.model.play(
            Call(store(fact("plan", "Prolux", line, subject=line.partition(" is")[0]))), Say("Noted.")
        )
        client.chat(line, "c")
    client.settle()
    site.model.play(Call(("forget", {"subject": "Acme Ltd"})), Say("I can."))
    assert f"“{lines[0]}”" in client.chat("Forget Acme's plan", "c")["response"]

    assert client.chat("yes", "c")["response"].startswith("Erased 1 fact")

    assert [each["subject"] for each in client.get("/facts")["items"]] == ["Borealis Ltd"]
    texts = [each["text"] for each in client.get("/conversations/c/messages")["items"]]
    assert texts[:2] == [lines[1], "Noted."]


@pytest.mark.slow
def test_a_yes_in_the_chat_erases_a_message_that_gave_no_fact(site):
    client = site.client()
    for line in ("The shed is green", "Wexlorp owes me 40 euros"):
        site.model.play(Say("All right."))
        client.chat(line, "c")
    client.settle()
    assert site.holding("Wexlorp")
    site.model.play(lambda seen: Call(("forget", {"message_ids": [label(seen, "40 euros")]})), Say("I can."))
    assert "“Wexlorp owes me 40 euros”" in client.chat("Forget what Wexlorp owes", "d")["response"]

    assert client.chat("yes", "d")["response"].startswith("Erased 2 messages")

    client.settle()
    assert site.holding("Wexlorp") == []
    assert client.get("/conversations/c/messages")["items"][0]["text"] == "The shed is green"


@pytest.mark.slow
def test_a_conversation_goes_alone(site):
    client = site.client()
    site.model.play(
        Call(store(fact("location", "Ghentish", "I live in Ghentish"))), Say("Noted."), Say("Lima.")
    )
    client.chat("I live in Ghentish", "one")
    other = client.chat("What is the capital of Peru?", "two")
    assert client.send("DELETE", "/conversations/one").json()["removed"]["turns"] == 1
    assert client.get(f"/turns/{other['id']}") == other
    client.settle()
    assert site.holding("Ghentish") == []
