"""The self-signed certificate of `--lan`. It is kept, so that a phone warns of it only once."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import ExtendedKeyUsageOID
from platformdirs import user_data_path

from kuromasu.errors import UsageError
from kuromasu.messages import system_reason

LIFETIME = timedelta(days=800)  # iOS accepts at most 825.
LEEWAY = timedelta(days=2)  # A phone's clock may be wrong, and a server may run for days.
NAME = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "kuromasu")])


@dataclass(frozen=True)
class Certificate:
    path: Path  # The file holds the key too, so that the two are always replaced together.
    fingerprint: str


def certificate_for(addresses: Sequence[str]) -> Certificate:
    """Reuses the stored certificate if it names the first address. A new one also names the earlier addresses."""
    path, wanted = user_data_path("kuromasu", appauthor=False) / "lan.pem", list(map(ip_address, addresses))
    try:
        kept = _load(path)
        names = list(kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value) if kept else []
        if not kept or x509.IPAddress(wanted[0]) not in names or kept.not_valid_after_utc < datetime.now(UTC) + LEEWAY:
            kept = _issue(path, [x509.DNSName("localhost"), *names, *map(x509.IPAddress, wanted)])
        path.chmod(0o600)  # A backup may have restored it with other permissions.
    except OSError as error:
        raise UsageError("certificate", name=path, reason=system_reason(error)) from error
    return Certificate(path, kept.fingerprint(SHA256()).hex(":").upper())


def _load(path: Path) -> x509.Certificate | None:
    try:
        load_pem_private_key(content := path.read_bytes(), None)
        return x509.load_pem_x509_certificate(content)
    except (FileNotFoundError, ValueError):
        return None


def _issue(path: Path, names: Sequence[x509.GeneralName]) -> x509.Certificate:
    """It is not a CA certificate, so a device that trusts it does not trust anything else because of it."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    issued = (
        x509.CertificateBuilder(NAME, NAME, key.public_key(), x509.random_serial_number(), now - LEEWAY, now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(dict.fromkeys(names)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, SHA256())
    )
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:  # Only its owner can ever read it.
        file.write(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        file.write(issued.public_bytes(Encoding.PEM))
    os.replace(file.name, path)
    return issued
