"""A profile, as its owner sees it. Who has blocked them is not part of that."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealt_core.platform import store
from dealt_core.players import brake, sanctions
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.quiet_hours import QuietHours
from dealt_core.players.sanctions import PlayerWarning
from dealt_core.texts import Locale
from dealt_rules.dealt.cards import Intensity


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
    card_mail: bool
    show_unreachable: bool
    quiet_hours: QuietHours
    muted_tables: list[str]
    terms_version: str | None
    warning: PlayerWarning | None
    banner: str | None

    @classmethod
    def of(cls, profile: Profile) -> "Player":
        return cls(
            id=profile.player,
            name=profile.name,
            locale=profile.language,
            time_zone=profile.time_zone,
            limit=Intensity(profile.limit),
            adult=profile.adult,
            email=profile.email,
            summaries=profile.summaries,
            card_mail=profile.card_mail,
            show_unreachable=profile.show_unreachable,
            quiet_hours=profile.quiet_hours,
            muted_tables=sorted(profile.muted or ()),
            terms_version=profile.terms_version,
            warning=sanctions.warning(profile),
            banner=brake.banner(profile.language),
        )


@dataclass(frozen=True, slots=True)
class BlockedPlayer:
    id: str
    name: str


def blocked(reader: Profile, players: Sequence[str]) -> list[BlockedPlayer]:
    found = store.read(*map(Profile.key, players))
    profiles = (unless_leaving(found.get(Profile.key(player))) for player in players)
    return [BlockedPlayer(each.player, reader.reads(each.name)) for each in profiles if each]
