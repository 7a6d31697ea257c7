"""The texts of the dares that a table's players wrote. Apart, since every move rewrites a table."""

from pynamodb.attributes import NumberAttribute

from dealt_core.games.tables.items import TableItem
from dealt_core.platform import store
from dealt_core.platform.store import Item, JsonAttribute, Key, ReadItems, Write
from dealt_rules.dealt.state import Table


class DareTexts(Item, discriminator="dare_texts"):
    """It has no TTL, since its table can be extended: it is deleted when the table is."""

    revision = NumberAttribute()
    texts = JsonAttribute()  # by the dare's id

    @staticmethod
    def key(table: str) -> "Key[DareTexts]":
        return Key(DareTexts, TableItem.key(table).pk, "DARE_TEXTS")


def text_of(found: ReadItems, table: str, dare: int) -> str | None:
    text: str | None = _texts(found, table).get(str(dare))
    return text


def adding(found: ReadItems, table: str, dare: int, text: str) -> Write:
    return _saving(found, table, _texts(found, table) | {str(dare): text})


def pruning(found: ReadItems, before: Table, table: Table) -> list[Write]:
    """A text goes in the same write as its dare."""
    gone = {str(dare.id) for dare in set(before.written) - set(table.written)}
    if not gone:
        return []
    kept = {dare: text for dare, text in _texts(found, table.id).items() if dare not in gone}
    return [_saving(found, table.id, kept)]


def _texts(found: ReadItems, table: str) -> dict[str, str]:
    item = _item(found, table)
    return dict(item.texts) if item else {}


def _item(found: ReadItems, table: str) -> DareTexts | None:
    return found.fetch(DareTexts.key(table)).get(DareTexts.key(table))


def _saving(found: ReadItems, table: str, texts: dict[str, str]) -> Write:
    old = _item(found, table)
    item = DareTexts.key(table).new(revision=old.revision + 1 if old else 0, texts=texts)
    return store.put(item, DareTexts.revision == old.revision if old else store.vacant())
