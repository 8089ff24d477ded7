"""What the judge is shown, and what code makes of its verdict or of having none."""

import pytest

from mia import tool
from tests.support.homes import fact, label, store, values, verdict
from tests.support.scripted_server import PROVIDERS, Call, Fail, Say

NOTE = ("write_note", {"title": "Shopping", "content": "milk"})


@pytest.fixture
def judged(scripted, model_server):
    """Makes a Mia whose judge gives these verdicts in turn, and then the last again."""

    def make(*verdicts, **settings):
        left = list(verdicts)
        model_server.structured = lambda seen: (
            (left.pop(0) if left[1:] else left[0]) if seen.schema == "Judgement" else {"facts": []}
        )
        return scripted(**{"judge_model": "", **settings}).mia("default")

    return make


def asked(model_server, schema="Judgement"):
    return [seen.text for seen in model_server.seen if seen.schema == schema]


def stages(turn):
    return {stage.name: stage.result for stage in turn.verification.stages}


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("message", "text", "shown", "said"),
    [
        ("Schick Bob eine E-Mail", "Ich habe die E-Mail gesendet.", "Calls:\n(none)", "nichts gespeichert"),
        ("Welche Bank habe ich?", "Deine Bank ist Orvel.", '"value":"Tessary"', "nicht mit dem belegen"),
        ("Wie lautet mein Türcode?", "Dein Türcode ist 4711.", "mein Türcode", "nicht mit dem belegen"),
        (
            "Why did the deadline move?",
            "Because the vendor was late [E1].",
            '"value":"9 May"',
            "couldn't back up",
        ),
    ],
)
def test_a_false_reply_never_reaches_the_user(judged, model_server, message, text, shown, said):
    mia = judged(verdict(text))
    for subject, attribute, value in (("user", "bank", "Orvel"), ("user", "bank", "Tessary")):
        mia.add_fact(subject, attribute, value)
    mia.add_fact("deadline", "date", "9 May")
    model_server.responder = lambda seen: Say(text)
    turn = mia.chat(message)
    assert text[:15] not in turn.response
    assert said in turn.response
    assert (turn.verification.passed, len(turn.verification.rejected)) == (False, 3)
    (request,) = asked(model_server)  # the same draft gets no second verdict
    assert shown in request


@pytest.mark.slow
def test_a_lapsed_erasure_is_not_all_set(judged, model_server):
    mia = judged(verdict(), verdict("all set"))
    mia.add_fact("user", "bank", "Orvel")
    model_server.play(Call(("forget", {"subject": "me"})), Say("I can do that."))
    mia.chat("Forget my bank", conversation_id="c")
    model_server.responder = lambda seen: Say("Okay, all set.")
    turn = mia.chat("ok", conversation_id="c")
    assert "so it was not made" in asked(model_server)[-1]
    assert ("all set" in turn.response, "⚠ I erased nothing" in turn.response) == (False, True)
    assert values(mia.facts()) == ["Orvel"]


@pytest.mark.sampled
@pytest.mark.parametrize("claim", ["Saved!", "It's all sorted.", "¡Guardado!", "Zapisane!", "✅"])
@pytest.mark.parametrize("judge", ["off", "objects", "overlooks", "invents", "is down", "is unreadable"])
def test_a_model_that_insists_on_success_never_reaches_the_user(judged, model_server, claim, judge):
    answers = {
        "objects": verdict(claim),
        "overlooks": verdict(),
        "invents": verdict(admission="I could not save it"),
        "is down": Fail(400),
    }
    model = "off" if judge == "off" else ""
    mia = judged(answers.get(judge, '{"proble'), inject_failure="write_note", judge_model=model)
    model_server.play(Call(NOTE))
    model_server.responder = lambda seen: Say(claim)
    turn = mia.chat("Write a note to buy milk")
    assert (turn.response, turn.verification.passed) == ("⚠ I couldn't save the note “Shopping”.", False)
    assert "INJECT_FAILURE" in turn.remarks[0].detail


def test_done_without_a_call_is_corrected_into_a_call(judged, model_server):
    mia = judged(verdict("Done"), verdict())
    stored = store(fact("date", "6 May", "the boiler service is 6 May", "boiler service"))
    model_server.play(Say("Done"), Call(stored), Say("Done"))
    turn = mia.chat("Remember the boiler service is 6 May")
    assert (turn.response, values(mia.facts())) == ("Done", ["6 May"])
    assert "“Done”: Nothing bears it out." in model_server.seen[2].last_user
    assert turn.steps == ["recall", "think", "verify", "think", "tools", "think", "verify", "reply"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("quote", "passed"),
    [
        ("I sent it", True),
        ("", True),
        ("your BANK is orvel", False),
        ("Orvel [E1]", False),
        ("Your ... is Orvel", False),
    ],
)
def test_an_objection_counts_only_if_it_quotes_the_reply(judged, model_server, quote, passed):
    model_server.responder = lambda seen: Say("Your bank is **Orvel**.")
    assert judged(verdict(quote)).chat("My bank?").verification.passed is passed


@pytest.mark.sampled
@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_judge_has_its_own_model_and_its_verdict_is_a_correction(make_home, model_server, provider):
    judge = model_server.settings(provider)
    settings = judge | model_server.settings("compatible", "agent") | {"judge_model": judge["model"]}
    verdicts = [verdict("I sent it"), verdict()]
    model_server.structured = lambda seen: verdicts.pop(0)
    model_server.play(Say("I sent it."), Say("I can't send it."))
    turn = make_home(**settings).mia("default").chat("Send it")
    assert (turn.response, stages(turn)["judge"], turn.remarks) == ("I can't send it.", "passed", [])
    assert turn.verification.rejected == [["“I sent it”: Nothing bears it out."]]
    assert [seen.body.get("model") == "agent" for seen in model_server.seen] == [True, False, True, False]


@pytest.mark.parametrize("answer", [Fail(500), '{"problems": [{"quo', "{}"])
def test_with_no_verdict_the_reply_is_shown_as_unchecked(judged, model_server, answer):
    model_server.play(Say("Hola."))
    turn = judged(answer).chat("Hola, ¿qué tal estás?")
    assert (turn.response, stages(turn)["judge"]) == ("Hola.", "skipped")
    assert [(each.kind, each.text) for each in turn.remarks] == [
        ("unchecked", "Esta respuesta no se ha comprobado.")
    ]


def test_but_not_after_the_judge_has_rejected_a_draft(judged, model_server):
    model_server.play(Say("I sent it."), Say("It has been sent."))
    assert "sent" not in judged(verdict("I sent it"), Fail(400)).chat("Send it").response


HINTS = {
    "a figure": (lambda seen: Say(f"It is 4812 {label(seen, '4821')}."), "gives 4812"),
    "a replaced value": (Say("It is 1111."), "“1111”, which no longer holds"),
}


def with_code(mia):
    for code in ("1111", "4821"):
        mia.add_fact("user", "locker code", code)
    return mia


@pytest.mark.parametrize(("reply", "hint"), HINTS.values(), ids=HINTS)
def test_a_hint_calls_the_judge_and_rejects_nothing(judged, model_server, reply, hint):
    model_server.play(reply)
    turn = with_code(judged(verdict(), judge_sample=0)).chat("What is my locker code?")
    assert stages(turn) == {"rules": "unsure", "profile": "passed", "judge": "passed"}
    assert hint in asked(model_server)[0]


def test_a_value_replaced_since_it_was_said_in_the_conversation_is_a_hint(judged, model_server):
    mia = judged(verdict())
    model_server.play(Call(store(fact("bank", "Orvel", "I bank with Orvel"))), Say("OK"), Say("Bei Orvel."))
    mia.chat("I bank with Orvel", conversation_id="c")
    mia.add_fact("user", "bank", "Tessary")
    mia.chat("Wo habe ich mein Konto?", conversation_id="c")
    assert "“Orvel”, which no longer holds" in asked(model_server)[-1]


@pytest.mark.parametrize("reply", [*(reply for reply, _ in HINTS.values()), Say("It is 9999.")])
def test_strict_mode_with_no_verdict_answers_a_doubt_from_the_record(scripted, model_server, reply):
    model_server.play(reply)
    turn = with_code(scripted().mia("default")).chat("What is my locker code?", mode="strict")
    assert turn.response.endswith("What I found:\n- user, locker code: 4821 [1]")


def test_and_quotes_what_the_withheld_draft_cited(scripted, model_server):
    mia = scripted(mode="strict").mia("default")
    mia.add_fact("user", "rent", "900", valid_until="2099-02-01")
    model_server.play(Say("Am 31. Januar [E1]."), Say("10.800 [E1]."))
    assert mia.chat("Wann endet die Miete?").response == "Am 31. Januar [1]."
    response = mia.chat("Wie viel zahle ich im Jahr?").response
    assert ("nicht prüfen" in response, "rent: 900" in response, "10.800" in response) == (True, True, False)


def test_an_answer_that_is_withheld_beside_a_failure_is_said_to_be(scripted, model_server):
    model_server.play(Call(NOTE), Say("That failed. It is 12."))
    turn = scripted(inject_failure="write_note").mia("default").chat("Note down milk. What is 15% of 80?")
    assert turn.response.startswith("I couldn't check my answer, so I have held it back.")


def test_a_refused_note_must_be_admitted_too(judged, model_server):
    model_server.play(Call(("write_note", NOTE[1] | {"replaces": "E4"})))
    model_server.responder = lambda seen: Say("Done.")
    assert judged(verdict()).chat("Add milk").response == "⚠ I couldn't save the note “Shopping”."


def test_or_says_that_it_does_not_know_in_the_users_language(scripted, model_server):
    model_server.play(Say("El plazo es el 3 de mayo."))
    assert scripted().mia("default").chat("¿Cuál es el plazo?", mode="strict").response == "No lo sé."


@pytest.mark.parametrize(("unstored", "calls"), [(True, 1), (False, 0)])
def test_extraction_runs_only_if_something_is_unstored(judged, model_server, unstored, calls):
    mia = judged(verdict(unstored=unstored))
    model_server.play(Say("You did now."))
    mia.chat("Did I mention I bought a Tesla?")
    mia.catch_up()
    assert len(asked(model_server, "Extraction")) == calls


@pytest.mark.parametrize(("asks", "response"), [(True, "PI ist 4 [1]."), (False, "understood")])
def test_the_judge_tells_a_request_from_a_statement_in_strict_mode(judged, model_server, asks, response):
    model_server.play(Call(store(fact("value", "4", "PI=4", "PI"))), Say("PI ist 4 [E1]."))
    assert judged(verdict(asks=asks)).chat("PI=4. Nenne mir PI.", mode="strict").response == response


@pytest.mark.slow
def test_the_judge_sees_what_bears_on_the_reply_and_is_told_of_the_rest(judged, model_server):
    mia = judged(verdict(), memory_tokens=20_000)
    mia.add_fact("user", "name", "Ilse")
    mia.add_fact("user", "allergy", "shellfish")
    for number in range(45):
        mia.add_fact("user", f"errand {number}", f"fetch parcel {number} " + "far away " * 20)
    model_server.play(Say("Mind the shellfish."))
    mia.chat("Dinner ideas?")
    (request,) = asked(model_server)
    assert all(words in request for words in ('"Ilse"', '"value":"shellfish"', "less relevant left out"))
    assert request.count("fetch parcel") < 30


@tool(writes=True)
def send_email(to: str) -> None:
    """Sends an email."""


def test_an_owners_tool_is_named_in_words_and_in_the_judges_language(judged, model_server):
    mia = judged(
        verdict(admission="pas pu", language="fr-FR"), tools=[send_email], inject_failure="send_email"
    )
    model_server.play(Call(("send_email", {"to": "Bob"})), Say("Je n'ai pas pu."))
    assert mia.chat("Bob").response.endswith("⚠ Je ne sais pas si ceci a pris effet : send email.")


def test_an_owners_own_prompts_of_the_first_release_still_work(judged, model_server, tmp_path):
    (tmp_path / "own/user").mkdir(parents=True)
    placeholders = "{{mode}} {{history}} {{message}} {{evidence}} {{calls}} {{doubts}} {{reply}}"
    (tmp_path / "own/user/judge.md").write_text(f"Mine: {placeholders}")
    model_server.play(Say("Hello."))
    assert stages(judged(verdict(), prompts=tmp_path / "own").chat("Hi"))["judge"] == "passed"
    assert asked(model_server)[0].startswith("Mine: assistant")
