"""Counting tokens, and the allowances."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mia.llm.types import Usage
from mia.stores.jobs import Lane
from mia.usage.report import usage_report
from mia.usage.tally import EVERYONE, UsageCounter
from tests.support.api import client_for
from tests.support.homes import WordEmbedder, details, fact, values, verdict
from tests.support.script import Say

DAY = 24 * 3600


def report(home, space=None, days=30):
    return usage_report(home.stores, home.settings, days, space)


def allow(home, space, tokens):
    home.runtime(space).memory.space.update(daily_tokens=tokens)


@pytest.mark.slow
def test_every_purpose_is_counted(make_home, model_server):
    model_server.structured = lambda seen: (
        verdict(unstored=True) if seen.schema == "Judgement" else {"facts": []}
    )
    settings = model_server.settings("anthropic") | {"judge_model": "", "judge_sample": 1}
    home = make_home(embedder=WordEmbedder(), **settings)
    mia = home.mia("default")
    model_server.play(Say("Hello."), Say("Nothing to look up."))
    turn = mia.chat("Hello, the tide is high")
    mia.chat("Who supplies Heron?", plan="evidence")
    mia.catch_up()

    rows = {each.purpose: each for each in report(home).items}
    assert rows.keys() == {"chat", "research", "judge", "extraction", "embeddings"}
    assert rows["chat"].tokens + rows["judge"].tokens == turn.usage.tokens > 0
    assert report(home).allowance.used == sum(each.tokens for each in rows.values())


@pytest.mark.slow
def test_past_its_allowance_a_space_loses_nothing_and_catches_up(make_home, model_server, advance):
    home = make_home(embedder=WordEmbedder(), **model_server.settings("compatible"))
    mia, jobs = home.mia("team"), home.runtime("team").memory.jobs
    model_server.play(Say("Hello."), Say("Hello."), Say("Hello again."))
    mia.chat("Hello")
    mia.catch_up()
    spent = report(home, "team").allowance.used
    allow(home, "team", spent)

    turn = mia.chat("My bank is Orvel. Pim got the tortoise prize.")
    mia.catch_up()
    assert turn.status == "failed"
    assert f"This space has used its daily allowance of {spent:,} tokens" in details(turn)
    assert "Your message is kept" in turn.response
    assert report(home, "team").allowance.used == spent
    assert values(mia.facts()) == ["Orvel"]
    assert mia.search("tortoise").items
    assert "allowance" in {event.kind for event in home.events}
    assert home.mia("other").chat("Hello").status == "completed"

    for _ in range(8):  # more often than it takes to park a job that fails otherwise
        advance(601)
        allow(home, "team", 0)
        mia.catch_up()
    learned = fact("prize", "tortoise prize", "Pim got the tortoise prize", subject="Pim")
    model_server.structured = lambda seen: {"facts": [learned]}
    advance(601)
    allow(home, "team", None)
    mia.catch_up()
    assert values(mia.facts()) == ["Orvel", "tortoise prize"]
    assert [lane for lane in (Lane.EXTRACT, Lane.EMBED, Lane.PARKED) if jobs.first(lane, 1)] == []


def test_the_whole_allowance_binds_every_space_until_the_next_day(make_home, advance):
    home = make_home(daily_tokens=1)
    assert home.mia("one").chat("Hello").status == "completed"
    home.mia("one").forget_all()
    for name in ("one", "two"):
        assert "MIA_DAILY_TOKENS" in details(home.mia(name).chat("Hello"))
    advance(DAY)
    assert home.mia("two").chat("Hello").status == "completed"


def test_a_spaces_own_allowance_takes_the_place_of_the_usual_one(run):
    run("spaces", "set", "--space", "big", "--daily-tokens", "1,000,000")
    run("chat", "--space", "big", "Hello", MIA_SPACE_DAILY_TOKENS=0)
    assert "daily allowance of 0" in run("chat", "Hello", code=1, MIA_SPACE_DAILY_TOKENS=0).err
    run("spaces", "set", "--space", "big", "--daily-tokens", "default")
    run("chat", "--space", "big", "Hello", code=1, MIA_SPACE_DAILY_TOKENS=0)


def test_no_count_is_lost_among_writers(home_stores):
    tally = UsageCounter(home_stores)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: tally.add(f"s{n % 2}", "chat", "offline", Usage(input_tokens=3)), range(40)))
    assert [tally.tokens_today(name) for name in ("s0", "s1", EVERYONE)] == [60, 60, 120]


def test_costs_follow_list_prices_and_the_cache(home):
    tally, model = UsageCounter(home.stores), "anthropic:claude-haiku-4-5"
    for _ in range(10):
        used = Usage(model_calls=1, input_tokens=100_000, cache_read_tokens=50_000, output_tokens=1000)
        tally.add("a", "chat", model, used)
    for unknown in ("compatible:mine", "openai:no-such-model"):
        tally.add("a", "judge", unknown, Usage(model_calls=1, input_tokens=5))
    # $1 a million for input, $0.10 from the cache and $5 for output.
    assert [each.cost for each in report(home).items] == [pytest.approx(0.5 + 0.05 + 0.05), None, None]


def test_usage_by_command_and_route(make_home, run, advance):
    home = make_home(space_daily_tokens=900)
    tally = UsageCounter(home.stores)
    for space, tokens in (("team", 1), ("team", 20), ("team-2", 300), ("team", 400)):
        advance(DAY)
        tally.add(space, "chat", "compatible:mine", Usage(model_calls=1, input_tokens=tokens))

    answer = client_for(home, space="team").get("/usage?days=3").json()
    assert [each["tokens"] for each in answer["items"]] == [20, 400]
    assert answer["allowance"] == {"used": 400, "limit": 900}
    assert [each["space"] for each in run("usage", "--days", 2, "--json")["items"]] == ["team-2", "team"]
    printed = run("usage")
    assert printed.out.splitlines()[-1].split() == ["Total", "4", "721", "0", "?"]
    assert "leaves out compatible:mine" in printed.err
