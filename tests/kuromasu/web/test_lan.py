"""`--lan`: its token, its certificate and its addresses. The servers here listen on loopback alone."""

import hashlib
import re
import socket
import ssl
from datetime import timedelta
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from cryptography import x509

from kuromasu.errors import UsageError
from kuromasu.web import certificate, lan
from kuromasu.web.certificate import certificate_for
from tests.kuromasu.web.conftest import LAN_ADDRESS

TYPED = b"4 . .\n. . 2\n"
HOME, WORK = "192.0.2.7", "198.51.100.7"


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(certificate, "user_data_path", lambda *_, **__: tmp_path / "kuromasu")
    return tmp_path / "kuromasu"


@pytest.fixture(scope="module")
def secure(start):
    with start("--lan") as server:
        yield server


def test_everything_needs_the_token(secure):
    client, token = secure.client, secure.token
    assert "█" in secure.printed and f"https://{LAN_ADDRESS}:{secure.port}/?token={token}\n" in secure.printed
    for params in ({}, {"token": "wrong"}, {"token": "più"}):
        assert client.get("/", params=params).status_code == 401
        assert client.post("/api/solve", params=params, content=TYPED).status_code == 401
    bearer = {"Authorization": f"Bearer {token}"}
    for host in ("localhost", LAN_ADDRESS):
        assert client.post("/api/solve", content=TYPED, headers=bearer | {"Host": host}).status_code == 200
    for foreign in ({"Host": "other.example"}, {"Origin": f"http://127.0.0.1:{secure.port}"}):
        assert client.get("/", headers=bearer | foreign).status_code == 403
    page = client.get("/", params={"token": token}, follow_redirects=True)
    assert (page.status_code, str(page.url)) == (200, secure.url)
    assert "Secure" in page.history[0].headers["set-cookie"].split("; ")
    assert client.post("/api/solve", content=TYPED).status_code == 200  # by the cookie


def test_it_speaks_only_https_with_the_fingerprint_that_it_printed(secure):
    served = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("127.0.0.1", secure.port)))
    assert hashlib.sha256(served).digest().hex(":").upper() in secure.printed and "not private" in secure.printed
    with pytest.raises(httpx.TransportError):
        httpx.get(f"http://127.0.0.1:{secure.port}/", trust_env=False)


def test_plain_http_says_what_it_risks_and_works_behind_a_proxy(start):
    with start("--lan", "--http") as server:
        assert server.url.startswith("http:") and "can see the pictures" in server.printed
        proxied = {"Host": LAN_ADDRESS, "Origin": f"https://{LAN_ADDRESS}", "Authorization": f"Bearer {server.token}"}
        assert server.client.post("/api/solve", content=TYPED, headers=proxied).status_code == 200


def test_the_key_is_private_and_the_certificate_is_one_that_ios_takes(data_folder):
    path = certificate_for([HOME]).path
    assert list(data_folder.iterdir()) == [path] and path.stat().st_mode & 0o777 == 0o600
    issued = x509.load_pem_x509_certificate(path.read_bytes())
    usage, names = (
        issued.extensions.get_extension_for_class(kind).value
        for kind in (x509.ExtendedKeyUsage, x509.SubjectAlternativeName)
    )
    assert issued.not_valid_after_utc - issued.not_valid_before_utc <= timedelta(days=825)
    assert (issued.signature_hash_algorithm.name, list(usage)) == ("sha256", [x509.ExtendedKeyUsageOID.SERVER_AUTH])
    assert [str(name.value) for name in names] == ["localhost", HOME]


def test_the_certificate_is_used_again_on_every_network_that_it_has_seen(data_folder):
    first = certificate_for([HOME])
    first.path.chmod(0o644)
    assert certificate_for([HOME, "203.0.113.1"]) == first and first.path.stat().st_mode & 0o777 == 0o600
    second = certificate_for([WORK])
    assert first != second == certificate_for([HOME]) == certificate_for([WORK])


def test_a_certificate_that_is_damaged_or_nearly_over_is_replaced(data_folder, monkeypatch):
    with monkeypatch.context() as briefly:
        briefly.setattr(certificate, "LIFETIME", timedelta(hours=1))
        brief = certificate_for([HOME])
    renewed = certificate_for([HOME])
    renewed.path.write_bytes(renewed.path.read_bytes()[100:])
    assert brief != renewed != certificate_for([HOME])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(renewed.path)


def test_a_certificate_that_cannot_be_kept_is_one_line(data_folder):
    data_folder.touch()
    with pytest.raises(UsageError, match=re.escape(f"{data_folder / 'lan.pem'}: ")):
        certificate_for([HOME])


def test_another_port_says_where_the_saved_puzzles_are(command, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("kuromasu.web.launch.PORT", port := taken.getsockname()[1])
        monkeypatch.setattr("kuromasu.web.launch.serve", lambda *_: None)
        assert f"Port {port} is taken" in command("serve").out


def test_the_wifi_address_comes_before_those_of_containers(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7", "v6": ("::1",)}
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert lan.addresses() == ["10.0.0.7", "172.17.0.1"]
