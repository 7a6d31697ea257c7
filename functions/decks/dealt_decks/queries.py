"""Looking at the decks: the built-in ones, and the caller's own."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.decks import builtin, catalogue, own, withdrawn
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import Cursor, Page, checked_cursor
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_decks.models import DECK, DeckCard, DeckLine, DeckView, about, own_line
from dealt_rules.dealt.state import Dare, Intensity

router = APIGatewayHttpRouter()


@router.get("/v1/decks", **about("list_decks", "The built-in decks, then your own, newest first"))
def list_decks(cursor: Cursor = None) -> Page[DeckLine]:
    caller = authenticate(withdrawn.key(current().player))
    built_in = [] if cursor else [_built_in(caller, deck)[0] for deck in builtin.CURRENT]
    owned, cursor = store.page(
        own.Owned.key(caller.id), cursor=checked_cursor(cursor), size=own.MOST_DECKS
    )
    return Page([*built_in, *(own_line(o.deck, o.name, int(o.size)) for o in owned)], cursor)


@router.get(DECK, **about("get_deck", "Read a deck's cards, up to your limit", "not_found"))
def get(deck: str) -> DeckView:
    return _read_built_in(deck) if catalogue.is_built_in(deck) else _read_own(deck)


def _read_built_in(deck: str) -> DeckView:
    caller = authenticate(withdrawn.key(current().player))
    line, dares = _built_in(caller, deck)
    texts = builtin.current(deck).texts
    cards = [
        DeckCard(caller.locale.choose(texts[dare.id]), dare.intensity)
        for dare in dares
        if not dare.intensity.above(Intensity(caller.profile.limit))
    ]
    return DeckView(**vars(line), cards=cards)


def _read_own(deck: str) -> DeckView:
    key = own.Owned.key(current().player, deck)
    owned = authenticate(key).found.get(key)
    if owned is None:
        raise Problem("not_found")
    edition = own.edition(deck, int(owned.version))
    cards = [DeckCard(edition.original(dare.id), dare.intensity) for dare in edition.dares]
    return DeckView(**vars(own_line(deck, owned.name, len(cards))), cards=cards)


def _built_in(caller: Caller, deck: str) -> tuple[DeckLine, tuple[Dare, ...]]:
    edition, pick = builtin.current(deck), caller.locale.choose
    hidden = withdrawn.dares(caller.found, caller.id, deck, edition.version)
    dares = edition.playable(without=hidden).dares
    return DeckLine(deck, pick(edition.name), len(dares), pick(edition.about), own=False), dares
