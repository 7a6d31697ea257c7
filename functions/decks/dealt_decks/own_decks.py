"""Making, importing, replacing and deleting a player's own decks."""

from collections.abc import Callable
from functools import cache
from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.decks import own
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
    no_content,
)
from dealt_core.http.request import current
from dealt_core.platform import chance, store
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import rate_limits, user_text
from dealt_core.players.rate_limits import Quota
from dealt_decks import quotas
from dealt_decks.importing import read_deck
from dealt_decks.importing.rows import intensity_in
from dealt_decks.models import DECK, Dares, NewDeck, SavedDeck, about
from dealt_rules.dealt.state import Intensity

router = APIGatewayHttpRouter()

_MAKING = ("too_many", "rate_limited")
_NAME = Query(description=f"The deck's name: 1 to {user_text.NAME.most} characters.")
_INTENSITY = Query(description="For rows that have none: suave, picante, intenso or infernal.")


@router.post("/v1/decks", status_code=201, **about("create_deck", "Make a deck", *_MAKING))
def create(body: NewDeck) -> SavedDeck:
    return _create(body.name, lambda: _dares(body))


@router.post(
    "/v1/decks/import",
    status_code=201,
    **about("import_deck", "Make a deck from a CSV, TSV or text file", *_MAKING),
)
def import_file(
    name: Annotated[str, _NAME], intensity: Annotated[str | None, _INTENSITY] = None
) -> SavedDeck:
    request = current()
    try:
        name = user_text.NAME.clean(name)
    except user_text.BadText as bad:
        raise invalid("name", bad.cause, **bad.facts) from None
    default = intensity_in(intensity or "")
    if intensity and default is None:
        raise invalid("intensity", "choice", expected=", ".join(Intensity))
    sent_as = request.headers.get("content-type", "")
    return _create(name, lambda: read_deck(request.body, default=default, sent_as=sent_as))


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
        was = _owned(caller, deck)
        writes = _saving(caller, deck, body.name, dares, was)
        return Decision(*writes, then=lambda: own.tidy(deck, int(was.version)))

    reads: list[Key[Item]] = [own.Owned.key(current().player, deck), _stored().key]
    command(decide, no_content, reads=reads, quotas=[_uploads()])
    return SavedDeck.of(deck, body.name, dares)


@router.delete(
    DECK,
    status_code=204,
    **about("delete_deck", "Delete a deck of yours; tables already dealt keep it", "not_found"),
)
def delete(deck: str) -> None:
    def decide(caller: Caller) -> Decision:
        owned = _owned(caller, deck)
        return Decision(*own.deleting(owned), then=lambda: own.tidy(deck, int(owned.version)))

    command(decide, no_content, reads=[own.Owned.key(current().player, deck)])


def _create(name: str, read: Callable[[], Dares]) -> SavedDeck:
    """`read` may be slow, so it waits until the caller is known and has an upload left."""
    dares = cache(read)

    def decide(caller: Caller) -> Decision:
        _uploads().require_left(caller.found)
        if len(list(store.query(own.Owned.key(caller.id)))) >= own.MOST_DECKS:
            raise Problem("too_many", facts={"most": own.MOST_DECKS})
        deck = chance.new_dated_id()
        writes = _saving(caller, deck, name, dares(), None)
        # Saving the profile makes two uploads at once take turns, so the count above holds.
        return Decision(*writes, caller.profile.saved(), result=deck)

    def answer(_: Caller, deck: str) -> SavedDeck:
        return SavedDeck.of(deck, name, dares())

    return command(decide, answer, reads=[_stored().key], quotas=[_uploads()])


def _saving(
    caller: Caller, deck: str, name: str, dares: Dares, was: own.Owned | None
) -> list[Write]:
    spent = _stored().spending(caller.found, own.kilobytes(dares) + quotas.STORED_BESIDE)
    return [spent, *own.saving(owner=caller.id, deck=deck, name=name, dares=dares, was=was)]


def _stored() -> Quota:
    return quotas.STORED.for_player(current().player)


def _uploads() -> Quota:
    return rate_limits.UPLOADS.for_player(current().player)


def _owned(caller: Caller, deck: str) -> own.Owned:
    if owned := caller.found.get(own.Owned.key(caller.id, deck)):
        return owned
    raise Problem("not_found")


def _dares(deck: NewDeck) -> Dares:
    return [(card.intensity, card.text) for card in deck.cards]
