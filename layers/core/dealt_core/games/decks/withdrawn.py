"""Which dares the operator has withdrawn from play, alone or with their whole deck."""

from dealt_core.games.decks import bulletin, catalogue
from dealt_core.games.decks.bulletin import Bulletin, key
from dealt_core.platform.store import ReadItems, Write

__all__ = ["changing", "dares", "key", "whole"]


def dares(found: ReadItems, reader: str, deck: str, version: int) -> frozenset[int]:
    """`found` must have been asked for `key(reader)`."""
    if whole(found, reader, deck):
        return frozenset(catalogue.edition(deck, version).texts)
    entries, prefix = bulletin.of(found, reader).dares or (), _prefix(deck, version)
    return frozenset(int(e.removeprefix(prefix)) for e in entries if e.startswith(prefix))


def whole(found: ReadItems, reader: str, deck: str) -> bool:
    """Of a player's deck, this knows only if a table has been dealt from it."""
    return deck in (bulletin.of(found, reader).decks or ())


def changing(deck: str, version: int, dare: int, *, withdrawn: bool) -> list[Write]:
    entry = {f"{_prefix(deck, version)}{dare}"}
    return bulletin.changing(
        Bulletin.dares.add(entry) if withdrawn else Bulletin.dares.delete(entry)
    )


def _prefix(deck: str, version: int) -> str:
    # A shared dare keeps its id from version to version; a player's own does not.
    return f"{deck}:" if catalogue.is_shared(deck) else f"{deck}:{version}:"
