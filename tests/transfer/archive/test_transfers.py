"""Large files by route, and the background work on them."""

import json

import pytest

from mia.client.shapes import MAX_BODY_BYTES
from mia.errors import Unavailable
from mia.memory.conversations.messages import Messages
from mia.stores.jobs import Lane
from mia.transfer.uploads import outgoing, run
from mia.transfer.uploads.requests import LIFETIME, MAX_UPLOAD_BYTES
from tests.erasure.helpers import said
from tests.support.api import client_for, ok, problem
from tests.support.memories import contents, export, files_in, fill, has_word


@pytest.fixture
def admin(home):
    return client_for(home, scope="admin")


@pytest.fixture
def stored(tmp_path):
    return lambda: [each for each in (tmp_path / "home/transfers").rglob("*") if each.is_file()]


def work(home, lane=Lane.TRANSFER):
    """How many shifts it took."""
    return len(list(iter(lambda: home.background("team").work(lane), 0)))


def upload(api, name, content, **more):
    state = api.post("/imports", json={"name": name, "size": len(content), **more}).json()
    assert api.put(state["url"], content=content).status_code == 204
    assert api.post(f"/imports/{state['id']}/start").status_code == 202
    return f"/imports/{state['id']}"


def jsonl(count, text="Hello"):
    return "\n".join(json.dumps(said(f"m{n}", text)) for n in range(count)).encode()


@pytest.mark.slow
def test_an_archive_goes_in_and_out_a_step_at_a_time(home, admin, tmp_path, monkeypatch, stored):
    monkeypatch.setattr(run, "SECONDS", 0)
    fill(home, "one", seed=2)
    home.mia("one").add_messages(said(f"n{n}", "Hello") for n in range(120))
    home.mia("one").catch_up()
    address = upload(admin, "a.zip", export(home, "one", tmp_path / "a.zip").read_bytes())
    assert work(home) > 5
    assert ok(admin.get(address))["status"] == "completed"
    assert contents(home, "team") == contents(home, "one")
    assert stored() == []

    address = f"/exports/{admin.post('/exports').json()['id']}"
    assert "since it is running" in problem(admin.get(f"{address}/file"), 404)
    assert work(home) > 5
    state = ok(admin.get(address))
    (tmp_path / "out.zip").write_bytes(admin.get(state["url"]).content)
    joined, whole = files_in(tmp_path / "out.zip"), files_in(export(home, "team", tmp_path / "b.zip"))
    assert json.loads(joined.pop("manifest.json"))["lines"] == json.loads(whole.pop("manifest.json"))["lines"]
    assert joined == whole
    assert state["done"] == state["total"] == sum(state["counts"].values())
    assert len(stored()) == 1
    assert admin.delete(address).status_code == 204
    assert stored() == []


@pytest.mark.slow
def test_a_file_of_another_format_may_be_larger_than_a_request(home):
    api, content = client_for(home), jsonl(60, "x" * 70_000)
    assert len(content) > MAX_BODY_BYTES
    first, again, odd = (upload(api, name, content) for name in ("a.jsonl", "a.jsonl", "a.xyz"))
    work(home)

    assert ok(api.get(first))["counts"] == {"messages": 60}
    assert ok(api.get(again))["counts"] == {"already_stored": 60}
    assert ok(api.get(odd))["notices"][0].startswith("a.xyz: ")


@pytest.mark.slow
def test_an_outage_is_shown_and_then_waited_out(home, admin, monkeypatch, advance):
    address, add, calls = upload(admin, "a.jsonl", jsonl(500)), Messages.add, []

    def throttled(*arguments, **options):
        calls.append(None)
        if len(calls) == 3:
            raise Unavailable("The table is throttled.")
        return add(*arguments, **options)

    monkeypatch.setattr(Messages, "add", throttled)
    work(home)
    state = ok(admin.get(address))
    assert (state["status"], state["stage"], state["done"], state["total"]) == (
        "running",
        "storing",
        200,
        500,
    )
    assert state["error"] == "The table is throttled."
    advance(60)
    work(home)
    state = ok(admin.get(address))
    assert (state["status"], state["counts"], state["error"]) == ("completed", {"messages": 500}, None)


@pytest.mark.slow
def test_an_unforeseen_fault_is_told_as_an_incident(home, admin, monkeypatch, caplog):
    said = "Zorblet"
    monkeypatch.setattr(Messages, "add", lambda *_, **__: {}[said])
    address = upload(admin, "a.jsonl", jsonl(3))
    work(home)
    state = ok(admin.get(address))
    told, _, incident = state["error"].rstrip(".").rpartition(" ")
    assert (state["status"], told) == ("failed", "Mia failed. The server's log has incident")
    assert f"Incident {incident}: KeyError" in caplog.text
    assert said not in caplog.text


def test_a_bad_file_fails_with_its_cause_and_stores_nothing(home, admin):
    address = upload(admin, "a.jsonl", jsonl(300) + b"\n{oops")
    work(home)
    state = ok(admin.get(address))
    assert state["status"] == "failed"
    assert "a.jsonl, line 301" in state["error"]
    assert not any(contents(home, "team").values())


def test_an_old_file_without_dates_displaces_no_newer_fact(home, admin):
    mia = home.mia("team")
    mia.add_fact("Tove", "car", "Volvo")
    upload(admin, "a.csv", b"subject,attribute,value\nTove,car,Saab", modified="2019-05-01T00:00:00Z")
    work(home)
    assert {each.value: each.current for each in mia.facts(history=True)} == {"Saab": False, "Volvo": True}


def test_an_upload_must_have_the_size_that_was_announced(admin):
    assert "size" in problem(admin.post("/imports", json={"name": "a", "size": MAX_UPLOAD_BYTES + 1}), 422)
    state = admin.post("/imports", json={"name": "a.jsonl", "size": 5}).json()
    start = f"/imports/{state['id']}/start"
    assert "5 bytes at most" in problem(admin.put(state["url"], content=b"123456"), 413)
    assert "Nothing has been uploaded" in problem(admin.post(start), 422)
    admin.put(state["url"], content=b"123")
    assert "The upload has 3 bytes, and 5 were announced" in problem(admin.post(start), 422)


def test_who_may_do_what(home, admin, tmp_path):
    writer, stranger = client_for(home), client_for(home, scope="admin", space="other")
    exported = f"/exports/{admin.post('/exports').json()['id']}"
    announced = admin.post("/imports", json={"name": "a.zip", "size": 1}).json()
    archive = upload(writer, "a.zip", export(home, "one", tmp_path / "a.zip").read_bytes())
    work(home)

    for answer in (writer.post("/exports"), writer.get(exported), writer.get(f"{exported}/file")):
        assert "scope admin" in problem(answer, 403)
    assert "scope admin" in problem(writer.put(announced["url"], content=b"1"), 403)
    assert "scope admin" in ok(writer.get(archive))["error"]
    assert "another user's" in problem(client_for(home, user="bram").get(archive), 403)
    assert "no such export" in problem(stranger.get(exported), 404)


def test_a_repeated_request_makes_one_export(admin):
    first, second = (admin.post("/exports", headers={"Idempotency-Key": "k"}).json() for _ in range(2))
    assert first["id"] == second["id"]


def test_files_expire(home, admin, advance, stored):
    address = f"/exports/{admin.post('/exports').json()['id']}"
    upload(admin, "a.jsonl", b"{oops")
    work(home)
    assert len(stored()) == 2
    assert ok(admin.get("/pending"))["items"] == []

    advance(LIFETIME.total_seconds() + 1)
    assert "kept for a day" in problem(admin.get(address), 404)
    work(home, Lane.EXPIRE)
    assert stored() == []


@pytest.mark.parametrize("whole", [False, True])
def test_an_erasure_removes_finished_exports_and_failed_uploads(home, admin, stored, whole):
    mia = home.mia("team")
    fact = mia.add_fact("Tove", "nickname", "Zorblet")
    upload(admin, "a.jsonl", b"{Zorblet")
    address = f"/exports/{admin.post('/exports').json()['id']}"
    work(home)
    assert len(stored()) == 2
    assert "export" in str(mia.forget_all() if whole else mia.forget(fact.id))
    assert (stored(), admin.get(address).status_code) == ([], 404)


def test_an_import_goes_on_through_an_erasure(home, admin):
    mia = home.mia("team")
    fact = mia.add_fact("Tove", "nickname", "Zorblet")
    address = upload(admin, "a.md", b"Tea is free.")
    mia.forget(fact.id)
    work(home)
    assert ok(admin.get(address))["counts"]["documents"] == 1


def test_an_export_under_way_starts_again_without_what_is_erased(home, admin, stored, monkeypatch, tmp_path):
    mia, pack = home.mia("team"), outgoing.pack
    fact = mia.add_fact("Tove", "nickname", "Zorblet")
    mia.add_fact("Tove", "bank", "Orvel")
    address = f"/exports/{admin.post('/exports').json()['id']}"

    def pack_and_erase(*arguments):
        monkeypatch.setattr(outgoing, "pack", pack)
        return (pack(*arguments), mia.forget(fact.id))[0]

    monkeypatch.setattr(outgoing, "pack", pack_and_erase)
    work(home)
    assert ok(admin.get(address))["status"] == "completed"
    (archive,) = stored()
    assert (has_word(archive, "Orvel"), has_word(archive, "Zorblet")) == (True, False)


def test_erasing_everything_warns_of_an_export_under_way(home, admin, stored, monkeypatch):
    mia, pack = home.mia("team"), outgoing.pack
    mia.add_fact("Tove", "nickname", "Zorblet")
    address = f"/exports/{admin.post('/exports').json()['id']}"
    assert "An export is under way" in ok(admin.delete("/memory?preview=true"))["notices"][0]
    monkeypatch.setattr(outgoing, "pack", lambda *arguments: (pack(*arguments), mia.forget_all())[0])
    work(home)
    assert (stored(), admin.get(address).status_code) == ([], 404)
