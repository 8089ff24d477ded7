"""`mia import`, here and with MIA_URL."""

import json

import pytest

from mia.channels.cli import meter
from mia.client.local import Importer
from mia.errors import Unavailable
from tests.support.homes import fact
from tests.support.scripted_server import Fail
from tests.transfer.formats.samples import chatgpt, pack, pdf, save, slack


@pytest.fixture
def five_chats(tmp_path):
    chats = [chatgpt(f"c{number}", ("user", f"Finally adopted Pim{number}")) for number in range(5)]
    return pack(tmp_path / "export.zip", {"conversations.json": chats})


def current(run, **variables):
    return sorted(each["value"] for each in run("facts", "--json", **variables)["items"])


def test_an_old_export_is_mine_and_displaces_no_newer_fact(run, place, tmp_path):
    there = place()
    run("chat", "I live in Porto", **there)
    said = [{"user": "U1", "text": "I live in Ghent. My desk is 4"}, {"user": "U2", "text": "My desk is 9"}]
    path = pack(tmp_path / "slack.zip", slack(*said))
    assert "--me NAME" in run("import", path, code=1, **there).err
    assert run("import", path, "--me", "ilse", **there).out == "Imported 2 messages.\n"
    assert run("import", path, "--me", "ilse", **there).out == "Imported nothing new; 2 already stored.\n"
    facts = run("facts", "--subject", "user", "--json", **there)["items"]
    assert [each["value"] for each in facts] == ["4", "Porto"]


@pytest.mark.slow
def test_a_folder_imported_again_replaces_and_offers_to_drop(run, place, tmp_path):
    there, folder = place(), tmp_path / "port"
    save(folder / "fees.md", "The berth fee is 12 euros.", on="2021-01-01")
    gate = save(folder / "old" / "gate.txt", "The gate code is Zorblet.")
    save(folder / "people.csv", "subject;attribute;value\nBram;boat;Heron")
    save(folder / "logo.png", b"\x89PNG")
    pdf(folder / "scan.pdf", "")
    printed = run("import", folder, **there)
    assert printed.out == "Imported 1 fact, 2 documents; 2 skipped.\n"
    assert "scan.pdf: it holds no text" in printed.err
    assert "logo.png" in printed.err

    save(folder / "fees.md", "The berth fee is 15 euros.")
    gate.unlink()
    printed = run("import", folder, **there)
    assert "1 replaced" in printed.out
    assert "gate.txt\nThere is no terminal to ask in, so they are kept" in printed.err
    assert run("import", folder, "--yes", "--keep-deleted", "--json", **there)["dropped"] == 0
    assert run("import", folder, "--yes", "--json", **there)["dropped"] == 1
    assert current(run, **there) == ["15 euros", "Heron"]

    assert "1 fact" in run("forget", "--document", "port/old/gate.txt", "--yes", **there).out
    assert "Zorblet" not in run("facts", "--history", **there).out
    assert "no document" in run("forget", "--document", "port/none.md", "--yes", code=1, **there).err
    assert "1 document" in run("forget", "--document", "port/fees.md", "--yes", **there).out
    assert "fees.md: This document was erased" in run("import", folder, **there).err
    assert run("documents", "--json", **there)["items"] == []


def test_it_states_the_model_calls_and_makes_none_unasked(run, place, five_chats, model_server):
    there = place(model=True)
    assert "call" not in run("import", five_chats, "--no-extract", "--yes", **there).err
    declined = run("import", five_chats, **there).err
    assert "5 messages takes 5 calls" in declined
    assert "no terminal to ask in, so no call was made" in declined
    assert model_server.seen == []


@pytest.mark.slow
def test_case_23_a_throttled_import_shows_its_progress_and_resumes(run, place, five_chats, model_server):
    there, answered, allowed = place(model=True), [], [2]

    def answer(seen):
        if len(answered) >= allowed[0]:
            return Fail(429, message="slow down")
        answered.append(pet := seen.last_user.rpartition("adopted ")[2][:4])
        return {"facts": [fact("pet", pet, f"adopted {pet}", many=True)]}

    model_server.structured = answer
    assert "Stopped after 2 of 5 calls" in run("import", five_chats, "--yes", code=1, **there).err
    allowed[0] = 5
    assert "5 already stored" in run("import", five_chats, "--yes", **there).out
    assert sorted(answered) == current(run, **there) == [f"Pim{number}" for number in range(5)]


def test_storing_that_breaks_off_shows_its_progress_and_resumes(run, five_chats, monkeypatch):
    store, stored = Importer.store, []

    def throttled(self, items):
        stored.append(items)
        if len(stored) == 3:
            raise Unavailable("The table is throttled.")
        return store(self, items)

    monkeypatch.setattr(Importer, "batch_size", 1)
    monkeypatch.setattr(Importer, "store", throttled)
    monkeypatch.setattr(meter, "SECONDS_A_LINE", 0)
    assert "Storing: 2 of 5\nStopped after 2 of 5 items" in run("import", five_chats, code=1).err
    assert run("import", five_chats).out == "Imported 3 messages; 2 already stored.\n"


def test_a_message_edited_since_the_last_export_is_named_and_stops_nothing(run, tmp_path):
    run("import", save(tmp_path / "c.json", [chatgpt("c", ("user", "Tea"))]))
    printed = run("import", save(tmp_path / "c.json", [chatgpt("c", ("user", "Coffee"), ("user", "Cake"))]))
    assert printed.out == "Imported 1 message; 1 skipped.\n"
    assert "chatgpt-c-n1: Its id already belongs to a different message" in printed.err


def test_a_document_too_large_for_a_request_is_uploaded(run, start_server, tmp_path, monkeypatch):
    monkeypatch.setattr("mia.client.remote.importer.MAX_BODY_BYTES", 1000)
    home, remote = start_server()
    path = save(tmp_path / "long.md", "The tide turns. " * 100, on="2021-01-01")
    assert run("import", path, **remote).out == "Imported 1 document.\n"
    assert home.runtime("team").memory.documents.find(str(path)).at.year == 2021


def test_a_json_list_of_messages_reads_as_json_lines_do(run, tmp_path):
    message = {"conversation_id": "c", "speaker": "Bram", "text": "Hello"}
    run("import", save(tmp_path / "a.jsonl", json.dumps(message)))
    assert run("import", save(tmp_path / "a.json", [message]), "--json")["already_stored"] == 1
