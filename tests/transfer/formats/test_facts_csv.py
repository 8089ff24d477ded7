import pytest

from mia import InvalidInput
from mia.settings import load_settings
from mia.transfer import importing
from tests.support.homes import values
from tests.transfer.formats.samples import items, save

CLEAN = "subject,attribute,value,stated_at\nZoé,bank,Orvel,2024-03-14\nBram,desk,4,2024-04-02\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=,\nOur facts, 2024\n\n" + CLEAN.replace("\nBram", "\n,,,\nBram")).encode("utf-8-sig"),
        CLEAN.replace("subject,attribute,value,stated_at", "SUBJECT, Attribute ,Value,Stated At,"),
        CLEAN.replace("2024-03-14", "14.03.2024").replace("2024-04-02", "02.04.2024"),
        CLEAN.replace("2024-03-14", "3/14/2024").replace("2024-04-02", '"April 2, 2024"'),
        CLEAN.replace("é", "e\u0301") + CLEAN.splitlines()[0],
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert items(save(tmp_path / "FACTS.CSV", content)) == items(save(tmp_path / "clean.csv", CLEAN))


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Ilse,desk,9,01/02/2024", "more than one date.*whether the day or the month"),
        ("Ilse,desk,9,soon", "“stated_at”, 'soon' is not a time"),
        ("Ilse,desk,,2024-01-01", "“value” is missing"),
        ("Ilse,plays,oboe, banjo,2024-01-01", "more cells than the header"),
        ('Ilse,desk,"9\nTove,desk,3', "quotation mark"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, problem):
    with pytest.raises(InvalidInput, match=f"f.csv, line 4: .*{problem}"):
        items(save(tmp_path / "f.csv", CLEAN + row))


def test_an_option_settles_the_order_of_day_and_month(tmp_path):
    path = save(tmp_path / "f.csv", "subject,attribute,value,date\nIlse,desk,9,01/02/2024")
    assert [items(path, day_first=first)[0].stated_at.month for first in (True, False)] == [2, 1]


def test_an_undated_row_is_as_old_as_its_file_even_when_that_is_saved_again(tmp_path, mia, memory):
    table = "subject,attribute,value\nme,bank,Orvel"
    mia.add_fact("user", "bank", "Tessary")
    for day, added in (("2020-01-01", 1), (None, 0)):
        assert importing.store(memory, items(save(tmp_path / "f.csv", table, on=day)), "user").facts == added
        assert values(mia.facts()) == ["Tessary"]
    assert values(mia.facts("user", history=True)) == ["Orvel", "Tessary"]


def test_a_row_that_would_cost_a_working_time_zone_is_skipped(run, mia, tmp_path):
    rows = "subject,attribute,value\nme,time zone,Asia/Tokyo\nme,time zone,Europe/Lisbn\n"
    assert "Did you mean Europe/Lisbon?" in " ".join(
        "".join(run("import", save(tmp_path / "me.csv", rows))).split()
    )
    assert mia.profile().time_zone == "Asia/Tokyo"


def test_full_width_letters_and_a_spreadsheets_day_numbers_read_as_their_clean_forms(tmp_path):
    typed = CLEAN.replace("Bram,desk,4", "Ｂｒａｍ,desk,４").replace("2024-03-14", "45365")
    assert items(save(tmp_path / "a.csv", typed)) == items(save(tmp_path / "clean.csv", CLEAN))
    kept = items(save(tmp_path / "a.csv", "subject,attribute,value\na,b,10³ m²\na,c,東京（本社）"))
    assert [each.value for each in kept] == ["10³ m²", "東京（本社）"]


def test_a_mode_may_be_in_any_letter_case(monkeypatch):
    monkeypatch.setenv("MIA_MODE", "Strict")
    assert load_settings().mode == "strict"
