"""The ledger's promises, and its migrations, in both homes."""

from datetime import UTC, datetime, timedelta

import pytest

from mia.background.migrations import MIGRATIONS
from mia.memory.facts.rows import SLOTS, Slot
from mia.memory.spaces.space import stored_record
from tests.support.waiting import eventually

MOVING_DAY = datetime.now(UTC).date() + timedelta(days=30)


def held(client, query=""):
    return sorted(each["value"] for each in client.get(f"/facts?subject=me&{query}")["items"])


@pytest.mark.slow
def test_plans_ends_and_time_zones_survive_their_corrections(site):
    client = site.client()

    def state(attribute, value, **more):
        return client.post("/facts", subject="You", attribute=attribute, value=value, **more)["id"]

    state("location", "NYC")
    boston = state("location", "Boston", valid_from=str(MOVING_DAY))
    discount = state("discount", "10%", valid_until=str(MOVING_DAY))
    zone = state("time zone", "PST")
    client.post(f"/facts/{boston}/correction", value=None)
    client.post(f"/facts/{discount}/correction", value="15%")
    refused = client.send("POST", f"/facts/{zone}/correction", {"value": "Europe/Lisbn"})

    assert (refused.status_code, "mean Europe/Lisbon?" in refused.text) == (422, True)
    assert held(client) == ["15%", "NYC", "PST"]
    assert held(client, f"as_of={MOVING_DAY}") == ["NYC", "PST"]
    assert client.get("/memory")["profile"]["time_zone"] == "America/Los_Angeles"


@pytest.mark.slow
def test_the_newest_value_of_a_long_slot_is_found_beside_the_others(site):
    client = site.client()
    mia = site.home.mia(client.space, "ilse")
    mia.add_fact("me", "name", "Ilse")
    for number in range(30):  # well past what a head keeps
        mia.add_fact("me", "locker code", f"code{number}")
    client.settle()
    assert client.found("Is my locker code code7?")[0] == "ilse, locker code: code29"
    assert held(client) == ["Ilse", "code29"]
    assert client.get("/memory")["profile"]["name"] == "Ilse"


@pytest.mark.slow
def test_a_space_of_the_first_release_is_migrated_in_the_background(site):
    client = site.client()
    client.post("/facts", subject="me", attribute="bank", value="Orvel")
    client.settle()
    memory = site.home.runtime(client.space).memory
    slot = memory.ledger.slot_id("ilse", "bank")
    memory.table.write([SLOTS.put(slot, Slot())])
    memory.space.update(migrated=0)

    client.get("/notes")
    eventually(lambda: stored_record(site.home.stores, client.space).migrated == max(MIGRATIONS))
    assert SLOTS.get(memory.table, slot).record.head
    assert held(client) == ["Orvel"]
