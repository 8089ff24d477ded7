"""Each is refused with its cause, and nothing of it is stored."""

import zipfile

import pytest

from mia.errors import InvalidInput
from mia.transfer.archive import container
from tests.erasure.helpers import said
from tests.support.memories import contents, export, files_in, restore


@pytest.fixture
def good(home, mia, memory, tmp_path):
    mia.add_messages([said("m1", "My bank is Orvel"), said("m2", "Hello")])
    memory.files.put("notes/a.md", "Collect the oboe")
    mia.chat("Hello there")
    mia.catch_up()
    return export(home, "default", tmp_path / "a.zip")


def refusal(home, path):
    before = contents(home, "two")
    assert container.is_archive(path)
    with pytest.raises(InvalidInput) as error:
        restore(home, "two", path)
    assert contents(home, "two") == before
    return str(error.value)


def rewrite(path, name, change):
    files = files_in(path)
    files[name] = change(files[name])
    with zipfile.ZipFile(path, "w") as archive:
        for each, content in reversed(files.items()):
            if content is not None:
                archive.writestr(each, content)


def replacing(old, new):
    return lambda content: content.replace(old.encode(), new.encode())


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        (
            "manifest.json",
            lambda _: b'{"kind": "mia-archive", "format": 2}',
            "has format 2, and this Mia knows 1",
        ),
        ("manifest.json", replacing("turns.jsonl", "dreams.jsonl"), "holds dreams.jsonl"),
        ("manifest.json", replacing('"format"', '"formal"'), "is not that of a Mia archive"),
        ("turns.jsonl", lambda _: None, "lacks its file turns.jsonl"),
        ("turns.jsonl", lambda _: b"", "turns.jsonl has 0 lines, but its manifest says 1"),
        ("turns.jsonl", lambda content: content[:-9], "turns.jsonl, line 1: Invalid JSON"),
        ("assertions.jsonl", replacing('"Orvel"', '""'), "assertions.jsonl, line 1: value:"),
        ("notes.jsonl", replacing("notes/a.md", "notes/../../a.md"), "Not a path within a space"),
        ("notes.jsonl", replacing("notes/a.md", "profile.md"), "must be a Markdown file in notes/"),
        ("notes/a.md", lambda _: b"\xff\xfe\xfd", "cut short or damaged"),
        ("messages.jsonl", replacing("Hello", "x" * 400_000), "too large to store"),
    ],
)
def test_a_changed_archive(home, good, name, change, cause):
    rewrite(good, name, change)
    assert cause in refusal(home, good)


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.99])
def test_one_that_is_cut_short(home, good, kept):
    good.write_bytes(good.read_bytes()[: int(good.stat().st_size * kept)])
    assert "a.zip is cut short or damaged" in refusal(home, good)


def test_one_with_a_flipped_letter(home, good):
    rewrite(good, "turns.jsonl", bytes)  # unpacked, so that its text can be found
    good.write_bytes(good.read_bytes().replace(b"Collect the oboe", b"Collect the tuba"))
    assert "Bad CRC" in refusal(home, good)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_UNPACKED_BYTES", "unpacks to more than 300 bytes"), ("MAX_RECORD_BYTES", "longer than 300 bytes")],
)
def test_one_that_is_too_large(home, good, monkeypatch, limit, cause):
    monkeypatch.setattr(container, limit, 300)
    assert cause in refusal(home, good)


def test_one_whose_id_names_another_message_here(home, good):
    home.mia("two").add_messages([said("m2", "Goodbye")])
    assert "the id 'm2' already belongs to a different message" in refusal(home, good)
