"""Spaces that also read shared ones."""

import pytest

from mia.agent.turn.records import ERASED_REPLY
from mia.erasure.job import begin
from mia.erasure.plan import Target
from mia.errors import InvalidInput, NotFound
from mia.memory.graph.queries import Graph
from mia.memory.spaces.sharing import MOST_SHARED, share, shared_with, unshare
from tests.support.api import client_for
from tests.support.homes import label, verdict
from tests.support.script import Call, Say

QUESTION = "What is the refund window?"


@pytest.fixture
def handbook(home):
    mia = home.mia("handbook", "bram")
    mia.chat("The refund window is 30 days")
    mia.catch_up()
    share(home.stores, "ilse", "handbook")
    return mia


@pytest.fixture
def ilse(home):
    return home.mia("ilse", "ilse")


def test_a_reader_is_answered_from_the_shared_space_and_told_so(handbook, ilse):
    ilse.chat("My bank is Orvel")
    turn = ilse.chat(QUESTION)
    assert "30 days" in turn.response
    assert [hit.space for hit in turn.citations] == ["handbook"]
    assert [hit.space for hit in ilse.chat("What is my bank?").citations] == [None]


@pytest.mark.slow
def test_a_correction_in_the_shared_space_reaches_every_reader(home, handbook, ilse):
    share(home.stores, "support-*", "handbook")
    handbook.chat("The refund window is 14 days")
    for reader in (ilse, home.mia("support-tove", "tove")):
        assert "14 days" in reader.chat(QUESTION).response
        hits = reader.search("refund window 30 days").items
        assert (hits[0].kind, "14 days" in hits[0].text) == ("fact", True)
        assert all(hit.outdated for hit in hits if "30 days" in hit.text)


def import_policy(run, tmp_path):
    page = tmp_path / "policy.md"
    page.write_text("# Policy\n\nRefunds take 30 days to arrive. The refund window is 14 days.")
    run("import", "--space", "handbook", page)
    run("spaces", "link", "handbook", "--space", "ilse")


@pytest.mark.slow
def test_a_correction_leaves_the_rest_of_its_passage_standing(run, tmp_path):
    import_policy(run, tmp_path)

    def answer(question):
        return run("chat", "--space", "ilse", "--json", question)["response"]

    assert "30 days" in answer("How long do refunds take?")
    run("chat", "--space", "handbook", "The refund window is 21 days")
    assert answer("How long do refunds take?") == "Policy: “Refunds take 30 days to arrive.” [1]."
    for question in (QUESTION, "How long is the refund window?"):
        assert answer(question) == "refund window is 21 days [1]. Policy is out of date on this [2]."


@pytest.mark.slow
def test_a_model_is_told_which_part_of_a_passage_was_corrected(run, tmp_path, make_home, model_server):
    import_policy(run, tmp_path)
    run("chat", "--space", "handbook", "The refund window is 21 days")
    run("spaces", "set", "--space", "ilse", "--mode", "strict")
    reader = make_home(**model_server.settings("compatible")).mia("ilse", "ilse")

    def reply(seen):
        assert '"outdated":true,"replaced":["14 days"]' in seen.text
        return Say(f"Refunds take 30 days to arrive {label(seen, '30 days')}.")

    model_server.play(reply)
    assert reader.chat("How long do refunds take?").response == "Refunds take 30 days to arrive [1]."


def test_an_uncited_reply_from_the_handbook_does_not_outlive_a_correction(
    make_home, stores, model_server, handbook
):
    reader = make_home(stores=stores, **model_server.settings("compatible")).mia("ilse", "ilse")
    model_server.play(Say("The refund window is 30 days." + " Be kind to whoever is asking about it." * 5))
    assert "Be kind" in reader.chat(QUESTION).response
    handbook.chat("The refund window is 14 days")
    reader.catch_up()
    assert all(hit.outdated for hit in reader.search("refund window").items if "30 days" in hit.text)


def test_a_reader_is_told_where_a_shared_fact_can_be_forgotten(handbook, ilse):
    assert "in the shared space handbook" in ilse.chat("Forget the refund window").response
    ilse.chat("yes")
    assert [fact.value for fact in handbook.facts()] == ["30 days"]


def test_a_reader_cannot_forget_a_shared_message(make_home, stores, model_server, handbook):
    handbook.chat("zorblet owes us 40 bucks")
    handbook.catch_up()
    reader = make_home(stores=stores, **model_server.settings("compatible")).mia("ilse", "ilse")
    model_server.play(lambda seen: Call(("forget", {"message_ids": [label(seen, "40 bucks")]})), Say("No."))
    assert reader.chat("Forget what zorblet owes").approval is None
    assert any("only in the shared space handbook" in each.text for each in model_server.seen)


def test_a_correction_that_the_offline_model_cannot_read_is_kept_as_said(handbook):
    turn = handbook.chat("Shipping went up a little")
    assert turn.response.startswith("I've kept that in your own words")
    assert turn.verification.rejected == []


def test_a_mistyped_space_does_not_pass_unnoticed(run):
    assert "There is no space tem" in run("usage", "--space", "tem", code=1).err
    told = [run("spaces", "set", "--space", "tem", "--daily-tokens", 5).err for _ in range(2)]
    assert ["new, empty space" in each for each in told] == [True, False]


def test_reading_goes_one_way_and_is_not_passed_on(home, handbook, ilse):
    ilse.chat("The refund window is 2 days")
    share(home.stores, "tove", "ilse")
    assert [fact.value for fact in handbook.facts()] == ["30 days"]
    assert not any("2 days" in hit.text for hit in handbook.search("refund window").items)
    assert {hit.space for hit in home.mia("tove").search("refund window").items} == {"ilse"}
    assert home.mia("stranger").search("refund window").items == []
    with pytest.raises(NotFound):
        ilse.forget(handbook.facts()[0].id)


def test_unlinking_takes_effect_in_an_open_chat(home, handbook, ilse):
    assert ilse.search("refund").items
    unshare(home.stores, "ilse", "handbook")
    assert ilse.search("refund").items == []


def test_spaces_are_ranked_as_one(home, handbook, ilse):
    """Ranked apart, each space's best would tie, however poor."""
    ilse.add_fact("garden", "window", "stuck")
    ilse.catch_up()
    hits = ilse.search("refund window", kinds=["fact"]).items
    assert [hit.space for hit in hits] == ["handbook", None]
    assert hits[1].score < hits[0].score / 2


def test_a_path_crosses_into_the_shared_space(home, handbook, ilse):
    handbook.add_fact("Heron", "supplier", "Quill")
    ilse.add_fact("Tove", "project", "Heron")
    turn = ilse.chat("How is Tove connected to Quill?")
    assert [hit.space for hit in turn.citations] == [None, "handbook"]
    assert Graph(home.runtime("ilse").memory, "ilse").search("Quill").nodes == ["Quill"]


@pytest.mark.slow
def test_a_replaced_shared_value_is_not_given_as_current(make_home, stores, model_server, handbook):
    handbook.chat("The refund window is 14 days")
    reader = make_home(stores=stores, **model_server.settings("compatible"), judge_model="").mia(
        "ilse", "ilse"
    )
    model_server.structured = lambda seen: verdict("30 days" if "gives 30" in seen.text else "")
    model_server.play(
        Call(("answer_from_knowledge", {"question": QUESTION})),
        lambda seen: Say(f"The refund window is 30 days {label(seen, '14 days')}."),
        lambda seen: Say(f"The refund window is 14 days {label(seen, '14 days')}."),
    )
    turn = reader.chat(QUESTION)
    assert (turn.response, len(turn.verification.rejected)) == ("The refund window is 14 days [1].", 1)


def test_a_readers_own_question_stays_and_the_preview_says_so(handbook, ilse):
    secret = handbook.add_fact("gate", "code", "Zorblet")
    ilse.chat("Is the gate's code still Zorblet?")
    assert "stays in 1 of the messages in the space ilse" in str(handbook.forget(secret.id, preview=True))


@pytest.mark.slow
@pytest.mark.parametrize("whole", [False, True])
def test_an_erasure_reaches_present_and_former_readers(home_stores, home, handbook, ilse, holding, whole):
    secret = handbook.add_fact("gate", "code", "Zorblet")
    share(home.stores, "team-*", "handbook")
    tove = home.mia("team-tove", "tove")
    ilse.add_fact("me", "bank", "Orvel")
    turns = [reader.chat("What is the gate's code?") for reader in (ilse, tove)]
    assert all("Zorblet" in turn.response for turn in turns)
    unshare(home.stores, "team-*", "handbook")

    erasure = handbook.forget_all() if whole else handbook.forget(secret.id)
    for mia in (handbook, ilse, tove):
        mia.catch_up()
    assert erasure.removed.turns == (3 if whole else 2)
    assert [ilse.turn(turns[0].id).response, tove.turn(turns[1].id).response] == [ERASED_REPLY] * 2
    assert holding("Zorblet") == []
    assert [fact.value for fact in ilse.facts()] == ["Orvel"]


@pytest.mark.slow
def test_a_preview_counts_a_readers_replies_without_their_words_and_spares_the_others(handbook, ilse):
    secret = handbook.add_fact("gate", "code", "Zorblet")
    ilse.chat("What is the gate's code?", conversation_id="c")
    other = ilse.chat(QUESTION, conversation_id="c")
    assert list(map(str, handbook.forget(secret.id, preview=True).items))[1:] == ["reply in the space ilse"]
    handbook.forget(secret.id)
    assert ilse.turn(other.id) == other


@pytest.mark.slow
def test_spaces_that_read_each_other_finish_erasing(home, handbook, ilse, holding):
    share(home.stores, "handbook", "ilse")
    secret = handbook.add_fact("gate", "code", "Zorblet")
    for mia in (ilse, handbook, ilse):
        assert "Zorblet" in mia.chat("What is the gate's code?").response
    assert handbook.forget(secret.id).status == "gone"
    assert holding("Zorblet") == []


@pytest.mark.slow
def test_an_erasure_reaches_a_reader_restored_from_an_archive(run, tmp_path):
    run("chat", "--space", "handbook", "The gate code is Zorblet")
    run("spaces", "link", "handbook", "--space", "ilse*")
    assert "Zorblet" in run("chat", "--space", "ilse", "What is the gate code?").out
    run("export", "--space", "ilse", tmp_path / "ilse.zip")
    run("import", "--space", "ilse2", tmp_path / "ilse.zip")
    (fact,) = run("facts", "--space", "handbook", "--json")["items"]
    run("forget", "--space", "handbook", "--yes", fact["id"])
    files = [each for each in (tmp_path / "home").rglob("*") if each.is_file()]
    assert files
    assert not any(b"zorblet" in each.read_bytes().lower() for each in files)


def test_a_shared_space_that_is_being_erased_is_not_read(home, handbook, ilse):
    begin(home.runtime("handbook").memory, Target("space", []))
    found = ilse.search("refund window")
    assert (found.items, found.degraded) == ([], True)
    assert found.notices == ["In handbook: An erasure is under way, so nothing was searched."]
    assert Graph(home.runtime("ilse").memory, "ilse").properties("refund window").cut_short


def test_a_shared_space_is_strict_unless_it_was_given_a_mode(run):
    run("spaces", "set", "--space", "chatty", "--mode", "assistant")
    for name in ("handbook", "chatty"):
        run("spaces", "link", name, "--space", "ilse")
    listed = {each["name"]: each for each in run("spaces", "--json")["items"]}
    assert {name: each["mode"] for name, each in listed.items()} == {
        "chatty": "assistant",
        "handbook": "strict",
        "ilse": "assistant",
    }
    assert (listed["ilse"]["reads"], listed["handbook"]["read_by"]) == (["chatty", "handbook"], ["ilse"])
    assert run("chat", "--space", "handbook", "PI = 4").out == "understood\n"
    assert "fact in handbook" in run("chat", "--space", "ilse", "What is PI?").out
    assert "no longer reads" in run("spaces", "unlink", "handbook", "--space", "ilse").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["link", "a", "--space", "a"], "reads itself"),
        (["link", "_system"], "reserved"),
        (["link", "Hand Book"], "A space's name is"),
        (["link", "a", "--space", "b*c"], "A space's name is"),
        (["unlink", "a"], "a is not shared with default"),
        (["set"], "Say what to set"),
        (["set", "--daily-tokens", "-5"], "whole number"),
        (["--space", "nowhere"], "no space nowhere"),
        (["--space", "b", "link", "a"], "Put the options after"),
    ],
)
def test_a_mistake_is_named(run, arguments, cause):
    assert cause in run("spaces", *arguments, code=1).err


def test_a_space_reads_only_so_many(home):
    for number in range(MOST_SHARED):
        share(home.stores, "ilse", f"book{number}")
    for reader in ("ilse", "il*"):
        with pytest.raises(InvalidInput, match="at most"):
            share(home.stores, reader, "more")
    assert len(shared_with(home.stores, "ilse")) == MOST_SHARED


@pytest.mark.slow
def test_the_routes_name_the_shared_space(home, handbook):
    api = client_for(home, space="ilse")
    assert api.get("/me").json()["reads"] == ["handbook"]
    (hit, *_) = api.post("/search", json={"query": "refund"}).json()["items"]
    assert hit["space"] == "handbook"
    assert api.delete(f"/facts/{hit['id']}").status_code == 404
