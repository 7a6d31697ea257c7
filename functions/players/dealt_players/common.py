"""What this function's routes have in common."""

from dataclasses import dataclass
from functools import partial

from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision
from dealt_core.http.contract import described
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.players.sessions import Token
from dealt_core.players.views import Player
from dealt_core.workflows import accounts
from dealt_core.workflows.jobs import SignedOut

about = partial(described, tag="Players")


@dataclass(frozen=True)
class SignedIn:
    player: Player
    token: str


def own_profile(caller: Caller, result: str) -> Player:
    return Player.of(caller.profile)


def user_agent() -> str:
    return current().headers.get("user-agent", "")


def signing_out(caller: Caller, token: str) -> Decision:
    """`token` is the digest of one of the caller's, and is the result."""
    return Decision(
        store.delete(Token.key(caller.id, token)),
        # Saving the profile stops whatever else this token has in flight from landing.
        caller.profile.saved(),
        accounts.following(caller.profile, SignedOut(caller.id, token)),
        result=token,
    )
