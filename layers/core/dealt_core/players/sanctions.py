"""A warning or a ban, as its player is told of it."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from dealt_core import chance, clock
from dealt_core.platform.problems import Problem
from dealt_core.players.profiles import Profile
from dealt_core.texts import Text, formats


@dataclass(frozen=True, slots=True)
class PlayerWarning:
    id: str
    at: datetime
    reason: str
    appeal: str


def warning(profile: Profile) -> PlayerWarning | None:
    """The latest, until they say that they have read it."""
    if not profile.warning:
        return None
    name = chance.digest(f"{int(profile.warned_at)} {profile.warning}")[:16]
    return PlayerWarning(
        name, clock.from_epoch(profile.warned_at), profile.warning, _appeal(profile)
    )


def ban_refusal(profile: Profile) -> Problem:
    locale = profile.language
    reason = profile.ban_reason or locale.text("operator.rules.terms")
    told: dict[str, str | int] = {"reason": reason, "appeal": _appeal(profile)}
    if not profile.ban_until:
        return Problem("banned", detail=Text("operator.banned", **told), extra=told)
    until = clock.from_epoch(profile.ban_until)
    moment = formats.moment(until, ZoneInfo(profile.time_zone), locale)
    detail = Text("operator.banned_until", moment=moment, **told)
    return Problem("banned", detail=detail, extra=told | {"until": clock.rfc3339(until)})


def _appeal(profile: Profile) -> str:
    return profile.language.text("operator.appeal", player=profile.player)
