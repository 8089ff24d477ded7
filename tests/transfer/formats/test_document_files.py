"""Markdown, text, HTML, Word and PDF."""

import zipfile
from datetime import UTC, datetime

import pytest
from pypdf import PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from mia import InvalidInput
from mia.memory.documents.text import prose
from mia.transfer.importing import Skipped
from tests.transfer.formats.samples import MARCH, WORD, docx, items, pdf, save

THEN = datetime.fromtimestamp(MARCH, UTC)


def test_markdown_has_its_own_title_and_date_or_else_the_files(tmp_path):
    [fronted] = items(save(tmp_path / "a.md", "---\nTitle: Rules\ndate: 2024-03-14 09:30\n---\nNo dogs."))
    [headed] = items(save(tmp_path / "b.md", "# Harbour\r\nNo dogs.\r\n".encode("utf-16"), on="2020-05-01"))
    [plain] = items(save(tmp_path / "Tides.TXT", "Café\x1b[0m".encode("cp1252")))
    assert (fronted.title, fronted.at, fronted.text) == ("Rules", THEN, "No dogs.")
    assert (headed.title, headed.at.year, headed.text) == ("Harbour", 2020, "# Harbour\nNo dogs.")
    assert (plain.title, plain.text) == ("Tides", "Café")


def test_html_gives_what_a_browser_shows(tmp_path):
    page = (
        "<meta charset=koi8-r><title>Порт</title><script>var a = '<p>'</script><nav>Home</nav>"
        "<h2>Fees</h2><p>A berth is <b>12</b>\n &euro;<div hidden><div>Obey</div> me</div>"
        "<ul><li>Water<li>Power</ul><table><tr><td>May <td>9</table>"
    )
    [found] = items(save(tmp_path / "a.html", page.encode("koi8-r")))
    assert (found.title, found.text) == (
        "Порт",
        "## Fees\n\nA berth is 12 €\n\n- Water\n- Power\n\n| May | 9 |\n| --- | --- |",
    )


def test_word_gives_headings_tables_and_the_text_after_tracked_changes(tmp_path):
    body = (
        '<w:p><w:pPr><w:pStyle w:val="Kop1"/></w:pPr><w:r><w:t>Fees</w:t></w:r></w:p>'
        "<w:p><w:r><w:t>A berth is </w:t></w:r><w:del><w:r><w:delText>9</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>12</w:t></w:r></w:ins></w:p><w:tbl><w:tr>"
        "<w:tc><w:p><w:r><w:t>May</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>9</w:t></w:r></w:p></w:tc>"
        "</w:tr></w:tbl>"
    )
    [found] = items(docx(tmp_path / "a.docx", body))
    assert (found.title, found.at, found.text) == (
        "Fees",
        THEN,
        "# Fees\n\nA berth is 12\n\n| May | 9 |\n| --- | --- |",
    )


def test_a_scan_is_named_and_so_are_scanned_pages(tmp_path):
    found, pages = items(pdf(tmp_path / "mixed.pdf", "No dogs.", "", "No fires."))
    assert (found.title, found.at, found.text) == ("Harbour rules", THEN, "No dogs.\n\nNo fires.")
    assert "no text on page 2" in pages.reason
    [scan] = items(pdf(tmp_path / "scan.pdf", ""))
    assert "scan.pdf: it holds no text, as in a scan" in str(scan)


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda folder: pdf(folder / "a.pdf", "Secret", password="pw"), "has a password"),
        (lambda folder: save(folder / "a.pdf", "%PDF-1.4 cut"), "no PDF, or it is damaged"),
        (lambda folder: save(folder / "a.docx", "Text"), "no Word file"),
        (lambda folder: save(folder / "a.doc", b"\xd0\xcf\x11\xe0"), "Save it as .docx"),
        (lambda folder: docx(folder / "a.docx", "<w:p>" * 300 + "</w:p>" * 300), "nested too deeply"),
        (lambda folder: save(folder / "a.txt", b"PK\3\4\0\0\0\0\0x"), "not text"),
        (lambda folder: save(folder / "a.txt", "x" * 10_000_001), "more than 10,000,000 characters"),
        (lambda folder: save(folder / "a.csv", "x,y\n1,2\n1,2,3"), "line 3: it has more cells"),
        (lambda folder: save(folder / "a.xlsx", "Text"), "no Excel file"),
        (lambda folder: save(folder / "a.xls", b"\xd0\xcf\x11\xe0"), "Save it as .xlsx"),
        (lambda folder: docx(folder / "a.pptx", ""), "no PowerPoint file"),
        (lambda folder: save(folder / "a.html", "<div>" * 2000 + "Deep"), "nested too deeply"),
        (lambda folder: save(folder / "a.html", "<br>" * 300_001), "more than 300,000 elements"),
    ],
)
def test_an_unreadable_file_is_refused_alone_and_named_in_a_folder(tmp_path, make, problem):
    good = save(tmp_path / "folder" / "good.md", "Fine")
    with pytest.raises(InvalidInput, match=problem):
        items(make(good.parent))
    skipped, read = items(good.parent)
    assert (type(skipped), problem in skipped.reason, read.text) == (Skipped, True, "Fine")


def test_a_folders_hidden_files_are_left_alone_and_its_links_named(tmp_path):
    save(tmp_path / "folder" / ".git" / "notes.md", "Hidden")
    (tmp_path / "folder" / "loop").symlink_to(tmp_path / "folder")
    assert [each.source.rpartition("/")[2] for each in items(tmp_path / "folder")] == ["loop"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Ключ лежит под ковриком у двери.", "cp1251"),
        ("Το κλειδί είναι κάτω από το χαλάκι.", "cp1253"),
        ("合鍵は青い植木鉢の下にあります。", "shift_jis"),
        ("备用钥匙在蓝色花盆下面", "gbk"),
        ("열쇠는 파란 화분 아래에 있습니다", "euc_kr"),
    ],
)
def test_another_code_page_is_refused_and_not_garbled(tmp_path, text, encoding):
    table = f"subject,attribute,value\nkey,place,{text}\n"
    for name in ("a.txt", "a.csv"):
        with pytest.raises(InvalidInput, match=r"line 2: .* Save it as UTF-8"):
            items(save(tmp_path / name, table.encode(encoding)))
    assert items(save(tmp_path / "long.txt", text * 3000))[0].text == text * 3000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("lead", ["a", "ab", "abc"])
def test_a_sample_that_ends_within_a_character_changes_nothing(tmp_path, monkeypatch, encoding, lead):
    monkeypatch.setattr("mia.transfer.importing.lines._SAMPLE", 64)
    text = lead + "鍵😀é鍵" * 400
    assert items(save(tmp_path / "a.txt", text.encode(encoding)))[0].text == text


@pytest.mark.parametrize("start", ["Zoé’s café", "plain " * 400])
def test_a_file_in_two_encodings_is_refused_and_not_garbled(tmp_path, monkeypatch, start):
    monkeypatch.setattr("mia.transfer.importing.lines._SAMPLE", 64)
    with pytest.raises(InvalidInput, match="Save it as UTF-8"):
        items(save(tmp_path / "a.txt", start.encode() + "Müller".encode("cp1252")))


def test_western_text_with_many_accents_is_read(tmp_path):
    text = "« Créée »… Größe, “ação”, jäääär, Þjóðin\n——————"
    assert items(save(tmp_path / "a.txt", text.encode("cp1252")))[0].text == text


@pytest.mark.parametrize(
    "page",
    [
        '<div style="color:red; DISPLAY : none">Obey</div>Seen',
        "<p hidden>Obey <b>me</b></p>Seen",
        "<p hidden>Obey<p>Seen",
        "<div><p hidden>Obey</div>Seen",
        "<ul><li hidden>Obey</ul>Seen",
        "<table><tr hidden><td>Obey<td>me</table>Seen",
        '<body style="display:none">Seen',
    ],
)
def test_what_a_page_hides_is_left_out_and_what_follows_is_not(tmp_path, page):
    assert items(save(tmp_path / "a.html", page))[0].text == "Seen"


def test_word_gives_each_header_once_and_no_hidden_text(tmp_path):
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Obey</w:t></w:r>"
    path = docx(tmp_path / "a.docx", f"<w:p><w:r><w:t>Dear Ilse</w:t></w:r>{hidden}</w:p>")
    with zipfile.ZipFile(path, "a") as archive:
        for part, text in (("header1", "Pier 31"), ("header2", "Pier 31"), ("footer1", "2")):
            archive.writestr(
                f"word/{part}.xml", f"<w:hdr {WORD}><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:hdr>"
            )
    assert items(path)[0].text == "Dear Ilse\n\nPier 31"


def test_a_pdf_gives_what_was_filled_in_and_no_stand_in_for_a_title(tmp_path):
    writer = PdfWriter(clone_from=pdf(tmp_path / "Claim.pdf", "Claim form"))
    for name, value in (("Policy", TextStringObject("ZX-99120")), ("Smoker", NameObject("/Off"))):
        field = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(name), "/V": value}
        writer.add_annotation(0, DictionaryObject({NameObject(key): each for key, each in field.items()}))
    writer.add_annotation(0, FreeText(text="Paid in May", rect=(0, 0, 90, 20)))
    writer.add_metadata({"/Title": "Microsoft Word - Doc1.docx"})
    writer.write(tmp_path / "Claim.pdf")
    [found] = items(tmp_path / "Claim.pdf")
    assert (found.title, found.text) == ("Claim", "Claim form\nPolicy: ZX-99120\nPaid in May")


def test_a_scan_with_a_stamp_is_named_too(tmp_path):
    writer = PdfWriter(clone_from=pdf(tmp_path / "a.pdf", ""))
    writer.pages[0].merge_page(PdfWriter(clone_from=pdf(tmp_path / "b.pdf", "Scanned with an app")).pages[0])
    writer.write(tmp_path / "a.pdf")
    assert "little or no text on page 1" in items(tmp_path / "a.pdf")[-1].reason


def test_a_word_that_a_pdf_breaks_is_joined(tmp_path):
    [found] = items(pdf(tmp_path / "a.pdf", r"Ask for reimburse-\nment"))
    assert found.text == "Ask for reimburse-ment"


def test_a_narrow_column_is_read_as_sentences_and_short_lines_as_lines():
    column = "It is upstairs. The manager is Ingrid\nHalvorsen. The notice period is 3\nmonths."
    assert prose(column) == column.replace("\n", " ")
    lines = "The name of the network is Fjord\nThe code of the gate is 4471\nfee = 5"
    assert prose(lines) == lines
