"""What is shown of a local model's text while it grows, at every length that it passes through."""

import threading

import pytest

from mia.llm.providers.quirks import quirks_of
from mia.llm.providers.text import visible_so_far
from tests.llm.helpers import LOOKUP, asking, connect
from tests.support.scripted_server import Say

TEA = '{"name": "lookup", "arguments": {"word": "tea"}}'


def drafts_of(text):
    request, quirks = asking(tools=[LOOKUP]), quirks_of("compatible:any")
    return [visible_so_far(text[:end], request, quirks, False) for end in range(len(text) + 1)]


@pytest.mark.parametrize("thinking", ["", "<think>\nHmm.\n</think>\n\n", " <thinking>Hmm.</thinking> "])
@pytest.mark.parametrize(
    "call",
    [
        f"<tool_call>\n{TEA}\n</tool_call>",
        f"[TOOL_CALLS][{TEA}]",
        "<function=lookup>\n<parameter=word>\ntea\n</parameter>\n</function>",
        f"```json\n{TEA}\n```",
        f"[\n  {TEA}\n]",
        "{\n  name: 'lookup', arguments: {word: 'tea'}}",
    ],
)
def test_no_character_of_thinking_or_of_a_written_call_is_shown(thinking, call):
    drafts = drafts_of(f"{thinking}Let me look.\n{call}")
    assert all("Let me look.".startswith(draft) for draft in drafts)
    assert drafts[-1] == "Let me look."


@pytest.mark.parametrize(
    "text",
    [
        "You bank with Orvel [E1], and 2 < 3.",
        'Like this:\n```json\n{"name": "Ilse", "tags": ["a"]}\n```\nThat is all.',
        "Qwen writes `<tool_call>` or a <tool_call> tag, and <b>bold</b> is HTML.",
        "- [ ] Buy {milk}\n- [x] See [the page](https://example.org).",
    ],
)
def test_other_text_only_grows_and_is_all_shown(text):
    drafts = drafts_of(text)
    assert drafts[-1] == text
    assert all(text.startswith(draft) for draft in drafts)
    assert [len(draft) for draft in drafts] == sorted(map(len, drafts))


@pytest.mark.slow
def test_a_model_that_thinks_with_no_opening_tag_is_waited_for_once_that_is_known(server):
    model, drafts, go_on = connect(server, "compatible"), [], threading.Event()
    server.play(Say("Hmm.</think>Hello"), Say("I wonder about this. </think> Hello again", hold=go_on))
    model.complete(asking())
    threading.Timer(0.3, go_on.set).start()
    model.complete(asking(on_text=drafts.append))
    assert drafts == ["Hello again"]


def test_one_stray_closing_tag_does_not_end_the_drafts_for_good(server):
    model, drafts, go_on = connect(server, "compatible"), [], threading.Event()
    server.play(Say("The tag is </think> here"), Say("Plain"), Say("One two", hold=go_on))
    for _ in range(2):
        model.complete(asking())
    model.complete(asking(seconds=20, on_text=lambda text: (drafts.append(text), go_on.set())))
    assert drafts == ["One", "One two"]
