"""What this function's routes have in common."""

from dataclasses import dataclass
from functools import partial

from dealt_core.http.auth import Caller
from dealt_core.http.contract import described
from dealt_core.players.views import Player

about = partial(described, tag="Players")


@dataclass(frozen=True)
class SignedIn:
    player: Player
    token: str


def own_profile(caller: Caller, result: str) -> Player:
    return Player.of(caller.profile)
