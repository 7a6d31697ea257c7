"""What a table is called when nobody has named it."""

from collections.abc import Mapping
from functools import cache

from dealt_core.games.decks import builtin, catalogue
from dealt_core.texts import Locale
from dealt_core.texts.catalogue import languages
from dealt_rules.dealt.state import Table


def default(deck: str, locale: Locale) -> str:
    """An own deck's name is its owner's, and must not outlive their account in a table's."""
    if catalogue.is_built_in(deck):
        return locale.choose(builtin.current(deck).name)
    return locale.text("core.unnamed_table")


def shown(name: str, locale: Locale) -> str:
    """A name that nobody chose is stored in its host's language, and read in the reader's."""
    in_each_language = _unchosen().get(name)
    return locale.choose(in_each_language) if in_each_language else name


def on_deck(table: Table, deck: str, locale: Locale) -> str:
    """The table's name once it has this deck: one that nobody chose follows the deck."""
    unnamed = any(table.name == default(table.deck, Locale.stored(code)) for code in languages())
    return default(deck, locale) if unnamed and deck != table.deck else table.name


@cache
def _unchosen() -> dict[str, Mapping[str, str]]:
    own = {code: Locale.stored(code).text("core.unnamed_table") for code in languages()}
    defaults = [own, *map(builtin.name, builtin.CURRENT)]
    return {name: names for names in defaults for name in names.values()}
