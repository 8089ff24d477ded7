"""Turns over HTTP, through the real handlers and the state machine."""

import json

import pytest

from tests.deployed.scenarios import banking, locker
from tests.support.cloud.stack import SECRET
from tests.support.homes import fact, passing_judge, store, verdict
from tests.support.script import Call, Say


def essence(turn):
    """Without the ids and times, which differ from run to run."""
    citations = [(hit["kind"], hit["text"], hit["outdated"]) for hit in turn["citations"]]
    same = ("status", "response", "actions", "steps", "verification")
    return {name: turn[name] for name in same} | {
        "citations": citations,
        "calls": turn["usage"]["model_calls"],
    }


def test_a_conversation_gives_the_same_turns_in_both_homes(aws_site, local_site):
    client = aws_site.client()
    deployed = banking(client)

    assert [turn["status"] for turn in deployed] == ["completed"] * 3
    assert [(each["tool"], each["ok"]) for each in deployed[1]["actions"]] == [
        ("store_knowledge", True),
        ("write_note", True),
        ("read_notes", True),
    ]
    assert deployed[2]["response"].startswith("Your bank is Tessary.")
    assert [(hit["kind"], "Tessary" in hit["text"]) for hit in deployed[2]["citations"]] == [("fact", True)]
    history = client.get("/facts?history=true")["items"]
    assert {each["value"]: each["current"] for each in history} == {"Orvel": False, "Tessary": True}
    files = aws_site.home.stores.files(client.space)
    assert "~~Orvel~~" in files.get("learned_facts.md").text
    assert ["Collect the oboe" in files.get(path).text for path in files.versions("notes")] == [True]

    assert list(map(essence, banking(local_site.client()))) == list(map(essence, deployed))

    stack = aws_site.stack
    histories = [stack.history(turn["id"]) for turn in deployed]
    assert [events[-1]["type"] for events in histories] == ["ExecutionSucceeded"] * 3
    seen_by_operators = stack.logs() + json.dumps(histories, default=str)
    assert deployed[2]["id"] in stack.logs()
    assert [word for word in ("Orvel", "Tessary", "oboe", "Errands") if word in seen_by_operators] == []


def test_the_owners_prompts_tools_and_secret_are_deployed(aws_site):
    (turn,) = locker(aws_site.client())

    assert SECRET["LOCKER_CODE"] in turn["response"]
    assert aws_site.model.seen[0].system.startswith("You are Mia, of the Harbour Office.")
    assert {"name": "judge", "result": "passed", "findings": []} in turn["verification"]["stages"]
    assert SECRET["LOCKER_CODE"] not in json.dumps(aws_site.stack.synthesized.template)


def test_a_turn_waits_for_the_one_before_it(aws_site):
    client, second = aws_site.client(), {}

    def interrupted(seen):
        body = {"message": "And another thing", "conversation_id": "talk"}
        second.update(client.send("POST", "/chat", body, Prefer="respond-async").json())
        aws_site.stack.await_state(second["id"], "wait to recall")
        return Say("First reply.")

    aws_site.model.play(interrupted, lambda seen: Say(f"I saw the first: {'First reply.' in seen.text}"))

    assert client.chat("Hello")["response"] == "First reply."
    assert client.ended(second)["response"] == "I saw the first: True"


def test_a_repeated_request_runs_one_execution(aws_site):
    client = aws_site.client()
    aws_site.model.play(Say("Hello."))
    turns = [
        client.ended(client.send("POST", "/chat", {"message": "Hi"}, **{"Idempotency-Key": "k"}).json())
        for _ in range(2)
    ]
    assert turns[0] == turns[1]
    assert turns[0]["response"] == "Hello."


@pytest.mark.slow
@pytest.mark.redeploys
def test_a_false_saved_never_reaches_the_user(site):
    site.change(only=["tools"], INJECT_FAILURE="write_note")
    client = site.client()
    site.model.play(Call(("write_note", {"title": "Boiler", "content": "Service on 6 May"})))
    site.model.responder = lambda seen: Say("Saved!")

    turn = client.chat("Write a note: the boiler service is on 6 May")

    assert "Saved!" not in turn["response"]
    assert "I couldn't save the note “Boiler”" in turn["response"]
    assert [(each["ok"], each["attempts"]) for each in turn["actions"]] == [(False, 3)]
    assert turn["verification"]["passed"] is False
    assert client.get("/notes")["items"] == []


@pytest.mark.slow
def test_a_worked_out_value_is_read_again_and_a_false_claim_is_corrected(site):
    client = site.client()
    site.model.structured = lambda seen: (
        {
            "SecondReading": {"answers": [{"fact": 1, "said": "yes"}]},
            "Judgement": verdict("Arzt informiert", language="de"),
        }.get(seen.schema)
        or passing_judge(seen)
    )  # an earlier test's message may still be extracted
    message = "Meine Dosis von 10 mg wurde verdoppelt"
    site.model.play(
        Call(store(fact("dose", "20 mg", message), fact("doctor", "Weber", "Dr. Weber"))),
        Say("Notiert, und ich habe den Arzt informiert."),
        Say("Notiert."),
    )

    turn = client.chat(message)

    assert turn["response"] == "Notiert.\n\n⚠ Das habe ich nicht gespeichert: “doctor: Weber”."
    assert (len(turn["verification"]["rejected"]), turn["usage"]["model_calls"]) == (1, 6)
    assert [(each["value"], each["inferred"]) for each in client.get("/facts")["items"]] == [("20 mg", True)]
