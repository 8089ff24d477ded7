"""What a turn keeps once it has ended."""

import json

import pytest

from benchmarks.erasure import turn_sizes
from mia.agent.turn import events
from mia.agent.turn.compaction import MOST_BYTES
from mia.agent.turn.records import ERASED_REPLY
from mia.agent.turn.state import TurnState
from tests.erasure.helpers import id_of, said, texts
from tests.support.homes import label, verdict
from tests.support.memories import restore
from tests.support.scripted_server import Call, Say


def crowd(mia):
    for number in range(60):
        mia.add_fact("user", f"parcel {number}", f"Depot{number}")
    story = "A parcel was late, and the depot wrote to say so at some length. " * 12
    mia.add_messages([said(str(number), f"Case {number}. {story}") for number in range(40)])
    mia.catch_up()


def told(memory, turn):
    return list(events.so_far(TurnState.load(memory, turn.id)))


@pytest.mark.slow
@pytest.mark.soak_on_aws
def test_it_shows_the_same_in_a_fraction_of_the_room(home_stores, make_home, model_server, memory, advance):
    settings = model_server.settings("compatible")
    mia = make_home(stores=home_stores, **settings, judge_model=settings["model"]).mia("default")
    crowd(mia)
    model_server.structured = lambda seen: verdict("Depot8") if "at Depot8" in seen.text else verdict()
    model_server.play(
        Call(("answer_from_knowledge", {"question": "late parcel 7"}), ("read_notes", {"query": "parcel"})),
        Say("It is at Depot8"),
        lambda seen: Say(f"It is at Depot7 {label(seen, 'Depot7')}."),
    )
    turn = mia.chat("Where is late parcel 7?")
    before, size = told(memory, turn), turn_sizes(memory)[turn.id]
    assert all([turn.citations, turn.actions, turn.verification.rejected])

    advance(60)
    mia.catch_up()

    assert turn_sizes(memory)[turn.id] <= MOST_BYTES < size / 3
    assert (mia.turn(turn.id), told(memory, turn)) == (turn, before)


@pytest.mark.slow
def test_a_turn_with_many_calls_and_citations_is_shortened_to_fit(scripted, model_server, memory, advance):
    mia = scripted.mia("default")
    crowd(mia)
    searches = (("answer_from_knowledge", {"question": f"case {n} {'late parcel ' * 90}"}) for n in range(8))

    def citing(seen):
        rows = (json.loads(line) for line in seen.text.splitlines() if line.startswith('{"id":'))
        labels = list({row["id"]: None for row in rows if row["kind"] == "message"})
        return Say(f"Many were late [{', '.join(labels[:8])}].")

    model_server.play(Call(*searches), citing)
    turn = mia.chat("Which parcels were late?")
    advance(60)
    mia.catch_up()

    kept = mia.turn(turn.id)
    assert turn_sizes(memory)[turn.id] <= MOST_BYTES
    assert (kept.response, kept.actions, kept.steps) == (turn.response, turn.actions, turn.steps)
    assert [each.id for each in kept.citations] == [each.id for each in turn.citations]
    assert len(kept.citations) == 8


@pytest.mark.parametrize("way", ["store", "migrated store", "archive"])
def test_the_first_releases_data_is_erased_as_exactly(released, make_home, tmp_path, holding, advance, way):
    shown = released(f"""
        from mia.transfer.direct import Archiver
        from pathlib import Path

        told = "My name is Ilse. I live in Lisbon. My bank is Tessary."
        lines = [told, "Where do I live?", "What is my bank?"]
        answer = [mia.chat(each, conversation_id="c").model_dump(mode="json") for each in [*lines, "Hello"]]
        mia.catch_up()
        if {way == "archive"}:
            Archiver(home.runtime("default")).export(Path("first.zip"))
            mia.forget_all()
    """)
    home = make_home()
    mia, memory = home.mia("default", "ilse"), home.runtime("default").memory
    if way == "archive":
        restore(home, "default", tmp_path / "first.zip")
    elif way == "migrated store":
        advance(60)
        mia.catch_up()
        assert max(turn_sizes(memory).values()) <= MOST_BYTES
        assert [as_then(mia.turn(each["id"]).model_dump(mode="json"), each) for each in shown] == shown

    mia.forget(id_of(mia, "Lisbon"))

    assert [mia.turn(each["id"]).response for each in shown[1:]] == [
        ERASED_REPLY,
        *(each["response"] for each in shown[2:]),
    ]
    assert (texts(memory)[0], holding("Lisbon")) == ("My name is Ilse. My bank is Tessary.", [])
    assert released("answer = mia.chat('What is my bank?', conversation_id='c').status") == "completed"
    assert released(f"answer = mia.turn({shown[2]['id']!r}).response") == shown[2]["response"]


def as_then(now, then):
    """Without the fields that have been added since."""
    if isinstance(then, dict):
        return {name: as_then(now[name], value) for name, value in then.items()}
    return [as_then(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now
