"""Whom a player's own deck is dealt to (D48).

A word list cannot protect a child, so a deck is for adults until its owner says otherwise. The
filter can only overrule that the other way.
"""

from dataclasses import replace

from dealt_core.games.decks import own
from dealt_core.platform.store import ReadItems
from dealt_rules.dealt.cards import Audience, Deck


def stated(deck: Deck, found: ReadItems, *, dealt_to_everyone: bool = False) -> Deck:
    """A version of an own deck, with its audience and owner. It reads the head if it must.

    `dealt_to_everyone` is what a running table remembers, since its version may be long replaced.
    """
    key = own.Head.key(deck.id)
    head = found.fetch(key).get(key)
    if head is None:
        said = dealt_to_everyone
    else:
        said = head.audience == Audience.EVERYONE
        said = said and (dealt_to_everyone or _within(deck, int(head.version)))
    dares = own.edition(deck.id, deck.version).dares
    everyone = said and not own.overruled([dare.adult for dare in dares])
    audience = Audience.EVERYONE if everyone else Audience.ADULTS
    return replace(deck, audience=audience, owner=head.owner if head else None)


def _within(deck: Deck, newest: int) -> bool:
    """What the owner says of a deck today covers an older version only if no dare has gone."""
    kept = {dare.identity for dare in own.edition(deck.id, newest).dares}
    return all(dare.identity in kept for dare in deck.dares)
