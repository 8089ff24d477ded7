from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from mia.errors import InvalidInput
from mia.stores.ports import ABSENT, Conflict, File


@pytest.fixture
def files(stores):
    return stores.files("ada")


@pytest.mark.parametrize(
    ("path", "text"),
    [("profile.md", "one\r\ntwo\n"), ("empty.md", ""), ("notes/备用 钥匙+50%#?&.md", "蓝色花盆 🙂")],
)
def test_a_file_reads_back_as_written(files, path, text):
    version = files.put(path, text)
    assert version != ABSENT
    assert files.get(path) == File(text, version)
    assert files.versions() == {path: version}


def test_a_missing_file_is_none_and_can_be_deleted(files):
    files.put("notes/a.md", "kept")
    for path in ("other.md", "notes", "notes/a.md/below"):
        assert files.get(path) is None
        files.delete(path)
    assert list(files.versions()) == ["notes/a.md"]


def test_a_put_holds_to_its_condition(files):
    first = files.put("a.md", "one", expect=ABSENT)
    second = files.put("a.md", "two", expect=first)
    for path, expect in [("a.md", ABSENT), ("a.md", first), ("missing.md", second)]:
        with pytest.raises(Conflict):
            files.put(path, "lost", expect=expect)
    assert files.get("a.md") == File("two", second)
    assert files.get("missing.md") is None


def test_delete_removes_that_file_alone(files):
    for path, text in [("a.md", "one"), ("a.md", "two"), ("a.md.bak", "kept")]:
        files.put(path, text)
    files.delete("a.md")
    assert files.get("a.md") is None
    assert list(files.versions()) == ["a.md.bak"]
    assert files.put("a.md", "again", expect=ABSENT) == files.get("a.md").version


def test_versions_lists_a_folder_and_what_is_below_it(files):
    inside = {path: files.put(path, path) for path in ("notes/a.md", "notes/deep/b.md")}
    for path in ("notes-old/c.md", "notes.md", "notes/.draft", "notes/.editor/settings.json"):
        files.put(path, path)
    assert files.versions("notes") == files.versions("notes/") == inside
    assert set(files.versions()) == {*inside, "notes-old/c.md", "notes.md"}
    assert files.versions("missing") == {}


def test_spaces_share_nothing(stores):
    version = stores.files("a-b").put("note.md", "mine")
    other = stores.files("a")
    assert (other.get("note.md"), other.versions()) == (None, {})
    other.put("note.md", "theirs", expect=ABSENT)
    other.delete("note.md")
    assert stores.files("a-b").get("note.md") == File("mine", version)


def test_no_path_leads_out_of_the_space(files):
    for path in ("../bo", "/", "/a", "a//b", "a/./b", "a\\b", ".."):
        for use in (files.get, files.delete, files.versions, lambda path: files.put(path, "")):
            with pytest.raises(ValueError, match="Not a path"):
                use(path)


def test_a_name_that_one_home_could_not_hold_is_refused(files):
    for path in ("é" * 128, "/".join(["folder"] * 200)):
        with pytest.raises(InvalidInput, match="too long"):
            files.put(path, "")


@pytest.mark.slow
def test_concurrent_writers_lose_no_line(files):
    def append(line):
        while True:
            text, version = files.get("log.md") or File("", ABSENT)
            with suppress(Conflict):
                return files.put("log.md", f"{text}{line}\n", expect=version)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, range(16)))
    assert sorted(map(int, files.get("log.md").text.split())) == list(range(16))


def test_clearing_takes_hidden_files_too_and_spares_other_spaces(stores):
    files, other = stores.files("a"), stores.files("a-b")
    files.clear()
    for path in ("profile.md", "notes/deep/a.md", "notes/.draft"):
        files.put(path, path)
    other.put("profile.md", "theirs")
    files.clear()
    assert (files.versions(), files.get("notes/.draft")) == ({}, None)
    assert other.get("profile.md").text == "theirs"
