"""The `mia` command against the deployed stack."""

from functools import partial

import httpx2
import pytest

from tests.deployed.scenarios import citing
from tests.support.cloud.sites import STAGE
from tests.support.commands import run as run
from tests.support.homes import fact, store
from tests.support.loopback import Answer, Loopback
from tests.support.script import Call, Fail, Say
from tests.support.waiting import eventually
from tests.transfer.formats.samples import chatgpt, claude, docx, pack, pdf, pptx, save, slack, xlsx

pytestmark = pytest.mark.slow


@pytest.fixture
def client(aws_site):
    return aws_site.client()


@pytest.fixture
def mia(run, gateway_url, client):
    return partial(run, MIA_URL=gateway_url, MIA_API_KEY=client.key)


def current(mia):
    return sorted(each["value"] for each in mia("facts", "--json")["items"])


@pytest.mark.redeploys
@pytest.mark.soak
def test_the_doctor_tries_every_part(aws_site, gateway_url, run):
    pages = Answer({"results": [{"title": "Weather", "url": "https://weather.invalid", "content": "Mild"}]})
    aws_site.model.play(Say("Hello."), Call(("web_search", {"query": "weather"})), Say("Hello."))
    with Loopback(lambda request: pages) as engine:
        aws_site.change(MIA_WEB_SEARCH_URL=engine.url)
        report = run("doctor", "--stage", STAGE, "--json")
    assert [each["part"] for each in report["items"] if each["status"] == "ok"] == [
        *("API", "table", "files", "index", "embedder", "model, in a whole turn"),
        *("web search", "background work", "tidying"),
    ]


def test_strict_mode_keeps_the_newest_value(aws_site, mia):
    for value in "47":
        aws_site.model.play(Call(store(fact("value", value, f"PI={value}", "PI"))), Say("Got it!"))
        assert mia("chat", f"PI={value}", "--mode", "strict", "--json")["response"] == "understood"
    aws_site.model.play(citing("PI=7", "PI is 7."))
    assert mia("chat", "What is PI?", "--mode", "strict", "--json")["response"] == "PI is 7. [1]"


@pytest.mark.parametrize("way", [pytest.param("command", marks=pytest.mark.soak), "upload"])
def test_every_format_is_imported_once(aws_site, client, mia, tmp_path, way):
    folder = tmp_path / "mine"
    save(folder / "fees.md", "The berth fee is 12 euros.")
    save(folder / "gate.html", "<p>The gate code is Quillon.</p>")
    save(folder / "boats.csv", "subject;attribute;value\nBram;boat;Heron")
    save(folder / "log.jsonl", '{"conversation_id": "log", "speaker": "Tove", "text": "I live in Ghent"}')
    save(folder / "mem0.json", {"results": [{"id": "m", "memory": "My cat is Pim", "user_id": "ilse"}]})
    save(folder / "chatgpt/conversations.json", [chatgpt("a", ("user", "My bank is Orvel"))])
    save(folder / "claude/conversations.json", [claude("b", ("user", "My dentist is Okafor"))])
    for name, content in slack({"user": "U1", "text": "My desk is 4"}).items():
        save(folder / "slack" / name, content)
    docx(folder / "quay.docx", "<w:p><w:r><w:t>The quay is West.</w:t></w:r></w:p>")
    xlsx(folder / "cars.xlsx", Cars=[["subject", "attribute", "value"], ["Bram", "car", "Volvo"]])
    pptx(folder / "talk.pptx", "<sp><a:p><a:r><a:t>The venue is Yarrow.</a:t></a:r></a:p></sp>")
    pdf(folder / "fines.pdf", "The mooring fine is 80 euros.")
    files = {str(each.relative_to(folder)): each.read_bytes() for each in folder.rglob("*.*")}
    archive = pack(tmp_path / "mine.zip", files)

    def send():
        if way == "command":
            mia("import", folder, "--me", "ilse", "--no-extract")
        else:
            upload = client.post("/imports", name=archive.name, size=archive.stat().st_size, me="ilse")
            httpx2.put(upload["url"], content=archive.read_bytes(), trust_env=False).raise_for_status()
            client.post(f"/imports/{upload['id']}/start")
            client.settle()
            state = client.get(f"/imports/{upload['id']}")
            left_out = ["Left out of mine.zip: 2 lists of accounts or settings."]
            assert (state["status"], state["notices"]) == ("completed", left_out)
        client.settle()
        return [client.get(path)["items"] for path in ("/facts?history=true", "/documents", "/conversations")]

    first = send()
    assert current(mia) == [
        "12 euros",
        "4",
        "80 euros",
        "Ghent",
        "Heron",
        "Okafor",
        "Orvel",
        "Pim",
        "Quillon",
        "Volvo",
        "West",
        "Yarrow",
    ]
    assert send() == first


def test_case_23_a_throttled_import_resumes(aws_site, mia, tmp_path):
    chats = [chatgpt(f"c{number}", ("user", f"Finally adopted Pim{number}")) for number in range(5)]
    export, answered, allowed = pack(tmp_path / "export.zip", {"conversations.json": chats}), [], [2]

    def answer(seen):
        if len(answered) >= allowed[0]:
            return Fail(429, message="slow down")
        answered.append(pet := seen.last_user.rpartition("adopted ")[2][:4])
        return {"facts": [fact("pet", pet, f"adopted {pet}", many=True)]}

    aws_site.model.structured = answer
    assert "Stopped after 2 of 5 calls" in mia("import", export, "--yes", code=1).err
    allowed[0] = 5
    assert "5 already stored" in mia("import", export, "--yes").out
    assert sorted(answered) == current(mia) == [f"Pim{number}" for number in range(5)]


def test_case_24_a_remark_outdates_the_handbook_until_a_newer_one(client, mia, tmp_path):
    def after(name, content, day):
        mia("import", save(tmp_path / name, content, on=day), "--no-extract")
        client.settle()
        passages = mia("search", "refund window", "--kind", "document", "--json")["items"]
        return current(mia), [hit["outdated"] for hit in passages]

    remark = '{"conversation_id": "c", "speaker": "Bram", "text": "The refund window is 14 days"}'
    assert after("handbook.md", "The refund window is 30 days.", "2021-01-01") == (["30 days"], [False])
    assert after("remark.jsonl", remark, "2022-01-01") == (["14 days"], [True])
    assert after("handbook.md", "The refund window is 21 days.", "2023-01-01") == (["21 days"], [False])


@pytest.mark.soak
def test_a_note_a_document_a_conversation_and_a_person_leave_no_copy(aws_site, client, mia, run, tmp_path):
    person = f"runa{client.space}"
    note = client.post("/notes", title="Tides", content="High at Wrenlock")
    mia("import", document := save(tmp_path / "gate.md", "The gate code is Yarvish."), "--no-extract")
    said = [
        ("trip", "ilse", "My cabin is Oskvik"),
        ("a", person, "My boat is Plimm"),
        ("a", "ilse", "My desk is 9"),
    ]
    client.post(
        "/messages",
        messages=[dict(zip(("conversation_id", "speaker", "text"), each, strict=True)) for each in said],
    )
    private = aws_site.client(person, person)
    private.post("/facts", subject="me", attribute="dog", value="Plimm")
    private.settle()
    client.settle()

    for word, command, what in [
        ("Wrenlock", mia, ["--note", note["id"]]),
        ("Yarvish", mia, ["--document", document]),
        ("Oskvik", mia, ["--conversation", "trip"]),
        ("Plimm", run, ["--person", person, "--stage", STAGE]),
    ]:
        assert aws_site.holding(word)
        command("forget", *what, "--yes")
        assert not any(word in text for text in client.found(word))
        client.settle()
        eventually(lambda: not aws_site.holding(word))  # noqa: B023 (called within this round)
    assert private.send("GET", "/facts").status_code == 401
    assert current(mia) == ["9"]
