"""Seeded: a failure names its seed, and repeats."""

import csv
import io
import json
from random import Random

import pytest

from mia import InvalidInput
from mia.memory.documents.records import NewDocument
from mia.memory.documents.text import cut
from mia.transfer import importing
from mia.transfer.importing import json_stream
from tests.transfer.formats.samples import chatgpt, claude, docx, items, pack, pdf, pptx, save, slack, xlsx

WORDS = ["café", "Zoé’s", '"so"', "a,b;c", "\\u", "€5", "x\ny", "{[", "4", "long" * 40]
WIDE = [*WORDS, "钥匙", "😀"]

seeded = pytest.mark.parametrize("seed", range(25))


def sentence(random, words=WIDE):
    return " ".join(random.choices(words, k=random.randint(1, 8)))


@seeded
def test_an_export_gives_back_every_turn_however_it_is_saved(tmp_path, monkeypatch, seed):
    random = Random(seed)
    monkeypatch.setattr(json_stream, "_CHUNK", random.choice([1, 13, 4096]))
    chats = [
        [
            (random.choice(["user", "assistant"]), sentence(random))
            for _ in range(random.randint(not number, 5))
        ]
        for number in range(random.randint(1, 4))
    ]
    shape = random.choice([chatgpt, claude])
    export = [shape(f"c{number}", *turns) for number, turns in enumerate(chats)]
    text = json.dumps(export, indent=random.choice([None, 2]), ensure_ascii=random.random() < 0.5)
    content = text.replace("\n", random.choice(["\n", "\r\n"])).encode(
        random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
    )
    path = pack(tmp_path / "e.zip", {"e/conversations.json": content}) if seed % 2 else tmp_path / "c.json"
    save(tmp_path / "c.json", content)
    assert [(each.role, each.text) for each in items(path)] == [turn for turns in chats for turn in turns]


@seeded
def test_a_table_gives_back_every_row_however_it_is_saved(tmp_path, seed):
    random = Random(seed)
    rows = [
        {name: sentence(random, WORDS[:-1]) for name in ("subject", "attribute", "value")} for _ in range(9)
    ]
    text = io.StringIO(newline="")
    text.write(random.choice(["", "Facts\r\n\r\n"]))
    writer = csv.DictWriter(text, random.sample(list(rows[0]), 3), delimiter=random.choice(",;\t|"))
    writer.writeheader()
    writer.writerows(rows)
    content = text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert [each.model_dump(include={*rows[0]}) for each in items(save(tmp_path / "f.csv", content))] == rows


@seeded
def test_passages_join_into_their_text(seed):
    random = Random(seed)
    marks = [" ", ". ", "\n", "\n\n", "\n# ", "\n```\n"]
    text = "".join(sentence(random) + random.choice(marks) for _ in range(random.randint(1, 200)))
    pieces = [piece for _, piece in cut(text)]
    assert "".join(pieces) == text
    assert all(0 < len(piece.strip().encode()) <= 900 for piece in pieces)


@pytest.mark.parametrize("seed", range(5))
def test_after_any_edits_the_facts_are_those_of_the_last_version(mia, memory, advance, seed):
    random = Random(seed)
    for _ in range(6):
        fees = {f"{name} fee": str(random.randint(1, 2)) for name in random.sample(["car", "boat", "van"], 2)}
        text = random.choice([" ", "\n# More\n"]).join(f"The {name} is {fee}." for name, fee in fees.items())
        memory.documents.put(NewDocument(source="a", title="Fees", text=text), by="user")
        mia.catch_up()
        advance(60)
        assert {each.subject: each.value for each in mia.facts()} == fees


@pytest.mark.parametrize("seed", range(5))
def test_any_order_of_partial_imports_ends_in_the_same_memory(tmp_path, mia, memory, seed):
    random = Random(seed)
    days = random.sample(range(1, 29), 8)
    chats = [
        chatgpt(f"c{day}", ("user", f"My desk is {day}"), start=1_700_000_000 + day * 86_400) for day in days
    ]
    save(tmp_path / "in" / "conversations.json", chats)
    save(
        tmp_path / "in" / "f.csv",
        "subject,attribute,value,date\n" + "".join(f"Bram,desk,{day},2020-01-{day:02}\n" for day in days),
    )
    found = items(tmp_path / "in")
    runs = [*(random.sample(found, random.randint(1, 9)) for _ in range(3)), found, found]
    assert sum(importing.store(memory, run, "user").added for run in runs) == 16
    mia.catch_up()
    assert [(each.value, len(each.sources)) for each in mia.facts()] == [(str(max(days)), 1)] * 2


@pytest.mark.parametrize(
    "name", ["c.json", "s.zip", "f.csv", "m.jsonl", "a.md", "a.html", "a.docx", "a.pdf", "a.xlsx", "a.pptx"]
)
@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_by_name_and_never_crashes(tmp_path, name):
    makers = {
        "c.json": lambda path: save(path, [chatgpt("c", ("user", "Hi"))]),
        "s.zip": lambda path: pack(path, slack({"user": "U1", "text": "Hi"})),
        "f.csv": lambda path: save(path, 'subject,attribute,value,date\nA,b,"c",14/03/2024 09:30+01:00\n'),
        "m.jsonl": lambda path: save(
            path, '{"conversation_id": "c", "speaker": "a", "text": "b", "at": 1.7e9}'
        ),
        "a.md": lambda path: save(path, "---\ntitle: [A]\ndate: 0001-01-01T00:00+01:00\n---\n# B\nC"),
        "a.html": lambda path: save(
            path, "<!DOCTYPE html><meta charset=koi8-r><![CDATA[x]]><p hidden>&#65;</p>"
        ),
        "a.docx": lambda path: docx(path, "<w:p><w:r><w:t>Hi</w:t></w:r></w:p>"),
        "a.xlsx": lambda path: xlsx(path, Fees=[["May", 9]]),
        "a.pptx": lambda path: pptx(path, "<sp><a:p><a:r><a:t>Hi</a:t></a:r></a:p></sp>"),
        "a.pdf": lambda path: pdf(path, "Hi"),
    }
    whole, refusals = makers[name](tmp_path / name).read_bytes(), []
    for seed in range(60 if name.endswith("x") else 300):
        random, damaged = Random(seed), bytearray(whole)
        for _ in range(random.randint(1, 3)):
            damaged[random.randrange(len(whole))] = random.choice([random.randrange(256), *b'09"[{'])
        try:
            items(save(tmp_path / name, bytes(damaged[: None if seed % 5 else seed])), me="nobody")
        except InvalidInput as error:
            refusals.append(str(error))
    assert [each for each in refusals if name not in each] == []
