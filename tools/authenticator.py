"""A passkey in software, with real signatures, for tests and for the API's examples."""

import hashlib
import json
from typing import Any

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url as encoded

Json = dict[str, Any]

PRESENT, VERIFIED, WITH_KEY = 0x01, 0x04, 0x40


class Authenticator:
    """Like a passkey that syncs, it keeps its count at 0."""

    def __init__(self, origin: str, name: str = "phone") -> None:
        self.origin, self.flags, self.user = origin, PRESENT | VERIFIED, ""
        self._id = hashlib.sha256(name.encode()).digest()
        self._key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(self._id).digest())

    def create(self, options: Json) -> Json:
        self.user = options["user"]["id"]
        key = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self._key.public_key().public_bytes_raw()})
        attested = bytes(16) + len(self._id).to_bytes(2) + self._id + key
        data = _authenticator_data(options["rp"]["id"], self.flags | WITH_KEY) + attested
        statement = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        client = self._client_data("create", options)
        return self._proof(clientDataJSON=encoded(client), attestationObject=encoded(statement))

    def get(self, options: Json) -> Json:
        data = _authenticator_data(options["rpId"], self.flags)
        client = self._client_data("get", options)
        return self._proof(
            clientDataJSON=encoded(client),
            authenticatorData=encoded(data),
            signature=encoded(self._key.sign(data + hashlib.sha256(client).digest())),
            userHandle=self.user,
        )

    def _client_data(self, act: str, options: Json) -> bytes:
        said = {"type": f"webauthn.{act}", "challenge": options["challenge"], "origin": self.origin}
        return json.dumps(said).encode()

    def _proof(self, **response: str) -> Json:
        name = encoded(self._id)
        return {
            "credential": {"id": name, "rawId": name, "type": "public-key", "response": response}
        }


def _authenticator_data(host: str, flags: int) -> bytes:
    return hashlib.sha256(host.encode()).digest() + bytes([flags]) + bytes(4)
