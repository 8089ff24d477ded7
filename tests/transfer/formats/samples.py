"""Small files in the shapes that the real programs write."""

import json
import os
import zipfile
from collections import Counter
from datetime import UTC, datetime

from mia.transfer import importing

MARCH = 1710408600  # 2024-03-14 09:30 UTC
WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="math" xmlns:a="drawing"'
    ' xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)


def items(path, **options):
    found = importing.read(path, importing.ImportOptions(**options))
    return [each for each in found if not isinstance(each, importing.LeftOut)]


def left_out(path, **options):
    found = importing.read(path, importing.ImportOptions(**options))
    return sum((Counter(each.counts) for each in found if isinstance(each, importing.LeftOut)), Counter())


def save(path, content, *, on=None):
    """`on` is the day of its last change."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1, ensure_ascii=False)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    if on:
        os.utime(path, (datetime.fromisoformat(on).replace(tzinfo=UTC).timestamp(),) * 2)
    return path


def pack(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
    return path


def chatgpt(id, *turns, start=MARCH):
    """Each turn is a role, its text or content, and perhaps more of the message's fields."""
    mapping = {"n0": {"id": "n0", "message": None, "parent": None}}
    for number, (role, content, *more) in enumerate(turns, 1):
        message = {
            "author": {"role": role},
            "create_time": start + number - 0.5,
            "content": {"content_type": "text", "parts": [content]} if isinstance(content, str) else content,
            "recipient": "all",
            **(more[0] if more else {}),
        }
        mapping[f"n{number}"] = {"id": f"n{number}", "message": message, "parent": f"n{number - 1}"}
    return {
        "title": "Chat",
        "id": id,
        "create_time": start,
        "mapping": mapping,
        "current_node": [*mapping][-1],
    }


def claude(id, *turns):
    messages = [
        {
            "uuid": f"{id}-{number}",
            "sender": "human" if role == "user" else role,
            "text": text,
            "content": [{"type": "text", "text": text}],
            "created_at": f"2024-03-14T09:{number:02}:00.000000Z",
            **(more[0] if more else {}),
        }
        for number, (role, text, *more) in enumerate(turns)
    ]
    return {"uuid": id, "name": "Chat", "chat_messages": messages}


def slack(*messages):
    """The files of a workspace with one channel."""
    people = [("U1", "ilse", "Ilse Maes"), ("U2", "bram", "Bram Oud"), ("U3", "bram2", "Bram Oud")]
    return {
        "users.json": [{"id": id, "name": name, "profile": {"real_name": full}} for id, name, full in people],
        "channels.json": [{"id": "C1", "name": "general"}],
        "general/2024-03-14.json": [
            {"type": "message", "ts": f"{MARCH + number}.000100", **each}
            for number, each in enumerate(messages)
        ],
    }


def docx(path, body, **parts):
    style = '<w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style>'
    files = {
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {WORD}>{style}</w:styles>",
        "docProps/core.xml": "<core><title/><modified>2024-03-14T09:30:00Z</modified></core>",
    }
    more = {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()}
    return pack(path, files | more)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style=""):
    inner = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{style}</w:pPr>{inner}</w:p>"


def cell(text, look=""):
    return f"<w:tc><w:tcPr>{look}</w:tcPr>{paragraph(text)}</w:tc>"


def word_table(*rows):
    cells = ("".join(each if each.startswith("<") else cell(each) for each in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


def relations(**targets):
    """By kind, which is also the id."""
    lines = (
        f'<Relationship Id="{kind}" Type="x/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if "//" in target else "/>")
        for kind, target in targets.items()
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(lines)}</Relationships>'


def xlsx(path, change=lambda book: None, **sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(path)
    return path


def pptx(path, shapes, **parts):
    """One slide, and by kind the parts that it refers to."""
    names = 'xmlns="p" xmlns:a="a" xmlns:r="r"'
    listed = '<sldIdLst><sldId id="9" r:id="slide"/></sldIdLst>'
    files = {
        "_rels/.rels": relations(officeDocument="ppt/deck.xml"),
        "ppt/deck.xml": f"<presentation {names}>{listed}</presentation>",
        "ppt/_rels/deck.xml.rels": relations(slide="slide.xml"),
        "ppt/slide.xml": f"<sld {names}><cSld><spTree>{shapes}</spTree></cSld></sld>",
        "ppt/_rels/slide.xml.rels": relations(**{kind: f"{kind}.xml" for kind in parts}),
    }
    return pack(path, files | {f"ppt/{kind}.xml": f"<x {names}>{xml}</x>" for kind, xml in parts.items()})


def pdf(path, *pages, password=None):
    """A page without text is a picture, as from a scanner."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page, drawing = writer.add_blank_page(595, 842), DecodedStreamObject()
        picture = "q BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
        drawing.set_data((f"BT /F1 12 Tf 50 800 Td ({text}) Tj ET" if text else picture).encode())
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        page.replace_contents(drawing)
    writer.add_metadata({"/Title": "Harbour rules", "/ModDate": "D:20240314103000+01'00'"})
    if password:
        writer.encrypt(password)
    writer.write(path)
    return path
