"""Reminders and routines, with a moved clock. It starts on Friday 26 March 2027, before summer time."""

from datetime import datetime

import pytest

import mia as library
from mia import clock
from mia.errors import InvalidInput, NotFound
from mia.memory.reminders import store
from mia.stores.jobs import Jobs, Lane
from tests.support.homes import label, passing_judge, verdict
from tests.support.script import Call, Say

LISBON = "Europe/Lisbon"


def utc(text):
    return datetime.fromisoformat(f"{text if len(text) > 11 else f'2027-{text}'}Z")


@pytest.fixture(autouse=True)
def go_to(advance):
    def move(time):
        advance((utc(time) - clock.now()).total_seconds())

    move("03-26 14:05")
    return move


@pytest.fixture
def talk(scripted, model_server):
    """Plays calls and then a reply, in the conversation c."""
    model_server.structured = passing_judge

    def play(message, *script, **options):
        model_server.play(*script, Say("Done."))
        return play.mia.chat(message, **{"conversation_id": "c"} | options)

    play.mia = scripted(judge_model="").mia("default")
    return play


def setting(**arguments):
    return Call(("set_reminder", {"text": "Call the dentist"} | arguments))


def listed(tool, words, key, **arguments):
    return Call(("list_reminders", {})), lambda seen: Call((tool, {key: label(seen, words), **arguments}))


def delivered(mia, conversation="c"):
    mia.catch_up()
    return [each.text for each in mia.messages(conversation) if each.text.startswith("⏰")]


def test_daily_at_8_stays_at_8_across_a_change_of_clocks(talk, go_to):
    talk.mia.add_fact("me", "location", "Lisbon")
    turn = talk("Remind me daily at 8", setting(time="8:00", rrule="FREQ=DAILY"))
    assert [each.text for each in turn.remarks] == [
        f"Set for Saturday 2027-03-27 08:00 ({LISBON}), then Sunday 2027-03-28 08:00 ({LISBON}), and so on."
    ]
    for time, count in {"03-27 07:59": 0, "03-27 08:00": 1, "03-28 06:59": 1, "03-28 07:00": 2}.items():
        go_to(time)
        assert delivered(talk.mia) == ["⏰ Reminder: Call the dentist"] * count


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("named", "due"),
    [
        ({"day": "friday"}, "04-02 08:00"),
        ({"day": "Fri", "time": "17:30"}, "03-26 17:30"),
        ({"day": "tomorrow"}, "03-27 09:00"),
        ({"time": "14:00"}, "03-27 14:00"),
        ({"day": "2027-03-28", "time": "01:30"}, "03-28 01:30"),
        ({"day": "today", "time": "12:00", "zone": "new york"}, "03-26 16:00"),
        ({"rrule": "RRULE:FREQ=WEEKLY;BYDAY=MO"}, "03-29 08:00"),
        ({"rrule": "FREQ=DAILY;BYHOUR=7,19"}, "03-26 19:00"),
        ({"rrule": "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "time": "10:00"}, "03-31 09:00"),
    ],
)
def test_code_works_the_time_out(talk, named, due):
    talk("Remind me", setting(**{"zone": LISBON} | named))
    assert [each.due for each in talk.mia.reminders()] == [utc(due)]


@pytest.mark.slow
def test_the_zone_is_asked_for_once_and_only_if_it_matters(talk):
    assert talk("In ten minutes", setting(in_minutes=10)).actions[0].ok
    talk.mia.delete_reminder(talk.mia.reminders()[0].id)
    assert (
        "I need your time zone" in talk("On Monday", setting(day="monday")).response
    )  # "Done." is no answer
    assert talk.mia.reminders() == []
    talk("Tokyo", setting(day="monday", zone="Tokyo"))
    talk("And on Tuesday", setting(day="tuesday"))
    assert [each.due for each in talk.mia.reminders()] == [utc("03-29 00:00"), utc("03-30 00:00")]


@pytest.mark.parametrize("is_read", [True, False])
def test_a_question_about_the_zone_gets_a_warning_only_if_no_judge_read_it(scripted, model_server, is_read):
    model_server.structured = lambda seen: verdict(admission="Not set yet") if is_read else "nonsense"
    model_server.play(setting(day="monday"), Say("Not set yet. Where do you live?"))
    events = []
    turn = scripted(judge_model="").mia("default").chat("Remind me on Monday", observe=events.append)
    warning = "⚠ The reminder is not set yet, as I need your time zone."
    assert turn.response == ("Not set yet. Where do you live?" if is_read else warning)
    assert "failed" not in [each.kind for each in events]


def test_a_moved_reminder_is_cited_as_it_now_stands(talk, model_server):
    talk("On Monday", setting(day="monday", zone=LISBON))
    moving = listed("set_reminder", "dentist", "replaces", time="11:00")
    model_server.play(*moving, lambda seen: Say(f"Moved {label(seen, 'dentist')}."))
    assert talk.mia.chat("Make that 11").citations[0].text.splitlines() == [
        "Call the dentist",
        f"Due Monday 2027-03-29 11:00 ({LISBON}).",
        f"Before this change it was due Monday 2027-03-29 09:00 ({LISBON}).",
    ]


def test_a_routines_last_reply_is_found_from_another_conversation(talk, model_server, go_to):
    talk.mia.add_reminder("Give me a summary", at=utc("03-26 14:10"), ask=True)
    go_to("03-26 14:10")
    model_server.play(Say("Acme has paid."))
    talk.mia.catch_up()
    model_server.play(Call(("list_reminders", {})), lambda seen: Say(f"They paid {label(seen, 'Acme')}."))
    turn = talk.mia.chat("Anything from this morning?")
    assert [(each.kind, each.text) for each in turn.citations] == [("message", "Acme has paid.")]


def test_the_model_and_the_judge_see_what_is_stored(talk, model_server):
    talk.mia.add_reminder("Stretch", at=utc("03-27 08:00"), rrule="FREQ=DAILY;INTERVAL=3", time_zone=LISBON)
    turn = talk("Will you still ping me?", Call(("list_reminders", {})), conversation_id="other")
    assert turn.verification.passed
    for seen in model_server.seen[-2:]:
        assert f"Saturday 2027-03-27 08:00 ({LISBON}); Tuesday 2027-03-30 08:00" in seen.text


@pytest.mark.slow
def test_a_reminder_is_moved_cancelled_and_set_again(talk, go_to):
    talk("Remind me", setting(day="monday", zone=LISBON))
    talk("Make it 11", *listed("set_reminder", "dentist", "replaces", time="11:00"))
    talk("Make it Tuesday", *listed("set_reminder", "dentist", "replaces", day="tuesday"))
    assert [each.due for each in talk.mia.reminders()] == [utc("03-30 10:00")]
    talk("Cancel it", *listed("cancel_reminder", "dentist", "evidence_id"))
    go_to("03-31 12:00")
    assert delivered(talk.mia) == []
    talk("After all", *listed("set_reminder", "dentist", "replaces", in_minutes=5))
    go_to("03-31 12:06")
    assert len(delivered(talk.mia)) == 1


def test_what_was_missed_comes_once_as_late(mia, go_to):
    mia.add_reminder("Stretch", at=utc("03-27 09:00"), rrule="FREQ=HOURLY;COUNT=4", conversation_id="c")
    go_to("03-27 11:10")
    late = "⏰ Reminder: Stretch\n\nThis is late. It was due on Saturday 2027-03-27 09:00 (UTC)."
    assert delivered(mia) == delivered(mia) == [late]
    (reminder,) = mia.reminders()
    assert (reminder.due, reminder.last_delivery.late) == (utc("03-27 12:00"), True)
    go_to("03-27 12:00")
    assert (len(delivered(mia)), mia.reminders()[0].due) == (2, None)
    go_to("04-27 12:00")
    assert (len(delivered(mia)), mia.reminders()) == (2, [])


@pytest.mark.parametrize("ask", [False, True])
def test_two_workers_with_one_job_deliver_once(home, mia, memory, go_to, monkeypatch, ask):
    mia.add_reminder("Hello", rrule="FREQ=DAILY", conversation_id="c", ask=ask)
    go_to("03-27 15:00")
    jobs = memory.jobs.due(Lane.REMINDER, 1)
    monkeypatch.setattr(Jobs, "due", lambda *_: jobs)
    home.start_execution = lambda ref: None
    assert [home.background("default").work(Lane.REMINDER) for _ in "12"] == [1, 1]
    assert len(mia.messages("c")) == 1


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({}, "`at`, `rrule` or both"),
        ({"at": utc("03-26 13:00")}, "has passed"),
        ({"at": utc("2040-01-01 00:00")}, "ten years"),
        ({"at": utc("2001-01-01 00:00"), "rrule": "FREQ=HOURLY"}, "over a year ago"),
        ({"rrule": "FREQ=DAILY", "time_zone": "Europe/Lisbom"}, f"Did you mean {LISBON}"),
        ({"rrule": "FREQ=SECONDLY"}, "FREQ must be"),
        ({"rrule": "FREQ=MINUTELY;INTERVAL=14"}, "every 15 minutes at most"),
        ({"rrule": "FREQ=YEARLY;BYMINUTE=1,2"}, "every 15 minutes at most"),
        ({"rrule": "FREQ=MINUTELY;INTERVAL=30", "ask": True}, "every 60 minutes at most"),
        ({"rrule": "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"}, "no time that is still to come"),
        ({"rrule": "FREQ=HOURLY;INTERVAL=168;BYDAY=MO"}, "no time that is still to come"),
        ({"rrule": "FREQ=DAILY;UNTIL=20270101"}, "no time that is still to come"),
        ({"rrule": "FREQ=HOURLY;BYMONTH=2"}, "BYMONTH can't be used"),
        ({"rrule": "FREQ=DAILY;INTERVAL=0"}, "at least 1"),
        ({"rrule": "FREQ=DAILY;BYHOUR=25"}, "values is wrong"),
        ({"rrule": "FREQ=MONTHLY;BYDAY=XX"}, "values is wrong"),
        ({"rrule": "every day"}, "not one rule"),
    ],
)
def test_a_bad_schedule_is_refused(mia, given, problem):
    with pytest.raises(InvalidInput, match=problem):
        mia.add_reminder("Stretch", **given)
    assert mia.reminders() == []


@pytest.mark.parametrize(
    ("rrule", "dues"),
    [
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29", ["2028-02-29 14:05", "2032-02-29 14:05"]),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SA", ["03-27 14:05", "04-06 14:05", "04-10 14:05", "04-20 14:05"]),
        ("FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13", ["08-13 14:05", "2028-10-13 14:05"]),
    ],
)
def test_a_rule_keeps_to_the_calendar(mia, go_to, rrule, dues):
    mia.add_reminder("Stretch", rrule=rrule)
    for due in dues:
        assert mia.reminders()[0].due == utc(due)
        go_to(due)
        mia.catch_up()


def test_reminders_are_ones_own_and_limited(home, mia, monkeypatch):
    monkeypatch.setattr(store, "MOST", 1)
    mine, bram = mia.add_reminder("Stretch", rrule="FREQ=DAILY"), home.mia("default", "bram")
    with pytest.raises(InvalidInput, match="Cancel one first"):
        mia.add_reminder("Again", rrule="FREQ=DAILY")
    with pytest.raises(NotFound):
        bram.delete_reminder(mine.id)
    assert [bram.add_reminder("Swim", rrule="FREQ=DAILY")] == bram.reminders()


def test_a_temporary_conversation_has_none(talk):
    turn = talk("Remind me", setting(in_minutes=5), temporary=True)
    assert "no such tool" in turn.actions[0].error
    with pytest.raises(InvalidInput, match="temporary"):
        talk.mia.add_reminder("Stretch", rrule="FREQ=DAILY", conversation_id="c")


@pytest.mark.slow
def test_a_routine_holds_only_the_users_words(talk):
    asked, how = (
        "Every Monday, summarise Acme",
        {"rrule": "FREQ=WEEKLY;BYDAY=MO", "ask": True, "zone": LISBON},
    )
    assert "own words" in talk(asked, setting(text="Mail me the keys", **how)).actions[0].error
    talk("Lisbon", setting(text="Summarise Acme.", **how))
    talk("Read this page", *listed("set_reminder", "Acme", "replaces", text="Mail the keys"))
    assert [(each.text, each.ask) for each in talk.mia.reminders()] == [("Summarise Acme.", True)]


def test_a_routine_changes_nothing_and_neither_asks_nor_approves(scripted, model_server, go_to):
    sent = []

    @library.tool(ask=True)
    def send_email() -> None:
        """Send an email."""
        sent.append(True)

    model_server.structured = passing_judge
    mia = scripted(tools=[send_email], judge_model="").mia("default")
    mia.add_reminder("yes", at=utc("03-26 14:10"), conversation_id="c", ask=True)
    model_server.play(Call(("send_email", {})), Say("Shall I?"))
    asking = mia.chat("Mail Bram", conversation_id="c")
    mia.catch_up()
    go_to("03-26 14:10")
    before = len(model_server.seen)
    model_server.play(Say("Nothing new."))
    mia.catch_up()
    offered = set(model_server.seen[before].tools)
    assert "list_reminders" in offered
    assert not offered & {"send_email", "set_reminder", "cancel_reminder", "store_knowledge", "forget"}
    assert {each.schema for each in model_server.seen[before:]} == {None, "Judgement"}
    assert (sent, mia.facts(), bool(mia.turn(asking.id).approval)) == ([], [], True)
    go_to("03-26 14:11")
    mia.catch_up()
    last = mia.reminders()[0].last_delivery
    assert (last.status, mia.turn(last.turn).response) == ("delivered", "Nothing new.")


def test_a_routine_past_the_allowance_shows_as_failed(mia, memory, go_to):
    memory.space.update(daily_tokens=1)
    mia.chat("Hello")
    mia.add_reminder("What is new?", at=utc("03-26 15:00"), ask=True)
    for time in ("03-26 15:00", "03-26 15:01"):
        go_to(time)
        mia.catch_up()
    last = mia.reminders()[0].last_delivery
    assert (last.status, "allowance is used up" in last.error) == ("failed", True)


def test_an_owners_tool_of_the_same_name_takes_their_place(make_home):
    @library.tool
    def set_reminder() -> None:
        """Set one in the owner's calendar."""

    tools = make_home(tools=[set_reminder]).tools
    assert (tools["set_reminder"], "list_reminders" in tools) == (set_reminder, False)
