"""Making, replacing and deleting a player's own decks."""

from collections.abc import Callable

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import chance
from dealt_core.games.decks import own
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
    no_content,
)
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key, Write
from dealt_decks import quotas
from dealt_decks.models import DECK, Dares, DeckChanges, NewDeck, SavedDeck, about
from dealt_rules.dealt.cards import Audience

router = APIGatewayHttpRouter()

MAKING = ("too_many", "rate_limited")


@router.post("/v1/decks", status_code=201, **about("create_deck", "Make a deck", *MAKING))
def create(body: NewDeck) -> SavedDeck:
    return make(body.name, body.audience, lambda _: _dares(body))


@router.put(
    DECK,
    **about(
        "replace_deck",
        "Replace a deck of yours; tables already dealt keep it as it was",
        "not_found",
        "deck_withdrawn",
        "rate_limited",
    ),
)
def replace(deck: str, body: NewDeck) -> SavedDeck:
    dares = _dares(body)

    def decide(caller: Caller) -> Decision:
        was = owned(caller, deck)
        writes = own.saving(
            owner=caller.id, deck=deck, name=body.name, dares=dares, was=was, audience=body.audience
        )
        return Decision(
            _spending(caller, dares), *writes, then=lambda: own.tidy(deck, int(was.version))
        )

    def answer(caller: Caller, _: str) -> SavedDeck:
        saved = caller.found.get(own.Owned.key(caller.id, deck))
        return SavedDeck.of(deck, body.name, dares, saved.audience if saved else body.audience)

    reads: list[Key[Item]] = [own.Owned.key(current().player, deck), quotas.stored().key]
    return command(decide, answer, reads=reads, quotas=[quotas.uploads()])


@router.patch(
    DECK,
    **about(
        "change_deck",
        "Say whom a deck of yours is for",
        "not_found",
        "deck_withdrawn",
        "rate_limited",
    ),
)
def change(deck: str, body: DeckChanges) -> SavedDeck:
    key = own.Owned.key(current().player, deck)

    # Closing a deck to children only undoes a change that was charged, so no limit refuses it.
    opening = body.audience is Audience.EVERYONE

    def decide(caller: Caller) -> Decision:
        mine = owned(caller, deck)
        writes = own.stating(mine, body.audience)
        return Decision(*writes) if opening or mine.audience != body.audience else Decision()

    def answer(caller: Caller, _: str) -> SavedDeck:
        caller.found.fetch(key)
        mine = owned(caller, deck)
        edition = own.edition(deck, int(mine.version))
        dares = [(dare.intensity, edition.original(dare.id)) for dare in edition.dares]
        return SavedDeck.of(deck, mine.name, dares, mine.audience)

    limits = [quotas.uploads()] if opening else []
    return command(decide, answer, reads=[key], quotas=limits, budgeted=opening)


@router.delete(
    DECK,
    status_code=204,
    **about("delete_deck", "Delete a deck of yours; tables already dealt keep it", "not_found"),
)
def delete(deck: str) -> None:
    def decide(caller: Caller) -> Decision:
        mine = owned(caller, deck)
        writes = (*own.deleting(mine), own.remembering(mine))
        return Decision(*writes, then=lambda: own.tidy(deck, int(mine.version)))

    command(decide, no_content, reads=[own.Owned.key(current().player, deck)], budgeted=False)


def make(name: str, audience: Audience | None, read: Callable[[Caller], Dares]) -> SavedDeck:
    """`read` may be slow, so it waits until the caller is known and has an upload left."""
    dares: list[Dares] = []  # once read

    def decide(caller: Caller) -> Decision:
        require_room(caller, shelf(caller))
        dares.append(read(caller))
        deck, writes = adding(caller, name, dares[0], audience)
        return Decision(*writes, result=deck)

    def answer(caller: Caller, deck: str) -> SavedDeck:
        return SavedDeck.of(deck, name, dares[0] if dares else read(caller), audience)

    return command(decide, answer, reads=[quotas.stored().key], quotas=[quotas.uploads()])


def shelf(caller: Caller) -> list[own.Owned]:
    return list(store.query(own.Owned.key(caller.id)))


def require_room(caller: Caller, decks: list[own.Owned]) -> None:
    quotas.uploads().require_left(caller.found)
    if len(decks) >= own.MOST_DECKS:
        raise Problem("too_many", facts={"most": own.MOST_DECKS})


def adding(
    caller: Caller, name: str, dares: Dares, audience: Audience | None, copy_of: str | None = None
) -> tuple[str, list[Write]]:
    """A new deck's id, and the writes that make it."""
    deck = chance.new_dated_id()
    writes = own.saving(
        owner=caller.id,
        deck=deck,
        name=name,
        dares=dares,
        was=None,
        audience=audience,
        copy_of=copy_of,
    )
    # Saving the profile makes two uploads at once take turns, so the shelf is as it was counted.
    return deck, [_spending(caller, dares), *writes, caller.profile.saved()]


def _spending(caller: Caller, dares: Dares) -> Write:
    return quotas.stored().spending(caller.found, own.kilobytes(dares) + quotas.STORED_BESIDE)


def owned(caller: Caller, deck: str) -> own.Owned:
    if mine := caller.found.get(own.Owned.key(caller.id, deck)):
        return mine
    raise Problem("not_found")


def _dares(deck: NewDeck) -> Dares:
    return [(card.intensity, card.text) for card in deck.cards]
