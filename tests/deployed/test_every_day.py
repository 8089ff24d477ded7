"""Pins, lists of facts and edited notes, in both homes."""

import json

from tests.support.homes import label
from tests.support.script import Call, Say


def test_a_pin_is_in_the_prompt_facts_are_listed_and_a_note_is_added_to(site):
    client, model = site.client(), site.model
    customers = [f"Shop{number}" for number in range(3)]
    for each in customers:
        client.post("/facts", subject=each, attribute="plan", value="Pro")
    client.post("/facts", subject="me", attribute="allergy", value="shellfish")
    note = client.post("/notes", title="Packing", content="- socks")

    model.play(lambda seen: Call(("pin", {"id": label(seen, "shellfish"), "pinned": True})), Say("Pinned."))
    client.chat("Pin my allergy", "a")
    assert [each["value"] for each in client.get("/facts")["items"] if each["pinned"]] == ["shellfish"]

    asked = []
    model.play(
        Call(("list_facts", {"attribute": "plan", "value": "Pro"})),
        lambda seen: asked.append(seen.text) or Call(("edit_note", {"note_id": note["id"], "new": "- hat"})),
        Say("Done."),
    )
    turn = client.chat("List them, and add a hat", "b")
    assert [(each["tool"], each["ok"]) for each in turn["actions"]] == [
        ("list_facts", True),
        ("edit_note", True),
    ]
    rows = [json.loads(line) for line in asked[0].splitlines() if line.startswith('{"id":')]
    assert [row["value"] for row in rows if row.get("pinned")] == ["shellfish"]
    assert [each for each in customers if each not in asked[0]] == []
    assert client.get(f"/notes/{note['id']}")["content"] == "- socks\n- hat"
    client.settle()  # or its extraction would run into the next test
