"""Matches in a given position. Cards are written "7S 8D"; those left out don't matter."""

from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest

from dealt_rules.crapette import evening, moves, seating, timing
from dealt_rules.crapette.cards import Move, fits
from dealt_rules.crapette.evening import Person
from dealt_rules.crapette.layout import lay_out
from dealt_rules.crapette.presence import attach, hear, without_frames
from dealt_rules.crapette.state import IDLE, STALL, Attachment, Invite, Match, Opponent, Phase, Seat
from dealt_rules.crapette.view import view_for
from dealt_rules.illegal import IllegalMove

ANA, BEA = 0, 1
NOON = 1_798_804_800_000


def at(seconds):
    return NOON + round(seconds * 1000)


def position(ana="2S", bea="2H", piles=("8D", "KC"), stocks=("5C", "5D")):
    """In play since NOON. The first five of a player's cards are face up; piles end at the top."""
    seats = tuple(
        Seat(
            name,
            name.title(),
            layout=replace(lay_out(rows.split()), stock=tuple(stock.split())),
            attachment=Attachment(f"{name}-1", NOON),
        )
        for name, rows, stock in zip(("ana", "bea"), (ana, bea), stocks, strict=True)
    )
    heaps = tuple(tuple(pile.split()) for pile in piles)
    return Match(
        "m", Opponent.FRIEND, seats, Phase.PLAYING, NOON + STALL, piles=heaps, idle_at=NOON + IDLE
    )


def invited():
    return seating.invite_friend("m", Seat("ana", "Ana"), Invite("7K2M", "s", "https://x/m"), NOON)


def dealt(seed=0):
    """Both seated and connected, before the first flip. Neither's silence is counted."""
    guest = Seat("bea", "Bea")
    match = seating.join(invited(), guest, avoids=frozenset(), now=NOON, rng=Random(seed))
    return connect(connect(match, ANA, "ana-1"), BEA, "bea-1")


def connect(match, seat, connection, when=0):
    """As if it then beat without fail, and so did the other."""
    return without_frames(attach(match, seat, Attachment(connection, at(when)), at(when)))


def heard(match, *seats):
    """These seats were last heard at NOON."""
    for seat in seats:
        match = hear(match, seat, NOON)
    return match


def ready(match, *seats, when=0):
    for seat in seats:
        match = moves.ready(match, seat, at(when), Random(0))
    return match


def play(match, seat, card, on, when=0):
    return moves.play(match, seat, Move(card, on), at(when))


def after(match, seconds):
    return timing.settle(match, at(seconds), Random(0))


def legal(match, seat):
    cards = match.seats[seat].layout.face_up
    return [Move(card, top) for card in cards for top in match.tops if fits(card, on=top)]


def holdings(match):
    return [set(seat.layout.cards) for seat in match.seats]


def cards(text):
    return set(text.split())


@contextmanager
def refused(code):
    with pytest.raises(IllegalMove) as raised:
        yield
    assert raised.value.reason == code


def seen_from(match, seat, now, **options):
    return view_for(match, match.players[seat], now, **options)


def people(*names, **avoids):
    """`bea={"ana"}` is a block between the two."""
    return {n: Person(n.title(), "en", frozenset(avoids.get(n, ()))) for n in names}


def offer_rematch(old, asker="ana", who=None, when=0):
    who = who or people(*old.everyone)
    return evening.rematch(old, "new", who, asker=asker, secret="x", now=at(when), rng=Random(0))
