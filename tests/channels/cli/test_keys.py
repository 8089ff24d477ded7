"""`mia keys` and `mia serve`."""

import re
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

from mia.access import Keys
from mia.access.sign_in import SignIn
from mia.channels.cli import session


def test_a_key_is_printed_alone_listed_without_its_secret_and_revoked(run, home):
    made = run("keys", "create", "--space", "team", "--user", "ilse")
    (secret,) = made.out.split()
    key = Keys(home.stores).authenticate(secret)
    assert (key.space, key.user, key.scope, made.err) == ("team", "ilse", "write", "")
    other = run("keys", "create", "--scope", "admin", "--json")
    assert (other["space"], other["user"], other["scope"]) == ("default", "user", "admin")

    listed = run("keys", "list").out
    assert [line.split("\t")[0] for line in listed.splitlines()] == ["Id", key.id, other["id"]]
    assert secret not in listed
    assert [each["id"] for each in run("keys", "list", "--space", "team", "--json")["items"]] == [key.id]

    assert "for the space team" in run("keys", "revoke", key.id, "--space", "other", code=1).err
    run("keys", "revoke", key.id)
    run("keys", "revoke", other["key"])
    assert run("keys", "list").err == "No keys.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create", "--space", "_system"], "reserved"),
        (["create", "--space", ""], "space's name"),
        (["create", "--user", " "], "user: "),
        (["revoke", "0123456789ab"], "no such key"),
        (["revoke", ""], "no such key"),
    ],
)
def test_bad_input_is_named(run, arguments, cause):
    printed = run("keys", *arguments, code=1)
    assert (printed.out, cause in printed.err) == ("", True)


@pytest.mark.slow
def test_with_a_stage_the_key_goes_to_the_deployment(run, make_home, moto_stores, monkeypatch):
    monkeypatch.setattr(session, "deployed_home", {"prod": make_home(stores=moto_stores)}.get)
    secret = run("keys", "create", "--stage", "prod").out.strip()
    assert Keys(moto_stores).authenticate(secret).space == "default"
    assert run("keys", "list", "--json")["items"] == []


def test_mia_url_does_not_pass_for_a_stage(run):
    assert "this machine's keys" in run("keys", "list", MIA_URL="https://mia.invalid").err


def test_a_link_is_printed_alone_and_gives_the_key_that_was_asked_for(run, home):
    printed = run("keys", "link", "--space", "team", "--user", "ilse", "--url", "http://127.0.0.1:9/").out
    address, _, token = printed.strip().partition("#sign-in=")
    _, key = SignIn(home.stores).exchange(token)
    assert (address, key.space, key.user, key.scope) == ("http://127.0.0.1:9/", "team", "ilse", "write")
    assert "--url must be" in run("keys", "link", "--url", "nowhere", code=1).err


@pytest.mark.slow
def test_serve_takes_a_key_made_while_it_runs_and_stops_cleanly(run):
    command = [sys.executable, "-m", "mia", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+", server.stderr.readline())
            token = server.stderr.readline().strip().partition(f"{url}/#sign-in=")[2]
            key = httpx2.post(f"{url}/sign-in", json={"token": token}).json()["key"]
            remote = {"MIA_URL": url, "MIA_API_KEY": run("keys", "create").out}
            assert run("chat", "I live in Oslo", **remote).out == "Noted. Your location is Oslo.\n"
            assert httpx2.get(f"{url}/facts?subject=private").status_code == 401
        finally:
            server.send_signal(signal.SIGINT)
        assert not re.search(f"private|Oslo|Traceback|{key}", server.stderr.read())
        assert server.wait() == 0


def test_serve_names_a_port_that_is_taken(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --host or --port" in run("serve", "--port", taken.getsockname()[1], code=1).err
