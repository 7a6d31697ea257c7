"""What a table is called when nobody has named it."""

from dealt_core.games.decks import builtin, catalogue
from dealt_core.texts import Locale
from dealt_core.texts.catalogue import languages
from dealt_rules.dealt.state import Table


def default(deck: str, locale: Locale) -> str:
    """An own deck's name is its owner's, and must not outlive their account in a table's."""
    if catalogue.is_built_in(deck):
        return locale.choose(builtin.current(deck).name)
    return locale.text("core.unnamed_table")


def on_deck(table: Table, deck: str, locale: Locale) -> str:
    """The table's name once it has this deck: one that nobody chose follows the deck."""
    unnamed = any(table.name == default(table.deck, Locale.stored(code)) for code in languages())
    return default(deck, locale) if unnamed and deck != table.deck else table.name
