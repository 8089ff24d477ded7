"""`mia doctor`."""

import sqlite3
from contextlib import closing

import pytest

from mia.access import Keys
from mia.channels.cli import doctor
from mia.channels.doctor import remote as remote_checks
from mia.errors import MiaError
from mia.memory.spaces.space import space_names
from mia.stores.jobs import Lane, enqueue
from tests.support.api import client_for, ok, problem
from tests.support.homes import WordEmbedder
from tests.support.loopback import Answer, Loopback
from tests.support.scripted_server import Call, Fail, Say

PAGES = Answer({"results": [{"title": "Weather", "url": "https://weather.invalid", "content": "Mild"}]})
TURN = "model, in a whole turn"


def having(status, report):
    return {each["part"]: each["detail"] for each in report["items"] if each["status"] == status}


def rows(home, where):
    with closing(sqlite3.connect(home.settings.home / "mia.db")) as database:
        return database.execute(f"SELECT * FROM items WHERE {where} ORDER BY 1, 2, 3").fetchall()


def assert_nothing_is_left(home):
    assert rows(home, "space GLOB '_doctor*' AND part != 'space' AND part NOT GLOB 'epochs/*'") == []
    assert [path for path in home.settings.home.glob("spaces/_doctor*/**/*") if path.is_file()] == []
    assert [key for key in Keys(home.stores).list() if key.space != "team"] == []


@pytest.fixture
def providers(model_server):
    url = model_server.settings("compatible")["base_url"]
    return {"MIA_MODEL": "compatible:any", "MIA_EMBEDDINGS": "compatible:any", "MIA_BASE_URL": url}


def test_every_local_part_is_really_tried(run, home, model_server, providers):
    model_server.play(Say("Hi"))
    with Loopback(lambda request: PAGES) as engine:
        report = run("doctor", "--json", MIA_WEB_SEARCH_URL=engine.url, **providers)
    parts = ["table", "files", "index", "embedder", "model", "web search", "background work"]
    assert list(having("ok", report)) == parts
    assert (len(model_server.seen), len(model_server.embedded), len(engine.received)) == (1, 1, 1)
    assert (rows(home, "space NOT GLOB '_*'"), space_names(home.stores)) == ([], [])
    assert_nothing_is_left(home)


def test_each_failure_has_its_cause_and_a_remedy(run, model_server, providers):
    model_server.play(Fail(404, message="no such model"))
    model_server.embedding_faults.append(Fail(401))
    with Loopback(lambda request: Answer({}, 403)) as engine:
        lines = run("doctor", code=1, MIA_WEB_SEARCH_URL=engine.url, **providers).out.splitlines()
    assert [line[0] for line in lines] == list("✓✓✓✗ ✗ ✗ ✓")
    assert ("no such model" in lines[5], "MIA_MODEL" in lines[6]) == (True, True)


def test_a_damaged_index_and_stuck_work_are_found(run, home):
    home.runtime("team").memory.table.write([enqueue(Lane.PARKED, ["message/0"], error="It broke.")])
    (home.settings.home / "index").mkdir(exist_ok=True)
    (home.settings.home / "index/team.db").write_text("not a database" * 100)
    assert list(having("skipped", run("doctor", "--json"))) == ["embedder", "web search"]
    failed = having("failed", run("doctor", "--space", "team", "--json", code=1))
    assert list(failed) == ["index", "background work"]
    assert ("damaged" in failed["index"], "It broke." in failed["background work"]) == (True, True)


def test_a_home_that_cannot_be_written_is_reported(run, tmp_path):
    (tmp_path / "file").touch()
    failed = having("failed", run("doctor", "--json", code=1, MIA_HOME=tmp_path / "file"))
    assert list(failed) == ["table", "files", "index", "background work"]


@pytest.mark.slow
def test_a_server_is_tried_through_its_api_and_left_as_it_was(run, start_server, model_server):
    model_server.play(Say("Hello."), Call(("web_search", {"query": "weather"})), Say("Hello."))
    with Loopback(lambda request: PAGES) as engine:
        settings = {**model_server.settings("compatible"), "web_search_url": engine.url}
        home, remote = start_server(embedder=WordEmbedder(), **settings)
        home.runtime("team")
        before = rows(home, "space = 'team'")
        report = run("doctor", "--json", **remote)
    parts = ["API", "table", "files", "index", "embedder", TURN, "web search", "background work", "tidying"]
    assert list(having("ok", report)) == parts
    assert rows(home, "space = 'team'") == before
    assert_nothing_is_left(home)


@pytest.mark.slow
def test_a_servers_broken_providers_are_named(run, start_server, model_server):
    model_server.play(Fail(404, message="no such model"))
    embedder = WordEmbedder(fails=lambda text: MiaError("No credit."))
    home, remote = start_server(embedder=embedder, **model_server.settings("compatible"))
    failed = having("failed", run("doctor", "--json", code=1, **remote))
    assert list(failed) == ["embedder", TURN]
    assert ("No credit." in failed["embedder"], "no such model" in failed[TURN]) == (True, True)
    assert_nothing_is_left(home)


@pytest.mark.slow
def test_a_server_that_does_no_background_work_fails(run, start_server, monkeypatch):
    monkeypatch.setattr(remote_checks, "PATIENCE", 0)
    _, remote = start_server(working=False)
    assert list(having("failed", run("doctor", "--json", code=1, **remote))) == ["index", "background work"]


def test_a_read_key_is_told_what_is_needed(run, start_server):
    _, remote = start_server(scope="read")
    assert run("doctor", code=1, **remote).out.startswith("✗ API: This takes a key with the scope write")


@pytest.mark.slow
def test_a_stage_needs_no_key_and_keeps_none(run, home_stores, start_server, monkeypatch):
    home, _ = start_server(stores=home_stores)
    monkeypatch.setattr(doctor, "deployed_home", {"prod": home}.get)
    assert {"API", "index", TURN, "tidying"} <= set(having("ok", run("doctor", "--stage", "prod", "--json")))
    assert [key.space for key in Keys(home_stores).list()] == ["team"]


def test_a_scratch_key_opens_only_its_own_space_and_only_for_a_while(home, advance):
    api = client_for(home)
    replaced, scratch, other = (
        {"Authorization": f"Bearer {ok(each.post('/doctor'))['key']}"}
        for each in (api, api, client_for(home))
    )
    problem(api.get("/me", headers=replaced), 401)
    assert len({ok(api.get("/me", headers=each))["space"] for each in (scratch, other, {})}) == 3
    problem(api.post("/doctor", headers=scratch), 403)
    advance(16 * 60)
    problem(api.get("/me", headers=scratch), 401)
