import pytest

from mia import InvalidInput, open_mia, tool
from mia.factory import build_home
from mia.settings import load_settings
from tests.support.homes import label
from tests.support.scripted_server import Call, Say

NOTE = ("write_note", {"title": "Shopping", "content": "milk"})
TOOL_FILE = '''
import mia

@mia.tool
def stock(part: str, context: mia.ToolContext, site: int = 1) -> dict:
    """How many are in stock."""
    return {part: 3, "for": context.user}
'''


def outcomes(turn):
    return [(action.ok, action.attempts) for action in turn.actions]


def test_a_tool_is_one_typed_function_and_its_result_is_evidence(model_server, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(TOOL_FILE)
    monkeypatch.setenv("MIA_TOOLS", "mine.py")
    model_server.play(Call(("stock", {"part": "pump"})), lambda seen: Say(f"3 {label(seen, 'pump')}"))
    with open_mia(user="ilse", **model_server.settings("compatible")) as mia:
        turn = mia.chat("How many pumps?", mode="strict")
    assert [(hit.kind, hit.text) for hit in turn.citations] == [("tool", '{"pump":3,"for":"ilse"}')]
    offered = next(
        each["function"] for each in model_server.seen[0].body["tools"] if each["function"]["name"] == "stock"
    )
    assert (offered["description"], list(offered["parameters"]["properties"])) == (
        "How many are in stock.",
        ["part", "site"],
    )


@pytest.mark.parametrize("name", ["read_page", "pin", "list_facts", "edit_note", "set_reminder"])
def test_an_owners_tool_keeps_a_name_that_was_free_in_the_first_release(make_home, name):
    def own() -> None:
        """The owner's."""

    own.__name__ = name
    assert not make_home(tools=[tool(own)]).tools[name].built_in


def test_a_tool_that_is_not_configured_is_not_offered(make_home):
    assert "web_search" not in make_home().tools
    assert "web_search" in make_home(brave_api_key="key").tools


def test_a_passing_fault_is_retried_away(scripted, model_server):
    faults = [OSError("reset"), OSError("reset")]

    @tool
    def flaky() -> str:
        """Works the third time."""
        if faults:
            raise faults.pop()
        return "fine"

    model_server.play(Call(("flaky", {})), Say("Fine."))
    turn = scripted(tools=[flaky]).mia("default").chat("Try it")
    assert (outcomes(turn), turn.response) == ([(True, 3)], "Fine.")


def test_a_tool_that_writes_is_not_retried_blindly(scripted, model_server):
    @tool(writes=True)
    def pay() -> None:
        """Pays."""
        raise TimeoutError("no answer")

    model_server.play(Call(("pay", {})), Say("That may not have worked."))
    turn = scripted(tools=[pay]).mia("default").chat("Pay it")
    assert outcomes(turn) == [(False, 1)]
    assert turn.actions[0].error == "Outcome unknown. TimeoutError: no answer"


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (("write_note", {"title": "Shopping"}), "content: Field required"),
        (("write_note", '{"title": "Sho'), "not a JSON object"),
        (("write_notes", NOTE[1]), "no such tool"),
    ],
)
def test_the_models_mistake_goes_back_to_it_and_can_be_made_good(scripted, model_server, call, error):
    model_server.play(Call(call), Call(NOTE), Say("Saved."))
    turn = scripted().mia("default").chat("Write a note to buy milk")
    assert error in model_server.seen[1].results[0]
    assert (turn.response, [action.ok for action in turn.actions]) == ("Saved.", [False, True])


def test_a_failing_call_is_remembered_for_its_conversation_and_for_a_while(make_home, advance):
    mia = make_home(inject_failure="write_note").mia("default")

    def attempts(conversation, text="Write a note: buy milk"):
        return mia.chat(text, conversation_id=conversation).actions[0].attempts

    assert [attempts("a"), attempts("a"), attempts("b"), attempts("a", "Write a note: eggs")] == [3, 0, 3, 3]
    advance(121)
    assert attempts("a") == 3


def undocumented(text: str): ...


def untyped(text):
    """Has no types."""


@pytest.mark.parametrize(
    ("function", "problem"), [(undocumented, "docstring"), (untyped, "type for its parameter")]
)
def test_a_function_that_cannot_be_a_tool_says_why(function, problem):
    with pytest.raises(InvalidInput, match=problem):
        tool(function)


def test_a_misspelt_injected_failure_is_refused():
    with pytest.raises(InvalidInput, match="INJECT_FAILURE: write_notes is not one of"):
        build_home(load_settings(inject_failure="read_notes, write_notes"))
