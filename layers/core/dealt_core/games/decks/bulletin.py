"""What the operator has withdrawn from play, and published.

Every request on a table reads this along with its other items, so a change counts at once and
costs no call. It is kept in copies, so that no one key takes all of those reads.
"""

import zlib

from pynamodb.attributes import UnicodeSetAttribute
from pynamodb.expressions.condition import Condition
from pynamodb.expressions.update import Action

from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, ReadItems, Write

COPIES = 32
OPERATOR = "operator"  # a reader like any other


class Bulletin(Item, discriminator="withdrawn"):
    dares = UnicodeSetAttribute(null=True)  # withdrawn one by one
    decks = UnicodeSetAttribute(null=True)  # withdrawn whole
    published = UnicodeSetAttribute(null=True)  # `deck:version`, for each one's newest

    @property
    def versions(self) -> dict[str, int]:
        entries = sorted(entry.partition(":") for entry in self.published or ())
        return {deck: int(version) for deck, _, version in entries}


def key(reader: str) -> Key[Bulletin]:
    """The copy for this reader, which can be any string: a table's id, or a player's."""
    return _copy(zlib.crc32(reader.encode("utf-8", "surrogatepass")) % COPIES)


def of(found: ReadItems, reader: str) -> Bulletin:
    return found.get(key(reader)) or key(reader).new()


def read() -> Bulletin:
    return of(store.read(key(OPERATOR)), OPERATOR)


def changing(action: Action, only_if: Condition | None = None) -> list[Write]:
    return [store.update(_copy(number), action, only_if=only_if) for number in range(COPIES)]


def _copy(number: int) -> Key[Bulletin]:
    return Key(Bulletin, f"WITHDRAWN#{number}", "WITHDRAWN")
