"""Giving a deck to a friend by a link, and taking the copy."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.games.decks import gifts, own
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform.problems import Problem
from dealt_decks import own_decks, quotas
from dealt_decks.models import DECK, DeckGift, DeckLine, about

router = APIGatewayHttpRouter()

_OPENING = ("not_found", "deck_for_adults", "rate_limited")


class GiftLink(Body):
    link: StrictStr = Field(max_length=4000, description="The link, or a message that holds it.")


@dataclass(frozen=True)
class GiftPreview:
    name: str
    size: int
    left_out: int
    giver: str
    giver_name: str
    my_deck: str | None


@router.post(
    f"{DECK}/gift",
    **about(
        "give_deck",
        "Make a link that gives a copy of a deck of yours",
        "not_found",
        "deck_withdrawn",
        "rate_limited",
    ),
)
def give(deck: str) -> DeckGift:
    def decide(caller: Caller) -> Decision:
        return Decision(gifts.giving(own_decks.owned(caller, deck)))

    def answer(caller: Caller, _: str) -> DeckGift:
        caller.found.fetch(key)
        if gift := DeckGift.of(own_decks.owned(caller, deck)):
            return gift
        raise Problem("not_found")  # a repeat, of a link that has since been taken back

    key = own.Owned.key(current().player, deck)
    return command(decide, answer, reads=[key], quotas=[quotas.uploads()])


@router.delete(
    f"{DECK}/gift",
    status_code=204,
    **about("take_back_gift", "End a deck's link; copies already taken stay", "not_found"),
)
def take_back(deck: str) -> None:
    def decide(caller: Caller) -> Decision:
        owned = own_decks.owned(caller, deck)
        return Decision(gifts.taking_back(owned)) if owned.gift else Decision()

    command(decide, no_content, reads=[own.Owned.key(current().player, deck)], budgeted=False)


@router.post(
    "/v1/decks/gifts/preview", **about("preview_gift", "See what a deck's link gives", *_OPENING)
)
def preview(body: GiftLink) -> GiftPreview:
    deck, secret = gifts.read_link(body.link)
    caller = authenticate(own.Head.key(deck))
    offer = _opened(caller, deck, secret)
    mine = _mine(offer, own_decks.shelf(caller))
    return GiftPreview(
        name=caller.profile.reads(offer.owned.name),
        size=len(offer.dares),
        left_out=int(offer.owned.size) - len(offer.dares),
        giver=offer.giver.player,
        giver_name=caller.profile.reads(offer.giver.name),
        my_deck=mine.deck if mine else None,
    )


@router.post(
    "/v1/decks/gifts/accept",
    **about("accept_gift", "Take a copy of the deck that a link gives", *_OPENING, "too_many"),
)
def accept(body: GiftLink) -> DeckLine:
    deck, secret = gifts.read_link(body.link)

    def decide(caller: Caller) -> Decision:
        offer, shelf = _opened(caller, deck, secret), own_decks.shelf(caller)
        if mine := _mine(offer, shelf):
            return Decision(result=mine.deck)
        own_decks.require_room(caller, shelf)
        name = caller.profile.reads(offer.owned.name)
        # Whom the copy is for is its new owner's to say.
        copy, writes = own_decks.adding(caller, name, offer.dares, None, copy_of=offer.origin)
        return Decision(*writes, *offer.still_open(), result=copy)

    def answer(caller: Caller, copy: str) -> DeckLine:
        caller.found.fetch(own.Owned.key(caller.id, copy))
        return DeckLine.of_own(own_decks.owned(caller, copy))

    reads = own.Head.key(deck), quotas.stored().key
    return command(decide, answer, reads=reads, quotas=[quotas.uploads()])


def _opened(caller: Caller, deck: str, secret: str) -> gifts.Offer:
    offer = gifts.opened(caller.found, deck, secret, caller.profile)
    if caller.request.attempts == 1:
        quotas.spend_on_reading(caller, own.kilobytes(offer.dares))
    return offer


def _mine(offer: gifts.Offer, shelf: list[own.Owned]) -> own.Owned | None:
    """The deck itself, for its giver; or the copy of it that was taken before."""
    return next((d for d in shelf if d.deck == offer.owned.deck or d.copy_of == offer.origin), None)
