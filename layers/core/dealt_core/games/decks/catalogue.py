"""Finding a deck, whichever kind it is."""

from dealt_core.games.decks import builtin, own
from dealt_core.games.decks.edition import Edition
from dealt_core.platform import store
from dealt_core.platform.problems import Problem


def is_built_in(deck: str) -> bool:
    return deck in builtin.CURRENT


def edition(deck: str, version: int) -> Edition:
    return builtin.edition(deck, version) if is_built_in(deck) else own.edition(deck, version)


def current(deck: str) -> Edition:
    if is_built_in(deck):
        return builtin.current(deck)
    head = store.get(own.Head.key(deck))
    if head is None:
        raise Problem("deck_deleted")
    return own.edition(deck, int(head.version))
