"""Dares that the operator has withdrawn from play.

Every request on a table reads the list along with its other items, so a withdrawal counts at
once and costs no call. It is kept in copies, so that no one key takes all of those reads.
"""

import zlib

from pynamodb.attributes import UnicodeSetAttribute

from dealt_core.games.decks import catalogue
from dealt_core.platform import store
from dealt_core.platform.store import Found, Item, Key, Write

COPIES = 32


class Withdrawn(Item, discriminator="withdrawn"):
    dares = UnicodeSetAttribute(null=True)


def key(reader: str) -> Key[Withdrawn]:
    """The copy for this reader, which can be any string: a table's id, or a player's."""
    return _copy(zlib.crc32(reader.encode("utf-8", "surrogatepass")) % COPIES)


def dares(found: Found, reader: str, deck: str, version: int) -> frozenset[int]:
    item, prefix = found.get(key(reader)), _prefix(deck, version)
    entries = (item.dares or ()) if item else ()
    return frozenset(int(e.removeprefix(prefix)) for e in entries if e.startswith(prefix))


def changing(deck: str, version: int, dare: int, *, withdrawn: bool) -> list[Write]:
    entry = {f"{_prefix(deck, version)}{dare}"}
    action = Withdrawn.dares.add(entry) if withdrawn else Withdrawn.dares.delete(entry)
    return [store.update(_copy(number), action) for number in range(COPIES)]


def _copy(number: int) -> Key[Withdrawn]:
    return Key(Withdrawn, f"WITHDRAWN#{number}", "WITHDRAWN")


def _prefix(deck: str, version: int) -> str:
    # A built-in dare keeps its id from version to version; a player's own does not.
    return f"{deck}:" if catalogue.is_built_in(deck) else f"{deck}:{version}:"
