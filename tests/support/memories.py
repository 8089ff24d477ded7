"""Fills a space by chance, and says what one holds in terms that are the same in every space."""

import json
import random
import re
import zipfile
from datetime import UTC, datetime, timedelta

from mia.agent.turn.links import LINKS
from mia.agent.turn.records import TURNS
from mia.memory.conversations.messages import MESSAGES
from mia.memory.documents.records import NewDocument
from mia.transfer.archive.archiver import Archiver

_PEOPLE = ["Ilse", "Bram", "Tove Åkesson"]
_VALUES = ["Orvel", "Tessary", "Pier 31", "备用钥匙", "Vessby", "Quill"]
_ATTRIBUTES = ["bank", "desk", "dentist"]
_ODD = ["line\r\nbreak\u2028here", 'a "quote" and a \\', "🌱 שלום", "  spaces  ", "---\ntitle: no\n---"]


def fill(home, space, seed, actions=30):
    chance = random.Random(seed)
    pick, memory = chance.choice, home.runtime(space).memory

    def day():
        return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=chance.randrange(4))  # so that times tie

    def statement():
        plain = f"My {pick(_ATTRIBUTES)} is {pick(_VALUES)}"
        return pick([plain, plain, f"I like {pick(_VALUES)}", f"I don't like {pick(_VALUES)} anymore"])

    def message(mia):
        said = {"conversation_id": pick("abc"), "speaker": pick(_PEOPLE), "at": day()}
        mia.add_messages([{**said, "text": pick([statement(), pick(_ODD)]), "id": f"m{chance.random()}"}])

    def fact(mia):
        until = pick([None, None, day() + timedelta(days=9)])
        slot = pick(_PEOPLE), pick(_ATTRIBUTES)
        mia.add_fact(*slot, pick(_VALUES), many=pick([None, True, False]), stated_at=day(), valid_until=until)

    def chat(mia):
        mia.chat(pick([statement(), f"What is my {pick(_ATTRIBUTES)}?"]), conversation_id=pick("cde"))

    def note(mia):
        memory.notes.write(pick(_VALUES), pick(_ODD), author=pick(_PEOPLE), key=str(chance.random()))

    def document(mia):
        sections = (f"# {each}\n\nThe office's {each} is {pick(_VALUES)}.\n\n" for each in _ATTRIBUTES)
        new = NewDocument(source=pick(["a.md", "b/c.md"]), title="Office", text="".join(sections), at=day())
        memory.documents.put(new, by="Ilse")

    def forget(mia):
        if facts := mia.facts(history=True):
            mia.forget(pick(facts).id)

    for action in chance.choices(
        [message, fact, chat, note, document, forget], [8, 6, 8, 2, 3, 1], k=actions
    ):
        mia = home.mia(space, pick(_PEOPLE))
        action(mia)
        mia.catch_up()


def contents(home, space):
    """Read through the service and the stores, and not through an archive."""
    mia, memory = home.mia(space), home.runtime(space).memory
    facts, notes = mia.facts(history=True), memory.notes.find(limit=1000)
    documents = list(memory.documents.all())
    turns = [each for each in TURNS.scan(memory.table) if LINKS.get(memory.table, each.id)]
    messages = [each.record for each in MESSAGES.scan(memory.table)]
    shown = {"id", "conversation_id", "status", "response", "citations"}
    found = {
        "facts": [each.model_dump_json() for each in facts],
        "notes": [each.model_dump_json() for each in notes],
        "documents": [each.model_dump_json(exclude={"digest"}) for each in documents],
        "passages": [
            each.model_dump_json() for one in documents for each in memory.documents.passages(one.id)
        ],
        "turns": [mia.turn(each.id).model_dump_json(include=shown) for each in turns],
        "conversations": [
            "".join(each.model_dump_json(exclude={"position"}) for each in memory.messages.page(id, 10**6))
            for id in {each.conversation_id for each in messages}
        ],
    }
    names = {
        **{each.id: f"fact {each.sentence}" for each in facts},
        **{each.id: f"note {each.title} {each.updated}" for each in notes},
        **{each.id: f"document {each.source}" for each in documents},
    }

    def named(text):
        return re.sub(r"\b([0-9a-f]{32}|[0-9a-f]{16})\b", lambda id: names.get(id[0], id[0]), text)

    return {kind: sorted(map(named, texts)) for kind, texts in found.items()}


def export(home, space, path):
    Archiver(home.runtime(space)).export(path)
    return path


def restore(home, space, path):
    added = Archiver(home.runtime(space)).restore(path)
    home.mia(space).catch_up()
    return added


def files_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def lines_in(path, name):
    return [json.loads(line) for line in files_in(path).get(name, b"").splitlines()]


def has_word(path, word):
    return any(
        word.lower().encode() in (name.encode() + each).lower() for name, each in files_in(path).items()
    )
