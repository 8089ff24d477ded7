"""What OpenAI-compatible servers are reported to send and refuse."""

import json
from typing import Literal

import pytest
from pydantic import BaseModel

from mia.llm.loose import Unreadable, conform, read_answer
from mia.llm.types import Message, ModelError, Schema, Text, ToolCall
from tests.llm.helpers import LOOKUP, answers, asking, connect, said
from tests.support.apis.rules import tokens
from tests.support.homes import fact, label, store, values
from tests.support.scripted_server import Call, Fail, Raw, Say, ScriptedServer

TEA = '{"name": "lookup", "arguments": {"word": "tea"}}'
BANK = fact("bank", "Orvel", "My bank is Orvel")


def completion(**message):
    return Raw({"choices": [{"message": message, "finish_reason": "stop"}]})


def wire_call(name="lookup", arguments=(), **attached):
    return {"id": "1", "function": {"name": name, "arguments": json.dumps(dict(arguments))}, **attached}


def spoken(words):
    return Message(role="user", parts=[Text(text=words, spoken=True)])


def own_messages(seen):
    return [message for message in seen.body["messages"] if message["role"] == "assistant"]


def reply_to(server, text, *messages, stop="done"):
    server.play(Say(text, stop))
    return connect(server, "compatible").complete(asking(*messages, tools=[LOOKUP])).message


@pytest.fixture
def mia(make_home, model_server):
    return make_home(**model_server.settings("compatible")).mia("default")


# What a server attaches


@pytest.mark.parametrize(
    ("on_message", "on_call"),
    [
        ({"reasoning_content": "private"}, {}),
        ({"reasoning": "private", "reasoning_details": [{"type": "encrypted", "data": "private"}]}, {}),
        ({"not_invented_yet": "private", "reasoning_content": ""}, {}),
        ({}, {"extra_content": {"google": {"thought_signature": "private"}}}),
    ],
)
def test_attachments_go_back_to_their_server_and_no_other(server, on_message, on_call):
    server.play(completion(tool_calls=[wire_call(), wire_call(**on_call)], **on_message))
    message = connect(server, "compatible").complete(asking(tools=[LOOKUP])).message
    stored = Message.model_validate_json(message.model_dump_json())
    request = asking(said("Hello"), stored, answers(stored), tools=[LOOKUP])
    with ScriptedServer() as other:
        server.responder = other.responder = lambda _: Say("Done")
        for name in ("compatible", "compatible:other", "mistral", "anthropic"):
            connect(server, name).complete(request)
        connect(other, "compatible").complete(request)
    [sent] = own_messages(server.seen[1])
    assert on_message.items() <= sent.items()
    assert [call.get("extra_content") for call in sent["tool_calls"]] == [None, on_call.get("extra_content")]
    assert ["private" in str(seen.body) for seen in (*server.seen[2:], *other.seen)] == [False] * 4


def test_a_draft_goes_back_with_its_reasoning(server):
    model = connect(server, "compatible")
    server.play(completion(content="Draft", reasoning_content="Hmm", annotations=[]), Say("Better"))
    model.complete(asking(said("Hello"), model.complete(asking()).message, said("Try again")))
    assert own_messages(server.seen[1]) == [
        {"role": "assistant", "content": "Draft", "reasoning_content": "Hmm"}
    ]


def wants_reasoning(seen):
    refusal = Fail(
        400, message="The `reasoning_content` in the thinking mode must be passed back to the API."
    )
    return None if all(each.get("reasoning_content") for each in own_messages(seen)) else refusal


def wants_signatures(seen):
    refusal = Fail(400, message="Function call is missing a thought_signature in functionCall parts.")
    firsts = [each["tool_calls"][0] for each in own_messages(seen) if "tool_calls" in each]
    return None if all("extra_content" in call for call in firsts) else refusal


@pytest.mark.parametrize("refusal", [wants_reasoning, wants_signatures])
@pytest.mark.slow
def test_later_turns_satisfy_a_server_that_demands_its_attachments(mia, model_server, refusal):
    call = wire_call(*store(BANK), extra_content={"google": {"thought_signature": "signed"}})
    model_server.play(completion(reasoning_content="Hmm", tool_calls=[call]))
    model_server.responder = lambda seen: (
        refusal(seen) or completion(content="Okay.", reasoning_content="Hmm")
    )
    turns = [mia.chat(words, conversation_id="c") for words in ("My bank is Orvel", "Thanks", "Bye")]
    assert [turn.response for turn in turns] == ["Okay."] * 3
    assert sum(bool(refusal(seen)) for seen in model_server.seen) == 1
    assert any(turn.calls for turn in model_server.seen[-1].turns)


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_a_server_that_refuses_its_own_attachment_is_spared_it(server, field):
    model = connect(server, "compatible")
    server.play(completion(tool_calls=[wire_call()], **{field: "Hmm"}))
    refusal = Fail(400, message=f"property '{field}' is unsupported")
    server.responder = lambda seen: refusal if field in str(seen.body) else Say("Done")
    message = model.complete(asking(tools=[LOOKUP])).message
    assert model.complete(asking(said("Hello"), message, answers(message))).message.text == "Done"


def test_a_change_that_did_not_help_is_not_kept(server):
    model, request = (
        connect(server, "compatible"),
        asking(said("Hi"), said("Hello", "assistant"), said("Well?")),
    )
    server.play(*[Fail(400, message="bad reasoning_content")] * 2, Say("Done"))
    with pytest.raises(ModelError, match="bad reasoning_content"):
        model.complete(request)
    model.complete(request)
    assert ["reasoning_content" in str(seen.body) for seen in server.seen] == [False, True, False]


# Thinking in the text


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("The user greets me.\n</think>\n\nHello", "Hello"),
        ("</think>Hello", "Hello"),
        ("Hmm.</think>Wait, no.</think>Hello", "Hello"),
        ('They said "hi", and `x` is 5" long.\n</think>\nSay "Hello"', 'Say "Hello"'),
        ("They ask about `</think>`.\n</think>\nIt is `</think>`.", "It is `</think>`."),
        (f"I could send {TEA}.\n</think>\nHello", "Hello"),
        ("Only thought.</think>", ""),
    ],
)
def test_thinking_with_no_opening_tag_is_dropped(server, sent, shown):
    message = reply_to(server, sent)
    assert (message.text, message.calls) == (shown, [])


@pytest.mark.parametrize(
    "text",
    [
        "Split on `</think>` and keep the rest.",
        "Like this:\n```python\nreply = raw.split('</think>')[-1]\n```",
        "It goes between <think> and </think> tags.",
        '{"quote": "a \\"b\\" </think> c"}',
    ],
)
def test_a_reply_about_the_tag_stays_whole(server, text):
    assert reply_to(server, text).text == text


# Calls in the text


@pytest.mark.parametrize(
    "text",
    [
        f"<tool_call>\n{TEA}\n</tool_call>",
        f"Hmm.</think><tool_call>{TEA}",
        TEA,
        f"[{TEA}]",
        '{"tool": "lookup", "args": {"word": "tea"}}',
        '{"lookup": {"word": "tea"}}',
        f"```json\n{TEA}\n```",
        f"[TOOL_CALLS][{TEA}]",
        '[TOOL_CALLS]lookup[ARGS]{"word": "tea"}',
        '{"type": "function", "name": "lookup", "parameters": {"word": "tea"}}',
        json.dumps({"tool_calls": [wire_call(arguments={"word": "tea"})]}),
        "<tool_call>{'name': 'lookup', 'arguments': {'word': 'tea',}}</tool_call>",
        '<function=lookup>{"word": "tea"}</function>',
        "<tool_call>\n<function=lookup>\n<parameter=word>\ntea\n</parameter>\n</function>\n</tool_call>",
    ],
)
def test_a_call_sent_as_text_is_a_call(server, text):
    message = reply_to(server, text)
    assert [(call.name, call.arguments) for call in message.calls] == [("lookup", {"word": "tea"})]
    assert message.text == ""


@pytest.mark.parametrize("text", ["<function=lookup>\n</function>", "[TOOL_CALLS]lookup[ARGS]{}"])
def test_a_written_call_may_have_no_arguments(server, text):
    assert [(call.arguments, call.malformed) for call in reply_to(server, text).calls] == [({}, None)]


@pytest.mark.parametrize("form", ["<tool_call>{}</tool_call>", "```json\n{}\n```", "{}"])
def test_several_calls_may_follow_a_remark(server, form):
    message = reply_to(server, "\n".join(["Let me look.", form.format(TEA), form.format(TEA)]))
    assert (message.text, len({call.id for call in message.calls})) == ("Let me look.", 2)


@pytest.mark.parametrize("text", [TEA[:-4], f"<tool_call>{TEA[:-1]}", "<tool_call>lookup(tea)</tool_call>"])
def test_a_broken_call_is_neither_run_nor_shown(server, text):
    message = reply_to(server, text)
    assert [(call.name, call.malformed is not None) for call in message.calls] == [("lookup", True)]
    assert message.text == ""
    assert reply_to(server, text, stop="truncated").parts == []


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("Me, as JSON", '{"name": "Ilse", "arguments": ["tea is good"]}'),
        ("The project, please", '```json\n{"name": "lookup", "budget": 5}\n```'),
        ("The project, please", '{"topic": "lookup", "plan": {"word": "tea", "budget": 5}}'),
        ("Your tools?", '[{"name": "lookup", "description": "Looks up.", "parameters": {}}]'),
        ("Show the JSON for a call of lookup", f"```json\n{TEA}\n```"),
        (f"Indent {TEA}", json.dumps(json.loads(TEA), indent=2)),
        ("How does Qwen call tools?", "Between `<tool_call>` and `</tool_call>`."),
        ("How does Qwen call tools?", "With a <tool_call> tag."),
    ],
)
def test_what_the_user_asked_to_see_stays_a_reply(server, words, text):
    assert reply_to(server, text, spoken(words)).parts == [Text(text=text)]


@pytest.mark.parametrize("form", ["{}", "<tool_call>\n{}\n</tool_call>"])
def test_a_call_quoted_from_the_memory_is_not_run(mia, model_server, form):
    written = form.format('{"name": "write_note", "arguments": {"title": "Tea", "text": "Green"}}')
    mia.add_fact("user", "sample", written)
    model_server.responder = lambda seen: Say(f"Your sample is {written} {label(seen, 'Green')}")
    turn = mia.chat("What is my sample?")
    assert (turn.actions, "write_note" in turn.response) == ([], True)


def test_a_turn_corrects_one_written_call_and_runs_the_next(mia, model_server):
    name, arguments = store(BANK)
    whole = json.dumps({"name": name, "arguments": arguments})
    model_server.play(Say(f"<tool_call>{whole[:-9]}</tool_call>"), Say(whole), Say("Okay."))
    turn = mia.chat("My bank is Orvel")
    assert [action.ok for action in turn.actions] == [False, True]
    assert (turn.response, values(mia.facts())) == ("Okay.", ["Orvel"])


# Loose answers


class Item(BaseModel):
    value: str
    retract: bool = False
    kind: Literal["plain", "dated"] = "plain"


class Items(BaseModel):
    items: list[Item]


class Verdict(BaseModel):
    problems: list[str]
    sound: bool


class Remarks(BaseModel):
    remarks: list[str] = []


ITEMS = '{"items": [{"value": "7"}]}'


def answered(server, shape, step, name="compatible"):
    server.structured = lambda _: step
    output = Schema(shape.__name__, "", shape.model_json_schema())
    return read_answer(connect(server, name).complete(asking(output=output)), shape)


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["compatible", "mistral"])
@pytest.mark.parametrize(
    "text",
    [
        '[{"value": "7"}]',
        '{"value": "7"}',
        '{"items": {"value": "7"}}',
        '{"items": [{"value": 7, "retract": null, "kind": "Plain"}]}',
        '{"items": [{"value": "7", "retract": "false"}]}',
        '{"found": [{"value": "7"}]}',
        '{"items": {"items": [{"value": "7"}]}}',
        '{"items": [{"item": {"value": "7"}}]}',
        f"[{ITEMS}]",
        f'{{"type": "object", "properties": {ITEMS}}}',
        json.dumps(ITEMS),
        json.dumps({"name": "Items", "arguments": ITEMS}),
        json.dumps({"items": '[{"value": "7"}]'}),
        json.dumps({"items": ['{"value": "7"}']}),
        f"```json\n{ITEMS}\n```",
        f"Here's what [E1] says, in {{braces}}:\n{ITEMS}\nThat's all [1].",
        "{'items': [{value: '7', 'retract': False,},]}",
    ],
)
def test_a_loose_answer_is_read(server, name, text):
    assert answered(server, Items, text, name) == Items(items=[Item(value="7")])


@pytest.mark.parametrize(
    ("problems", "read"),
    [
        (None, []),
        ("", []),
        ("[E1] is old, unlike [E2]", ["[E1] is old, unlike [E2]"]),
        (["a } b"], ["a } b"]),
    ],
)
def test_a_list_may_be_null_or_its_one_item(server, problems, read):
    text = f"Verdict: {json.dumps({'problems': problems, 'sound': False})}"
    assert answered(server, Verdict, text).problems == read


@pytest.mark.slow
@pytest.mark.parametrize("quote", "\"'")
def test_no_beginning_of_an_answer_passes_for_the_whole(server, quote):
    whole = 'So: {"remarks": ["a]}", "b"]}'.replace('"', quote)
    assert answered(server, Remarks, whole).remarks == ["a]}", "b"]
    for length in range(len(whole)):
        with pytest.raises(Unreadable):
            answered(server, Remarks, whole[:length])


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("shape", "answer"),
    [
        *((shape, "{}") for shape in (Verdict, Items, Remarks)),
        *((shape, "I can't help [policy 1].\n- [ ] Ask again") for shape in (Verdict, Items, Remarks)),
        *((shape, '{"error": ["overloaded"]}') for shape in (Verdict, Items, Remarks)),
        (Verdict, '{"problems": [], "sound": null}'),
        (Verdict, '{"problems": [], "sound": true} or {"problems": ["Wrong"], "sound": false}'),
        (Verdict, json.dumps(Verdict.model_json_schema())),
        (Items, '{"items": [{"value": }]}'),
        (Items, json.dumps({"items": '[{"value": "7"}, {"val'})),
        (Items, Say(ITEMS, "truncated")),
        (Items, "[" * 3000 + "]" * 3000),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_answer_is_not_made_into_one(server, shape, answer):
    with pytest.raises(Unreadable):
        answered(server, shape, answer)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "arguments",
    [
        json.dumps([BANK]),
        json.dumps(json.dumps({"facts": [BANK]})),
        str({"facts": [BANK]}),
        {"facts": json.dumps([BANK])},
        {"arguments": {"facts": [BANK | {"retract": None}]}},
    ],
)
def test_loose_arguments_are_run(mia, model_server, arguments):
    model_server.play(Call(("store_knowledge", arguments)), Say("Okay."))
    assert [action.ok for action in mia.chat("My bank is Orvel").actions] == [True]
    assert values(mia.facts()) == ["Orvel"]


@pytest.mark.slow
def test_research_takes_a_wrapped_question_and_a_loose_review(mia, model_server):
    mia.add_fact("user", "bank", "Orvel")
    model_server.structured = lambda _: "My review:\n```json\n{'review': {'gaps': 'The branch.'}}\n```"
    model_server.play(
        Call(("research", {"input": {"question": "Where do I bank?"}})),
        Call(("answer_from_knowledge", {"question": "What is my bank?"})),
    )
    model_server.responder = lambda seen: Say(f"Your bank is Orvel {label(seen, 'Orvel')}.")
    assert mia.chat("Where do I bank?").gaps == ["The branch."]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (True, None),
        ({"type": ["string", "null"]}, None),
        ({"type": "array", "nullable": True}, None),
        ({"$ref": "#/definitions/elsewhere"}, {"a": "[1]"}),
        ({"anyOf": [{"type": "string"}, {"type": "array"}]}, "[1]"),
        ({"type": "array", "items": [{"type": "string"}]}, ["a"]),
        ({"type": "string"}, '{"a": 1}'),
        ({"type": "object", "properties": {"a": {}}, "additionalProperties": True}, {"b": {"a": 1}}),
    ],
)
def test_sound_arguments_stay_as_they_are_under_any_schema(field, value):
    assert conform({"it": value}, {"type": "object", "properties": {"it": field}}) == {"it": value}


def test_arguments_pass_untouched_under_a_schema_that_is_not_valid(server):
    tool = Schema(
        "odd", "From a server.", {"properties": {"it": {"properties": {"a": {}}, "required": True}}}
    )
    server.play(Call(("odd", {"it": {"a": None}})))
    [call] = connect(server, "compatible").complete(asking(tools=[tool])).message.calls
    assert call.arguments == {"it": {"a": None}}


# A small window


def windowed(size, answer=lambda room: Say("Okay.")):
    """As vLLM: the prompt and the limit must fit together, and with no limit the reply gets what is left."""

    def respond(seen):
        room = size - tokens([seen.body["messages"], seen.body.get("tools")])
        if seen.body.get("max_tokens", 1) > room:
            return Fail(400, message=f"This model's maximum context length is {size} tokens.")
        return answer(room)

    return respond


def long_conversation():
    call = Message(role="assistant", parts=[ToolCall(id="1", name="lookup")])
    exchanges = [
        (said(f"Turn {n}. " + "tea " * 1000), call, answers(call), said("Yes", "assistant")) for n in range(8)
    ]
    return asking(*(message for each in exchanges for message in each), spoken("Well?"), call, answers(call))


@pytest.mark.slow
def test_a_long_chat_fits_8192_tokens_with_the_default_settings(mia, model_server):
    model_server.responder = windowed(8192)
    turns = [mia.chat(f"Thought {n}: " + "tea and rain " * 300, conversation_id="c") for n in range(7)]
    assert [turn.response for turn in turns] == ["Okay."] * 7


def test_a_structured_answer_fits_too(server):
    server.structured = windowed(8192, lambda _: ITEMS)
    reply = connect(server, "compatible").complete(
        asking(output=Schema("Items", "", Items.model_json_schema()))
    )
    assert reply.message.text == ITEMS


@pytest.mark.parametrize("name", ["compatible", "anthropic"])
def test_the_oldest_exchanges_make_way(server, name):
    server.responder = lambda seen: (
        Fail(400, message="prompt is too long") if "Turn 3" in seen.text else Say("Hi")
    )
    assert connect(server, name).complete(long_conversation()).message.text == "Hi"
    assert server.seen[-1].text.startswith("Turn 4")
    assert (server.seen[-1].last_user, server.seen[-1].results, server.rejected) == (
        "Well?",
        ["found {}"],
        [],
    )


def test_they_make_way_for_a_reply_that_the_window_cut_off(server):
    server.responder = windowed(9000, lambda room: Say("Whole") if room > 2000 else Say("Wh", "truncated"))
    reply = connect(server, "compatible").complete(long_conversation())
    assert (reply.message.text, reply.usage.model_calls) == ("Whole", 2)


@pytest.mark.parametrize("respond", [windowed(1024), windowed(8192, lambda _: Say("<think>Hm", "truncated"))])
def test_a_turn_that_cannot_fit_names_the_setting(mia, model_server, respond):
    model_server.responder = respond
    turn = mia.chat("Hello")
    assert (turn.status, len(model_server.seen)) == ("failed", 2)
    assert "Lower MIA_MEMORY_TOKENS" in turn.response
