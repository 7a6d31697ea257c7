"""Giving a deck by a link. Whoever opens the link can take a copy, which is then their own.

The link's secret is kept on the giver's `Owned`, so it ends with the deck and with the account.
"""

import hmac
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from dealt_core import chance, clock
from dealt_core.games.decks import bulletin, own, withdrawn
from dealt_core.games.decks.own import Owned
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import ReadItems, Write
from dealt_core.players.profiles import Profile
from dealt_core.texts import Text
from dealt_rules.dealt.cards import Audience, Intensity

# A link gives the deck as it is then, so a forgotten one must not go on giving what is added.
LASTS = timedelta(days=7)
SECRET_BITS = 128

_LINK = re.compile(r"/gift/([0-9a-z]{8,32})-([0-9a-f]{32})(?![0-9a-z])")


@dataclass(frozen=True)
class Offer:
    """What a link holds for one reader."""

    owned: Owned
    giver: Profile
    dares: list[tuple[Intensity, str]]

    @property
    def origin(self) -> str:
        """With its size, so that whoever then says that they are an adult can take all of it."""
        return f"{self.owned.deck}:{int(self.owned.version)}:{len(self.dares)}"

    def still_open(self) -> list[Write]:
        same = (Owned.gift == self.owned.gift) & (Owned.version == self.owned.version)
        open_ = same & Owned.withdrawn.does_not_exist()
        return [store.check(self.owned.primary_key, open_), self.giver.unchanged()]


def expiry(owned: Owned) -> datetime | None:
    """When its link ends, if it has one that works."""
    live = owned.gift and not owned.withdrawn and owned.gift_until > clock.epoch()
    return clock.from_epoch(owned.gift_until) if live else None


def link(base_url: str, owned: Owned) -> str:
    """The secret follows the `#`, so a browser sends it to no server and no log."""
    return f"{base_url}/#/gift/{owned.deck}-{owned.gift}"


def read_link(text: str) -> tuple[str, str]:
    """The deck's id and the secret, from a whole pasted message if need be."""
    if found := _LINK.search(text.lower()):
        return found[1], found[2]
    raise _gone()


def giving(owned: Owned) -> Write:
    """A link that still works stays the same, and lasts its whole time again."""
    if owned.withdrawn:
        raise Problem("deck_withdrawn")
    secret = owned.gift if expiry(owned) else chance.new_secret(SECRET_BITS)
    until = clock.epoch(clock.now() + LASTS)
    changes = Owned.gift.set(secret), Owned.gift_until.set(until)
    return store.update(owned.primary_key, *changes, only_if=own.same_gift(owned))


def taking_back(owned: Owned) -> Write:
    changes = Owned.gift.remove(), Owned.gift_until.remove()
    return store.update(owned.primary_key, *changes, only_if=Owned.pk.exists())


def opened(found: ReadItems, deck: str, secret: str, reader: Profile) -> Offer:
    """`found` must have been asked for the deck's head. A block fails as a wrong link does."""
    head = found.get(own.Head.key(deck))
    if head is None or head.owner in reader.avoids:
        raise _gone()
    keys = Owned.key(head.owner, deck), Profile.key(head.owner), bulletin.key(reader.player)
    theirs = store.read(*keys)
    owned, giver = theirs.get(keys[0]), theirs.get(keys[1])
    if not (owned and giver and giver.active and expiry(owned)):
        raise _gone()
    if not hmac.compare_digest(secret, owned.gift):
        raise _gone()

    edition = own.edition(deck, int(owned.version))
    hidden = withdrawn.dares(theirs, reader.player, deck, edition.version)
    dares = [dare for dare in edition.dares if dare.id not in hidden]
    if len(dares) < own.FEWEST_CARDS:
        raise _gone()
    if not reader.adult and reader.player != giver.player:
        # An owner reads all of a deck, so the copy holds only what a table would deal to them.
        dares = [dare for dare in dares if dare.intensity is Intensity.SUAVE and not dare.adult]
        overruled = own.overruled([dare.adult for dare in edition.dares])
        if owned.audience != Audience.EVERYONE or overruled or len(dares) < own.FEWEST_CARDS:
            raise Problem("deck_for_adults", detail=Text("gifts.for_adults"))
    return Offer(owned, giver, [(dare.intensity, edition.original(dare.id)) for dare in dares])


def _gone() -> Problem:
    return Problem("not_found", detail=Text("gifts.gone"))
