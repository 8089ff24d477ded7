"""An import says what it replaces or ends before it stores anything."""

import zipfile
from datetime import UTC, datetime

import pytest

from mia.channels.cli import importing as command
from mia.transfer.importing import store
from tests.support.api import client_for, ok, problem
from tests.support.homes import values
from tests.transfer.archive.test_transfers import upload, work
from tests.transfer.formats.samples import chatgpt, docx, items, pack, paragraph, save, word_table
from tests.transfer.formats.test_command import current


def sources(api):
    return sorted(each["source"] for each in ok(api.get("/documents"))["items"])


@pytest.mark.slow
def test_two_uploads_of_one_name_are_both_kept_unless_told_otherwise(home):
    api = client_for(home)
    for content in (b"One", b"Two", b"Two"):
        address = upload(api, "README.md", content)
        work(home)
    assert sources(api) == ["README (2).md", "README.md"]
    assert ok(api.get(address))["counts"] == {"already_stored": 1}
    address = upload(api, "README.md", b"Three", existing="replace")
    work(home)
    assert ok(api.get(address))["counts"] == {"replaced": 1}
    assert [each["name"] for each in ok(api.get("/imports"))["items"]] == ["README.md"] * 4
    assert ok(client_for(home, user="bram").get("/imports"))["items"] == []


def test_an_upload_that_asks_stores_nothing_and_forgets_what_is_erased(home):
    api, mia = client_for(home), home.mia("team")
    fact = mia.add_fact("Tove", "boat", "Zorblet", stated_at=datetime(2020, 1, 1, tzinfo=UTC))
    address = upload(api, "a.csv", b"subject,attribute,value\nTove,boat,Heron\nBram,desk,4", existing="ask")
    work(home)
    state = ok(api.get(address))
    assert (state["status"], state["needs"], state["url"]) == ("waiting", "existing", None)
    assert [each["text"] for each in state["replaces"]] == ["“Tove, boat: Zorblet” gives way to “Heron”."]
    assert "replace or keep" in problem(api.post(f"{address}/start"), 422)
    assert "takes no file" in problem(api.put(f"{address}/file", content=b"x"), 422)
    assert values(mia.facts()) == ["Zorblet"]
    mia.forget(fact.id)
    assert "Zorblet" not in api.get(address).text
    api.post(f"{address}/start", json={"existing": "replace"})
    work(home)
    assert "4" in values(mia.facts())


def test_an_older_copy_is_warned_of_and_text_and_facts_agree(run, place, tmp_path):
    there, path = place(), tmp_path / "handbook.md"
    run("import", save(path, "The fee is 12 euros.", on="2023-01-01"), **there)
    printed = run("import", save(path, "The fee is 9 euros.", on="2021-01-01"), **there)
    assert "2023-01-01 gives way to an older one, of 2021-01-01" in printed.err
    assert (printed.out, current(run, **there)) == ("Imported nothing new; 1 skipped.\n", ["12 euros"])
    assert "“fee = 12 euros” is not in the new text" in run("import", path, "--yes", **there).err
    assert current(run, **there) == ["9 euros"]


def test_declining_in_a_terminal_stores_nothing(run, tmp_path, monkeypatch):
    run("import", save(tmp_path / "a.csv", "subject,attribute,value\nme,desk,4", on="2020-01-01"))
    path = save(tmp_path / "c.json", [chatgpt("c", ("user", "My desk is 9"))])
    monkeypatch.setattr(command, "_has_a_terminal", lambda: True)
    monkeypatch.setattr(command, "confirm", lambda question, yes: False)
    assert "desk: 4” gives way to “9”" in run("import", path, code=1).err
    assert current(run) == ["4"]


def test_a_value_that_returns_in_a_newer_table_holds_again(tmp_path, mia, memory):
    for year, team, added in ((2020, "Ops", 1), (2021, "Sales", 1), (2022, "Ops", 1), (2022, "Ops", 0)):
        path = save(tmp_path / "f.csv", f"subject,attribute,value\nBram,team,{team}", on=f"{year}-01-01")
        assert (store(memory, items(path), "user").facts, values(mia.facts())) == (added, [team])


@pytest.mark.parametrize("folder", ["", "memory/"])
def test_an_archive_of_another_user_name_can_be_made_ones_own(run, place, tmp_path, folder):
    there, mine = place(scope="admin"), {"MIA_USER": "old", "MIA_HOME": tmp_path / "old"}
    run("chat", "I live in Porto. My sister's dog is Pim.", **mine)
    assert "2 facts" in run("export", tmp_path / "a.zip", **mine).out
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        path = pack(
            tmp_path / "b.zip", {folder + name: archive.read(name) for name in archive.namelist()[::-1]}
        )
    assert "(old). Say which is you" in run("import", path, "--me", "olde", code=1, **there).err
    run("import", path, "--me", "old", **there)
    found = run("facts", "--json", **there)["items"]
    [me] = {source["speaker"] for each in found for source in each["sources"]}
    assert (me != "old", {each["subject"] for each in found}) == (True, {me, f"{me}'s sister"})


def test_an_archive_says_first_what_it_replaces(run, place, tmp_path):
    there, other, path = place(scope="admin"), {"MIA_HOME": tmp_path / "other"}, tmp_path / "fees.md"
    run("import", save(path, "The fee is 9 euros.", on="2021-01-01"), **there)
    run("import", save(path, "The fee is 12 euros.", on="2023-01-01"), **other)
    run("export", tmp_path / "a.zip", **other)
    assert "replaces or ends 2 things" in run("import", tmp_path / "a.zip", **there).err
    assert current(run, **there) == ["12 euros"]


@pytest.mark.slow
def test_what_the_first_release_stored_is_found_updated_and_erased(released, make_home, tmp_path):
    def handbook(fee):
        code = paragraph("The gate code is Zorblet.") + word_table(["Gate code", "Zorblet"], ["Quay", "West"])
        fees = paragraph("Fees", style='<w:pStyle w:val="Kop1"/>') + paragraph(f"The fee is {fee} euros.")
        return docx(tmp_path / "a.docx", code + fees)

    released(f"""
        from pathlib import Path
        from mia import importers
        importers.store(memory, list(importers.read(Path({str(handbook(9))!r}))), "ilse")
        mia.catch_up()
        mia.forget(mia.facts("gate code")[0].id)
    """)
    home = make_home()
    mia, memory = home.mia("default"), home.runtime("default").memory
    assert "9 euros" in mia.search("fee", kinds=["document"]).items[0].text
    assert store(memory, items(handbook(12)), "ilse").replaced == 1
    mia.catch_up()
    [document] = memory.documents.all()
    assert values(mia.facts()) == ["12 euros"]
    assert "Zorblet" not in str(memory.documents.passages(document.id))
    assert mia.forget_document(document.source).removed.documents == 1
    assert mia.search("fee").items == []
