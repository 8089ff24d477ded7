"""Export, import and erasure on the deployed stack."""

import base64
import random
from contextlib import closing

import boto3
import httpx2
import pytest

from mia.client.remote import Connection
from mia.client.remote.archiver import RemoteArchiver
from mia.memory.conversations.messages import MAX_TEXT, Message
from mia.stores.aws import AwsStores
from tests.deployed.scenarios import citing
from tests.support.aws import create_bucket, new_name
from tests.support.homes import fact, store
from tests.support.memories import contents, export, fill, has_word, restore
from tests.support.script import Call, Say

pytestmark = pytest.mark.slow


@pytest.fixture
def client(aws_site):
    return aws_site.client()


@pytest.fixture
def archiver(gateway_url, client):
    """What the commands use with MIA_URL."""
    with closing(Connection(gateway_url, client.key)) as server:
        yield RemoteArchiver(server)


@pytest.mark.soak
def test_an_export_larger_than_lambda_takes_goes_in_and_comes_out_whole(
    aws_site, client, archiver, home, tmp_path
):
    megabytes = 50
    fill(home, "laptop", seed=3)
    noise = random.Random(0)
    # They barely compress, and are kept out of the index, which would take most of the time.
    common = {"conversation_id": "long", "speaker": "Mia", "role": "assistant", "at": "2024-03-01"}
    texts = (
        base64.b85encode(noise.randbytes(MAX_TEXT * 4 // 5)).decode() for _ in range(megabytes * 78 // 5)
    )
    replies = (Message(id=f"r{n}", text=text, searchable=False, **common) for n, text in enumerate(texts))
    home.runtime("laptop").memory.messages.restore(replies, [])
    sent = export(home, "laptop", tmp_path / "sent.zip")
    assert sent.stat().st_size > megabytes * 1_000_000

    stages = []
    added = archiver.restore(sent, lambda progress: stages.append((progress.stage, progress.done)))
    exported = archiver.export(tmp_path / "back.zip")
    restore(home, "back", tmp_path / "back.zip")

    assert contents(home, "back") == contents(home, "laptop")
    assert added == {kind: count for kind, count in exported.items() if count}
    assert len({done for stage, done in stages if stage == "storing"}) > 2
    large = [call for call in aws_site.relay.calls if call.is_presigned and client.space in call.path]
    assert [(call.method, "authorization" in call.headers) for call in large] == [
        ("PUT", False),
        ("GET", False),
    ]
    client.settle()
    assert client.found("office dentist")
    assert client.send("DELETE", "/memory").status_code in (200, 202)
    aws_site.relay.calls.clear()  # it holds every byte that passed


def test_nothing_holds_an_erased_fact(aws_site, client, archiver, tmp_path):
    model, said = aws_site.model, "Tove's nickname is Zorblek"

    def holding():
        client.settle()
        transfers = [name for name in aws_site.everything_stored() if "_transfers/" in name]
        return {name.partition(" ")[0] for name in aws_site.holding("Zorblek")}, transfers

    model.play(Call(store(fact("nickname", "Zorblek", said, subject="Tove"))), Say("Noted."))
    client.chat(said)
    client.settle()
    model.play(citing("Zorblek", "Tove's nickname is Zorblek."))
    assert "Zorblek" in client.chat("What is Tove's nickname?", conversation_id="later")["response"]
    archiver.export(tmp_path / "before.zip")
    kept = client.post("/exports")
    kinds, transfers = holding()
    assert (kinds, len(transfers)) == ({"table", "bucket", "index"}, 1)

    (nickname,) = client.get("/facts")["items"]
    erasure = client.send("DELETE", f"/facts/{nickname['id']}").json()
    assert (erasure["removed"]["facts"], erasure["removed"]["turns"]) == (1, 2)
    assert not any("Zorblek" in text for text in client.found("Tove's nickname Zorblek"))
    assert client.send("GET", f"/exports/{kept['id']}").status_code == 404
    assert holding() == (set(), [])

    assert archiver.restore(tmp_path / "before.zip") == {}
    archiver.export(tmp_path / "after.zip")
    assert has_word(tmp_path / "before.zip", "Zorblek")
    assert not has_word(tmp_path / "after.zip", "Zorblek")
    assert holding() == (set(), [])


def test_an_address_is_signed_for_one_file_of_one_size(ministack_url, monkeypatch):
    """Without the relay, so that the server checks the signature."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", ministack_url)
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "test")  # the emulator's own, whose secret it knows
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "test")
    create_bucket(boto3.Session().client("s3"), bucket := new_name())
    with closing(AwsStores("", bucket, "", None)) as stores, httpx2.Client(trust_env=False) as http:
        blobs = stores.blobs("team")
        address = blobs.address("a/file", 60, upload_size=3)
        assert http.put(address, content=b"1234").status_code == 403
        assert http.put(address.replace("/team/", "/other/"), content=b"123").status_code == 403
        assert http.put(address, content=b"123").status_code == 200
        assert http.get(blobs.address("a/file", 60)).content == b"123"
