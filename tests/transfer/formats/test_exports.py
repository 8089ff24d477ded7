"""ChatGPT, Claude, Slack and mem0."""

import json
from datetime import UTC, datetime

import pytest

from mia import InvalidInput
from mia.transfer.importing import json_stream
from tests.transfer.formats.samples import MARCH, chatgpt, claude, items, pack, save, slack


def spoken(found):
    return [(each.speaker, each.role, each.text) for each in found]


def test_chatgpt_gives_what_was_shown_on_the_last_branch(tmp_path):
    voice = {"content_type": "multimodal_text", "parts": [{"asset_pointer": "x"}, {"text": "By voice"}]}
    chat = chatgpt(
        "c",
        ("system", "Be brief"),
        ("user", "Hidden", {"metadata": {"is_visually_hidden_from_conversation": True}}),
        ("user", "I live in Porto"),
        ("assistant", "search(Porto)", {"recipient": "web"}),
        ("tool", "Results"),
        ("assistant", 'In \ue200entity\ue202["city","Porto",0]\ue201! \ue200cite\ue202turn0\ue201'),
        ("user", voice, {"create_time": None}),
    )
    chat["mapping"]["edited"] = {**chatgpt("c", ("user", "I live in Oslo"))["mapping"]["n1"], "parent": "n2"}
    found = items(save(tmp_path / "conversations.json", [chat]), user="ilse")
    assert spoken(found) == [
        ("ilse", "user", "I live in Porto"),
        ("ChatGPT", "assistant", "In Porto!"),
        ("ilse", "user", "By voice"),
    ]
    assert [each.at.timestamp() - MARCH for each in found] == [2.5, 5.5, 5.5]


def test_an_export_reads_alike_zipped_unpacked_or_in_an_outer_archive(tmp_path):
    files = {
        "conversations-000.json": [chatgpt("a", ("user", "One"))],
        "conversations-001.json": [chatgpt("b", ("user", "Two"))],
        "chat.html": "<p>Both again</p>",
        "user.json": {"email": "ilse@example.org"},
        "__MACOSX/._chat.html": "litter",
    }
    for name, content in files.items():
        save(tmp_path / "export" / name, content)
    inner = pack(tmp_path / "export.zip", files)
    outer = pack(tmp_path / "outer.zip", {"data/export.zip": inner.read_bytes()})
    assert [each.text for each in items(inner)] == ["One", "Two"]
    assert items(inner) == items(tmp_path / "export") == items(outer)


def test_a_very_long_message_is_kept_in_pieces(tmp_path):
    found = items(save(tmp_path / "c.json", [chatgpt("c", ("user", "x" * 200_000))]))
    assert (len({each.id for each in found}), "".join(each.text for each in found)) == (3, "x" * 200_000)


def test_claude_leaves_out_reasoning_and_keeps_attachments_as_documents(tmp_path):
    attached = {"attachments": [{"file_name": "cv.txt", "extracted_content": "My name is Tove"}]}
    blocks = {"content": [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Done"}]}
    chat = claude("c", ("user", "Read this", attached), ("assistant", "Hm Done", blocks))
    project = {"uuid": "p", "docs": [{"uuid": "d", "filename": "plan.md", "content": "Sail in May"}]}
    files = {"conversations.json": [chat], "projects.json": [project], "users.json": [{"uuid": "u"}]}
    asked, attachment, reply, plan = items(pack(tmp_path / "claude.zip", files))
    assert spoken([asked, reply]) == [("user", "user", "Read this"), ("Claude", "assistant", "Done")]
    assert [(each.title, each.text) for each in (attachment, plan)] == [
        ("cv.txt", "My name is Tove"),
        ("plan.md", "Sail in May"),
    ]


def test_claude_leaves_out_a_message_that_was_edited(tmp_path):
    parents = {"Hi": "root", "Hello": "c-0", "Desk 4": "c-1", "Desk 9": "c-1"}
    chat = claude("c", *(("user", text, {"parent_message_uuid": id}) for text, id in parents.items()))
    assert [each.text for each in items(save(tmp_path / "c.json", [chat]))] == ["Hi", "Hello", "Desk 9"]


def test_slack_names_people_and_keeps_namesakes_and_threads_apart(tmp_path):
    files = slack(
        {"user": "U1", "text": "<@U2> see <https://example.org|the plan> &amp; <#C1|general>"},
        {"user": "U2", "subtype": "channel_join", "text": "joined"},
        {"user": "U3", "text": "Will do", "thread_ts": f"{MARCH}.000100"},
        {"subtype": "bot_message", "username": "Builds", "text": "My name is Builds"},
    )
    found = items(pack(tmp_path / "slack.zip", files), me="@Ilse")
    assert spoken(found) == [
        ("user", "user", "Bram Oud (bram) see the plan (https://example.org) & #general"),
        ("Bram Oud (bram2)", "user", "Will do"),
        ("Builds", "assistant", "My name is Builds"),
    ]
    assert [each.conversation_id for each in found[:2]] == ["slack-general", f"slack-general-{MARCH}.000100"]


@pytest.mark.parametrize("me", [None, "Tove", "Bram Oud"])
def test_slack_asks_who_the_importer_is(tmp_path, me):
    path = pack(tmp_path / "slack.zip", slack({"user": "U1", "text": "Hi"}))
    with pytest.raises(InvalidInput, match=r"bram, bram2.*Say which is you"):
        items(path, me=me)
    assert items(path, me="nobody")[0].speaker == "Ilse Maes"


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"count": 2, "results": rows}])
def test_mem0_dates_a_memory_by_its_last_change(tmp_path, wrap):
    times = {"created_at": "2023-01-01T00:00:00", "updated_at": "2024-03-14T02:30:00-07:00"}
    rows = [
        {"id": "a", "memory": "User's bank is Orvel", "user_id": "u7", **times},
        {"id": "b", "memory": "Suggested a kayak", "user_id": "u7", "attributed_to": "assistant"},
    ]
    path = save(tmp_path / "dump.json", wrap(rows))
    with pytest.raises(InvalidInput, match=r"\(u7\).*Say which is you"):
        items(path)
    bank, kayak = items(path, me="u7")
    assert (bank.speaker, bank.at, kayak.role) == ("user", datetime.fromtimestamp(MARCH, UTC), "assistant")


def test_half_an_emoji_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(json_stream, "_CHUNK", 7)
    text = json.dumps([chatgpt("c", ("user", "a\ud83d b \ude00 😀 \\ud83d"))])
    assert items(save(tmp_path / "c.json", text))[0].text == "a\ufffd b \ufffd 😀 \\ud83d"


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('[\n{"mapping": {},\n"id": "a"},\n{"id" 4}\n\n]', "line 4: this is not valid JSON"),
        ('[\n{"mapping": {}, "id": "a', "line 2: .*cut short"),
        ("", "line 1: .*empty"),
        ("[" * 1_000_000, "nested more than 200 levels"),
        (
            [chatgpt("a"), {"mapping": {"n": {"message": {}}}, "id": "b"}],
            "record 2: “mapping.n.message.author” is missing",
        ),
        ({"name": "package"}, "no export of ChatGPT"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, problem):
    with pytest.raises(InvalidInput, match=problem):
        items(save(tmp_path / "c.json", content))


def test_archives_that_are_damaged_too_deep_or_too_dense_are_refused(tmp_path):
    with pytest.raises(InvalidInput, match="damaged or cut short"):
        items(save(tmp_path / "cut.zip", pack(tmp_path / "a.zip", {"a.md": "Text"}).read_bytes()[:-30]))
    with pytest.raises(InvalidInput, match="unpacks to 20,000,000 bytes"):
        items(pack(tmp_path / "dense.zip", {"a.txt": " " * 20_000_000}))
    for _ in range(3):
        pack(tmp_path / "a.zip", {"a.zip": (tmp_path / "a.zip").read_bytes()})
    assert "nested more than 3 deep" in items(tmp_path / "a.zip")[0].reason
