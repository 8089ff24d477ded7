import threading
import traceback
from email.utils import formatdate

import pytest

from mia.errors import Unavailable
from mia.llm import retry
from mia.llm.providers import chat_model
from mia.llm.types import ModelError, QuotaSpent
from mia.settings import Settings
from tests.llm.helpers import EVERY_API, NOVA, asking, connect
from tests.support.scripted_server import Fail, HangUp, Raw, Say

every_api = pytest.mark.parametrize("name", EVERY_API)
PATIENT = {"model_retry_delay": 1, "model_retry_max_delay": 4}


@pytest.fixture
def waits(monkeypatch):
    """The sleeps that were asked for, on a clock that only they advance."""
    waits = []
    monkeypatch.setattr(retry, "sleep", waits.append)
    monkeypatch.setattr(retry, "monotonic", lambda: sum(waits))
    return waits


@pytest.mark.sampled
@every_api
def test_passing_faults_are_retried_and_announced(server, name):
    notices = []
    server.play(Fail(429), Fail(529), HangUp(), Fail(408), Say("At last"))
    assert connect(server, name).complete(asking(on_retry=notices.append)).message.text == "At last"
    assert len(notices) == 4
    assert "limiting the rate of requests; trying again" in notices[0]


def test_a_failure_of_bedrocks_model_is_retried(server):
    server.play(Fail(424, message="The system encountered an unexpected error"), Say("At last"))
    assert connect(server, "bedrock").complete(asking()).message.text == "At last"


@every_api
def test_retries_run_out_and_the_sdk_adds_none(server, name):
    server.responder = lambda _: Fail(503)
    with pytest.raises(Unavailable, match=r"overloaded or down.*Please try again"):
        connect(server, name, model_retries=2).complete(asking())
    assert len(server.seen) == 3


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bedrock", "Too many tokens per day, please wait before trying again"),
        (NOVA, "Too many tokens per day, please wait before trying again"),
        ("compatible", "Rate limit exceeded: free-models-per-day"),
    ],
)
def test_a_daily_quota_is_quoted_and_not_retried(server, name, words):
    server.play(Fail(429, message=words))
    with pytest.raises(QuotaSpent, match=f"no daily quota left.*{words}") as raised:
        connect(server, name).complete(asking())
    assert (len(server.seen), "in a moment" in str(raised.value)) == (1, False)


def test_a_turn_tells_of_a_daily_quota_and_not_of_a_passing_fault(make_home, server):
    server.play(Fail(429, message="Too many tokens per day"))
    turn = make_home(**server.settings("bedrock")).mia("default").chat("Hello")
    assert (turn.status, "daily quota" in turn.response, "shortly" in turn.response) == (
        "failed",
        True,
        False,
    )


@pytest.mark.parametrize(
    "step",
    [
        Fail(429, message="Too many requests"),
        Fail(429, message="The limits are 20 per minute and 500 per day"),
        Fail(429, retry_after=0.001, message="Limit on tokens per day (TPD): try again in 1 ms"),
    ],
)
def test_any_other_limit_is_retried_and_then_quoted(server, step):
    server.responder = lambda _: step
    with pytest.raises(Unavailable, match="limiting the rate") as raised:
        connect(server, "openai", model_retries=1).complete(asking())
    assert (len(server.seen), step.message in str(raised.value)) == (2, True)


def test_waits_double_up_to_the_cap_with_jitter(server, waits):
    server.play(*[Fail(500)] * 4, Say("Hi"))
    connect(server, "mistral", **PATIENT).complete(asking())
    assert all(cap / 2 <= wait < cap for wait, cap in zip(waits, [1, 2, 4, 4], strict=True))


def test_retry_after_is_honoured_past_the_cap(server, waits):
    server.play(Fail(429, retry_after=30), Say("Hi"))
    connect(server, "anthropic", **PATIENT).complete(asking(seconds=60))
    assert 30 <= waits[0] <= 31


@pytest.mark.parametrize(("retry_after", "seconds"), [(30, 20), (3600, None)])
def test_a_wait_that_cannot_be_afforded_is_not_begun(server, waits, retry_after, seconds):
    server.play(Fail(429, retry_after=retry_after))
    with pytest.raises(Unavailable, match=f"about {retry_after} seconds"):
        connect(server, "openai").complete(asking(seconds=seconds))
    assert waits == []


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("1.5", 1.5), (formatdate(1090, usegmt=True), 90), ("-3", 0), ("nan", 0), ("soon", 0), ("a:b", 0)],
)
def test_retry_after_is_read_in_either_form(monkeypatch, header, seconds):
    monkeypatch.setattr(retry, "time", lambda: 1000)
    assert retry.retry_after({"retry-after": header}) == seconds


@pytest.mark.parametrize("name", ["anthropic", "openai"])
def test_a_silent_server_times_out(server, name):
    over = threading.Event()
    server.responder = lambda _: over.wait() and HangUp()
    with pytest.raises(Unavailable, match="did not answer in time"):
        connect(server, name, model_timeout=0.05, model_retries=0).complete(asking())
    over.set()


def test_an_attempt_gets_only_the_time_that_is_left(waits):
    retrier = retry.Retrier(Settings(model_timeout=60), "It")
    assert [retrier.run(lambda timeout: timeout, retry.deadline_in(left)) for left in (5, None)] == [5, 60]
    with pytest.raises(Unavailable, match="time that was left"):
        retrier.run(pytest.fail, retry.deadline_in(0))


def test_a_request_needs_a_free_slot_and_gives_it_back(waits):
    retrier = retry.Retrier(Settings(model_concurrency=1), "It")
    with pytest.raises(Unavailable, match="time that was left"):
        retrier.run(lambda _: retrier.run(pytest.fail, retry.deadline_in(0.01)))
    assert retrier.run(lambda _: "free", retry.deadline_in(0.01)) == "free"


@pytest.mark.parametrize("name", ["anthropic", "openai", "mistral"])
def test_a_wrong_key_is_named_but_never_shown(server, name):
    model = connect(server, name, **{f"{name}_api_key": "sk-wrong"})
    with pytest.raises(ModelError, match=f"Check {name.upper()}_API_KEY") as raised:
        model.complete(asking())
    assert "sk-wrong" not in "".join(traceback.format_exception(raised.value))
    assert len(server.received) == 1


def test_a_stand_in_key_is_hidden_without_garbling_the_cause(server):
    server.responder = lambda _: Fail(400, message="request with key x exceeds the available context size")
    with pytest.raises(ModelError, match=r"MIA_MEMORY_TOKENS.*key \[key\] exceeds the available context"):
        connect(server, "compatible", compatible_api_key="x").complete(asking())


@pytest.mark.parametrize(
    ("name", "step", "message"),
    [
        (
            "anthropic",
            Fail(404, message="no such model"),
            "no such model. Check MIA_MODEL and ANTHROPIC_BASE",
        ),
        ("bedrock", Fail(403, message="no access"), "no access.*AWS credentials"),
        (NOVA, Fail(403, message="no access"), "no access.*AWS credentials"),
        ("openai", Fail(429, code="insufficient_quota"), "OPENAI_API_KEY has no credit"),
        ("mistral", Fail(400, message="bad mistral-test-key"), r"bad \[key\]\."),
        ("compatible", Raw("<html>Welcome</html>"), "can't read. Check MIA_BASE_URL"),
        ("compatible", Raw({"choices": [{"message": 3}]}), "can't read"),
        ("compatible", Raw({"error": "model is not loaded"}), "model is not loaded"),
        ("anthropic", Raw({"hello": 1}), "can't read"),
    ],
)
def test_a_lasting_fault_is_explained_and_not_retried(server, name, step, message):
    server.play(step)
    with pytest.raises(ModelError, match=message):
        connect(server, name).complete(asking())
    assert len(server.seen) == 1


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("compatible", {"error": {"code": 502}}),
        ("compatible", {"choices": []}),
        ("mistral", {"choices": [{"finish_reason": "error"}]}),
        ("openai:gpt-6-astra", {"status": "failed", "error": {"code": "server_error"}}),
    ],
)
def test_a_passing_fault_under_a_200_is_retried(server, name, body):
    server.play(Raw(body), Say("Hi"))
    assert connect(server, name).complete(asking()).message.text == "Hi"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("compatible:llama", "needs MIA_BASE_URL"),
        ("anthropic:claude-opus-5-5", "needs ANTHROPIC_API_KEY"),
        ("mistral:small", "MISTRAL_API_KEY holds a character"),
        ("other:model", "known provider"),
    ],
)
def test_a_model_that_cannot_work_is_refused_at_once(name, message):
    with pytest.raises(ModelError, match=message):
        chat_model(Settings(mistral_api_key="“key”"), name)


def test_bedrock_asks_for_a_region(server, monkeypatch, tmp_path):
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "none"))
    with pytest.raises(ModelError, match="Set AWS_REGION"):
        connect(server, "bedrock").complete(asking())


def test_bedrock_asks_for_credentials(server, monkeypatch):
    monkeypatch.setattr("boto3.Session.get_credentials", lambda _: None)
    with pytest.raises(ModelError, match="needs AWS credentials"):
        connect(server, "bedrock").complete(asking())
