"""Shared spaces and allowances, in both homes."""

import pytest

from mia.agent.turn.records import ERASED_REPLY
from mia.memory.spaces.sharing import share
from tests.support.homes import label
from tests.support.script import Say
from tests.support.waiting import eventually


@pytest.mark.slow
def test_a_shared_fact_is_cited_counted_and_erased(site):
    handbook, reader = site.client(), site.client()
    share(site.home.stores, reader.space, handbook.space)
    code = handbook.post("/facts", subject="gate", attribute="code", value="Quimbrel")
    site.model.play(lambda seen: Say(f"The gate's code is Quimbrel {label(seen, 'Quimbrel')}."))
    turn = reader.chat("What is the gate's code?")
    assert [hit["space"] for hit in turn["citations"]] == [handbook.space]

    used = {each["purpose"]: each for each in reader.get("/usage")["items"]}
    assert used["chat"]["input_tokens"] + used["judge"]["input_tokens"] == turn["usage"]["input_tokens"]
    assert used["embeddings"]["cost"] > 0
    site.home.runtime(reader.space).memory.space.update(daily_tokens=1)
    assert "Today's allowance is used up" in reader.chat("Hello", "other")["response"]

    assert handbook.send("DELETE", f"/facts/{code['id']}").status_code in (200, 202)
    eventually(lambda: reader.send("GET", f"/turns/{turn['id']}").json().get("response") == ERASED_REPLY)
