"""Exports give all that people wrote, and what is left out is counted and named."""

import json
import zipfile

import pytest

from mia.memory.recall.context import describe
from mia.transfer.importing import store
from tests.support.api import client_for, ok
from tests.transfer.archive.test_transfers import upload, work
from tests.transfer.formats.samples import chatgpt, claude, items, left_out, pack, save, slack, xlsx


def texts(path, **options):
    return [each.text for each in items(path, **options)]


def test_slack_gives_forwards_blocks_and_attachments(tmp_path):
    section = {"type": "section", "text": {"type": "mrkdwn", "text": "Freezer is warm"}}
    words = [{"type": "user", "user_id": "U1"}, {"type": "text", "text": " a < b"}]
    typed = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": words}]}]
    files = slack(
        {"user": "U1", "text": "See", "attachments": [{"author_name": "Bram", "text": "I live in Oslo"}]},
        {"bot_id": "B", "text": "", "blocks": [section]},
        {"bot_id": "B", "attachments": [{"fallback": "x", "fields": [{"title": "Load", "value": "9"}]}]},
        {"user": "U2", "blocks": typed, "reactions": [{"name": "eyes"}], "files": [{"name": "a.png"}]},
        {"user": "U2", "text": "Typed", "blocks": typed},
        {"user": "U2", "subtype": "channel_topic", "text": "set the topic: Boats"},
        {"user": "U2", "subtype": "channel_join", "text": "joined"},
    )
    path = pack(tmp_path / "s.zip", files)
    assert texts(path, me="nobody") == [
        *("See", "> Bram: I live in Oslo", "Freezer is warm", "> Load: 9"),
        *("Ilse Maes a < b", "Typed", "set the topic: Boats"),
    ]
    assert left_out(path, me="nobody") == {
        "notices of joining and the like": 1,
        "reactions": 1,
        "attached files": 1,
        "lists of accounts or settings": 2,
    }


def test_chatgpt_gives_its_canvas_and_attachments_after_a_folder_entry(tmp_path):
    def canvas(action, **fields):
        return "assistant", {"content_type": "code", "text": json.dumps(fields)}, {"recipient": action}

    chat = chatgpt(
        "c",
        ("user", {"content_type": "multimodal_text", "parts": [{"asset_pointer": "x"}, "Plan it"]}),
        ("assistant", {"content_type": "thoughts"}),
        canvas("canmore.create_textdoc", name="Plan", content="Moor at noon."),
        ("tool", "created"),
        canvas("canmore.update_textdoc", updates=[{"pattern": ".*", "replacement": "Moor at two."}]),
    )
    files = {
        "conversations-000.json": [{"id": "f", "title": "A folder"}, chat],
        "conversation_asset_file_names.json": {"file-1.dat": "lease.txt", "file-2.dat": "f.csv"},
        "file-1.dat": "The lease ends in June.",
        "file-2.dat": "subject,attribute,value\nme,bank,Orvel",
    }
    path = pack(tmp_path / "e.zip", files)
    *said, table = texts(path)
    assert said == ["Plan it", "Plan\n\nMoor at noon.", "Moor at two.", "The lease ends in June."]
    assert "| me | bank | Orvel |" in table
    assert {"pictures or audio", "steps of reasoning", "tool messages"} < left_out(path).keys()


def test_claude_gives_memories_and_instructions_but_no_reasoning(tmp_path):
    tagged = '<antThinking>Hm.</antThinking>\n<antArtifact type="x">code</antArtifact>\nHere it is.'
    files = {
        "conversations.json": [claude("c", ("assistant", tagged))],
        "memories.json": [
            {"conversations_memory": "Restores dinghies.", "project_memories": {"p": "Sails."}}
        ],
        "projects/p.json": {"uuid": "p", "name": "Boat", "prompt_template": "Use knots."},
    }
    path = pack(tmp_path / "e.zip", files)
    assert texts(path) == ["Here it is.", "Restores dinghies.", "Sails.", "Use knots."]
    assert left_out(path) == {"steps of reasoning": 1, "artifacts": 1}


def test_other_fields_and_hidden_files_are_counted(tmp_path):
    save(tmp_path / "in/m.jsonl", '{"conversation_id": "c", "speaker": "a", "text": "b", "mood": "calm"}')
    save(tmp_path / "in/mem0.json", {"results": [{"id": "a", "memory": "Tea"}], "relations": [{}, {}]})
    save(tmp_path / "in/.trash/a.md", "Old")
    save(tmp_path / "in/.DS_Store", "Litter")
    assert left_out(tmp_path / "in") == {
        "values of “mood”": 1,
        "items under “relations”": 2,
        "hidden files": 1,
    }


def test_an_imported_answer_is_chatgpts(tmp_path, mia, memory):
    store(memory, items(save(tmp_path / "c.json", [chatgpt("c", ("assistant", "Moor at noon"))])), "user")
    [record] = memory.loader.load(memory.messages.locate(["chatgpt-c-n1"]).values()).values()
    assert json.loads(describe(record.evidence, "E1", "user"))["by"] == "ChatGPT, another assistant"


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: pack(folder / "a.zip", {}),
        lambda folder: save(folder / "a.json", "[]"),
        lambda folder: save(folder / "a.csv", "subject,attribute,value\n"),
        lambda folder: save(folder / "b.csv", "name,fee\n"),
        lambda folder: xlsx(folder / "a.xlsx", Fees=[["Name", "Fee"]]),
    ],
)
def test_a_file_that_gives_nothing_is_no_success(tmp_path, run, home, make):
    path, api = make(tmp_path), client_for(home)
    assert "holds nothing" in run("import", path, code=1).err
    address = upload(api, path.name, path.read_bytes())
    work(home)
    state = ok(api.get(address))
    assert (state["status"], "holds nothing" in state["error"]) == ("failed", True)


def test_many_pictures_take_one_line(tmp_path, run, home):
    path, api = (
        pack(tmp_path / "e.zip", {"a.md": "Hi", **{f"{n}.png": "x" for n in range(120)}}),
        client_for(home),
    )
    address = upload(api, path.name, path.read_bytes())
    work(home)
    [line] = ok(api.get(address))["notices"]
    assert line.endswith("and 115 more: Mia doesn't read this kind of file.")
    assert run("import", path).err == f"Skipped {line}\n"


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zip_with_one_name_twice_gives_both(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for content in ("One", "Two", "One"):
            archive.writestr("README.md", content)
    found = {each.source.rpartition("/")[2]: each.text for each in items(tmp_path / "a.zip")}
    assert found == {"README.md": "One", "README (2).md": "Two"}
