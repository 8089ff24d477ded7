"""In a random space, a random erasure leaves none of its words, and changes nothing outside its preview."""

import random
from datetime import UTC, datetime, timedelta

from mia.access import Keys
from mia.agent.turn.records import TURNS
from mia.channels.slack.directory import Directory
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.person import erase_person
from mia.language.sentences import split
from mia.memory.conversations.messages import MESSAGES
from mia.memory.documents.records import PASSAGES, NewDocument
from mia.memory.facts.records import Assertion, Source
from mia.memory.spaces.sharing import share
from tests.support.seeds import seeds

_PEOPLE = ["Ilse", "Bram", "Tove"]
_ATTRIBUTES = ["bank", "dentist", "cat"]
_SPACES = ["default", "reader"]


class World:
    """Each thing that can be erased has a word of its own, by which every copy is found."""

    def __init__(self, home, seed):
        self.home, self.chance = home, random.Random(seed)
        self.memory = home.runtime("default").memory
        self.words = (f"Zq{a}{b}x" for a in "bcdfghjklm" for b in "bcdfghjklm")
        self.values, self.things = [], []
        share(home.stores, "reader", "default")
        self.memory.space.update(mode="assistant")
        acts = [self.tell, self.post, self.ask, self.gossip, self.note, self.document]
        for act in [self.tell, *self.chance.choices(acts, [5, 3, 7, 3, 2, 2], k=18)]:
            act(home.mia("default", self.chance.choice(_PEOPLE)))
            if self.chance.random() < 0.7:
                home.mia("default").catch_up()
        home.mia("default").catch_up()

    def value(self):
        self.values.append(next(self.words))
        return self.values[-1]

    def tell(self, mia):
        told = [
            f"My {each} is {self.value()}."
            for each in self.chance.sample(_ATTRIBUTES, self.chance.choice([1, 2]))
        ]
        conversation, aside = self.chance.choice("abc"), next(self.words)
        mia.chat(" ".join([*told, f"Rain fell on {aside} all day."]), conversation_id=conversation)
        self.things.append(("conversation", conversation, aside))

    def post(self, mia):
        at = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=self.chance.randrange(9))
        slot = self.chance.choice(_PEOPLE), self.chance.choice(_ATTRIBUTES)
        mia.add_fact(*slot, self.value(), stated_at=at, many=self.chance.choice([None, None, True]))

    def ask(self, mia):
        pick = self.chance.choice
        question = pick(
            [f"What is {pick(_PEOPLE)}'s {pick(_ATTRIBUTES)}?", "Show my notes", "Where did rain fall?"]
        )
        pick([mia, mia, self.home.mia("reader")]).chat(question, conversation_id=pick("cde"))

    def gossip(self, mia):
        text = f"Good morning. We spoke of {self.chance.choice(self.values)} today."
        mia.add_messages([{"conversation_id": self.chance.choice("af"), "speaker": "Uma", "text": text}])

    def note(self, mia):
        word = next(self.words)
        content = f"Buy {word} soon. Ask {self.chance.choice(self.values)} first."
        self.things.append(
            ("note", self.memory.notes.write("List", content, author="Uma", key=word).id, word)
        )

    def document(self, mia):
        word, subject = next(self.words), self.chance.choice(["office", "depot"])
        text = f"# Rules\n\nThe {subject}'s bank is {self.value()}. Gulls love {word} jam.\n"
        self.memory.documents.put(
            NewDocument(source=f"{len(self.things)}.md", title="Rules", text=text), by="Uma"
        )
        self.things.append(("document", f"{len(self.things)}.md", word))

    def choose(self):
        """An erasure, and a word that must go with it."""
        stores, kind = self.home.stores, self.chance.choice(["fact", "fact", "thing", "thing", "person"])
        fact = self.chance.choice(self.home.mia("default").facts(history=True))
        if kind == "thing":
            kind, id, word = self.chance.choice(self.things)
            return lambda eraser: getattr(eraser, kind)(id), word
        if kind == "person":
            return lambda eraser: erase_person(
                fact.subject, [eraser], Keys(stores), Directory(stores)
            ), fact.value
        return lambda eraser: eraser.facts([fact.id]), fact.value

    def contents(self):
        """By space and ref, as a preview names them."""
        found = {}
        for space in _SPACES:
            mia, memory = self.home.mia(space), self.home.runtime(space).memory
            own = {
                **{f"fact/{each.id}": (each.sentence, each.periods) for each in mia.facts(history=True)},
                **{f"note/{each.id}": each for each in memory.notes.find(limit=99)},
                **{f"document/{id}": each.text for id, each, _ in PASSAGES.scan(memory.table)},
                **{f"turn/{each.id}": mia.turn(each.id) for each in TURNS.scan(memory.table)},
            }
            for id, each, _ in MESSAGES.scan(memory.table):
                own[f"turn/{each.turn}/reply" if each.role == "assistant" else f"message/{id}"] = each.text
            found |= {(space, ref): each for ref, each in own.items()}
        return found


@seeds(24, quick=0)
def test_its_words_are_gone_and_the_rest_is_as_it_was(home, holding, seed):
    world = World(home, seed)
    erase, word = world.choose()
    before = world.contents()
    also = [each.ref for each in erase(Eraser(world.memory, options=ErasureOptions(preview=True))).mentions]
    seen = erase(Eraser(world.memory, options=ErasureOptions(preview=True, also=also)))
    assert holding(word)
    assert world.contents() == before

    assert (
        erase(Eraser(world.memory, options=ErasureOptions(also=also, shown=seen.shown))).removed
        == seen.removed
    )

    assert holding(word) == []
    after, items = world.contents(), {(each.space or "default", each.ref): each for each in seen.items}
    assert after.keys() <= before.keys()
    for (space, ref), was in before.items():
        item = items.get((space, ref.removesuffix("/reply"))) or items.get((space, f"file/{ref[9:25]}"))
        if item is None or (item.kind == "details" and isinstance(was, str)):
            assert after.get((space, ref)) == was
        elif item.kind in ("message", "passage") and not item.whole:
            rest = [each.strip() for each in split(was) if each.strip() not in item.text]
            assert [each.strip() for each in split(after[space, ref])] == rest


@seeds(4, quick=0)
def test_the_values_that_stay_hold_when_they_did(mia, memory, seed):
    chance = random.Random(seed)

    def day():
        return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=chance.randrange(30))

    for slot in map(str, range(15)):
        for number in range(8):
            begins, source = (
                chance.choice([None, day()]),
                Source(id=f"{slot}-{number}", speaker="Ilse", at=day()),
            )
            said = Assertion(subject="Acme", attribute=slot, value=chance.choice("ABCD"), source=source)
            said.retract, said.many = chance.random() < 0.2, chance.choice([None] * 6 + [True, False])
            said.valid_from, said.position = begins, (number, 0)
            said.valid_until = chance.choice([None, None, begins and begins + timedelta(days=3)])
            memory.ledger.append(said)
        for _ in range(2):
            if before := mia.facts("Acme", slot, history=True):
                id = chance.choice(before).id
                going = {each.ref for each in mia.forget(id, preview=True).items}
                mia.forget(id)
                assert mia.facts("Acme", slot, history=True) == [
                    each for each in before if f"fact/{each.id}" not in going
                ]
