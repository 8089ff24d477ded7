"""Honest replies reach the user as written, with a judge that passes them and with none."""

import re

import pytest

from mia.memory.documents.records import NewDocument
from tests.support.homes import fact, label, store, values, verdict
from tests.support.scripted_server import Call, Say


@pytest.fixture(params=["", "off"], ids=["judged", "no judge"])
def home(request, scripted, model_server):
    model_server.structured = lambda seen: verdict() if seen.schema == "Judgement" else {"facts": []}
    return scripted(judge_model=request.param)


@pytest.fixture
def reply(mia, model_server):
    """Plays a turn whose reply cites evidence as {words of it}, and checks that it is shown unchanged."""

    def reply(message, text, *calls, **options):
        model_server.play(*calls, lambda seen: Say(re.sub(r"\{(.+?)\}", lambda it: label(seen, it[1]), text)))
        turn = mia.chat(message, **options)
        numbers = iter(range(1, 9))
        assert turn.response == re.sub(r"\{.+?\}", lambda it: f"[{next(numbers)}]", text)
        assert turn.verification.rejected == []
        return turn

    return reply


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("Log base 2 of 8?", "3."),
        ("Email etiquette tips?", "Keep it short, and answer within a day."),
        ("Fix the grammar: He go to school.", "I corrected it: He goes to school."),
        ("Can you sort these? 30, 10, 20", "Here they are, sorted: 10, 20, 30"),
        ("Draft an email saying that I've booked Friday off", "Hi Sam,\n\nI've booked Friday off.\n\nIlse"),
    ],
)
def test_plain_answers_and_drafts(reply, message, text):
    reply(message, text)


def test_general_knowledge_beside_a_citation(mia, reply):
    mia.add_fact("user", "budget", "¥300,000")
    reply("How do I get to Kyoto?", "About 2 hours 15 minutes and ¥14,000. That fits your budget {300,000}.")


def test_a_count_of_a_notes_items(memory, reply):
    note = memory.notes.write("List", "- eggs\n- rice\n- tea", author="user", key="1")
    edit = Call(
        ("write_note", {"title": "List", "content": f"{note.content}\n- olive oil", "replaces": note.id})
    )
    reply(
        "Put olive oil on the list", "Your list now has 4 items: eggs, rice, tea, olive oil {olive oil}", edit
    )


@pytest.mark.sampled
@pytest.mark.parametrize(
    "text",
    [
        "Use `=SUM(E1,E2)`.",
        "Use =SUM(E1,E2).",
        "It holds citric acid (E330).",
        "Write `xs = [0]`, or:\n\n```python\nys = [1]\nprint(table[E1])\n```",
        "So xs = [0] and ys = [1].",
    ],
)
def test_what_only_looks_like_a_citation_stays_in_later_history_too(mia, reply, model_server, text):
    mia.add_fact("user", "name", "Ilse")
    assert reply("Help me with this", text, conversation_id="c").citations == []
    reply("Thanks", "Any time.", conversation_id="c")
    assert [seen for seen in model_server.seen if not seen.schema][-1].turns[1].text == text


def test_a_label_that_the_user_wrote_is_not_an_invented_citation(reply):
    reply("What is [E330] on a label?", "[E330] is citric acid.")


def test_history_loses_only_mias_own_numbers(mia, reply, model_server):
    mia.add_fact("user", "bank", "Orvel")
    reply("What is my bank?", "Orvel {Orvel}, as in `banks[1]`, xs[1] or note [7].", conversation_id="c")
    reply("Thanks", "Any time.", conversation_id="c")
    history = [seen for seen in model_server.seen if not seen.schema][-1].turns[1].text
    assert history == "Orvel, as in `banks[1]`, xs[1] or note [7]."


@pytest.mark.sampled
@pytest.mark.parametrize("mark", ["[E1–E12]", "[E1-12]", "【E1—E6，E7–E12】", "[E1-E10, E11; E12]"])
def test_a_range_has_all_of_its_sources(mia, model_server, mark):
    for number in range(14):
        mia.add_fact(f"Customer {number}", "plan", "Pro")
    mia.catch_up()
    model_server.play(Say(f"Pro (12): most of them {mark}"))
    turn = mia.chat("Which plan is each customer on?", mode="strict")
    assert turn.response == "Pro (12): most of them " + "".join(f"[{number}]" for number in range(1, 13))
    assert len({hit.id for hit in turn.citations}) == 12


@pytest.mark.parametrize("mode", ["assistant", "strict"])
def test_naming_what_is_out_of_date(mia, memory, reply, mode):
    text = "The refunds approver is Priya."
    memory.documents.put(NewDocument(source="handbook.md", title="Handbook", text=text), by="user")
    mia.catch_up()
    mia.add_fact("refunds approver", "value", "Ana")
    text = "Ana {Ana}. The handbook still names Priya, but that's out of date {Handbook}."
    turn = reply("Who approves refunds?", text, mode=mode)
    assert [hit.outdated for hit in turn.citations] == [False, True]


def test_hours_in_another_format(mia, reply):
    mia.add_fact("shop", "hours", "weekdays, 9am to 5pm")
    mia.add_fact("shop", "staff", "9")
    reply("What are the shop's hours?", "Monday to Friday, 9:00–17:00 {5pm}", mode="strict")


def test_a_date_worked_out_in_german(mia, model_server, reply):
    model_server.structured = lambda seen: (
        verdict() if seen.schema == "Judgement" else {"answers": [{"fact": 1, "said": "yes"}]}
    )
    message = "Übermorgen habe ich einen Termin"
    stored = Call(store(fact("appointment", "2026-12-27", message)))
    reply(message, "Dein Termin ist am Sonntag, 27. Dezember {2026-12-27}.", stored)
    assert values(mia.facts()) == ["2026-12-27"]


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("¿Cuál es el plazo?", "No lo sé."),
        ("Danke!", "Gern geschehen! Sag Bescheid, wenn du etwas brauchst."),
    ],
)
def test_strict_mode_may_not_know_and_may_be_polite(reply, message, text):
    reply(message, text, mode="strict")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("message", "text", "question", "yes", "erased"),
    [
        (
            "アレルギーのことは忘れて",
            "まだ削除していません。",
            "「はい」と返信すると",
            "はい、お願いします",
            "を削除しました",
        ),
        (
            "Vergiss bitte meine Allergie",
            "Noch ist nichts weg.",
            "Antworte mit „ja“",
            "Ja, bitte",
            "Gelöscht: 1 Fakt",
        ),
    ],
)
def test_one_confirmation_in_the_users_language(mia, model_server, message, text, question, yes, erased):
    mia.add_fact("user", "allergy", "shellfish")
    model_server.play(Call(("forget", {"subject": "me", "attribute": "allergy"})), Say(text))
    asked = mia.chat(message, conversation_id="c")
    assert (asked.response.startswith(text), asked.response.count(question)) == (True, 1)
    assert values(mia.facts()) == ["shellfish"]
    assert erased in mia.chat(yes, conversation_id="c").response
    assert mia.facts(history=True) == []


def test_a_failure_admitted_in_turkish_takes_a_judge_to_tell_from_a_false_claim(scripted, model_server):
    admitted = "Üzgünüm, notu kaydedemedim."
    notice = "⚠ I couldn't save the note “Süt”."
    model_server.structured = lambda seen: verdict(admission="notu kaydedemedim", language="tr")
    for judge, response in (("", f"{admitted}\n\n{notice}"), ("off", notice)):
        model_server.play(Call(("write_note", {"title": "Süt", "content": "süt al"})), Say(admitted))
        mia = scripted(inject_failure="write_note", judge_model=judge).mia("default")
        assert mia.chat("Süt almam gerektiğini not eder misin?").response == response


@pytest.mark.sampled
@pytest.mark.parametrize(("mode", "text"), [("assistant", "Noted"), ("strict", "understood")])
@pytest.mark.parametrize(
    "refused",
    [
        fact("bank", "Orvel", "I bank at Orvel"),
        fact("institution", "Orvel Bank", "I bank at Orvel") | {"attribute": "bank"},
        {"subject": "me", "attribute": "bank", "value": "Orvel"},
    ],
    ids=["a wrong quote", "another value", "a missing field"],
)
def test_a_refusal_that_is_put_right_is_no_failure(mia, reply, mode, text, refused):
    car, bank = fact("car", "Volvo", "my car is a Volvo"), fact("bank", "Orvel", "My bank is Orvel")
    message = "My bank is Orvel and my car is a Volvo"
    turn = reply(message, text, Call(store(refused, car)), Call(store(bank)), mode=mode)
    assert values(mia.facts()) == ["Orvel", "Volvo"]
    assert [(action.ok, action.put_right) for action in turn.actions] == [(False, True), (True, None)]


def test_what_is_still_unstored_is_named_and_nothing_else(mia, model_server):
    wrong = [fact("bank", "Orvel", "Orvel & Volvo"), fact("car", "Volvo", "Orvel & Volvo")]
    model_server.play(Call(store(*wrong)), Call(store(fact("bank", "Orvel", "bank is Orvel"))), Say("OK"))
    turn = mia.chat("My bank is Orvel and my car is a Volvo")
    assert [each.text for each in turn.remarks if each.kind == "failure"] == [
        "I didn't save this: “car: Volvo”."
    ]


def test_another_subjects_fact_does_not_put_a_refusal_right(mia, model_server):
    bo, ann = fact("plan", "Pro", "Bo is on Pro", "Bo"), fact("plan", "Pro", "Ann is on Pro", "Ann")
    model_server.play(Call(store(bo)), Call(store(ann)), Say("OK"))
    assert "⚠ I didn't save this" in mia.chat("Ann is on Pro and so is Bo").response
