"""The guard. Addresses here are only judged: `connections` lets a delivery reach our own servers alone."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from mia.errors import InvalidInput
from mia.network import guarded
from mia.network.addresses import check_url, refusal
from tests.support.loopback import Answer
from tests.support.webhooks import OWN_SERVERS, Receiver

NOT_PUBLIC = [
    "0.0.0.0",
    "10.1.2.3",
    "100.64.0.9",
    "127.0.0.1",
    "127.8.8.8",
    "169.254.7.7",
    "172.16.0.9",
    "192.0.0.9",
    "192.168.1.9",
    "198.18.0.9",
    "224.0.0.9",
    "240.0.0.9",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::9",
    "fe80::9%eth0",
    "fec0::9",
    "fd12::9",
    "ff0e::9",
    "::10.1.2.3",
    "::ffff:10.1.2.3",
    "::ffff:169.254.7.7",
    "64:ff9b::10.1.2.3",
    "64:ff9b:1::9",
    "2002:a01:203::",
    "2001::9",
    "2001:db8::9",
]


@pytest.fixture
def names(monkeypatch):
    """Stands in for DNS: each lookup takes the next list of addresses."""
    answers = []
    monkeypatch.setattr(guarded, "resolve", lambda host: [ip_address(each) for each in answers.pop(0)])
    return answers


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started


def named(url, name="hooks.test", scheme="http"):
    return url.replace(f"http://{OWN_SERVERS}", f"{scheme}://{name}")


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(address):
    assert "not a public address" in refusal(ip_address(address), [], encrypted=True)


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800::1", "64:ff9b::93.184.215.14"])
def test_a_public_address_takes_https(address):
    assert refusal(ip_address(address), [], encrypted=True) is None
    assert "takes https" in refusal(ip_address(address), [], encrypted=False)


def test_an_allowed_network_opens_no_other():
    allowed = [ip_network("10.1.0.0/16")]
    judged = ["10.1.2.3", "::ffff:10.1.2.3", "10.2.0.9", "169.254.7.7"]
    passed = [each for each in judged if refusal(ip_address(each), allowed, encrypted=False) is None]
    assert passed == judged[:2]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://10.1.2.3/", "not a public address"),
        ("https://[fe80::9]/", "not a public address"),
        ("http://hooks.test/", "Use https"),
        ("https://me:secret@hooks.test/", "user or a password"),
        *(
            (url, "http or https URL")
            for url in ("", "ftp://a.test", "https://", "https://a.test:x", "https://a..test", "https://[")
        ),
        ("https://a.test/\r\nX: 1", "http or https URL"),
    ],
)
def test_a_url_that_is_wrong_on_its_face_is_refused(url, cause):
    with pytest.raises(InvalidInput, match=cause):
        check_url(url, [])


@pytest.mark.parametrize("name", ["localhost", "127.1", "2130706433"])
def test_a_name_is_judged_by_its_address(mia, registry, deliver, receiver, connections, name):
    registry.add_destination("default", named(receiver.url, name, "https"))
    mia.add_fact("me", "bank", "Orvel")
    (job,) = deliver()
    assert "is not a public address" in job.error
    assert connections == []


def test_the_address_that_was_checked_is_the_one_connected_to(names, receiver, connections):
    url, allowed = named(receiver.url), [ip_network(OWN_SERVERS)]
    names += [["127.0.0.2", OWN_SERVERS], ["127.0.0.2"]]
    assert guarded.post(url, allowed, {}, b"{}").status == 200
    assert receiver.received[0].headers["host"] == url.removeprefix("http://")
    with pytest.raises(guarded.Unreachable, match=r"127\.0\.0\.2 is not a public address"):
        guarded.post(url, allowed, {}, b"{}")
    assert connections == [OWN_SERVERS]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(mia, listen, deliver, receiver, status):
    listen().usual = Answer({}, status, {"Location": receiver.url})
    mia.add_fact("me", "bank", "Orvel")
    (job,) = deliver()
    assert "redirects are not followed" in job.error
    assert receiver.received == []


def test_a_certificate_must_be_trusted_and_bear_the_name(names, receiver, tmp_path, monkeypatch, request):
    def post(name):
        names.append([OWN_SERVERS])
        guarded._tls.cache_clear()
        return guarded.post(named(receiver.url, name, "https"), [ip_network(OWN_SERVERS)], {}, b"{}")

    request.addfinalizer(guarded._tls.cache_clear)
    pem, context = tmp_path / "own.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    pem.write_bytes(self_signed("hooks.test"))
    context.load_cert_chain(pem)
    receiver._server.socket = context.wrap_socket(receiver._server.socket, server_side=True)

    with pytest.raises(guarded.Unreachable, match=r"self.signed certificate"):
        post("hooks.test")
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    with pytest.raises(guarded.Unreachable, match="Hostname mismatch"):
        post("other.test")
    assert post("hooks.test").status == 200
    assert len(receiver.received) == 1


def self_signed(host):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM)
