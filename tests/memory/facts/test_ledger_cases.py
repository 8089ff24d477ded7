"""The newest fact wins, however long its slot, and whatever was planned."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from mia import InvalidInput, clock
from mia.memory.conversations.messages import NewMessage
from mia.memory.facts.profile import misfit
from mia.memory.facts.records import Assertion, Source
from mia.memory.facts.rows import FACTS
from mia.memory.graph.queries import Graph
from mia.memory.recall.context import assemble
from mia.stores.local.table import SqliteTable
from tests.memory.facts.helpers import break_off
from tests.support.api import client_for, ok, pages, problem
from tests.support.homes import values
from tests.support.memories import export, restore

DAY = timedelta(days=1)
TODAY = datetime.now(UTC).replace(microsecond=0)
MOVING_DAY, SPRING = TODAY + 30 * DAY, TODAY + 90 * DAY


@pytest.fixture
def mia(home):
    return home.mia("default", "ilse")


@pytest.fixture
def api(home):
    return client_for(home, space="default")


@pytest.fixture
def cost(monkeypatch):
    """The table's calls, items and bytes for doing something."""
    counts = Counter()

    def counted(name):
        method = getattr(SqliteTable, name)

        def call(table, *given, **named):
            found = method(table, *given, **named)
            items = given[0] if name == "write" else found.values() if name == "get" else found
            counts.update(
                calls=1, items=len(items), bytes=sum(len(getattr(each, "body", "")) for each in items)
            )
            return found

        monkeypatch.setattr(SqliteTable, name, call)

    def measure(action):
        counts.clear()
        action()
        return dict(counts)

    for name in ("get", "range", "write"):
        counted(name)
    return measure


def about(measured):
    """Ids and times differ a little in length."""
    return {**measured, "bytes": pytest.approx(measured["bytes"], rel=0.02)}


def weigh(memory, numbers, **more):
    for number in numbers:
        source = Source(id=f"scale-{number:05}", speaker="ilse", at=TODAY - DAY + timedelta(seconds=number))
        value = f"{60 + number / 1000:.3f} kg"
        memory.ledger.append(
            Assertion(subject="ilse", attribute="weight", value=value, source=source, **more)
        )


def plan_a_move(mia):
    mia.add_fact("me", "location", "NYC")
    return mia.add_fact("me", "location", "Boston", valid_from=MOVING_DAY)


def test_a_retracted_plan_never_takes_effect(home, mia, memory, advance, tmp_path):
    plan_a_move(mia)
    assert values(mia.facts(as_of=SPRING)) == ["Boston"]
    said = {
        "subject": "ilse",
        "attribute": "location",
        "source": Source(id="m", speaker="ilse", at=clock.now()),
    }
    boston = memory.ledger.append(Assertion(**said, value="Boston", retract=True))
    memory.ledger.append(Assertion(**said, value="NYC", position=(0, 1)))
    assert (boston.ended, boston.periods) == (True, [])
    restore(home, "copy", export(home, "default", tmp_path / "all.zip"))
    assert values(mia.facts(as_of=SPRING)) == values(home.mia("copy").facts(as_of=SPRING)) == ["NYC"]
    advance(90 * DAY.total_seconds())
    mia.catch_up()
    assert mia.profile().location == "NYC"
    assert "**Location**: NYC" in memory.files.get("profile.md").text


def test_a_plan_that_was_called_off_leaves_no_date_on_a_later_statement(mia):
    mia.correct_fact(plan_a_move(mia).id, None)
    boston = mia.add_fact("me", "location", "Boston")
    assert (boston.current, boston.valid_from) == (True, None)


def test_the_prompt_holds_a_plan_whatever_is_said(mia, memory):
    plan_a_move(mia)
    memory.messages.add([NewMessage(conversation_id="talk", speaker="ilse", text="Scrap that")])
    context = assemble(memory, memory.messages.latest("talk", 1)[0], tokens=2000, k=0)
    assert "Boston" in values(context.facts)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("correction", "at_the_move", "in_spring"),
    [
        ({"value": None}, "NYC", "NYC"),
        ({"value": "Chicago"}, "Chicago", "Chicago"),
        ({"value": "Boston"}, "Boston", "Boston"),
        ({"value": "Boston", "valid_from": SPRING.isoformat()}, "NYC", "Boston"),
        ({"value": "Chicago", "valid_from": SPRING.isoformat()}, "NYC", "Chicago"),
        ({"value": "Boston", "valid_until": SPRING.isoformat()}, "Boston", ""),
        ({"value": None, "valid_until": SPRING.isoformat()}, "Boston", ""),
    ],
)
def test_a_fact_still_to_come_is_corrected_or_called_off(mia, api, correction, at_the_move, in_spring):
    ok(api.post(f"/facts/{plan_a_move(mia).id}/correction", json=correction))
    held = [",".join(values(mia.facts(as_of=moment))) for moment in (None, MOVING_DAY, SPRING)]
    assert held == ["NYC", at_the_move, in_spring]


def test_correcting_a_planned_addition_leaves_the_other_values(mia):
    mia.add_fact("Bram", "instrument", "oboe")
    banjo = mia.add_fact("Bram", "instrument", "banjo", many=True, valid_from=MOVING_DAY)
    mia.correct_fact(banjo.id, "cello")
    assert values(mia.facts(as_of=SPRING)) == ["cello", "oboe"]


def test_a_corrected_value_does_not_end_with_a_plan_that_is_then_called_off(mia):
    boston = plan_a_move(mia)
    mia.correct_fact(mia.facts()[0].id, "Newark")
    assert values(mia.facts(as_of=SPRING)) == ["Boston"]
    mia.correct_fact(boston.id, None)
    assert values(mia.facts(as_of=SPRING)) == ["Newark"]


def test_a_corrected_discount_keeps_its_end_unless_given_one(mia):
    discount = mia.add_fact("Acme", "discount", "10%", valid_until=MOVING_DAY)
    corrected = mia.correct_fact(discount.id, "15%")
    assert (corrected.valid_until, values(mia.facts()), mia.facts(as_of=MOVING_DAY)) == (
        MOVING_DAY,
        ["15%"],
        [],
    )
    mia.correct_fact(corrected.id, "15%", valid_until=SPRING)
    assert (values(mia.facts(as_of=MOVING_DAY)), mia.facts(as_of=SPRING)) == (["15%"], [])
    mia.correct_fact(corrected.id, None, valid_until=MOVING_DAY)
    assert mia.correct_fact(corrected.id, "20%").valid_until == MOVING_DAY


@pytest.mark.parametrize("many", [False, True])
@pytest.mark.parametrize("since", [TODAY - 30 * DAY, MOVING_DAY], ids=["past", "future"])
def test_a_corrected_value_takes_over_at_the_time_given(mia, many, since):
    old = mia.add_fact("Acme", "discount", "10%", many=many, valid_from=TODAY - 90 * DAY)
    new = mia.correct_fact(old.id, "15%", valid_from=since)
    assert [values(mia.facts(as_of=since + days * DAY)) for days in (-1, 1)] == [["10%"], ["15%"]]
    if since > TODAY and not many:
        mia.correct_fact(new.id, None)
        assert values(mia.facts(as_of=SPRING)) == ["10%"]


@pytest.mark.parametrize("days", [10, 200])
def test_the_start_of_a_value_that_holds_is_moved(mia, days):
    old = mia.add_fact("Acme", "discount", "10%", valid_from=TODAY - 90 * DAY)
    moved = mia.correct_fact(old.id, "10%", valid_from=TODAY - days * DAY)
    assert [(each.start, each.end) for each in moved.periods] == [(TODAY - days * DAY, None)]


@pytest.mark.parametrize(
    ("correction", "reason"),
    [
        ({"value": "15%", "valid_until": "2001-01-01"}, "before it begins"),
        ({"value": None, "valid_from": SPRING.isoformat()}, "takes a value"),
    ],
)
def test_a_correction_with_impossible_times_changes_nothing(mia, api, correction, reason):
    discount = mia.add_fact("Acme", "discount", "10%")
    assert reason in problem(api.post(f"/facts/{discount.id}/correction", json=correction), 422)
    assert mia.facts(history=True) == [discount]


@pytest.mark.slow
@pytest.mark.parametrize("space", "abc")  # each has its own order of ids
def test_the_newest_of_400_values_is_recalled_first(home, space):
    mia = home.mia(space, "ilse")
    for number in range(400):
        mia.add_fact("me", "locker code", f"code{number}")
    mia.catch_up()
    for question in ("What is my locker code?", "Is my locker code code7?"):
        best = mia.search(question).items[0]
        assert (best.text, best.outdated) == ("ilse, locker code: code399", False)


@pytest.mark.slow
def test_5000_weighings_cost_what_20_did_and_hide_nothing(mia, memory, cost):
    for attribute, value in {"name": "Ilse", "time zone": "Europe/Lisbon", "employer": "Acme"}.items():
        mia.add_fact("me", attribute, value)
    first = cost(lambda: weigh(memory, [0]))
    weigh(memory, range(1, 20))

    def costs(number):
        return [
            cost(lambda: weigh(memory, [number + 1])),
            cost(lambda: weigh(memory, [number])),  # which arrives late
            cost(mia.profile),
            cost(lambda: mia.facts("me")),
            cost(lambda: Graph(memory, "ilse").properties("me")),
        ]

    early = costs(20)
    weigh(memory, range(22, 4998))
    late = costs(4998)
    assert late == [about(each) for each in early]
    assert late[0]["calls"] <= first["calls"]

    assert (mia.profile().name, mia.profile().time_zone) == ("Ilse", "Europe/Lisbon")
    properties = Graph(memory, "ilse").properties("me")
    assert values(properties.facts) == ["64.999 kg", "Acme", "Europe/Lisbon", "Ilse"]
    assert properties.cut_short == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["a plan is waiting", "values are added", "periods of the past"])
def test_other_appends_do_not_grow_dearer_either(mia, memory, cost, kind):
    def append(numbers):
        for number in numbers:
            day = TODAY - (1000 - number) * DAY
            past = {"valid_from": day, "valid_until": day + DAY} if kind == "periods of the past" else {}
            weigh(memory, [number], many=kind == "values are added" or None, **past)

    if kind == "a plan is waiting":
        mia.add_fact("me", "weight", "55 kg", valid_from=SPRING)
    append(range(120))
    early = cost(lambda: append([120]))
    append(range(121, 360))
    assert cost(lambda: append([360])) == about(early)


def test_the_files_show_current_values_and_say_that_history_is_cut(mia, memory):
    mia.add_fact("me", "name", "Ilse")
    weigh(memory, range(50))
    for number in range(23):
        mia.add_fact("me", "likes", f"dish {number}", many=True)
    mia.catch_up()
    weights = [line for line in memory.files.get("learned_facts.md").text.splitlines() if "weight" in line]
    assert (len(weights), "60.049 kg" in weights[0], "mia facts --history" in weights[-1]) == (10, True, True)
    profile = json.loads(memory.files.get("profile.json").text)["profiles"]["ilse"]
    assert (profile["name"], len(profile["preferences"]), profile["more_preferences"]) == ("Ilse", 20, 3)
    assert "**More preferences**: 3" in memory.files.get("profile.md").text


@pytest.mark.slow
def test_past_edges_do_not_crowd_out_a_current_one(mia, memory):
    for number in range(250):
        mia.add_fact(
            f"Guest {number}", "room", "Blue Room", stated_at=TODAY - 2 * DAY, valid_until=TODAY - DAY
        )
    mia.add_fact("Tove", "room", "Blue Room")
    found = Graph(memory, "ilse").relationships("Blue Room", "in")
    assert ([fact.subject for fact in found.facts], found.cut_short) == (["Tove"], [])


def test_pages_of_current_facts_miss_and_repeat_none(mia, api):
    added = [mia.add_fact(f"shop {n % 2}", f"shelf {n % 3}", f"item {n}", many=True).id for n in range(20)]
    assert [fact["id"] for page in pages(api, "/facts", limit=3) for fact in page] == sorted(added)


def test_a_value_replaced_between_two_reads_leaves_no_gap(mia, memory, monkeypatch):
    mia.add_fact("me", "bank", "Orvel")
    get = memory.ledger.get

    def get_late(ids):
        mia.add_fact("me", "bank", "Tessary", stated_at=TODAY + DAY)
        return get(ids)

    monkeypatch.setattr(memory.ledger, "get", get_late)
    assert values(memory.ledger.select("ilse", as_of=SPRING)) == ["Tessary"]


@pytest.mark.slow
def test_an_append_that_breaks_off_between_transactions_leaves_no_trace(mia, memory):
    weigh(memory, range(120), many=True)
    break_off(lambda: mia.add_fact("me", "weight", "unknown", many=False))
    assert len(mia.facts()) == 120
    assert [each.record.current for each in FACTS.scan(memory.table)] == [True] * 120


@pytest.mark.parametrize(
    ("said", "zone"),
    [
        ("PST", "America/Los_Angeles"),
        ("South Africa", "Africa/Johannesburg"),
        ("New Zealand time", "Pacific/Auckland"),
        ("Ukraine", "Europe/Kyiv"),
        ("Eastern Standard Time", "America/New_York"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("GMT -03:00", "Etc/GMT+3"),
        ("Mumbai", "Asia/Kolkata"),
        ("UTC", "UTC"),
    ],
)
def test_a_time_zone_is_understood(mia, api, said, zone):
    ok(api.post("/facts", json={"subject": "me", "attribute": "timezone", "value": said}))
    assert (misfit("time zone", said), str(mia.profile().zone)) == (None, zone)


@pytest.mark.parametrize(
    ("said", "hint"),
    [("Europe/Lisbn", "mean Europe/Lisbon?"), ("IST", "Asia/Kolkata or "), ("UTC+25", "such as UTC+2")],
)
def test_a_time_zone_is_refused_with_a_hint_and_the_working_one_stays(home, mia, api, said, hint):
    working = mia.add_fact("me", "time zone", "Asia/Tokyo")
    stated = {"subject": "me", "attribute": "time zone", "value": said}
    assert hint in problem(api.post("/facts", json=stated), 422)
    assert hint in problem(api.post(f"/facts/{working.id}/correction", json={"value": said}), 422)
    with pytest.raises(InvalidInput, match="time zone must be"):
        home.mia("default", "bram").add_fact("ilse", "time zone", said)
    assert mia.profile().time_zone == "Asia/Tokyo"


def test_only_a_speakers_own_fields_are_typed(mia):
    for subject in ("the server", "me"):
        mia.add_fact(subject, "name", "Ilse")
    assert mia.add_fact("the server", "name", "db-01").current
    with pytest.raises(InvalidInput, match="name must be"):
        mia.add_fact("me", "name", "db-01")


def test_a_fact_about_you_is_about_the_user(mia, api):
    assert (
        ok(api.post("/facts", json={"subject": "You", "attribute": "role", "value": "baker"}))["subject"]
        == "ilse"
    )
    assert (mia.profile().role, values(mia.facts("you"))) == ("baker", ["baker"])


CALLING_OFF = f"""
    from mia.memory.facts import Assertion, Source
    mia.add_fact("me", "location", "NYC")
    mia.add_fact("me", "location", "Boston", valid_from=datetime.fromisoformat("{MOVING_DAY}"))
    said = Source(id="m", speaker="ilse", at=clock.now())
    slot = dict(subject="ilse", attribute="location")
    memory.ledger.append(Assertion(**slot, value="Boston", retract=True, source=said))
    answer = [each.value for each in mia.facts(as_of=datetime.fromisoformat("{SPRING}"))]
"""


@pytest.mark.parametrize("mended", ["as it is read", "in the background"])
def test_a_plan_that_the_first_release_failed_to_call_off_is_called_off(released, make_home, mended):
    assert released(CALLING_OFF) == ["Boston"]
    home = make_home()
    mia, memory = home.mia("default", "ilse"), home.runtime("default").memory
    if mended == "as it is read":
        assert values(mia.facts(as_of=SPRING)) == ["NYC"]
    else:
        mia.catch_up()
    assert [each.record.value for each in FACTS.scan(memory.table) if each.record.holds(SPRING)] == ["NYC"]


def test_two_releases_take_turns_on_one_slot(released, mia, memory):
    def banks(history=False):
        return values(mia.facts("me", "bank", history=history))

    mia.add_fact("me", "bank", "Orvel")
    reading = 'answer = [each.value for each in mia.facts("me", "bank")]; '
    assert released(reading + 'mia.add_fact("me", "bank", "Tessary")') == ["Orvel"]
    assert banks() == ["Tessary"]
    mia.add_fact("me", "bank", "Quill")
    assert released(reading + 'mia.add_fact("me", "bank", "Vessby")') == ["Quill"]
    mia.add_fact("me", "bank", "Heron")
    assert (banks(), len(banks(history=True))) == (["Heron"], 5)
    assert released(reading + "mia.forget(mia.facts()[0].id)") == ["Heron"]
    assert banks() == banks(history=True) == []
