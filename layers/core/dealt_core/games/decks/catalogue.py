"""Finding a deck, whichever kind it is.

`found` must have been asked for `bulletin.key(reader)`.
"""

from dealt_core.games.decks import builtin, bulletin, own, published
from dealt_core.games.decks.edition import Edition
from dealt_core.games.decks.published import shared_edition
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, ReadItems
from dealt_rules.dealt.state import Table


def is_built_in(deck: str) -> bool:
    return deck in builtin.CURRENT


def is_shared(deck: str) -> bool:
    """Built in or published, by this release or a later one. It need not exist."""
    return bool(published.ID.fullmatch(deck))


def offered(found: ReadItems, reader: str) -> dict[str, int]:
    """The shared decks that can be chosen now, in order, each with its newest version."""
    news = bulletin.of(found, reader)
    versions = published.newest(news)
    return {deck: version for deck, version in versions.items() if deck not in (news.decks or ())}


def offers(deck: str, found: ReadItems, reader: str) -> bool:
    return deck in offered(found, reader)


def keys(table: Table) -> list[Key[Item]]:
    """What a deal from this table's deck reads."""
    if is_shared(table.deck):
        return []
    held = [own.Hold.key(table.deck, table.deck_version, table.id)] if table.deck_version else []
    return [own.Head.key(table.deck), *held]


def edition(deck: str, version: int) -> Edition:
    return shared_edition(deck, version) if is_shared(deck) else own.edition(deck, version)


def current(deck: str, found: ReadItems | None = None, reader: str = bulletin.OPERATOR) -> Edition:
    """What a new table is dealt from. Without `found`, a shared deck takes a call."""
    if is_shared(deck):
        found = found or store.read(bulletin.key(reader))
        if version := offered(found, reader).get(deck):
            return shared_edition(deck, version)
        known = deck in published.newest(bulletin.of(found, reader))
        raise Problem("deck_withdrawn" if known else "newer_format")
    key = own.Head.key(deck)
    head = (found or store.read()).fetch(key).get(key)
    if head is None or head.withdrawn:
        raise Problem("deck_withdrawn" if head else "deck_deleted")
    return own.edition(deck, int(head.version))
