"""Reading a page. Addresses are only judged: `connections` lets a request reach our own server alone."""

from ipaddress import ip_address

import pytest

from mia.network import guarded, pages
from tests.channels.webhooks.conftest import connections as connections
from tests.support.homes import label
from tests.support.loopback import Answer, Loopback
from tests.support.scripted_server import Call, Say

PAGES = {
    "/menu": Answer("<title>Menu</title><script>x()</script><h1>Menu</h1><p>Soup is 7 € on Fridays.</p>"),
    "/moved": Answer("", 302, {"Location": "/menu"}),
    "/inward": Answer("", 302, {"Location": "http://intranet.test/"}),
    "/local": Answer("", 302, {"Location": "file:///etc/hostname"}),
    "/loop": Answer("", 302, {"Location": "/loop"}),
    "/long": Answer("".join(f"<p>{'Filler words. ' * 60}Line {n}.</p>" for n in range(30))),
}


@pytest.fixture
def site(monkeypatch):
    names = {"127.0.0.1": "127.0.0.1", "intranet.test": "10.1.2.3"}
    monkeypatch.setattr(guarded, "resolve", lambda host: [ip_address(names[host])])
    with Loopback(lambda request: PAGES.get(request.path, Answer("", 404))) as server:
        yield server


@pytest.fixture
def read(make_home, model_server, site):
    """What the model is told when it asks for a path, after the user gave one."""

    def read(path, given=None, networks="127.0.0.1/32", **arguments):
        mia = make_home(**model_server.settings("compatible"), page_networks=networks).mia("default")
        model_server.play(Call(("read_page", {"url": site.url + path, **arguments})), Say("That is all."))
        mia.chat(f"What does {site.url}{given or path}. say?")
        return next(each for each in reversed(model_server.seen) if each.tools).results[0]

    return read


def test_a_page_is_citable_data(make_home, model_server, site):
    mia = make_home(**model_server.settings("compatible"), page_networks="127.0.0.1/32").mia("default")
    model_server.play(Say("Noted."))
    mia.chat(f"Look at ({site.url}/moved)", conversation_id="c")
    model_server.play(
        Call(("read_page", {"url": f"{site.url}/moved"})), lambda seen: Say(f"7 € {label(seen, 'Soup')}.")
    )
    (cited,) = mia.chat("What does its soup cost?", conversation_id="c").citations
    assert (cited.kind, cited.title, cited.url) == ("page", "Menu", f"{site.url}/menu")
    assert cited.text == "# Menu\n\nSoup is 7 € on Fridays."


@pytest.mark.parametrize("path", ["/menu?bank=Orvel", "/menu/Orvel", "/men", "/moved"])
def test_an_address_that_no_one_gave_is_not_asked(read, site, path):
    assert "Only an address that the user gave" in read(path, given="/menu")
    assert site.received == []


def test_no_private_address_is_connected_to(read, connections):
    assert "private network" in read("/menu", networks="")
    assert connections == []
    assert "private network" in read("/inward")


@pytest.mark.parametrize(
    ("path", "cause"), [("/none", "HTTP 404"), ("/loop", "redirects"), ("/local", "Only an http")]
)
def test_a_failure_names_its_cause(read, path, cause):
    assert cause in read(path)


@pytest.mark.slow
def test_a_part_never_passes_for_the_whole(read, monkeypatch):
    assert read("/long").startswith("Read only part 1 of 2")
    assert "Line 29." in read("/long", part=2)
    monkeypatch.setattr(pages, "MAX_BYTES", 1000)
    assert "larger than 1,000 bytes" in read("/long")
