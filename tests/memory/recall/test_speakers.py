import pytest

from mia.memory.recall.speakers import note_speakers
from tests.support.homes import WordEmbedder


class Listening(WordEmbedder):
    def embed(self, texts, *, query=False):
        if query:
            (self.asked,) = texts
        return super().embed(texts)


@pytest.mark.parametrize(
    ("query", "embedded"),
    [
        ("Where does Ilse live?", "Where does I live?"),
        ("What is Ilse Berg’s trade?", "What is my trade?"),
        ("Where does Runa live?", "Where does Runa live?"),
        ("Who saw the berg?", "Who saw the berg?"),
        ("Wo wohnt Ilse?", "Wo wohnt Ilse?"),
    ],
)
def test_only_a_speakers_name_is_embedded_as_the_first_person(make_home, tell, query, embedded):
    embedder = Listening()
    mia = make_home(embedder=embedder).mia("default")
    tell("Runa and I live in Lisbon", speaker="Ilse Berg", to=mia)
    mia.search(query)
    assert embedder.asked == embedded


def test_the_list_of_speakers_is_short_holds_no_name_and_goes_with_a_wipe(memory):
    space = memory.space
    note_speakers(
        space, ["Ilse", *(f"Guest{first}{last}" for first in "abcdefghijk" for last in "abcdefghijk")]
    )
    assert len(space.reload().speakers) == 100
    assert "guest" not in space.record.model_dump_json().lower()
    space.begin_wipe()
    space.end_wipe()
    assert space.reload().speakers == []
