"""Builders that show a position and hide whatever a rule does not care about."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from dealt_rules.dealt import hosting, seating, serving
from dealt_rules.dealt.cards import Card, Dare, Deck, Intensity
from dealt_rules.dealt.state import Guest, Invite, Seat, Status, Table, Term
from dealt_rules.dealt.view import Reading, view_for
from dealt_rules.illegal import IllegalMove

SUAVE, PICANTE, INTENSO, INFERNAL = Intensity
NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
SECOND, HOUR, DAY = timedelta(seconds=1), timedelta(hours=1), timedelta(days=1)
INVITE, NEW_INVITE = Invite("7K2M", "first"), Invite("9QRS", "second")

SING = Card("sing", Dare(1, SUAVE))
COOK = Card("cook", Dare(2, SUAVE))
DRAW = Card("draw", Dare(3, SUAVE))
MIME = Card("mime", Dare(4, SUAVE))
CONFESS = Card("confess", Dare(5, INTENSO))


def deck_of(**counts):
    levels = [Intensity(level) for level, count in counts.items() for _ in range(count)]
    return Deck("deck", 1, tuple(Dare(100 + n, level) for n, level in enumerate(levels)))


DECK = deck_of(suave=60, picante=20, intenso=20, infernal=20)


def guest(name, limit=SUAVE):
    return Guest(name, name.title(), limit)


def join(table, name, limit=SUAVE, *, by_link=True, avoids=(), deck=DECK, now=NOON):
    arrival = guest(name, limit)
    return seating.join(
        table, arrival, by_link=by_link, avoids=avoids, deck=deck, now=now, rng=Random(name)
    )


def lobby(term=Term.WEEKEND, **limits):
    """The first player named is the host."""
    (host, limit), *others = limits.items()
    table = hosting.open_table(
        table_id="t",
        name="El piso",
        deck="deck",
        term=term,
        host=guest(host, limit),
        invite=INVITE,
        now=NOON,
    )
    for name, limit in others:
        table = join(table, name, limit).table
    return table


def start(table, deck=DECK, seed=0):
    return hosting.start(table, by=table.host, deck=deck, now=NOON, rng=Random(seed)).table


def table_with(term=Term.WEEKEND, **hands):
    """Running since noon, with these hands and no limits."""
    seats = tuple(
        Seat(name, name.title(), INFERNAL, sat, dealt=True, hand=tuple(hand), counters=1, shields=1)
        for sat, (name, hand) in enumerate(hands.items())
    )
    table = Table("t", "El piso", "deck", term, seats[0].id, INVITE, seats, NOON)
    return replace(
        table, status=Status.RUNNING, deck_version=1, started_at=NOON, ends_at=NOON + term.lasts
    )


def limited(table, **limits):
    for name, limit in limits.items():
        table = table.with_seat(replace(table.seat(name), limit=limit))
    return table


def serve(table, card, by, to, *, now=NOON, avoids=()):
    return serving.serve(table, by=by, card_id=card.id, to=to, avoids=avoids, now=now).table


def answer(move, table, card, by, *, now=NOON):
    extra = {"rng": Random(0)} if move is serving.refuse else {}
    return move(table, by=by, card_id=card.id, now=now, **extra).table


def pending(table, card, by, to):
    return answer(serving.accept, serve(table, card, by, to), card, to)


def state(table, card):
    return table.served(card.id).state


def told(outcome):
    return [(event.kind, *event.to) for event in outcome.events]


def view(table, player, now=NOON, blocked=(), reactions=None):
    reading = Reading(lambda dare: f"<dare {dare.id}>", "link", "?", None, blocked, reactions or {})
    return view_for(table, player, reading, now=now)


@contextmanager
def refused(code):
    with pytest.raises(IllegalMove) as caught:
        yield caught
    assert caught.value.reason == code
