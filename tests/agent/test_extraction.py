from mia.background.upkeep import Upkeep
from mia.stores.jobs import PARK_AFTER
from tests.support.homes import fact, store, values
from tests.support.scripted_server import Call, Fail, Say


def backlog(home):
    return [(each.lane, each.error) for each in Upkeep(home.runtime("default")).backlog()]


def extractions(model_server):
    return [seen for seen in model_server.seen if seen.schema == "Extraction"]


def test_extraction_survives_the_process(scripted, model_server):
    model_server.play(Say("Nice."))
    model_server.structured = lambda seen: {"facts": [fact("employer", "Acme", "joined Acme")]}
    first = scripted()
    first.mia("default").chat("Last spring I joined Acme")
    first.stores.close()
    assert extractions(model_server) == []
    second = scripted()
    second.mia("default").catch_up()
    assert values(second.mia("default").facts()) == ["Acme"]
    assert (len(extractions(model_server)), backlog(second)) == (1, [])


def test_it_adds_only_what_the_turn_missed(scripted, model_server):
    mia = scripted().mia("default")
    model_server.play(Call(store(fact("employer", "Acme", "I joined Acme"))), Say("Noted."))
    proposals = [fact("company", "Acme", "I joined Acme"), fact("role", "welder", "as a welder")]
    model_server.structured = lambda seen: {"facts": proposals}
    mia.chat("I joined Acme as a welder")
    mia.catch_up()
    assert [(each.attribute, len(each.sources)) for each in mia.facts()] == [("employer", 1), ("role", 1)]
    assert '["user","employer","Acme"]' in extractions(model_server)[0].text


def test_with_no_verdict_a_question_costs_no_call(scripted, model_server):
    mia = scripted().mia("default")
    model_server.responder = lambda seen: Say("Hello.")
    mia.chat("Was kannst du? 何ができる？")
    mia.catch_up()
    assert extractions(model_server) == []


def test_truncated_json_falls_back_on_patterns_visibly(scripted, model_server, advance):
    home = scripted()
    mia = home.mia("default")
    model_server.play(Say("Nice."))
    model_server.structured = lambda seen: '{"facts": [{"subject": "me", "attri'
    mia.chat("My shoe size is 43")
    mia.catch_up()
    assert values(mia.facts()) == ["43"]
    assert backlog(home) == [("extract", "The model's answer was cut short or malformed.")]
    assert any("cut short" in event.text for event in home.events if event.kind == "notice")

    model_server.structured = lambda seen: {"facts": [fact("shoe size", "43", "My shoe size is 43")]}
    advance(60)
    mia.catch_up()
    assert ([len(each.sources) for each in mia.facts()], backlog(home)) == ([1], [])


def test_work_that_keeps_failing_is_parked_but_an_outage_is_waited_out(scripted, model_server, advance):
    home = scripted(model_retries=0)
    home.mia("default").add_messages([{"conversation_id": "c", "speaker": "a", "text": "Rain"}], extract=True)
    for status, lane in ((503, "extract"), (400, "parked")):
        model_server.structured = lambda seen, status=status: Fail(status)
        for _ in range(PARK_AFTER + 1):
            advance(3600)
            home.mia("default").catch_up()
        assert [each[0] for each in backlog(home)] == [lane]
    model_server.structured = lambda seen: {"facts": []}
    assert Upkeep(home.runtime("default")).retry() == 1
    home.mia("default").catch_up()
    assert backlog(home) == []


def test_a_slow_extraction_cannot_displace_a_newer_statement(make_home, scripted, model_server):
    offline = make_home().mia("default")
    offline.chat("Been living in Lisbon for ages")
    offline.chat("I moved to Porto")
    offline.catch_up()
    upkeep = Upkeep(scripted().runtime("default"))
    model_server.structured = lambda seen: {"facts": [fact("residence", "Lisbon", "living in Lisbon")]}
    assert (upkeep.extraction_cost().calls, sum(upkeep.extract())) == (2, 1)
    assert values(offline.facts(history=True)) == ["Lisbon", "Porto"]
    assert values(offline.facts()) == ["Porto"]
    assert upkeep.extraction_cost().calls == 0
