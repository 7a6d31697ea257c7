"""Taking whole decks out of play, and putting them back. All of it is safe to repeat.

A player's deck is marked where it is stored, which stops new deals. Only one that a table holds
also goes on the bulletin, since every request on a table pays to read that.
"""

from collections.abc import Collection
from enum import StrEnum
from itertools import islice

from dealt_core.games.decks import bulletin, catalogue, own, published
from dealt_core.games.decks.bulletin import Bulletin
from dealt_core.platform import store


class Cause(StrEnum):
    OPERATOR = "operator"
    BAN = "ban"


def withdraw_deck(deck: str) -> bool:
    """False if there is no such deck, and no table has one."""
    if catalogue.is_shared(deck):
        exists = listed = deck in published.newest(bulletin.read())
    else:
        marked = _mark(deck, Cause.OPERATOR)
        listed = own.is_held(deck)
        exists = marked or listed
        if not marked:
            _mark_holds(deck, withdrawn=True)
    _list([deck] if listed else [])
    return exists


def restore_deck(deck: str) -> bool:
    listed = deck in (bulletin.read().decks or ())
    _unlist([deck] if listed else [])
    _mark_holds(deck, withdrawn=False)
    return (not catalogue.is_shared(deck) and _mark(deck, None)) or listed


def withdraw_decks_of(player: str) -> list[str]:
    """For a ban. It takes those that they have deleted too, since tables keep them."""
    by_name = bulletin.read().decks or ()
    owned, deleted = list(store.query(own.Owned.key(player))), _lately_deleted(player)
    for each in owned:
        if not each.withdrawn:
            _mark(each.deck, Cause.BAN)
    for gone in deleted:
        if not (gone.withdrawn or gone.deck in by_name):
            _mark_deleted(gone, Cause.BAN)
    decks = [each.deck for each in owned] + [gone.deck for gone in deleted]
    _list([deck for deck in decks if own.is_held(deck)])
    return decks


def restore_decks_of(player: str) -> list[str]:
    """For a ban that is lifted. A deck that was withdrawn by name stays so."""
    decks = [o.deck for o in store.query(own.Owned.key(player)) if o.withdrawn == Cause.BAN]
    deleted = [gone for gone in _lately_deleted(player) if gone.withdrawn == Cause.BAN]
    restored = decks + [gone.deck for gone in deleted if not _holds_are_marked(gone.deck)]
    _unlist(restored)
    for deck in decks:
        _mark(deck, None)
    for gone in deleted:
        _mark_deleted(gone, None)
    return restored


def _lately_deleted(player: str) -> list[own.Deleted]:
    """No more than they could own, or one ban could swell the bulletin."""
    newest = store.query(own.Deleted.key(player), newest_first=True, batch=own.MOST_DECKS)
    return list(islice(newest, own.MOST_DECKS))


def _mark_deleted(deck: own.Deleted, cause: Cause | None) -> None:
    mark = own.Deleted.withdrawn
    change = mark.set(cause) if cause else mark.remove()
    store.try_write(store.update(deck.primary_key, change, only_if=own.Deleted.pk.exists()))


def _mark_holds(deck: str, *, withdrawn: bool) -> None:
    """For a deleted deck. Nothing names its owner, whose ban may end."""
    change = own.Hold.withdrawn.set(True) if withdrawn else own.Hold.withdrawn.remove()
    for hold in store.query(own.holds(deck)):
        if bool(hold.withdrawn) != withdrawn:
            store.try_write(store.update(hold.primary_key, change, only_if=own.Hold.pk.exists()))


def _holds_are_marked(deck: str) -> bool:
    return any(hold.withdrawn for hold in store.query(own.holds(deck)))


def _mark(deck: str, cause: Cause | None) -> bool:
    head = store.get(own.Head.key(deck))
    return head is not None and store.try_write(*own.marking(deck, head.owner, cause))


def _list(decks: Collection[str]) -> None:
    """It also drops the players' decks that no table holds any more."""
    listed = bulletin.read().decks or ()
    _unlist([d for d in listed if not catalogue.is_shared(d) and not own.is_held(d)])
    if decks:
        store.try_write(*bulletin.changing(Bulletin.decks.add(set(decks))))


def _unlist(decks: Collection[str]) -> None:
    if decks:
        store.try_write(*bulletin.changing(Bulletin.decks.delete(set(decks))))
