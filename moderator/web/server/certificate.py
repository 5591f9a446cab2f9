"""The laptop's own certificates. Browsers give a page their microphone only over HTTPS."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from moderator.paths import home, write_privately

# Apple's devices refuse one that lasts more than 825 days.
LASTS = timedelta(days=800)
# A phone's clock may be a little out, and no certificate should end in mid-game.
MARGIN = timedelta(days=2)


def certificate_for(address: str) -> Path:
    """One file, with its key. It is kept, since phones warn again of a new one. Raises OSError."""
    file, now = home() / "certificates" / f"{address}.pem", datetime.now(UTC)
    with suppress(OSError, ValueError):
        stored = file.read_bytes()
        serialization.load_pem_private_key(stored, password=None)
        kept = x509.load_pem_x509_certificate(stored)
        if kept.not_valid_before_utc < now < kept.not_valid_after_utc - MARGIN:
            return file
    write_privately(file, _new_certificate(address, now - MARGIN))
    return file


def _new_certificate(address: str, start: datetime) -> str:
    """It can vouch for nothing but this address, whoever trusts it."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"moderator at {address}")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LASTS)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (secret + certificate.public_bytes(pem)).decode()
