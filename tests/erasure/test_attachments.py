"""A file that is attached in a chat is cited as a document, and a temporary chat keeps none."""

import pytest

from mia import InvalidInput
from tests.support.api import client_for
from tests.support.homes import label
from tests.support.scripted_server import Say

PAYSLIP = "# Payslip\n\nNet pay: 3,141 quillmarks.\n"


@pytest.fixture
def payslip(tmp_path):
    (path := tmp_path / "payslip.md").write_text(PAYSLIP)
    return path


@pytest.fixture
def mia(scripted, model_server):
    model_server.responder = lambda seen: Say(f"It is 3,141 {label(seen, 'quillmarks')}.")
    return scripted.mia("default")


def test_it_becomes_a_document_that_replaces_no_other(scripted, mia, payslip):
    turn = mia.chat("Summarise this", conversation_id="c", attachments=[payslip])
    (cited,) = turn.citations
    assert (cited.kind, cited.title) == ("document", "payslip.md")
    assert mia.retry(turn.id).citations[0].id == cited.id
    payslip.write_text(PAYSLIP + "Bonus: none.")
    mia.chat("And this one", attachments=[payslip])
    api = client_for(scripted, space="default")
    assert len(api.get("/documents").json()["items"]) == 2
    (attached,) = api.get("/conversations/c/messages").json()["items"][0]["attachments"]
    assert attached == {"id": cited.id[:16], "name": "payslip.md"}
    mia.forget_document(attached["id"])
    assert api.get("/conversations/c/messages").json()["items"][0]["attachments"] == []


def test_a_payslip_in_a_temporary_chat_leaves_no_copy(mia, payslip, holding):
    mia.chat("Read this", conversation_id="t", temporary=True, attachments=[payslip])
    mia.catch_up()
    (cited,) = mia.chat("How much was it again?", conversation_id="t").citations
    assert (cited.kind, cited.title, cited.source) == ("document", "payslip.md", None)
    assert mia.search("quillmarks").items == []
    mia.forget_conversation("t")
    assert holding("quillmarks") + holding("payslip") == []


def test_of_a_long_file_the_model_gets_what_bears_on_the_message_and_a_count(
    make_home, model_server, payslip
):
    payslip.write_text(
        "".join(f"# Part {n}\n\n{'Filler words here. ' * 20}\n\n" for n in range(20)) + PAYSLIP
    )
    model_server.play(Say("Fine."))
    mia = make_home(**model_server.settings("compatible"), attachment_tokens=300).mia("default")
    mia.chat("What is my net pay?", temporary=True, attachments=[payslip])
    files = model_server.seen[0].text.partition("<memory>")[0]
    assert "quillmarks" in files
    assert "(no room for 1" in files


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.exe", b"MZ", "a.exe"), ("a.md", b"", "a.md"), ("a.md", b"a " * 1_300_000, "Import larger")],
    ids=["unknown", "empty", "large"],
)
def test_a_file_that_cannot_be_read_is_refused_and_nothing_is_stored(mia, payslip, name, content, cause):
    (bad := payslip.with_name(name)).write_bytes(content)
    with pytest.raises(InvalidInput, match=cause):
        mia.chat("Read these", attachments=[payslip, bad])
    assert (mia.conversations(), mia.search("quillmarks").items) == ([], [])
