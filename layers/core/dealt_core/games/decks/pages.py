"""A version's rows, spread over as many items as they need. The items name no owner."""

from collections.abc import Iterable
from typing import Any

from pynamodb.attributes import NumberAttribute

from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, JsonAttribute, Key, Write

# A deck is written in one transaction, which holds 4 MB; a page is far below an item's 400 KB.
PAGE_BYTES = 300_000
MOST_PAGES = 12
MOST_BYTES = MOST_PAGES * PAGE_BYTES


class DeckPage(Item, discriminator="deck_page"):
    dares = JsonAttribute()  # a list of rows
    pages = NumberAttribute()

    @staticmethod
    def key(deck: str, version: int, page: int) -> "Key[DeckPage]":
        # A partition each: one partition takes only 1,000 write units a second.
        return Key(DeckPage, f"DECK#{deck}#{version}#{page}", "PAGE")


def writing(deck: str, version: int, rows: Iterable[object]) -> list[Write]:
    pages = _paginate(rows)
    return [
        store.put(DeckPage.key(deck, version, number).new(dares=page, pages=len(pages)))
        for number, page in enumerate(pages)
    ]


def read(deck: str, version: int) -> list[Any]:
    keys = _keys(deck, version)
    found = store.read(*keys)
    pages = [page for key in keys if (page := found.get(key))]
    if not pages or len(pages) != pages[0].pages:
        raise store.ConditionFailed  # it was tidied away after whatever named it was read
    return [row for page in pages for row in page.dares]


def delete(deck: str, version: int) -> None:
    keys = _keys(deck, version)
    first = store.get(keys[0])
    # The first page says how many there are, so it goes last.
    for key in reversed(keys[: int(first.pages)] if first else []):
        store.try_write(store.delete(key))


def _keys(deck: str, version: int) -> list[Key[DeckPage]]:
    return [DeckPage.key(deck, version, number) for number in range(MOST_PAGES)]


def _paginate(rows: Iterable[object]) -> list[list[object]]:
    pages: list[list[object]] = [[]]
    filled = 0
    for row in rows:
        size = len(DeckPage.dares.serialize(row).encode()) + 1
        if filled + size > PAGE_BYTES:
            pages.append([])
            filled = 0
        pages[-1].append(row)
        filled += size
    if len(pages) > MOST_PAGES:
        raise Problem("too_large", facts={"most": MOST_BYTES})
    return pages
