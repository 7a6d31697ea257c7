"""Players' own decks.

A version's dares are spread over pages that name no owner. A table that is dealt from it
leaves a hold, and the pages go once the version is neither the deck's current one nor held.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core.games.decks.edition import Edition
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, JsonAttribute, Key, Write
from dealt_core.players.profiles import PlayerItem, partition
from dealt_rules.dealt.state import Dare, Intensity

FEWEST_CARDS, MOST_CARDS = 5, 2000
MOST_DECKS = 100

# A deck is written in one transaction, which holds 4 MB; a page is far below an item's 400 KB.
PAGE_BYTES = 300_000
MOST_PAGES = 12


class Head(Item, discriminator="deck"):
    """Which version is current. It exists for as long as its owner keeps the deck."""

    owner = UnicodeAttribute()
    version = NumberAttribute()

    @staticmethod
    def key(deck: str) -> "Key[Head]":
        return Key(Head, f"DECK#{deck}", "DECK")


class Owned(PlayerItem, discriminator="owned_deck"):
    name = UnicodeAttribute()
    size = NumberAttribute()
    version = NumberAttribute()

    @staticmethod
    def key(player: str, deck: str = "") -> "Key[Owned]":
        return Key(Owned, partition(player), f"DECK#{deck}")

    @property
    def deck(self) -> str:
        return self.sk.removeprefix(Owned.key("").sk)


class DeckPage(Item, discriminator="deck_page"):
    dares = JsonAttribute()  # [intensity, text]; a dare's id is its place in the deck, from 1
    pages = NumberAttribute()

    @staticmethod
    def key(deck: str, version: int, page: int) -> "Key[DeckPage]":
        # A partition each: one partition takes only 1,000 write units a second.
        return Key(DeckPage, f"DECK#{deck}#{version}#{page}", "PAGE")


class Hold(Item, discriminator="deck_hold"):
    @staticmethod
    def key(deck: str, version: int, table: str = "") -> "Key[Hold]":
        return Key(Hold, Head.key(deck).pk, f"HOLD#{version}#{table}")


@dataclass(frozen=True)
class TidyDeck(Payload):
    """Delete a version of a deck, unless something uses it."""

    KIND = "tidy_deck"

    deck: str
    version: int


def saving(
    *, owner: str, deck: str, name: str, dares: Sequence[tuple[Intensity, str]], was: Owned | None
) -> list[Write]:
    """The writes that make a deck, or its next version."""
    version = int(was.version) + 1 if was else 1
    pages = _paginate(dares)
    as_read = Head.version == was.version if was else store.vacant()
    return [
        store.put(Head.key(deck).new(owner=owner, version=version), as_read),
        store.put(Owned.key(owner, deck).new(name=name, size=len(dares), version=version)),
        *(
            store.put(DeckPage.key(deck, version, number).new(dares=page, pages=len(pages)))
            for number, page in enumerate(pages)
        ),
        *([_tidying(deck, version - 1)] if was else []),
    ]


def deleting(owned: Owned) -> list[Write]:
    return [
        store.delete(Head.key(owned.deck), Head.version == owned.version),
        store.delete(owned.primary_key),
        _tidying(owned.deck, int(owned.version)),
    ]


def holding(deck: str, version: int, table: str) -> Write:
    return store.put(Hold.key(deck, version, table).new())


def still_current(deck: str, version: int) -> Write:
    """Goes with a first hold, which must not land on a version that is being tidied away."""
    return store.check(Head.key(deck), Head.version == version)


def tidy(deck: str, version: int) -> None:
    """Delete a version's pages unless something uses them. Safe to repeat, or to cut short."""
    head = store.get(Head.key(deck))
    if (head and head.version == version) or any(store.query(Hold.key(deck, version), batch=1)):
        return
    keys = _page_keys(deck, version)
    first = store.get(keys[0])
    # The first page says how many there are, so it goes last.
    for key in reversed(keys[: int(first.pages)] if first else []):
        store.try_write(store.delete(key))


@lru_cache(maxsize=16)
def edition(deck: str, version: int) -> Edition:
    keys = _page_keys(deck, version)
    found = store.read(*keys)
    pages = [page for key in keys if (page := found.get(key))]
    if not pages or len(pages) != pages[0].pages:
        raise store.ConditionFailed  # it was tidied away after whatever named it was read
    rows = list(enumerate((row for page in pages for row in page.dares), start=1))
    return Edition(
        id=deck,
        version=version,
        dares=tuple(Dare(number, Intensity(intensity)) for number, (intensity, _) in rows),
        texts={number: {"": text} for number, (_, text) in rows},
    )


def _page_keys(deck: str, version: int) -> list[Key[DeckPage]]:
    return [DeckPage.key(deck, version, number) for number in range(MOST_PAGES)]


def _tidying(deck: str, version: int) -> Write:
    return outbox.enqueue(Head.key(deck).pk, str(version), TidyDeck(deck, version))


def _paginate(dares: Sequence[tuple[Intensity, str]]) -> list[list[tuple[str, str]]]:
    pages: list[list[tuple[str, str]]] = [[]]
    filled = 0
    for intensity, text in dares:
        row = (intensity.value, text)
        size = len(DeckPage.dares.serialize(row).encode()) + 1
        if filled + size > PAGE_BYTES:
            pages.append([])
            filled = 0
        pages[-1].append(row)
        filled += size
    if len(pages) > MOST_PAGES:
        raise Problem("too_large", facts={"most": MOST_PAGES * PAGE_BYTES})
    return pages
