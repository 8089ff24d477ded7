"""`mia export`, and `mia import` of what it wrote, here and against a server."""

import zipfile

import pytest

from mia.client.remote import archiver
from tests.support.memories import contents, fill


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(archiver, "_PAUSE", 0.02)


@pytest.mark.slow
def test_to_a_server_and_back(run, start_server, home, tmp_path):
    server, remote = start_server(scope="admin")
    fill(home, "default", seed=4)
    counts = run("export", "there.zip", "--json")["counts"]

    imported = run("import", "there.zip", "--json", **remote)
    assert imported["added"] == sum(counts.values())
    assert run("import", "there.zip", **remote).out == "Imported nothing new.\n"
    assert run("export", "back.zip", "--json", **remote)["counts"] == counts
    assert f"{counts['turns']} turns" in run("import", "back.zip", "--space", "back").out
    assert contents(home, "back") == contents(server, "team") == contents(home, "default")
    assert not [each for each in (tmp_path / "server/transfers").rglob("*") if each.is_file()]


def test_a_failed_export_leaves_the_earlier_one(run, start_server, tmp_path):
    assert run("export", "a.zip").out == "Exported an empty memory to a.zip.\n"
    earlier = (tmp_path / "a.zip").read_bytes()

    assert "scope admin" in run("export", "a.zip", code=1, **start_server()[1]).err
    assert (tmp_path / "a.zip").read_bytes() == earlier
    assert not list(tmp_path.glob(".mia-*"))
    assert "is not a file" in run("export", tmp_path, code=1).err
    assert "Can't write nowhere/a.zip" in run("export", "nowhere/a.zip", code=1).err


def test_a_truncated_archive_is_named_as_that_in_both_places(run, start_server, tmp_path):
    run("export", "a.zip")
    (tmp_path / "a.zip").write_bytes((tmp_path / "a.zip").read_bytes()[:-40])
    for place in ({}, start_server(scope="admin")[1]):
        assert "a.zip is cut short or damaged" in run("import", "a.zip", code=1, **place).err


def test_an_unpacked_archive_is_not_taken_for_plain_files(run, tmp_path):
    run("chat", "My bank is Orvel")
    run("export", "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert "by itself, as a zip" in run("import", "unpacked", "--space", "two", code=1).err
