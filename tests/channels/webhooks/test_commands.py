import pytest

from mia.channels.webhooks.signing import new_secret
from tests.support.loopback import Answer
from tests.support.webhooks import OWN_SERVERS, Receiver


@pytest.fixture
def receiver(run):
    with Receiver() as started:
        started.secret = run("webhooks", "add-destination", started.url, "--allow", OWN_SERVERS).out.strip()
        started.id = run("webhooks", "list", "--json")["items"][0]["id"]
        yield started


def waiting(run):
    return sum(each["records"] for each in run("pending", "--json")["items"] if each["lane"] == "webhook")


def test_a_single_chat_delivers_its_events(run, receiver):
    run("chat", "My bank is Orvel")
    assert [each["type"] for each in receiver.verified()] == ["fact.changed", "turn.completed"]
    assert waiting(run) == 0


def test_no_answer_waits_for_a_delivery(run, receiver, mia):
    mia.add_fact("me", "bank", "Orvel")
    run("facts")
    run("search", "bank")
    assert receiver.received == []

    seen = []
    receiver.respond = lambda request: seen.append(len(mia.facts())) or Answer({})
    run("chat", "My cat is Pim")
    assert seen == [2, 2, 2]


def test_pending_run_sends_at_once_to_a_destination_that_was_down(run, receiver):
    receiver.answers = [Answer({}, 503)]
    run("chat", "My bank is Orvel")
    assert "503" in run("pending").out
    assert run("webhooks", "list", "--json")["items"][0]["last_error"] == "It answered 503."
    run("pending", "--run")
    assert (len(receiver.verified()), waiting(run)) == (3, 0)
    assert run("webhooks", "list", "--json")["items"][0]["last_error"] is None


def test_dead_letters_are_listed_and_redelivered(run, receiver):
    receiver.answers = [Answer({}, 410)]
    assert "dead letter" in run("chat", "My bank is Orvel").err
    first, second = run("webhooks", "dead-letters", "--json")["items"]
    assert (first["type"], first["destination"], first["space"]) == ("fact.changed", receiver.id, "default")
    assert first["id"] in run("webhooks", "dead-letters").out
    assert "disabled" in run("webhooks", "list").out
    assert "mia webhooks enable" in run("webhooks", "redeliver", first["id"], code=1).err

    run("webhooks", "enable", receiver.id)
    assert run("webhooks", "redeliver", second["id"], "--json") == {"queued": 1}
    assert run("webhooks", "redeliver", receiver.id, "--json") == {"queued": 1}
    run("pending", "--run")
    assert receiver.ids() == [first["id"], second["id"], first["id"]]
    assert "No dead letters" in run("webhooks", "dead-letters").err


@pytest.mark.slow
def test_removing_a_destination_drops_what_waits_for_it(run, receiver):
    receiver.usual = Answer({}, 503)
    run("chat", "My bank is Orvel")
    assert waiting(run) == 2
    run("webhooks", "remove", receiver.id)
    assert waiting(run) == 0
    run("chat", "My cat is Pim")
    assert (len(receiver.received), run("webhooks", "list", "--json")["items"]) == (1, [])


def test_a_secret_is_shown_once_or_taken_from_standard_input(run, registry):
    added = run("webhooks", "add-source", "helpdesk", "--space", "team", "--json")
    assert added["url"] == f"/webhooks/{added['id']}"
    assert registry.source(added["id"]).secrets.valid == [added["secret"]]
    assert "whsec_" not in run("webhooks", "list").out + str(run("webhooks", "list", "--json"))

    theirs = new_secret()
    assert (
        run("webhooks", "rotate", added["id"], "--grace", 0, "--read-secret", typed=f"{theirs}\n").out == ""
    )
    assert registry.source(added["id"]).secrets.valid == [theirs]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add-destination", "https://127.0.0.1"], "not a public address"),
        (["add-destination", "https://hooks.test", "--event", "turn.begun"], "turn.completed"),
        (["add-destination", "https://hooks.test", "--allow", "lan"], "allow"),
        (["add-source", " "], "name"),
        (["add-source", "crm", "--space", "_system"], "reserved"),
        (["add-source", "crm", "--read-secret"], "whsec_"),
        *(([verb, "nothing"], "no such") for verb in ("remove", "rotate", "enable", "redeliver")),
        (["remove", ""], "no such"),
    ],
)
def test_bad_input_is_explained_and_registers_nothing(run, arguments, cause):
    assert cause in run("webhooks", *arguments, code=1).err
    assert run("webhooks", "list", "--json")["items"] == []
