"""Erasures that are interrupted, and work that they interrupt."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from mia import NotFound, Unavailable
from mia.agent.goals import recall
from mia.agent.turn.records import ERASED_REPLY
from mia.erasure import job, waiting
from mia.erasure.eraser import Eraser
from mia.erasure.plan import Target
from mia.errors import Erased
from mia.memory.conversations.messages import NewMessage
from mia.memory.facts import rendering
from mia.memory.facts.rendering import render
from mia.stores.jobs import Lane
from mia.stores.leases import LEASE_SECONDS
from mia.stores.local.table import SqliteTable
from mia.stores.ports import Check
from tests.erasure.helpers import history, id_of, said, texts
from tests.support.homes import fact, values
from tests.support.scripted_server import Call, Say


class PowerCut(BaseException):
    """Nothing in Mia catches it, so nothing tidies up."""


def after(monkeypatch, module, name, then):
    """Run `then` once, between a function's return and its caller's next move."""
    original = getattr(module, name)

    def once(*arguments, **options):
        monkeypatch.setattr(module, name, original)
        result = original(*arguments, **options)
        then()
        return result

    monkeypatch.setattr(module, name, once)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("erase", "left"),
    [
        (lambda mia, eraser: eraser.facts([id_of(mia, "Zorblet")]), {"9": True}),
        (lambda mia, eraser: eraser.conversation("c"), {"Pim": False}),
        (lambda mia, eraser: eraser.everything(), {}),
    ],
    ids=["fact", "conversation", "space"],
)
def test_it_resumes_after_a_power_cut_at_any_write(home, erase, left, monkeypatch, advance, holding):
    write, space, folder = SqliteTable.write, "default", home.settings.home
    mia = home.mia(space)
    mia.forget(mia.add_fact("Tove", "desk", "1").id)  # so that the next erasure's first write is its job
    mia.add_fact("user", "cat", "Pim")
    mia.chat("My cat is Zorblet and my desk is 9", conversation_id="c")
    mia.chat("What is my cat?", conversation_id="d")
    advance(60)
    mia.catch_up()
    home.stores.close()
    before = shutil.copytree(folder, folder.with_name("before"))
    for survived in count(1):
        home.stores.close()
        shutil.rmtree(folder)
        shutil.copytree(before, folder)
        assert holding("Zorblet")
        mia, writes = home.mia(space), count(1)

        def failing(table, batch, writes=writes, survived=survived):
            if next(writes) > survived:
                raise PowerCut
            write(table, batch)

        with monkeypatch.context() as patch:
            patch.setattr(SqliteTable, "write", failing)
            try:
                erase(mia, Eraser(home.runtime(space).memory))
                break
            except PowerCut:
                advance(LEASE_SECONDS + 1)
        home.runtime(space).memory.notes.sync()
        home.mia(space).catch_up()
        assert (survived, history(mia), holding("Zorblet")) == (survived, left, [])
    assert survived > 10


@pytest.mark.slow
def test_its_records_are_hidden_at_once_and_the_space_stays_open(home_stores, mia, memory, settle, holding):
    turn = mia.chat("Tove's nickname is Zorblet. My bank is Orvel.", conversation_id="c")
    settle()
    target = Target("facts", [id_of(mia, "Zorblet")])
    jobs = job.begin(memory, target, Eraser(memory).look(target)[0])
    assert job.finish(jobs, seconds=0).status == "running"

    assert holding("Zorblet")
    assert history(mia) == {"Orvel": True}
    assert mia.search("Zorblet").items == []
    assert "Zorblet" not in mia.turn(turn.id).model_dump_json()
    assert "Zorblet" not in mia.chat("What is Tove's nickname?", conversation_id="c").response
    mia.add_fact("Tove", "nickname", "Tovi")

    settle()
    assert (history(mia), holding("Zorblet")) == ({"Orvel": True, "Tovi": True}, [])
    assert texts(memory)[0] == "My bank is Orvel."


def test_a_value_that_is_stated_anew_meanwhile_stays(mia, memory):
    target = Target("facts", [mia.add_fact("Tove", "nickname", "Zorblet").id])
    jobs = job.begin(memory, target, Eraser(memory).look(target)[0])
    again = mia.add_fact("Tove", "nickname", "Zorblet")
    job.finish(jobs, None)
    assert [each.sources for each in mia.facts()] == [again.sources[-1:]]


def test_a_reply_given_between_the_plan_and_the_erasure_goes_too(mia, memory, holding):
    target = Target("facts", [mia.add_fact("Tove", "nickname", "Zorblet").id])
    plans, _ = Eraser(memory).look(target)
    assert "Zorblet" in mia.chat("What is Tove's nickname?").response
    job.finish(job.begin(memory, target, plans), None)
    assert holding("Zorblet") == []


def test_only_a_wipe_closes_the_space(mia, memory, monkeypatch, holding):
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    mia.chat("Tove's nickname is Zorblet")

    assert Eraser(memory, seconds=0).everything().status == "running"
    with pytest.raises(Unavailable, match="An erasure is under way"):
        mia.search("Zorblet")

    monkeypatch.setattr(waiting, "PATIENCE", 600)
    assert mia.search("Zorblet").items == []
    assert holding("Zorblet") == []


def test_a_failing_erasure_is_never_parked(home, mia, memory, stores, monkeypatch, advance, holding):
    stated = mia.add_fact("Tove", "nickname", "Zorblet")
    with monkeypatch.context() as patch:
        patch.setattr(type(stores.index("default")), "replace", lambda *arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            mia.forget(stated.id)
        for _ in range(7):
            advance(601)
            home.background("default").work(Lane.FORGET)
    assert memory.jobs.first(Lane.FORGET, 1)[0].job.attempts == 8
    advance(601)
    mia.catch_up()
    assert holding("Zorblet") == []


@pytest.mark.slow
def test_a_turn_that_has_only_its_prompt_starts_again(scripted, model_server, mia, holding):
    stated = mia.add_fact("Tove", "nickname", "Zorblet")
    model_server.play(lambda seen: mia.forget(stated.id) and Say("It is Zorblet."), Say("I don't know."))
    assert scripted.mia("default").chat("What is Tove's nickname?").response == "I don't know."
    assert "Zorblet" not in model_server.seen[-1].text
    assert holding("Zorblet") == []


def test_a_turn_that_has_acted_on_it_ends_without_its_reply(scripted, model_server, mia, holding):
    stated = mia.add_fact("Tove", "nickname", "Zorblet")
    model_server.play(
        Call(("read_notes", {"query": "Zorblet"})),
        lambda seen: mia.forget(stated.id) and Say("It is Zorblet."),
    )
    turn = scripted.mia("default").chat("What is Tove's nickname?")
    assert (turn.status, turn.response) == ("failed", ERASED_REPLY)
    assert holding("Zorblet") == []


def test_a_turn_that_has_just_read_it_reads_again(mia, monkeypatch, holding):
    stated = mia.add_fact("Tove", "nickname", "Zorblet")
    after(monkeypatch, recall, "assemble", lambda: mia.forget(stated.id))
    turn = mia.chat("What is Tove's nickname?")
    assert "don't know" in turn.response
    assert holding("Zorblet") == []


@pytest.mark.parametrize("erase", [lambda eraser: eraser.conversation("c"), Eraser.everything])
def test_an_extraction_in_flight_learns_nothing(scripted, model_server, memory, erase, holding):
    learned = {"facts": [fact("cat", "Zorblet", "My cat is Zorblet")]}
    model_server.structured = lambda seen: erase(Eraser(memory)) and learned
    mia = scripted.mia("default")
    mia.add_messages([said("1", "My cat is Zorblet")], extract=True)
    mia.catch_up()
    assert len(model_server.seen) == 1
    assert holding("Zorblet") == []


def test_a_file_rendered_just_too_late_is_written_again(mia, memory, monkeypatch, holding):
    stated = mia.add_fact("Tove", "nickname", "Zorblet")

    def late(ledger, files, ids):
        monkeypatch.setattr(rendering, "render", render)
        mia.forget(stated.id)
        files.put("learned_facts.md", "Zorblet")

    monkeypatch.setattr(rendering, "render", late)
    mia.catch_up()
    assert holding("Zorblet") == []


def test_a_turn_in_flight_writes_nothing_into_a_wiped_space(scripted, model_server, mia, holding):
    model_server.play(lambda seen: mia.forget_all() and Say("Zorblet is a fine name."))
    with pytest.raises(NotFound):
        scripted.mia("default").chat("Is Zorblet a fine name?")
    assert holding("Zorblet") == []


def test_a_handle_of_the_old_epoch_stores_nothing(home_stores, mia, memory, holding):
    mia.forget_all()
    with pytest.raises(Erased):
        memory.messages.add([NewMessage(**said("1", "Zorblet"))])
    with pytest.raises(Erased):
        memory.notes.write("Zorblet", "Zorblet", author="Ilse", key="k")
    assert holding("Zorblet") == []


def test_no_one_item_is_checked_by_every_write(mia, monkeypatch):
    checked, write = set(), SqliteTable.write

    def watching(table, writes):
        checked.update(each.key.partition for each in writes if isinstance(each, Check))
        write(table, writes)

    monkeypatch.setattr(SqliteTable, "write", watching)
    for number in range(40):
        mia.add_fact(f"desk {number}", "floor", "2")
    assert len(checked) > 4


@pytest.mark.parametrize("step", ["_find", "clear_slots", "blank_turns", "_purge"])
def test_an_erasure_that_the_first_release_began_is_finished(released, make_home, advance, holding, step):
    released(f"""
        from mia.agent.erasure import job

        mia.chat("My cat is Zorblet")
        mia.chat("What is my cat?")
        mia.add_fact("Bram", "bank", "Orvel")
        mia.catch_up()
        job.{step} = None
        try:
            mia.forget(mia.facts("ilse")[0].id)
        except TypeError:
            pass
    """)
    assert holding("Zorblet")
    mia = make_home().mia("default")
    assert history(mia) == {"Orvel": True}
    advance(60)
    mia.catch_up()
    assert holding("Zorblet") == []


@pytest.mark.slow
def test_erasures_that_race_with_turns_and_background_work_lose_and_revive_nothing(home, mia, holding):
    for number in range(5):
        mia.chat(
            f"Gate{number}'s code is Zorblet{number}. Gate{number}'s colour is red.", conversation_id="c"
        )
    mia.catch_up()
    done = threading.Event()

    def talk(name):
        client, told = home.mia("default", name), []
        while not (told and done.is_set()):
            client.chat(f"What is Gate{len(told) % 5}'s code?", conversation_id=name)
            told.append(client.add_fact(name, f"desk {len(told)}", "4"))
        return told

    with home.worker(), ThreadPoolExecutor(2) as pool:
        clients = [pool.submit(talk, name) for name in ("Ilse", "Bram")]
        try:
            statuses = {mia.forget(id_of(mia, f"Zorblet{number}")).status for number in range(5)}
        finally:
            done.set()
        told = {each.id for client in clients for each in client.result()}

    assert (statuses, holding("Zorblet")) == ({"gone"}, [])
    assert {each.id for each in mia.facts() if each.value == "4"} == told
    assert values(each for each in mia.facts() if each.id not in told) == ["red"] * 5
