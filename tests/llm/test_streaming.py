import threading

import pytest

from mia.errors import Unavailable
from mia.llm import retry
from mia.llm.types import Cancelled, ModelError, Reasoning, Schema
from mia.settings import Settings
from mia.usage.tally import UsageCounter
from tests.llm.helpers import EVERY_API, LOOKUP, NOVA, asking, connect
from tests.support.scripted_server import Call, Events, Fail, Raw, Say, Silence

every_api = pytest.mark.parametrize("name", EVERY_API)
WORDS = "One two three four"
PATIENCE = 20


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def call_chunk(name=None, arguments=None, **fields):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **fields}])


def streamed(server, *events, name="compatible", **options):
    server.play(Events(*events))
    return connect(server, name, model_retries=0).complete(asking(tools=[LOOKUP], **options))


@every_api
def test_text_comes_before_the_answer_is_whole(server, name):
    drafts, go_on = [], threading.Event()
    server.play(Say(WORDS, hold=go_on))
    request = asking(tools=[LOOKUP], on_text=lambda text: (drafts.append(text), go_on.set()))
    assert connect(server, name).complete(request).message.text == WORDS
    assert drafts == ["One two", WORDS]
    assert not server.closed.is_set()


@every_api
def test_a_stream_ends_in_the_same_reply_as_an_unstreamed_answer(server, name):
    step = Call(("lookup", {"word": "çay 🍵"}), ("lookup", {}), text="Let me look.")
    server.play(step, Fail(400, message="streaming is not supported"), step)
    model = connect(server, name)
    first, second = (model.complete(asking(tools=[LOOKUP])) for _ in range(2))

    def outline(reply):
        fields = [
            sorted(part.block) if isinstance(part, Reasoning) else part.model_dump(exclude={"id"})
            for part in reply.message.parts
        ]
        return fields, reply.stop, reply.usage.output_tokens, reply.usage.cache_read_tokens

    assert ["stream" in seen.body or "stream" in seen.path for seen in server.seen] == [True, True, False]
    assert outline(first) == outline(second)
    assert first.usage.input_tokens == pytest.approx(second.usage.input_tokens, abs=15)


@pytest.mark.sampled
@every_api
@pytest.mark.parametrize("how", [True, "quietly", Fail(529)], ids=str)
def test_a_stream_that_breaks_off_is_retried_from_the_start_and_counted(server, name, how):
    drafts, lost, notices = [], [], []
    server.play(Say(WORDS, break_off=how), Say("Whole"))
    request = asking(on_text=drafts.append, on_lost_usage=lost.append, on_retry=notices.append)
    assert connect(server, name).complete(request).message.text == "Whole"
    assert drafts == ["One two", "", "Whole"]
    assert [(usage.input_tokens > 1, 1 < usage.output_tokens < 50) for usage in lost] == [(True, True)]
    assert len(notices) == 1


@pytest.mark.parametrize("name", ["anthropic", "bedrock", "openai", "openai:gpt-6-astra", NOVA])
def test_a_lasting_fault_in_mid_stream_is_explained(server, name):
    server.play(Say(WORDS, break_off=Fail(400, message="the output was blocked")))
    with pytest.raises(ModelError, match="the output was blocked"):
        connect(server, name).complete(asking())


@pytest.mark.parametrize(
    "ending",
    [["[DONE]"], ['{"choices": [{"del'], [chunk("error")], [{"error": "out of memory"}]],
    ids=str,
)
def test_half_an_answer_never_passes_for_the_whole(server, ending):
    with pytest.raises(Unavailable):
        streamed(server, chunk(content="Half"), *ending)


def test_an_overflow_that_comes_as_an_event_is_fitted(server):
    server.play(Events({"error": {"message": "context length exceeded"}}), Say("Hi"))
    assert connect(server, "compatible").complete(asking()).message.text == "Hi"
    assert "max_tokens" not in server.seen[1].body


# Cancelling


@pytest.mark.sampled
@every_api
@pytest.mark.parametrize("has_begun", [True, False])
def test_cancelling_closes_the_request_and_counts_it(server, name, has_begun):
    cancel, lost = threading.Event(), []
    model = connect(server, name, model_concurrency=1)
    stalled = Say(WORDS, hold=threading.Event()) if has_begun else lambda _: cancel.set() or Silence()
    server.play(Say("A connection to reuse"), stalled, Say("Next"))
    model.complete(asking())
    with pytest.raises(Cancelled):
        model.complete(asking(cancel=cancel, on_text=lambda _: cancel.set(), on_lost_usage=lost.append))
    assert server.closed.wait(PATIENCE)
    assert [usage.input_tokens > 1 for usage in lost] == [True]
    assert model.complete(asking()).message.text == "Next"


def test_cancelling_ends_the_wait_for_a_retry(server):
    cancel, lost = threading.Event(), []
    server.play(Fail(429, retry_after=3000))
    request = asking(seconds=4000, cancel=cancel, on_retry=lambda _: cancel.set(), on_lost_usage=lost.append)
    with pytest.raises(Cancelled):
        connect(server, "openai").complete(request)
    assert (len(server.seen), lost) == (1, [])


def test_the_wait_for_a_slot_is_announced_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(retry, "_POLLS_BEFORE_NOTICE", 1)
    retrier, cancel = retry.Retrier(Settings(model_concurrency=1), "It"), threading.Event()
    with pytest.raises(Cancelled):
        retrier.run(lambda _: retrier.run(pytest.fail, on_retry=lambda _: cancel.set(), cancel=cancel))


def test_an_interrupt_closes_the_request_too(server):
    def interrupt(_):
        raise KeyboardInterrupt

    server.play(Say(WORDS, hold=threading.Event()))
    with pytest.raises(KeyboardInterrupt):
        connect(server, "openai").complete(asking(on_text=interrupt))
    assert server.closed.wait(PATIENCE)


def test_the_meter_counts_broken_and_cancelled_streams(make_home, server):
    metered = make_home(**server.settings("openai")).runtime("default").model
    cancel, lost = threading.Event(), []
    server.play(Say(WORDS, break_off=True), Say("Stop here please", hold=threading.Event()))
    request = asking(
        cancel=cancel, on_text=lambda text: "Stop" in text and cancel.set(), on_lost_usage=lost.append
    )
    with pytest.raises(Cancelled):
        metered.complete(request)
    assert len(lost) == 2
    assert UsageCounter(metered.meter.stores).tokens_today("default") == sum(usage.tokens for usage in lost)


# Time limits


@pytest.mark.slow
def test_the_timeout_bounds_silence_and_not_length(server):
    server.play(Say("word " * 30, pause=0.03))
    model = connect(server, "openai", model_timeout=0.6, model_retries=0)
    assert model.complete(asking()).message.text == "word " * 30


@pytest.mark.parametrize("name", ["anthropic", "openai", NOVA])
def test_silence_in_mid_stream_times_out(server, name):
    server.play(Say(WORDS, hold=threading.Event()))
    with pytest.raises(Unavailable, match="did not answer in time"):
        connect(server, name, model_timeout=0.1, model_retries=0).complete(asking())
    assert server.closed.wait(PATIENCE)


@pytest.mark.slow
def test_the_requests_seconds_bound_a_stream_that_goes_on(server):
    model = connect(server, "openai")
    server.play(Say("Imported"), Say("word " * 10_000, pause=0.01))
    model.complete(asking())
    with pytest.raises(Unavailable, match="did not answer in time"):
        model.complete(asking(seconds=0.5))
    assert server.closed.wait(PATIENCE)


# Servers that stream badly, or not at all


@pytest.mark.parametrize(
    "step",
    [
        Raw({"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}),
        Events(chunk("stop", role="assistant", content="Hi"), "[DONE]"),
        Events(chunk(content="Hi"), chunk("stop"), content_type="text/plain"),
        Events({"choices": []}, chunk(content="Hi"), chunk("stop", content=None), {"choices": None}),
        Events(chunk(content=[{"type": "thinking", "thinking": []}]), chunk("stop", content="Hi")),
    ],
)
def test_any_whole_answer_to_a_stream_request_is_read(server, step):
    drafts = []
    server.play(step)
    assert connect(server, "compatible").complete(asking(on_text=drafts.append)).message.text == "Hi"
    assert drafts == ["Hi"]


@pytest.mark.parametrize(
    ("refusals", "kept"),
    [
        ([Fail(400, message="Unknown parameter: 'stream_options'")], {"stream"}),
        ([Fail(422, message=[{"loc": ["body", "stream_options"], "msg": "Extra inputs"}])], {"stream"}),
        ([Fail(500, message="Cannot use tools with stream")], set()),
        ([Fail(501, message="Streaming is not implemented")], set()),
        ([Events(chunk(content="Hi"), "[DONE]")] * 2, set()),
        ([Fail(502, message="upstream connect error")], {"stream", "stream_options"}),
    ],
)
def test_what_a_server_refuses_of_streaming_is_left_out_from_then_on(server, refusals, kept):
    server.play(*refusals, Say("Hi"), Say("Hi"))
    model = connect(server, "compatible")
    assert [model.complete(asking()).message.text for _ in range(2)] == ["Hi", "Hi"]
    assert server.seen[-1].body.keys() & {"stream", "stream_options"} == kept


def test_chat_still_streams_where_only_a_schema_cannot(server):
    refusal = Fail(400, message="response_format does not support streaming")
    server.structured = lambda seen: refusal if seen.body.get("stream") else {}
    server.play(Say("Hi"))
    model = connect(server, "compatible")
    assert model.complete(asking(output=Schema("Empty", "", {}))).message.text == "{}"
    model.complete(asking())
    assert server.seen[-1].body["stream"]


TEA, RYE = '{"word": "tea"}', '{"word": "rye"}'


@pytest.mark.parametrize(
    "deltas",
    [
        pytest.param([("lookup", TEA, {"id": "a"}), ("lookup", RYE, {"id": "b"})], id="no index"),
        pytest.param([("lookup", TEA, {"index": 0}), ("lookup", RYE, {"index": 0})], id="one index, no id"),
        pytest.param(
            [("lookup", each, {"index": 0, "id": "same"}) for each in (TEA, TEA, RYE)], id="one id, repeated"
        ),
        pytest.param(
            [
                ("lookup", piece, {"index": 1, "id": call, "type": "function"})
                for call, whole in (("a", TEA), ("b", RYE))
                for piece in ("", whole[:5], whole[5:], "")
            ],
            id="id and name in every delta",
        ),
        pytest.param(
            [
                ("lookup", None, {"index": 0, "id": "a"}),
                ("lookup", RYE[:5], {"index": 1, "id": "b"}),
                ("", TEA, {"index": 0, "id": ""}),
                (None, RYE[5:], {"index": 1, "id": None}),
            ],
            id="interleaved",
        ),
        pytest.param(
            [
                ("lookup", "", {"index": 0, "id": "a"}),
                (None, TEA, {}),
                ("lookup", {"word": "rye"}, {"id": "b"}),
            ],
            id="an index only at first, and an object",
        ),
    ],
)
def test_calls_are_put_together_however_a_server_splits_them(server, deltas):
    chunks = [call_chunk(name, arguments, **fields) for name, arguments, fields in deltas]
    calls = streamed(server, *chunks, chunk("stop")).message.calls
    assert [(call.name, call.arguments["word"]) for call in calls] == [("lookup", "tea"), ("lookup", "rye")]


def test_two_like_calls_with_their_own_indexes_stay_two(server):
    chunks = [call_chunk("lookup", TEA, index=index) for index in range(2)]
    assert len(streamed(server, *chunks, chunk("tool_calls")).message.calls) == 2


def test_a_servers_own_fields_are_put_together_and_never_shown(server):
    drafts, signed = [], {"google": {"thought_signature": "signed"}}
    text, sealed = {"type": "text", "index": 0, "format": "v1"}, {"type": "sealed", "index": 0, "data": "x"}
    reply = streamed(
        server,
        *(
            chunk(
                role="assistant",
                channel="analysis",
                reasoning=word,
                reasoning_details=[text | {"text": word}],
            )
            for word in ("ha", "ha")
        ),
        chunk(reasoning=None, reasoning_details=[sealed, sealed]),
        call_chunk("lookup", TEA, index=0, extra_content=signed),
        chunk("tool_calls"),
        on_text=drafts.append,
    )
    assert reply.message.parts[0].block == {
        "channel": "analysis",
        "reasoning": "haha",
        "reasoning_details": [text | {"text": "haha"}, sealed, sealed],
        "tool_calls": [{"extra_content": signed}],
    }
    assert drafts == []


def test_an_emoji_may_be_split_between_deltas(server):
    assert streamed(server, chunk(content="\ud83c"), chunk("stop", content="\udf75")).message.text == "🍵"


@pytest.mark.parametrize(("written", "malformed"), [(TEA[:-1], TEA[:-1]), ("", None)])
def test_a_call_in_a_messages_stream_has_whole_arguments_or_none(server, written, malformed):
    call = {"type": "tool_use", "id": "a", "name": "lookup"}  # llama.cpp gives it no `input`
    reply = streamed(
        server,
        {"type": "content_block_start", "index": 0, "content_block": call},
        {"type": "content_block_delta", "index": 0, "delta": {"partial_json": written}},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}},
        {"type": "message_stop"},
        name="anthropic",
    )
    assert [(call.arguments, call.malformed) for call in reply.message.calls] == [({}, malformed)]


# Effort


@pytest.mark.parametrize(
    ("name", "effort"),
    [
        ("anthropic", "medium"),
        ("bedrock:eu.anthropic.claude-sonnet-4-6", "medium"),
        ("anthropic:claude-opus-4-8", "medium"),
        ("anthropic:claude-haiku-5-5", "medium"),
        ("anthropic:claude-haiku-4-5-20251001", None),
        ("anthropic:claude-sonnet-4-20250514", None),
        ("compatible:claude-sonnet-5-5", None),
    ],
)
def test_effort_goes_only_to_models_that_take_it(server, name, effort):
    server.play(Say("Hi"))
    connect(server, name).complete(asking())
    assert (server.seen[0].body.get("output_config", {}).get("effort"), server.rejected) == (effort, [])


def test_an_effort_that_is_refused_is_left_out_and_the_schema_kept(server):
    refusal = Fail(400, message="output_config.effort: Input should be 'low', 'medium' or 'high'")
    server.structured = lambda seen: refusal if "effort" in seen.body["output_config"] else {}
    connect(server, "anthropic", model_effort="max").complete(asking(output=Schema("Empty", "", {})))
    assert [seen.body["output_config"].get("effort") for seen in server.seen] == ["max", None]
    assert server.seen[1].schema == "Empty"
