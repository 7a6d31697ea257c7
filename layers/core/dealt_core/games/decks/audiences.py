"""Whom a player's own deck is dealt to (D48).

A word list cannot protect a child, so a deck is for adults until its owner says otherwise. The
filter can only overrule that the other way.
"""

from dataclasses import replace

from dealt_core.games.decks import own
from dealt_core.platform.store import ReadItems
from dealt_rules.dealt.cards import Audience, Deck, Intensity


def stated(deck: Deck, found: ReadItems, table: str) -> Deck:
    """A table's version of an own deck, with its audience and owner. It reads what it must."""
    key, hold_key = own.Head.key(deck.id), own.Hold.key(deck.id, deck.version, table)
    if head := found.fetch(key).get(key):
        said = head.audience == Audience.EVERYONE and _covers(head, deck)
    else:
        hold = found.fetch(hold_key).get(hold_key)
        said = bool(hold and hold.for_everyone)
    dares = own.edition(deck.id, deck.version).dares
    everyone = said and not own.overruled([dare.adult for dare in dares])
    audience = Audience.EVERYONE if everyone else Audience.ADULTS
    return replace(deck, audience=audience, owner=head.owner if head else None)


def _covers(head: own.Head, deck: Deck) -> bool:
    """Whether the owner's `everyone` holds for this version, which they may have mended since."""
    newest = own.edition(deck.id, int(head.version)).dares
    kept = {dare.identity for dare in newest}
    raised = kept - {dare.identity for dare in newest if dare.intensity is Intensity.SUAVE}
    if any(dare.intensity is Intensity.SUAVE and dare.identity in raised for dare in deck.dares):
        return False
    said_of_it = deck.version >= (head.said_since or head.version)
    return said_of_it or all(dare.identity in kept for dare in deck.dares)
