from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from mia.channels.http import create_app
from mia.channels.webhooks.signing import new_secret
from tests.support.api import problem
from tests.support.homes import values
from tests.support.waiting import eventually
from tests.support.webhooks import signed

QUESTION = "message.answer", {"message": "My bank is Orvel", "conversation_id": "c"}
TRANSCRIPT = (
    "messages.learn",
    {"messages": [{"conversation_id": "c", "speaker": "Tove", "text": "I live in Porto"}]},
)
DOCUMENT = "document.learn", {"source": "wiki/refunds", "title": "Refunds", "text": "Refunds take nine days."}


@pytest.fixture
def source(registry):
    return registry.add_source("default", "helpdesk")


@pytest.fixture
def client(home):
    return TestClient(create_app(home))


@pytest.fixture
def post(client, source):
    def send(id, type, data, secret=None, to=None, at=None):
        request = signed(secret or source.secrets.current, id, type, data, at)
        return client.post(f"/webhooks/{to or source.id}", **request)

    return send


def accepted(response):
    assert response.status_code == 202, response.text
    return response.json()["id"]


def ended(mia, id):
    eventually(lambda: mia.turn(id).status != "running")
    return mia.turn(id)


def said(memory):
    return [(each.speaker, each.text) for each in memory.messages.page("c", 100) if each.role == "user"]


def test_a_message_is_answered_once_however_often_it_comes(home, post, mia, memory):
    started, start = [], home.start_turn
    home.start_turn = lambda ref: (started.append(ref.turn), start(ref))
    with ThreadPoolExecutor(4) as pool:
        (id,) = set(pool.map(lambda _: accepted(post("m1", *QUESTION)), range(4)))
    assert ended(mia, id).status == "completed"
    assert accepted(post("m1", *QUESTION)) == id
    assert started == [id]
    assert said(memory) == [("helpdesk", "My bank is Orvel")]
    assert [(each.subject, each.value) for each in mia.facts()] == [("helpdesk", "Orvel")]


def test_a_turn_that_does_not_start_is_picked_up(home, post, mia, advance):
    def refuse(ref):
        raise ConnectionError

    home.start_execution = refuse
    id = accepted(post("m1", *QUESTION))
    advance(31)
    mia.catch_up()
    assert mia.turn(id).status == "completed"


def test_messages_are_learned_once_for_each_id(post, mia, memory, home_stores):
    for id in ("m1", "m1", "m2"):
        accepted(post(id, *TRANSCRIPT))
    mia.catch_up()
    assert said(memory) == [("Tove", "I live in Porto")] * 2
    assert values(mia.facts("Tove")) == ["Porto"]


def test_a_late_repeat_does_not_undo_a_documents_next_version(post, mia):
    type, first = DOCUMENT
    id = accepted(post("v1", type, first))
    assert accepted(post("v2", type, first | {"text": "Refunds take four days."})) == id
    assert accepted(post("v1", type, first)) == id
    mia.catch_up()
    assert [hit.text for hit in mia.search("refunds", kinds=["document"]).items] == [
        "Refunds take four days."
    ]


def test_a_repeat_does_not_bring_back_what_was_erased(post, mia, memory):
    accepted(post("m1", *TRANSCRIPT))
    mia.catch_up()
    mia.forget(mia.facts()[0].id)
    accepted(post("m1", *TRANSCRIPT))
    mia.catch_up()
    assert (mia.facts(), mia.search("Porto").items) == ([], [])


def test_an_id_belongs_to_one_request_of_one_source(post, registry, home, memory):
    accepted(post("m1", *TRANSCRIPT))
    assert problem(post("m1", *DOCUMENT), 422) == "That webhook-id was used for a different request."
    other = registry.add_source("other", "crm")
    accepted(post("m1", *TRANSCRIPT, other.secrets.current, other.id))
    assert said(memory) == said(home.runtime("other").memory) == [("Tove", "I live in Porto")]


@pytest.mark.parametrize(
    ("type", "data", "cause"),
    [
        ("message.shout", {}, "message.answer"),
        ("message.answer", {"message": " "}, "message: is empty"),
        ("message.answer", {"message": "Hi", "space": "other"}, "space"),
        ("message.answer", {"message": "Hi", "plan": "none"}, "plan"),
        ("document.learn", {"source": "a", "text": "b"}, "title"),
    ],
)
def test_a_bad_body_is_explained_and_leaves_its_id_free(post, type, data, cause):
    assert cause in problem(post("m1", type, data), 422)
    accepted(post("m1", *TRANSCRIPT))


@pytest.mark.slow
def test_only_the_sources_own_fresh_signature_passes(post, client, source, registry, memory):
    other, now = registry.add_source("default", "crm"), datetime.now(UTC)
    assert "No signature matches" in problem(post("m1", *TRANSCRIPT, other.secrets.current), 401)
    assert "No signature matches" in problem(post("m1", *TRANSCRIPT, to="unknown"), 401)
    for at in (now - timedelta(minutes=6), now + timedelta(minutes=6)):
        assert "300 seconds" in problem(post("m1", *TRANSCRIPT, at=at), 401)

    request, path = signed(source.secrets.current, "m1", *TRANSCRIPT), f"/webhooks/{source.id}"
    problem(client.post(path, **request | {"content": request["content"].replace("Porto", "Oslo")}), 401)
    for header in ("webhook-id", "webhook-timestamp", "webhook-signature"):
        for value in (b"", b"v1", b"v1,%%%", b"1e9", "é".encode()):
            problem(client.post(path, **request | {"headers": request["headers"] | {header: value}}), 401)
    assert said(memory) == []

    registry.remove(source)
    problem(client.post(path, **request), 401)


def test_one_good_signature_among_several_is_enough(client, source):
    request = signed(source.secrets.current, "m1", *TRANSCRIPT)
    headers = request["headers"]
    headers["webhook-signature"] = f"v1a,AAAA v1,AAAA {headers['webhook-signature']}"
    accepted(client.post(f"/webhooks/{source.id}", **request))


def test_a_replaced_secret_works_until_its_grace_ends(post, source, registry, advance):
    new = registry.rotate(source, timedelta(seconds=100), new_secret())
    accepted(post("m1", *TRANSCRIPT))
    advance(101)
    problem(post("m2", *TRANSCRIPT), 401)
    accepted(post("m2", *TRANSCRIPT, new))
