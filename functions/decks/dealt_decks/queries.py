"""Looking at the decks: the shared ones, and the caller's own."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.games.decks import bulletin, catalogue, own, withdrawn
from dealt_core.games.decks.published import shared_edition
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import PAGE_SIZE, Cursor, Page, checked_cursor
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_decks import quotas
from dealt_decks.models import DECK, DeckCard, DeckGift, DeckLine, DeckView, about
from dealt_rules.dealt.cards import Audience, Dare, Intensity

router = APIGatewayHttpRouter()


@router.get("/v1/decks", **about("list_decks", "Everyone's decks, then your own, newest first"))
def list_decks(cursor: Cursor = None) -> Page[DeckLine]:
    caller = authenticate(bulletin.key(current().player))
    offered = {} if cursor else catalogue.offered(caller.found, caller.id)
    shared = [_shared(caller, deck, version)[0] for deck, version in offered.items()]
    owned, cursor = store.page(
        own.Owned.key(caller.id), cursor=checked_cursor(cursor), size=PAGE_SIZE - len(shared)
    )
    return Page([*shared, *map(DeckLine.of_own, owned)], cursor)


@router.get(
    DECK, **about("get_deck", "Read a deck's cards, up to your limit", "not_found", "rate_limited")
)
def get(deck: str) -> DeckView:
    return _read_shared(deck) if catalogue.is_shared(deck) else _read_own(deck)


def _read_shared(deck: str) -> DeckView:
    caller = authenticate(bulletin.key(current().player))
    version = catalogue.offered(caller.found, caller.id).get(deck)
    if version is None:
        raise Problem("not_found")
    line, dares = _shared(caller, deck, version)
    texts = shared_edition(deck, version).texts
    cards = [
        DeckCard(caller.locale.choose(texts[dare.id]), dare.intensity)
        for dare in dares
        if not dare.intensity.above(Intensity(caller.profile.limit))
    ]
    return DeckView(**vars(line), cards=cards, adult_cards=[], gift=None)


def _read_own(deck: str) -> DeckView:
    key = own.Owned.key(current().player, deck)
    caller = authenticate(key)
    if (owned := caller.found.get(key)) is None:
        raise Problem("not_found")
    quotas.spend_on_reading(caller, int(owned.kilobytes or owned.size // 4))
    edition = own.edition(deck, int(owned.version))
    cards = [DeckCard(edition.original(dare.id), dare.intensity) for dare in edition.dares]
    adult = [place for place, dare in enumerate(edition.dares) if dare.adult]
    owned.overruled = own.overruled([dare.adult for dare in edition.dares])
    line = DeckLine.of_own(owned)
    return DeckView(**vars(line), cards=cards, adult_cards=adult, gift=DeckGift.of(owned))


def _shared(caller: Caller, deck: str, version: int) -> tuple[DeckLine, tuple[Dare, ...]]:
    edition, choose = shared_edition(deck, version), caller.locale.choose
    hidden = withdrawn.dares(caller.found, caller.id, deck, version)
    dares = edition.playable(without=hidden).dares
    name, summary = choose(edition.name), choose(edition.about)
    line = DeckLine(
        deck,
        name,
        len(dares),
        summary,
        own=False,
        withdrawn=False,
        audience=Audience.EVERYONE,
        overruled=False,
    )
    return line, dares
