import json
from datetime import UTC, datetime

import pytest

from mia import InvalidInput
from mia.transfer import importing

MESSAGE = {"conversation_id": "c", "speaker": "Zoé", "text": "Café at nine", "at": "2024-03-14T09:30:00Z"}


def read(tmp_path, *lines, encoding="utf-8", newline="\n"):
    text = newline.join(
        each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in lines
    )
    (tmp_path / "m.jsonl").write_bytes(text.encode(encoding))
    return list(importing.read(tmp_path / "m.jsonl"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    assert read(tmp_path, MESSAGE, MESSAGE, encoding=encoding, newline=newline) == read(
        tmp_path, MESSAGE, MESSAGE
    )


@pytest.mark.parametrize(
    "at",
    [
        "2024-03-14 09:30",
        "2024-03-14T10:30+01:00",
        "14/03/2024 09:30",
        "March 14, 2024 9:30 am",
        1710408600000,
    ],
)
def test_spellings_of_a_time(tmp_path, at):
    assert read(tmp_path, MESSAGE | {"at": at})[0].at == datetime(2024, 3, 14, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"text": ', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ([MESSAGE], "one object"),
        ({"speaker": "a", "text": "b"}, "“conversation_id” is missing"),
        (MESSAGE | {"role": "system"}, "“role” must be 'user' or"),
        (MESSAGE | {"at": "01/02/2024"}, "more than one date"),
        (MESSAGE | {"at": "9:30"}, "more than one date"),
        (MESSAGE | {"at": "soon"}, "not a time"),
        (json.dumps(MESSAGE | {"text": "\ud800"}), "“text” holds half"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_line_is_named(tmp_path, line, problem):
    with pytest.raises(InvalidInput, match=f"m.jsonl, line 2: .*{problem}"):
        read(tmp_path, MESSAGE, line)


def test_a_second_import_adds_nothing_though_a_line_may_repeat(tmp_path, mia):
    assert [mia.add_messages(read(tmp_path, MESSAGE, MESSAGE)) for _ in range(2)] == [2, 0]


def test_an_id_cannot_be_given_to_another_message(mia):
    mia.add_messages([MESSAGE | {"id": "1"}])
    with pytest.raises(InvalidInput, match="'1' already belongs to a different message"):
        mia.add_messages([MESSAGE | {"id": "1", "text": "Tea"}])


def test_messages_of_the_same_time_keep_the_order_given(mia):
    desks = [("b", 4), ("a", 7), ("b", 9)]
    mia.add_messages(MESSAGE | {"conversation_id": id, "text": f"My desk is {desk}"} for id, desk in desks)
    mia.catch_up()
    assert [fact.value for fact in mia.facts()] == ["9"]
