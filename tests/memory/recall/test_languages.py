from datetime import UTC, datetime

import pytest

from mia.language import multilingual

SAID = datetime(2024, 3, 14, 12, tzinfo=UTC)
INFLECTED = {
    "Wo sind die Katzen?": "Unsere Katze schläft gern auf dem Dachboden",
    "¿Dónde están las canciones?": "Grabamos una canción nueva con mi hermana",
    "chevaux": "Mon cheval dort dans une écurie près du village",
    "Где лежат книги?": "Я оставила книгу на верхней полке",
    "Missä talossa asumme?": "Ostimme vanhan talon järven rannalta",
}


def times(text, language):
    return [each.label for each in multilingual.times(text, SAID, [language])]


@pytest.mark.slow
def test_a_word_is_found_in_another_form(make_home, home_stores, tell, settle):
    mia = make_home(stores=home_stores).mia("default")
    tell(*INFLECTED.values(), "Wo sind die denn, und wo sind wir?", to=mia)
    settle(mia)
    assert {query: mia.search(query, kinds=["message"]).items[0].text for query in INFLECTED} == INFLECTED


def test_only_a_hit_with_the_topic_is_close(mia, tell):
    tell("Unsere Katze schläft gern auf dem Dachboden", "Die Schlüssel sind in der Schublade")
    hits = mia.search("Wo sind die Katzen?", kinds=["message"]).items
    assert [hit.text for hit in hits if hit.close] == ["Unsere Katze schläft gern auf dem Dachboden"]


def test_a_stop_word_that_means_something_is_still_found(tell, found):
    tell("Je pars en Bretagne cet été avec mes enfants", "Je pars en Savoie cet hiver avec mes enfants")
    assert "été" in found("Où est-ce que je pars en été ?")[0]


def test_an_entry_without_stems_is_found_by_its_words(tell, found, monkeypatch):
    with monkeypatch.context() as as_released:
        as_released.setattr(multilingual, "languages", lambda text: [])
        tell("Unsere Katzen schlafen gern auf dem Dachboden", "Die Schlüssel sind in der Schublade")
    assert "Katzen" in found("Wo sind die Katzen?")[0]


def test_english_gets_no_stems():
    assert multilingual.languages("We walked the dogs along the river") == []
    assert list(multilingual.query_stems("Who is Jürgen Müller?")) == []


@pytest.mark.slow
def test_a_stem_leaves_the_index_with_its_word(mia, tmp_path):
    def is_on_disk():
        return any(b".quetschkommod" in each.read_bytes() for each in tmp_path.rglob("*") if each.is_file())

    fact = mia.add_fact("me", "Instrument", "Quetschkommoden")
    mia.add_messages(
        [{"role": "user", "content": "Mein Instrument sind Quetschkommoden. Das Wetter ist schön."}]
    )
    mia.catch_up()
    assert is_on_disk()
    mia.forget(fact.id)
    mia.catch_up()
    assert not is_on_disk()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text", "labels"),
    [
        ("de", "Gestern und am 3. April 2023", ["2024-03-13", "2023-04-03"]),
        ("de", "vor 3 Tagen, im März 2021, im Januar", ["2024-03-11", "2021-03", "2024-01"]),
        ("de", "Guten Morgen, am 31. Februar", []),
        ("es", "el 5 de mayo de 2022 y la semana pasada", ["2022-05-05", "the week of 2024-03-04"]),
        ("es", "por la mañana vimos 2 dic", []),
        ("fr", "avant-hier, aujourd’hui et 2020-01-02", ["2024-03-12", "2024-03-14", "2020-01-02"]),
        ("ru", "вчера и 8 мая 2023", ["2024-03-13", "2023-05-08"]),
    ],
)
def test_times(language, text, labels):
    assert times(text, language) == labels


@pytest.mark.slow
def test_the_libraries_serve_every_language():
    for language in multilingual.STEMMED:
        assert multilingual.stems("radio", [language])[0].startswith(".rad")
        assert times("2020-01-02", language) == ["2020-01-02"]
        assert "volcano" not in multilingual.stop_words(language)


@pytest.mark.slow
def test_a_day_is_found_by_a_time_in_the_language(tell, found):
    tell("Gestern habe ich eine Suppe gekocht", at=SAID)
    tell("Gestern habe ich einen Auflauf gekocht", at=datetime(2024, 5, 2, tzinfo=UTC))
    assert "Suppe" in found("Was habe ich am 13. März gekocht?")[0]
    assert "Auflauf" in found("Was habe ich am 1. Mai 2024 gekocht?")[0]
