"""A player's partition. Everything that names a player is in it, or is pointed to from it."""

from enum import StrEnum
from typing import ClassVar

from pynamodb.attributes import (
    BooleanAttribute,
    NumberAttribute,
    UnicodeAttribute,
    UnicodeSetAttribute,
)

from dealt_core import clock
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, RawItem, Upgrades, Write
from dealt_core.players import moderation
from dealt_core.players.blockers import WidelyAvoided
from dealt_core.players.quiet_hours import QuietHours
from dealt_core.texts import Locale


class AccountStatus(StrEnum):
    ACTIVE = "active"
    BANNED = "banned"
    LEAVING = "leaving"  # their deletion has begun


def partition(player: str) -> str:
    return f"PLAYER#{player}"


class PlayerItem(Item):
    @property
    def player(self) -> str:
        return self.pk.removeprefix(partition(""))


def _from_format_2(raw: RawItem) -> RawItem:
    """Card mail followed summaries until it was set. It stays as the player last saw it."""
    return {"card_mail": raw["summaries"]} | raw


class Profile(PlayerItem, discriminator="profile"):
    UPGRADES: ClassVar[Upgrades] = {2: _from_format_2}

    revision = NumberAttribute(default=0)
    standing = UnicodeAttribute(default=AccountStatus.ACTIVE.value)
    ban_reason = UnicodeAttribute(null=True)
    ban_until = NumberAttribute(null=True)  # from then on the ban is over, whatever `standing` says
    warning = UnicodeAttribute(null=True)  # its reason, until they have read it
    warned_at = NumberAttribute(null=True)
    created_at = NumberAttribute()
    name = UnicodeAttribute()
    locale = UnicodeAttribute()
    time_zone = UnicodeAttribute()
    limit = UnicodeAttribute()
    adult = BooleanAttribute()
    email = UnicodeAttribute(null=True)  # only ever a confirmed address
    summaries = BooleanAttribute(default=True)  # False once unsubscribed
    card_mail = BooleanAttribute(default=True)
    quiet = UnicodeAttribute(null=True)  # "23:00-08:00", once the player has changed it
    muted = UnicodeSetAttribute(null=True)  # tables
    unreachable = BooleanAttribute(null=True)  # by push or mail. `workflows.reach` keeps it
    show_unreachable = BooleanAttribute(default=True)  # their tables may be told so
    terms_version = UnicodeAttribute(null=True)
    terms_accepted_at = NumberAttribute(null=True)
    # Blocks are kept on both sides, so that the caller's own profile answers D25.
    blocks = UnicodeSetAttribute(null=True)
    blocked_by = UnicodeSetAttribute(null=True)
    widely_blocked = BooleanAttribute(null=True)  # more have blocked them than `blocked_by` holds

    @staticmethod
    def key(player: str) -> "Key[Profile]":
        return Key(Profile, partition(player), "PROFILE")

    @property
    def active(self) -> bool:
        return self.standing == AccountStatus.ACTIVE or self.ban_has_lapsed

    @property
    def banned(self) -> bool:
        return self.standing == AccountStatus.BANNED and not self.ban_has_lapsed

    @property
    def ban_has_lapsed(self) -> bool:
        over = self.ban_until is not None and self.ban_until <= clock.epoch()
        return over and self.standing == AccountStatus.BANNED

    def reads(self, name: str) -> str:
        """Somebody else's name, as it is shown to this player."""
        return name if self.adult else moderation.mask(name)

    @property
    def language(self) -> Locale:
        return Locale.stored(self.locale)

    @property
    def avoids(self) -> frozenset[str]:
        listed = (*(self.blocks or ()), *(self.blocked_by or ()))
        return WidelyAvoided.of(self.player, listed) if self.widely_blocked else frozenset(listed)

    @property
    def gets_card_mail(self) -> bool:
        return self.active and bool(self.email) and self.card_mail

    @property
    def shown_unreachable(self) -> bool:
        return bool(self.unreachable) and self.show_unreachable

    @property
    def quiet_hours(self) -> QuietHours:
        if self.quiet:
            return QuietHours(*self.quiet.split("-"))
        # UTC is the zone of whoever has given none, and their night could be at any hour.
        return QuietHours("00:00", "00:00") if self.time_zone == "UTC" else QuietHours()

    def unchanged(self) -> Write:
        return store.check(self.primary_key, Profile.revision == self.revision)

    def saved(self) -> Write:
        """Write this profile's attributes back, unless it has changed since it was read."""
        read_at, self.revision = self.revision, self.revision + 1
        return store.put(self, Profile.revision == read_at)


def unless_leaving(profile: Profile | None) -> Profile | None:
    """An account is gone, to everyone, from the moment that its deletion begins."""
    return None if profile is None or profile.standing == AccountStatus.LEAVING else profile


def shown_name(profile: Profile | None, locale: Locale) -> str:
    present = unless_leaving(profile)
    return present.name if present else locale.text("core.nameless")


def still_active(player: str) -> Write:
    """Keeps a write for a player from landing after their deletion has swept the partition."""
    active = Profile.standing == AccountStatus.ACTIVE.value
    lapsed = (Profile.standing == AccountStatus.BANNED.value) & (Profile.ban_until <= clock.epoch())
    return store.check(Profile.key(player), active | lapsed)
