"""Reminders by command and by route."""

import pytest

from mia import clock
from tests.support.api import client_for, ok, pages, problem
from tests.support.commands import run as run
from tests.support.servers import start_server as start_server


@pytest.mark.parametrize("where", ["here", pytest.param("on a server", marks=pytest.mark.slow)])
def test_the_commands(run, start_server, where):
    there, day = {} if where == "here" else start_server(working=False)[1], f"{clock.now().year + 1}-07-01"
    how = ["--at", f"{day} 09:00", "--zone", "Lisbon", "--rrule", "FREQ=DAILY", "--json"]
    added = run("reminders", "add", "Stretch", *how, **there)
    assert added["due"] == f"{day}T08:00:00Z"
    moved = run("reminders", "change", added["id"], "--zone", "Tokyo", "--rrule", "", "--json", **there)
    assert (moved["due"], moved["rrule"]) == (f"{day}T00:00:00Z", None)
    assert f"{day} 09:00 (Asia/Tokyo)\t\tStretch" in run("reminders", **there).out
    assert "write the time as" in run("reminders", "add", "Swim", "--at", "soon", code=1, **there).err
    run("reminders", "delete", added["id"], **there)
    assert run("reminders", "--json", **there)["items"] == []


@pytest.mark.slow
def test_the_routes(home):
    client, body = client_for(home), {"text": "Stretch", "rrule": "FREQ=WEEKLY"}
    first, again = (ok(client.post("/reminders", json=body, headers={"Idempotency-Key": "k"})) for _ in "12")
    sooner = ok(client.post("/reminders", json=body | {"rrule": "FREQ=DAILY"}))
    assert (first, pages(client, "/reminders", limit=1)) == (again, [[sooner], [first]])
    assert "address" not in first
    assert ok(client.patch(f"/reminders/{first['id']}", json={"rrule": None}))["due"] == first["due"]
    problem(client_for(home, "bram").delete(f"/reminders/{first['id']}"), 404)
    problem(client_for(home, scope="read").post("/reminders", json=body), 403)
    assert "FREQ must be" in problem(client.post("/reminders", json=body | {"rrule": "FREQ=SECONDLY"}), 422)
