"""A profile, as its owner sees it. Who has blocked them is not part of that."""

from dataclasses import dataclass

from dealt_core.players import Profile
from dealt_core.texts import Locale
from dealt_rules.dealt.state import Intensity


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    locale: Locale
    time_zone: str
    limit: Intensity
    adult: bool
    email: str | None
    summaries: bool

    @classmethod
    def of(cls, profile: Profile) -> "Player":
        return cls(
            id=profile.player,
            name=profile.name,
            locale=Locale(profile.locale),
            time_zone=profile.time_zone,
            limit=profile.default_limit,
            adult=profile.adult,
            email=profile.email,
            summaries=profile.summaries,
        )
