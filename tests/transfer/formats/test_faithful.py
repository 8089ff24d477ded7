"""A document says what its file says: nothing is dropped, shifted or run together."""

import zipfile
from datetime import date

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from benchmarks.imports import check
from mia import InvalidInput
from mia.memory.documents.records import NewDocument
from mia.memory.documents.text import cut
from mia.transfer.formats import markup, word
from mia.transfer.importing import store, text_of
from tests.transfer.formats.samples import (
    cell,
    docx,
    items,
    left_out,
    paragraph,
    pdf,
    pptx,
    relations,
    run,
    save,
    word_table,
    xlsx,
)

RAISED = '<w:vertAlign w:val="superscript"/>'
FIGURES = "Fee ~~40~~ 25, limit 120^3 seats"


def text(path):
    [found] = items(path)
    return found.text


def rows(path):
    lines = (line for line in text(path).splitlines() if line.startswith("|") and "---" not in line)
    return [[each.strip() for each in line.split("|")[1:-1]] for line in lines]


def shape(*runs):
    inner = "".join(f"<a:r><a:rPr {look}/><a:t>{words}</a:t></a:r>" for words, look in runs)
    return f"<sp><txBody><a:p>{inner}</a:p></txBody></sp>"


def figures_in_word(folder, strike="<w:strike/>"):
    runs = ["Fee ", run("40", strike), "25, limit 120", run("3", RAISED), " seats"]
    return docx(folder / "a.docx", paragraph(*runs))


def figures_in_excel(folder):
    struck, raised = (
        TextBlock(InlineFont(strike=True), "40"),
        TextBlock(InlineFont(vertAlign="superscript"), "3"),
    )
    return xlsx(folder / "a.xlsx", Hall=[[CellRichText("Fee ", struck, "25, limit 120", raised, " seats")]])


def figures_in_powerpoint(folder):
    looks = ["", 'strike="sngStrike"', "", 'baseline="30000"', ""]
    return pptx(
        folder / "a.pptx", shape(*zip(["Fee ", "40", "25, limit 120", "3", " seats"], looks, strict=True))
    )


@pytest.mark.parametrize(
    "make",
    [
        figures_in_word,
        lambda folder: figures_in_word(folder, "<w:dstrike/>"),
        figures_in_excel,
        figures_in_powerpoint,
        lambda folder: save(folder / "a.html", "Fee <del>4</del><s>0</s>25, limit 120<sup>3</sup>seats"),
        lambda folder: save(
            folder / "a.html",
            "<style>.c1{text-decoration:line-through}</style>Fee <span class=c1>40</span>25,"
            " limit 120<span style='vertical-align:super'>3</span> seats",
        ),
    ],
)
def test_figures_are_kept_apart(tmp_path, make):
    assert FIGURES in text(make(tmp_path))


def test_a_pdf_keeps_a_raised_figure_apart(tmp_path):
    drawn = "Limit 120) Tj /F1 7 Tf 4 Ts (3) Tj /F1 12 Tf 0 Ts ( seats"
    assert text(pdf(tmp_path / "a.pdf", drawn)) == "Limit 120^3 seats"


def fee(drawing):
    """The 40 stands from 100 to 113.3, at a height of 800."""
    runs = "".join(f" BT /F1 12 Tf {x} 800 Td ({words}) Tj ET" for x, words in ((100, "40"), (113.3, "25")))
    return f"The fee is ) Tj ET{runs} {drawing} BT /F1 12 Tf 50 700 Td (Pay 3020 by May"


@pytest.mark.parametrize(
    ("drawing", "read", "unmarked"),
    [
        ("100 804 m 113.3 804 l S", "~~40~~ 25", 0),
        ("100 803 13.3 0.6 re f", "~~40~~ 25", 0),
        ("q 2 0 0 -2 0 900 cm 50 48 m 63.3 48 l S Q", "~~4025~~", 0),
        ("100 798.5 13.3 0.6 re f", "4025", 0),  # an underline
        ("100 797 13.3 13 re f", "4025", 0),  # a highlight
        ("100 803 13.3 0.6 re W n", "4025", 0),  # not drawn
        ("20 804 m 500 804 l S", "4025", 0),  # a chart's grid
        ("74 704 m 87.3 704 l S", "4025", 1),
    ],
)
def test_a_pdf_marks_what_is_struck_out_or_says_that_it_could_not(tmp_path, drawing, read, unmarked):
    path = pdf(tmp_path / "a.pdf", fee(drawing))
    assert text(path) == f"The fee is {read}\nPay 3020 by May"
    assert sum(left_out(path).values()) == unmarked


@pytest.mark.parametrize(
    ("page", "read"),
    [
        ("<span class=a>Rooms</span><span class=b>3</span><span>120 m</span>", "Rooms 3 120 m"),
        ("<span class=a>20</span><span class=a>24</span>", "2024"),
        ("<span class=a>CO</span><span class=b style='vertical-align:sub'>2</span>", "CO2"),
        ("<code><span class=a>0x</span><span class=b>10</span></code>", "`0x10`"),
    ],
)
def test_a_pages_neighbouring_figures_stay_apart(tmp_path, page, read):
    assert text(save(tmp_path / "a.html", page)) == read


@pytest.mark.parametrize(
    ("style", "read"), [('#,##0.0,,"M"', "12.5M"), ('"$"#,##0,\\k', "$12500k"), ("#,###,##0", "12500000")]
)
def test_a_figure_shown_in_thousands_or_millions_keeps_its_size(tmp_path, style, read):
    def finish(book):
        book["Sales"]["B2"].number_format = style

    path = xlsx(tmp_path / "a.xlsx", finish, Sales=[["Port", "Sales"], ["West", 12_500_000]])
    assert rows(path)[1] == ["West", read]


def test_ordinals_and_formulas_stay_words(tmp_path):
    page = "1<sup>st</sup> CO<sub>2</sub> 101<sub>2</sub> 10<sup>n + 1</sup>"
    assert text(save(tmp_path / "a.html", page)) == "1st CO2 101_2 10^(n + 1)"


def merged_in_word(folder):
    in_a_form = f"<w:sdt><w:sdtContent>{cell('late')}</w:sdtContent></w:sdt>"
    body = word_table(
        ["Plan", "Monday", "Tuesday", "Friday"],
        [cell("Basic", '<w:vMerge w:val="restart"/>'), cell("closed", '<w:gridSpan w:val="2"/>'), "open"],
        [cell("", "<w:vMerge/>"), '<w:bookmarkStart w:name="b"/>', "", "9", in_a_form],
    )
    return docx(folder / "a.docx", body)


def merged_in_excel(folder):
    table = [
        ["Plan", "Monday", "Tuesday", "Friday"],
        ["Basic", "closed", None, "open"],
        [None, None, 9, "late"],
    ]
    return xlsx(
        folder / "a.xlsx", lambda book: [*map(book["Hours"].merge_cells, ("B2:C2", "A2:A3"))], Hours=table
    )


def merged_in_powerpoint(folder):
    table = [
        [("Plan", ""), ("Monday", ""), ("Tuesday", ""), ("Friday", "")],
        [("Basic", 'rowSpan="2"'), ("closed", 'gridSpan="2"'), ("", 'hMerge="1"'), ("open", "")],
        [("", 'vMerge="1"'), ("", ""), ("9", ""), ("late", "")],
    ]
    cells = ("".join(f"<a:tc {span}>{shape((words, ''))}</a:tc>" for words, span in row) for row in table)
    grid = "".join(f"<a:tr>{each}</a:tr>" for each in cells)
    return pptx(folder / "a.pptx", f"<graphicFrame><a:tbl>{grid}</a:tbl></graphicFrame>")


def merged_in_html(folder):
    return save(
        folder / "a.html",
        "<table><tr><th>Plan<th>Monday<th>Tuesday<th>Friday"
        "<tr><td rowspan=2>Basic<td colspan=2>closed<td>open<tr><td><td>9<td><p>late</table>",
    )


@pytest.mark.parametrize("make", [merged_in_word, merged_in_excel, merged_in_powerpoint, merged_in_html])
def test_each_value_stays_in_its_column(tmp_path, make):
    assert rows(make(tmp_path)) == [
        ["Plan", "Monday", "Tuesday", "Friday"],
        ["Basic", "closed", "closed", "open"],
        ["Basic", "", "9", "late"],
    ]


def test_a_word_row_may_begin_in_a_later_column(tmp_path):
    late = '<w:trPr><w:gridBefore w:val="1"/></w:trPr>'
    assert rows(docx(tmp_path / "a.docx", word_table(["Plan", "Fee"], [late, "9"])))[1] == ["", "9"]


def test_word_keeps_list_numbers_ticks_links_notes_boxes_and_equations(tmp_path):
    def item(words, level):
        return paragraph(words, style=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')

    def level(depth, kind, label):
        return f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{kind}"/><w:lvlText w:val="{label}"/></w:lvl>'

    numbering = (
        f'<w:abstractNum w:abstractNumId="7">{level(0, "decimal", "%1.")}{level(1, "lowerRoman", "%1(%2)")}'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    )
    tick = (
        '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>'
        '</w:fldChar><w:instrText>FORMCHECKBOX</w:instrText><w:fldChar w:fldCharType="end"/></w:r>'
    )
    half = "<m:oMath><m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath>"
    box = f"<w:r><w:drawing><a:blip/><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></w:drawing></w:r>"
    body = [
        item("Moor", 0),
        paragraph("Aside"),
        item("Pay", 0),
        item("Cash", 1),
        paragraph(
            tick, "Insured", '<w:r><w:br w:type="page"/></w:r>', f"<w:fldSimple>{run('May')}</w:fldSimple>"
        ),
        paragraph(f'<w:hyperlink r:id="hyperlink">{run("Rules")}</w:hyperlink>', half, box),
        paragraph("Limit 120", '<w:r><w:footnoteReference w:id="5"/><w:commentReference w:id="1"/></w:r>'),
        paragraph("<w:del><w:r><w:delText>Gone</w:delText></w:r></w:del>", run("Unseen", "<w:vanish/>")),
    ]
    notes = f'<w:footnote w:id="5">{paragraph("Seated")}</w:footnote>'
    path = docx(tmp_path / "a.docx", "".join(body), numbering=numbering, footnotes=notes)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("word/_rels/document.xml.rels", relations(hyperlink="https://example.org/r"))
    assert text(path).split("\n\n") == [
        *("1. Moor", "Aside", "2. Pay", "2(i) Cash", "☒ Insured\nMay"),
        *("[Rules](https://example.org/r) (1)/(2)", "Boxed", "Limit 120[^1]", "[^1]: Seated"),
    ]
    assert left_out(path) == {"pictures": 1, "comments": 1, "tracked deletions": 1, "hidden texts": 1}


def test_a_long_word_table_is_converted_in_pieces_with_its_header(tmp_path, monkeypatch):
    monkeypatch.setattr(word, "_BATCH", 50)
    body = [[f"Berth {number}", str(number)] for number in range(20)]
    found = rows(docx(tmp_path / "a.docx", word_table(["Name", "Fee"], *body)))
    assert found.count(["Name", "Fee"]) > 1
    assert [each for each in found if each != ["Name", "Fee"]] == body


def test_a_page_keeps_list_numbers_ticks_and_links_and_counts_the_rest(tmp_path):
    page = (
        "<header>Port</header><main>Rules</main><ol start=3 type=a><li>Moor<li value=9>Pay</ol>"
        "<p><input type=checkbox checked>Insured <a href='https://example.org'>here</a><img src=x></p>"
        "<table><tr><td><h2>Framed</h2><td>Side</table><nav>Home</nav><script>x</script></body></html>After"
    )
    path = save(tmp_path / "a.html", page)
    assert text(path).split("\n\n") == [
        *("Port", "Rules", "c. Moor\ni. Pay", "☒ Insured [here](https://example.org)"),
        *("## Framed", "Side", "After"),
    ]
    assert left_out(path) == {"pictures": 1, "menus": 1, "scripts": 1}


def test_merged_cells_cannot_make_a_small_page_huge(tmp_path):
    page = "<table><tr>" + f"<td colspan=1000 rowspan=1000>{'Wide' * 50}" * 2 + "<tr><td>a" * 100
    with pytest.raises(InvalidInput, match=r"a.html: it has more than 10,000,000 characters"):
        items(save(tmp_path / "a.html", page))


def test_a_workbook_gives_values_as_shown_and_facts_from_a_sheet_of_them(tmp_path):
    def finish(book):
        styles = ("0%", '#,##0.00\\ "€"', "00000", "[$$-409]0", "General")
        for each, style in zip(book["Fees"][3], styles, strict=False):
            each.number_format = style
        book["Fees"]["A2"].comment = Comment("Check", "Bram")
        book["People"]["C3"].font = Font(strike=True)
        book["Old"].sheet_state = "hidden"

    fees = [["Fees 2024"], [*"ABCDEFG"], [0.255, 12.5, 501, -7, 0.1 + 0.2, date(2024, 3, 14), "=A3*2"]]
    people = [["Subject", "Attribute", "Value", "Why"], ["Bram", "desk", 4, "Moved"], ["Tove", "desk", 9]]
    path = xlsx(tmp_path / "a.xlsx", finish, Fees=fees, People=people, Old=[["Secret"]])
    fact, document = items(path)
    assert (fact.subject, fact.value) == ("Bram", "4")
    assert document.text.startswith("# Fees\n\nFees 2024\n\n| A | B |")
    assert document.text.endswith("| 25.5% | 12.50 € | 00501 | $-7 | 0.3 | 2024-03-14 |  |")
    assert left_out(path) == {
        "comments": 1,
        "formulas with no saved result": 1,
        "cells in the column “why”": 1,
        "struck-out rows": 1,
        "hidden sheets named “Old”": 1,
    }


def test_a_deck_gives_its_charts_and_notes(tmp_path):
    def points(part, value):
        return f'<{part}><pt idx="0"><v>{value}</v></pt></{part}>'

    title = shape(("Fees", "")).replace("<sp>", '<sp><nvSpPr><nvPr><ph type="title"/></nvPr></nvSpPr>')
    frame = '<graphicFrame><chart r:id="chart"/></graphicFrame>'
    shapes = f"<grpSp>{shape(('Rising', ''))}</grpSp>{title}<pic/>{frame}"
    chart = f"<ser>{points('tx', 'Boats')}{points('cat', 'May')}{points('val', 9)}</ser>"
    path = pptx(tmp_path / "a.pptx", shapes, chart=chart, notesSlide=shape(("Pause", "")))
    assert text(path).startswith("# Slide 1: Fees\n\nRising\n\n")
    assert text(path).endswith("| Boats | May | 9 |\n\nNotes: Pause")
    assert left_out(path) == {"pictures": 1}


@pytest.mark.parametrize(
    "content",
    [
        'Item,Fee\nRope,"1,5"\nSail,"2,5"\n',
        "Our fees\n\nItem;Fee\nRope;1,5\n;\nSail;2,5",
        "sep=|\nItem|Fee|\nRope|1,5|\nSail|2,5|",
        "```tsv\nItem\tFee\nRope\t1,5\nSail\t2,5\n```",
    ],
)
def test_any_table_is_a_document(tmp_path, content):
    assert rows(save(tmp_path / "a.csv", content)) == [["Item", "Fee"], ["Rope", "1,5"], ["Sail", "2,5"]]


def test_grouped_columns_and_a_second_table_get_their_own_headers(tmp_path):
    path = save(tmp_path / "a.csv", "Boats,,Cars,\nMay,June,May,June\n1,2,3,4\n,,,\nGate,Code,,\nWest,44,,")
    assert text(path).count("| --- |\n") == 2
    assert rows(path)[::2] == [["Boats May", "Boats June", "Cars May", "Cars June"], ["Gate", "Code"]]


def test_a_table_that_nearly_gives_facts_says_why_not(tmp_path):
    assert (
        "no column is named value"
        in items(save(tmp_path / "a.csv", "subject,attribute,valeu\na,b,c"))[1].reason
    )


def test_each_passage_of_a_long_table_keeps_its_header_until_that_is_erased(tmp_path, mia, memory):
    lines = [f"Boat {number},Dr. Oud. Pier {number}" for number in range(200)]
    [document] = items(save(tmp_path / "a.csv", "\n".join(["Vessel,Zorblet", *lines, "Heron,Tove"])))
    pieces = [piece for _, piece in cut(document.text)]
    assert "".join(pieces) == document.text
    assert all(each.startswith("| ") and each.rstrip().endswith(" |") for each in pieces)
    store(memory, [document], "user")
    mia.catch_up()
    hit = mia.search("Heron", kinds=["document"]).items[0]
    assert hit.text.startswith("| Vessel | Zorblet |\n| Boat 1")
    for each in memory.documents.passages(memory.documents.id_for(document.source)):
        memory.documents.cut_passage(each.id, lambda sentence: "Zorblet" in sentence)
    memory.documents.put(NewDocument(**dict(document, text=f"{document.text}\n| Wren | Bram |")), by="user")
    assert "Zorblet" not in str(memory.documents.passages(memory.documents.id_for(document.source)))


@pytest.mark.parametrize(
    ("content", "title", "kept"),
    [
        ("---\nowner: Bram\nbudget: 4200\n---\n", "Heron", "owner: Bram\nbudget: 4200"),
        (
            "---\ntitle: Plans: May\nby: @bram\nsee:\n\t- [[Tove]]\n---\nGo.",
            "Plans: May",
            "see:\n\t- [[Tove]]\n\nGo.",
        ),
        ('---\ntitle: "It\'s" # draft\ndate: soon\n---\nGo.', "It's", "date: soon\n\nGo."),
        ("---\ntags: [a]\n---\n# Boats\nGo.", "Boats", "tags: [a]\n\n# Boats\nGo."),
        ("---\ntitle: Only\n---\n", "Only", "title: Only"),
    ],
)
def test_front_matter_is_text_and_need_not_be_yaml(tmp_path, content, title, kept):
    [found] = items(save(tmp_path / "Heron.md", content))
    assert (found.title, found.text[-len(kept) :]) == (title, kept)


def test_one_files_bytes_give_its_text():
    assert text_of("a.html", b"<p>Hi<img src=x>") == ("Hi", ["Left out of a.html: 1 picture."])
    assert "| Bram | desk | 4 |" in text_of("a.csv", b"subject,attribute,value\nBram,desk,4").text
    with pytest.raises(InvalidInput, match=r"a.png: Mia doesn't read"):
        text_of("a.png", b"\x89PNG")


def test_the_benchmark_notices_figures_that_run_together(tmp_path, monkeypatch):
    path = figures_in_word(tmp_path)
    assert not check(path).missing
    monkeypatch.setattr(markup.marks, "struck", str)
    assert check(path).missing == {"40": 1, "25": 1}
