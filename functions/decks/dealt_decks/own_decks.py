"""Making, importing, replacing and deleting a player's own decks."""

from collections.abc import Callable, Sequence
from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.decks import own
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.request import current
from dealt_core.platform import chance, store
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import rate_limits, user_text
from dealt_decks.importing import read_deck
from dealt_decks.importing.rows import intensity_in
from dealt_decks.models import DECK, DeckLine, NewDeck, about, own_line
from dealt_rules.dealt.state import Intensity

router = APIGatewayHttpRouter()

Dares = Sequence[tuple[Intensity, str]]

_MAKING = ("too_many", "rate_limited")
_NAME = Query(description=f"The deck's name: 1 to {user_text.NAME.most} characters.")
_INTENSITY = Query(description="For rows that have none: suave, picante, intenso or infernal.")


@router.post("/v1/decks", status_code=201, **about("create_deck", "Make a deck", *_MAKING))
def create(body: NewDeck) -> DeckLine:
    return _create(body.name, lambda: _dares(body))


@router.post(
    "/v1/decks/import",
    status_code=201,
    **about("import_deck", "Make a deck from a CSV, TSV or text file", *_MAKING),
)
def import_file(
    name: Annotated[str, _NAME], intensity: Annotated[str | None, _INTENSITY] = None
) -> DeckLine:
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
        "rate_limited",
    ),
)
def replace(deck: str, body: NewDeck) -> DeckLine:
    caller = _uploader(own.Owned.key(current().player, deck))
    if caller.repeat is None:
        was = _owned(caller, deck)
        saving = own.saving(owner=caller.id, deck=deck, name=body.name, dares=_dares(body), was=was)
        caller.commit(_upload(caller), *saving)
        own.tidy(deck, int(was.version))
    return own_line(deck, body.name, len(body.cards))


@router.delete(
    DECK,
    status_code=204,
    **about("delete_deck", "Delete a deck of yours; tables already dealt keep it", "not_found"),
)
def delete(deck: str) -> None:
    caller = authenticate(own.Owned.key(current().player, deck))
    if caller.repeat is None:
        owned = _owned(caller, deck)
        caller.commit(*own.deleting(owned))
        own.tidy(deck, int(owned.version))


def _create(name: str, read: Callable[[], Dares]) -> DeckLine:
    """`read` may be slow, so it waits until the caller is known and has an upload left."""
    caller = _uploader()
    if caller.repeat is not None:
        return own_line(caller.repeat, name, len(read()))
    upload = _upload(caller)
    if len(list(store.query(own.Owned.key(caller.id)))) >= own.MOST_DECKS:
        raise Problem("too_many", facts={"most": own.MOST_DECKS})
    deck, dares = chance.new_dated_id(), read()
    saving = own.saving(owner=caller.id, deck=deck, name=name, dares=dares, was=None)
    # Saving the profile makes two uploads at once take turns, so the count above holds.
    caller.commit(upload, *saving, caller.profile.saved(), result=deck)
    return own_line(deck, name, len(dares))


def _uploader(*also: Key[Item]) -> Caller:
    return authenticate(rate_limits.UPLOADS.for_player(current().player).key, *also)


def _upload(caller: Caller) -> Write:
    return rate_limits.UPLOADS.for_player(caller.id).spending(caller.found)


def _owned(caller: Caller, deck: str) -> own.Owned:
    if owned := caller.found.get(own.Owned.key(caller.id, deck)):
        return owned
    raise Problem("not_found")


def _dares(deck: NewDeck) -> Dares:
    return [(card.intensity, card.text) for card in deck.cards]
