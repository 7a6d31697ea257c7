"""A browser's push subscription. It decrypts with http-ece, which the product does not use."""

import base64
import json
import os
from itertools import count

import http_ece
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

_numbers = count()


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def decoded(text):
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))


class Subscription:
    def __init__(self, endpoint=None):
        self.endpoint = endpoint or f"https://fcm.googleapis.com/fcm/send/{next(_numbers)}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(point), "auth": encoded(self._auth)}
        self.body = {"platform": "web", "token": self.endpoint, "keys": keys}

    def register(self, player, **options):
        self.id = player.ok("POST", "/v1/me/devices", self.body | options)["id"]
        return self

    def open(self, body):
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        return json.loads(plain)

    def received(self, stack):
        mine = (push for push in stack.pushes if push["token"] == self.endpoint)
        return [self.open(base64.b64decode(push["body"])) for push in mine]


def vapid_claims(authorization, public_key):
    """The claims of a `vapid t=…, k=…` header, once its signature has been checked by hand."""
    token, key = (part.partition("=")[2] for part in authorization.split(", "))
    assert authorization.startswith("vapid t=")
    assert key == public_key
    header, claims, signature = token.split(".")
    assert json.loads(decoded(header))["alg"] == "ES256"
    r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key)).verify(
        utils.encode_dss_signature(r, s), f"{header}.{claims}".encode(), ec.ECDSA(hashes.SHA256())
    )
    return json.loads(decoded(claims))
