"""Who is calling."""

from dataclasses import dataclass

from dealt_core import chance
from dealt_core.http.request import Request, current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, ReadItems
from dealt_core.players import sanctions
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.sessions import EndedSession, Token
from dealt_core.texts import Locale, Text


@dataclass(frozen=True)
class Caller:
    request: Request
    profile: Profile
    token: str  # its digest
    found: ReadItems
    repeat: bool = False  # this request has succeeded before

    @property
    def id(self) -> str:
        return self.profile.player

    @property
    def locale(self) -> Locale:
        return self.profile.language


def authenticate(*also: Key[Item], even_if_banned: bool = False) -> Caller:
    """Check the token, and read `also` into `Caller.found`, in one call."""
    request = current()
    if not request.player:
        raise Problem("unauthorized")
    digest = chance.digest(request.bearer)
    token, profile_key = Token.key(request.player, digest), Profile.key(request.player)
    found = store.read(token, profile_key, *also)

    profile = unless_leaving(found.get(profile_key))
    if profile is None:
        raise Problem("unauthorized")
    if found.get(token) is None:
        ended = store.get(EndedSession.key(request.player, digest))
        raise Problem("unauthorized", detail=Text("accounts.ended_elsewhere") if ended else None)
    request.locale, request.signed_in = profile.language, True
    if profile.banned and not even_if_banned:
        raise sanctions.ban_refusal(profile)
    if profile.ban_has_lapsed:
        from dealt_core.workflows import accounts  # slow to load, and seldom needed

        accounts.settle_ban(profile.player)  # their decks must not wait for the timer
        return authenticate(*also, even_if_banned=even_if_banned)
    return Caller(request, profile, digest, found)
