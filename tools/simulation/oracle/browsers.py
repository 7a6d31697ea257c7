"""A simulated browser's subscription, and its own reading of RFC 8291 to open what it is sent."""

import base64
import hashlib
import json
from functools import lru_cache

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from dealt_infra.runner.context import Json

SERVICE = "https://updates.push.services.mozilla.com/wpush/v2/"


def subscription(phone: str) -> Json:
    _, point, auth = _keys(phone)
    keys = {"p256dh": point, "auth": auth}
    encoded = {name: base64.urlsafe_b64encode(key).decode() for name, key in keys.items()}
    return {"platform": "web", "token": SERVICE + phone, "keys": encoded}


def opened(phone: str, body: bytes) -> Json:
    private, point, auth = _keys(phone)
    salt, theirs, sealed = body[:16], body[21:86], body[86:]
    peer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), theirs)
    shared = private.exchange(ec.ECDH(), peer)
    secret = _derived(shared, auth, b"WebPush: info\0" + point + theirs, 32)
    key = _derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
    nonce = _derived(secret, salt, b"Content-Encoding: nonce\0", 12)
    payload: Json = json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])
    return payload


@lru_cache(maxsize=256)
def _keys(phone: str) -> tuple[ec.EllipticCurvePrivateKey, bytes, bytes]:
    seed = hashlib.sha256(phone.encode()).digest()
    private = ec.derive_private_key(int.from_bytes(seed[:24]), ec.SECP256R1())
    point = private.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return private, point, seed[16:]


def _derived(secret: bytes, salt: bytes, purpose: bytes, length: int) -> bytes:
    return HKDF(hashes.SHA256(), length, salt, purpose).derive(secret)
