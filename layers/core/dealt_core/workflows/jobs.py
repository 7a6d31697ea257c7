"""The outbox jobs that follow a change to an account."""

from dataclasses import dataclass

from dealt_core.platform.outbox import Payload


@dataclass(frozen=True)
class ProfileChanged(Payload):
    """Carry a changed name, or statement of age, to the player's games."""

    KIND = "profile"

    player: str


@dataclass(frozen=True)
class Blocked(Payload):
    """Veto what is open between two players."""

    KIND = "block"

    player: str
    other: str


@dataclass(frozen=True)
class SignedOut(Payload):
    """End the devices and sockets of a token."""

    KIND = "sign_out"

    player: str
    token: str  # its digest


@dataclass(frozen=True)
class Banned(Payload):
    """Take a player away from their games, and give their decks back when the ban ends."""

    KIND = "ban"

    player: str


@dataclass(frozen=True)
class Erase(Payload):
    """Delete an account."""

    KIND = "erase"

    player: str
