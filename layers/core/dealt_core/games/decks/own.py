"""Players' own decks.

A version's pages hold `[intensity, text]` for each dare. A table that is dealt from it leaves a
hold, and the pages go once the version is neither the deck's current one nor held.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from pynamodb.attributes import BooleanAttribute, NumberAttribute, UnicodeAttribute
from pynamodb.expressions.condition import Condition

from dealt_core import clock
from dealt_core.games.decks import pages
from dealt_core.games.decks.edition import OwnEdition
from dealt_core.games.decks.pages import DeckPage as DeckPage
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import moderation
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.dealt.cards import Audience, Intensity

FEWEST_CARDS, MOST_CARDS = 5, 2000
MOST_DECKS = 100
# With so many adult dares found, and one in so many, the filter has surely missed others.
OVERRULING_DARES, OVERRULING_SHARE = 3, 10
LONGEST_HOLD = timedelta(days=395)  # the longest table, and a month in which to report it


class Head(Item, discriminator="deck"):
    """Which version is current. It exists for as long as its owner keeps the deck."""

    owner = UnicodeAttribute()
    version = NumberAttribute()
    withdrawn = UnicodeAttribute(null=True)  # why, if it is
    audience = UnicodeAttribute(null=True)  # what its owner has said, if anything
    said_since = NumberAttribute(null=True)  # the version from which they have said the same

    @staticmethod
    def key(deck: str) -> "Key[Head]":
        return Key(Head, f"DECK#{deck}", "DECK")


class Owned(PlayerItem, discriminator="owned_deck"):
    name = UnicodeAttribute()
    size = NumberAttribute()
    version = NumberAttribute()
    kilobytes = NumberAttribute(null=True)  # format 1 has none
    withdrawn = UnicodeAttribute(null=True)  # as in its head
    audience = UnicodeAttribute(null=True)  # as in its head
    said_since = NumberAttribute(null=True)  # as in its head
    overruled = BooleanAttribute(null=True)  # for the list of decks alone: a deal judges afresh
    gift = UnicodeAttribute(null=True)  # the secret of the link that gives copies of it
    gift_until = NumberAttribute(null=True)
    copy_of = UnicodeAttribute(null=True)  # what it was copied from, if it came by such a link

    @staticmethod
    def key(player: str, deck: str = "") -> "Key[Owned]":
        return Key(Owned, partition(player), f"DECK#{deck}")

    @property
    def deck(self) -> str:
        return self.sk.removeprefix(Owned.key("").sk)


class Deleted(PlayerItem, discriminator="deleted_deck"):
    """A deck that its owner deleted while a table had it, so that a ban still finds it."""

    withdrawn = UnicodeAttribute(null=True)  # why, if it is

    @staticmethod
    def key(player: str, deck: str = "") -> "Key[Deleted]":
        return Key(Deleted, partition(player), f"DELETED_DECK#{deck}")

    @property
    def deck(self) -> str:
        return self.sk.removeprefix(Deleted.key("").sk)


class Hold(Item, discriminator="deck_hold"):
    for_everyone = BooleanAttribute(null=True)  # its deck was, when it was deleted at this version
    withdrawn = BooleanAttribute(null=True)  # by name, when its deck had no head left to say so

    @staticmethod
    def key(deck: str, version: int, table: str = "") -> "Key[Hold]":
        return Key(Hold, Head.key(deck).pk, f"HOLD#{version}#{table}")


@dataclass(frozen=True)
class TidyDeck(Payload):
    """Delete a version of a deck, unless something uses it."""

    KIND = "tidy_deck"

    deck: str
    version: int
    deleted_by: str = ""
    for_everyone: bool = False  # the owner's last word, which the holds keep once the head is gone

    def run(self) -> None:
        for hold in store.query(Hold.key(self.deck, self.version)) if self.for_everyone else ():
            if not hold.for_everyone:
                mark = Hold.for_everyone.set(True)
                store.try_write(store.update(hold.primary_key, mark, only_if=Hold.pk.exists()))
        tidy(self.deck, self.version)
        if self.deleted_by and not is_held(self.deck):
            store.try_write(store.delete(Deleted.key(self.deleted_by, self.deck)))


def kilobytes(dares: Sequence[tuple[Intensity, str]]) -> int:
    """About what they take, stored or sent."""
    return sum(len(text.encode()) + 16 for _, text in dares) // 1024 + 1


def overruled(adult: Sequence[bool]) -> bool:
    """Whether a deck is for adults whatever was said, given the filter's verdict on each dare."""
    return sum(adult) >= OVERRULING_DARES and sum(adult) * OVERRULING_SHARE >= len(adult)


def saving(
    *,
    owner: str,
    deck: str,
    name: str,
    dares: Sequence[tuple[Intensity, str]],
    was: Owned | None,
    audience: Audience | None,
    copy_of: str | None = None,
) -> list[Write]:
    """The writes that make a deck, or its next version. With no `audience`, it keeps its own."""
    if was and was.withdrawn:
        raise Problem("deck_withdrawn")
    version = int(was.version) + 1 if was else 1
    line = {"name": name, "size": len(dares), "version": version, "kilobytes": kilobytes(dares)}
    said = audience.value if audience else was.audience if was else None
    adult = overruled([moderation.is_adult(text) for _, text in dares])
    as_read = _as_read(was) if was else store.vacant()
    owned = Owned.key(owner, deck).new(**line, audience=said, overruled=adult or None)
    head = Head.key(deck).new(owner=owner, version=version, audience=said)
    head.said_since = owned.said_since = _said_since(was, said, version)
    owned.copy_of = was.copy_of if was else copy_of
    if was:
        owned.gift, owned.gift_until = was.gift, was.gift_until
    return [
        store.put(head, as_read),
        store.put(owned, same_gift(was) if was else None),
        *pages.writing(deck, version, ((intensity.value, text) for intensity, text in dares)),
        *([_tidying(TidyDeck(deck, version - 1))] if was else []),
    ]


def stating(owned: Owned, audience: Audience) -> list[Write]:
    """The writes that say whom a deck is for. Its version stays, so running tables follow."""
    if owned.withdrawn:
        raise Problem("deck_withdrawn")
    adult = overruled([dare.adult for dare in edition(owned.deck, int(owned.version)).dares])
    since = _said_since(owned, audience.value, int(owned.version))
    said = Head.audience.set(audience.value), Head.said_since.set(since)
    copied = Owned.audience.set(audience.value), Owned.said_since.set(since)
    return [
        store.update(Head.key(owned.deck), *said, only_if=_as_read(owned)),
        store.update(owned.primary_key, *copied, Owned.overruled.set(adult)),
    ]


def _said_since(was: Owned | None, audience: str | None, version: int) -> int:
    return int(was.said_since or was.version) if was and was.audience == audience else version


def same_gift(owned: Owned) -> Condition:
    """So that no write brings back a link that was taken back after it was read."""
    same = Owned.gift == owned.gift if owned.gift else Owned.gift.does_not_exist()
    condition: Condition = Owned.pk.exists() & same
    return condition


def deleting(owned: Owned) -> list[Write]:
    for_everyone = owned.audience == Audience.EVERYONE
    return [
        store.delete(Head.key(owned.deck), (Head.version == owned.version) & _same_word(owned)),
        store.delete(owned.primary_key),
        _tidying(TidyDeck(owned.deck, int(owned.version), owned.player, for_everyone)),
    ]


def remembering(owned: Owned) -> Write:
    """Goes with `deleting`, since a table can take a hold until then. If none has, it is tidied."""
    until = clock.epoch(clock.now() + LONGEST_HOLD)
    key = Deleted.key(owned.player, owned.deck)
    return store.put(key.new(withdrawn=owned.withdrawn, ttl=until))


def marking(deck: str, owner: str, cause: str | None) -> list[Write]:
    """Withdraws it, or with no cause restores it, unless it has been deleted."""
    marks = ((Head.key(deck), Head.withdrawn), (Owned.key(owner, deck), Owned.withdrawn))
    return [
        store.update(key, mark.set(cause) if cause else mark.remove(), only_if=Item.pk.exists())
        for key, mark in marks
    ]


def holds(deck: str) -> Key[Hold]:
    """Those on any of its versions."""
    return Key(Hold, Head.key(deck).pk, "HOLD#")


def is_held(deck: str) -> bool:
    return any(store.query(holds(deck), batch=1))


def hold_write(deck: str, version: int, table: str) -> Write:
    return store.put(Hold.key(deck, version, table).new())


def still_current(deck: str, version: int) -> Write:
    """Goes with a first hold, which must not land on a version that is tidied away or withdrawn."""
    return store.check(Head.key(deck), _playable(version))


def still_in_play(deck: str) -> Write:
    """Goes with a hold on a version that another table holds, and so need not be current."""
    return store.check(Head.key(deck), Head.pk.exists() & Head.withdrawn.does_not_exist())


def tidy(deck: str, version: int) -> None:
    """Delete a version's pages unless something uses them. Safe to repeat, or to cut short."""
    head = store.get(Head.key(deck))
    if (head and head.version == version) or any(store.query(Hold.key(deck, version), batch=1)):
        return
    pages.delete(deck, version)


@lru_cache(maxsize=16)
def edition(deck: str, version: int) -> OwnEdition:
    rows = dict(enumerate(pages.read(deck, version), start=1))
    texts = {number: {"": text} for number, (_, text) in rows.items()}
    return OwnEdition(deck, version, texts, {n: Intensity(row[0]) for n, row in rows.items()})


def _playable(version: int) -> Condition:
    condition: Condition = (Head.version == version) & Head.withdrawn.does_not_exist()
    return condition


def _as_read(owned: Owned) -> Condition:
    condition: Condition = _playable(int(owned.version)) & _same_word(owned)
    return condition


def _same_word(owned: Owned) -> Condition:
    return Head.audience == owned.audience if owned.audience else Head.audience.does_not_exist()


def _tidying(job: TidyDeck) -> Write:
    return outbox.enqueue(Head.key(job.deck).pk, str(job.version), job)
