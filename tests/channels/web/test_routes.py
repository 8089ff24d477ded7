"""The routes that the web app rests on, without a browser."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin

import pytest

from mia.access import Keys
from mia.access.sign_in import KEY_LIFETIME, LINK_LIFETIME, SignIn
from mia.channels.web import pages as web
from mia.memory.graph.picture import MOST_NODES
from tests.support.api import ok, pages, problem

STATIC = Path(web.__file__).with_name("static")


def token_for(home, **more):
    return SignIn(home.stores).link("http://127.0.0.1", "team", "tove", "read", **more).partition("=")[2]


def me(api, key):
    return api.get("/me", headers={"Authorization": f"Bearer {key}"})


def add(api, subject, attribute, value, **more):
    return ok(api.post("/facts", json={"subject": subject, "attribute": attribute, "value": value, **more}))


@pytest.mark.slow
def test_every_script_is_reached_from_the_page_and_served_without_a_key(api):
    del api.headers["Authorization"]
    page = api.get("/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    addresses = re.findall('"(/app/[^"]+)"', page.text)
    for address in addresses:
        answer = api.get(address)
        assert (answer.status_code, "immutable" in answer.headers["Cache-Control"]) == (200, True), address
        imported = {urljoin(address, name) for name in re.findall(r'"(\.[\w./-]+\.js)"', answer.text)}
        addresses += imported - set(addresses)
    scripts = {each.split("/", 3)[3] for each in addresses if each.endswith(".js")}
    assert scripts == {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js")}
    assert "reload" in problem(api.get("/app/older/main.js"), 404)
    assert api.get(addresses[0].replace("icon.svg", "..%2Fpages.py")).status_code == 404


def test_a_token_gives_one_key_however_many_ask_at_once(home, api):
    token = token_for(home)
    assert me(api, f"mia_{token[:12]}_{token[12:]}").status_code == 401
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: api.post("/sign-in", json={"token": token}), range(4)))
    assert sorted(each.status_code for each in answers) == [200, 404, 404, 404]
    identity = ok(me(api, next(each.json()["key"] for each in answers if each.status_code == 200)))
    assert (identity["space"], identity["user"], identity["scope"]) == ("team", "tove", "read")


def test_an_api_key_is_no_token_and_outlasts_signing_out(api):
    secret = api.headers["Authorization"].removeprefix("Bearer mia_").replace("_", "")
    assert "used already" in problem(api.post("/sign-in", json={"token": secret}), 404)
    assert api.post("/sign-out").status_code == 204
    ok(api.get("/me"))


def test_links_and_their_keys_expire_and_are_cleared_away(home, api, advance):
    late, key = token_for(home), ok(api.post("/sign-in", json={"token": token_for(home)}))["key"]
    advance(LINK_LIFETIME.total_seconds())
    assert "expired" in problem(api.post("/sign-in", json={"token": late}), 404)
    ok(me(api, key))
    advance(KEY_LIFETIME.total_seconds())
    assert me(api, key).status_code == 401
    for _ in range(2):
        token_for(home, issuer="serve")
    assert sorted(each.kind for each in Keys(home.stores).list()) == ["api", "link"]


def test_a_correction_keeps_history_and_the_other_values(api):
    banjo, cello = (add(api, "Bram", "plays", each, many=True) for each in ("banjo", "cello"))
    address, once = f"/facts/{banjo['id']}/correction", {"Idempotency-Key": "k"}
    viola = ok(api.post(address, json={"value": "viola"}, headers=once))
    assert ok(api.post(address, json={"value": "viola"}, headers=once)) == viola
    assert "holds now" in problem(api.post(address, json={"value": "harp"}), 422)
    assert ok(api.post(f"/facts/{viola['id']}/correction", json={"value": "Viola"}))["current"]
    assert ok(api.get(f"/facts/{cello['id']}"))["current"]
    ok(api.post(f"/facts/{cello['id']}/correction", json={"value": None}))
    held = {each["value"]: each["current"] for each in ok(api.get("/facts?history=true"))["items"]}
    assert held == {"banjo": False, "cello": False, "Viola": True}


def test_the_newest_facts_come_first_page_by_page(api):
    for year in (2001, 1999, 2010, 1887):
        add(api, f"Year {year}", "kind", "Émigré", stated_at=f"{year:04}-01-01T00:00:00Z")
    add(api, "Other", "kind", "plain")
    found = pages(api, "/facts", order="newest", contains="ÉMIG year", limit=3)
    assert [[each["subject"][5:] for each in page] for page in found] == [["2010", "2001", "1999"], ["1887"]]
    assert api.get("/facts?order=newest&limit=1").headers["X-Total-Count"] == "5"


@pytest.mark.slow
def test_a_picture_is_bounded_and_says_so(api):
    staff = [{"id": str(n), "subject": f"P{n}", "attribute": "employer", "value": "Orvel"} for n in range(50)]
    ok(api.post("/import/items", json={"facts": staff}))
    for query in ("", "?entity=orvel"):
        picture = ok(api.get(f"/graph/picture{query}"))
        assert (picture["nodes"][0]["name"], len(picture["nodes"])) == ("Orvel", MOST_NODES)
        assert (len(picture["edges"]), len(picture["cut_short"])) == (MOST_NODES - 1, 1)
    assert ok(api.get("/graph/picture?entity=nobody"))["nodes"] == []


@pytest.mark.parametrize(
    "text", [">" * 5000, "*a " * 2000 + "b*" * 2000, "- " * 2000, "![" * 2000], ids=lambda text: text[:2]
)
def test_deeply_nested_markdown_is_answered(api, text):
    assert ok(api.post("/markdown", json={"texts": [text]}))["items"][0]["children"]
