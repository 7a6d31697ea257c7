"""What a browser or a phone is asked, in WebAuthn's own JSON."""

from dataclasses import dataclass
from typing import Literal

from dealt_players.passkeys import challenges

ALGORITHMS = (-7, -8, -257)  # ES256, EdDSA and RS256
TIMEOUT = int(challenges.LASTS.total_seconds() * 1000)


@dataclass(frozen=True)
class PasskeySite:
    id: str
    name: str


@dataclass(frozen=True)
class PasskeyUser:
    id: str
    name: str
    displayName: str


@dataclass(frozen=True)
class PasskeyAlgorithm:
    type: Literal["public-key"]
    alg: int


@dataclass(frozen=True)
class PasskeyDescriptor:
    type: Literal["public-key"]
    id: str


@dataclass(frozen=True)
class PasskeySelection:
    residentKey: Literal["required"]
    requireResidentKey: bool
    userVerification: Literal["required"]


@dataclass(frozen=True)
class PasskeyCreationOptions:
    challenge: str
    timeout: int
    rp: PasskeySite
    user: PasskeyUser
    pubKeyCredParams: list[PasskeyAlgorithm]
    excludeCredentials: list[PasskeyDescriptor]
    authenticatorSelection: PasskeySelection
    attestation: Literal["none"]


@dataclass(frozen=True)
class PasskeyRequestOptions:
    challenge: str
    timeout: int
    rpId: str
    userVerification: Literal["required"]
