"""The bot at a practice table (D44). Its moves are deadlines, so looking is what makes them."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from random import Random

from dealt_rules.dealt import serving
from dealt_rules.dealt.cards import Card, CardState, ServedCard
from dealt_rules.dealt.events import Due, Outcome
from dealt_rules.dealt.state import BOT, Seat, Table

SERVES_AFTER = timedelta(seconds=4)
ANSWERS_AFTER = timedelta(seconds=3)
FULFILS_AFTER = timedelta(seconds=6)


def moves(table: Table) -> Iterator[Due]:
    def due(at: datetime, move: Callable[..., Outcome], card: Card) -> Due:
        # Raising a limit can make a move possible long after its time.
        at = max(at, table.changed_at)
        return Due(at, partial(move, table, by=BOT, card_id=card.id, now=at))

    assert table.started_at is not None
    bot, player = table.seat(BOT), table.seat(table.host)
    for served in table.cards:
        if served.target == BOT and served.state is CardState.WAITING:
            yield due(served.sent_at + ANSWERS_AFTER, _answer(table, served, player), served.card)
        elif served.target == BOT and served.state is CardState.PENDING:
            yield due(served.changed_at + FULFILS_AFTER, serving.fulfil, served.card)

    sent = [served for served in table.cards if served.sender == BOT]
    # It keeps a card until it has refused one, so that there is something to steal.
    spare = bot.hand if _has(table, CardState.REFUSED) else bot.hand[1:]
    card = next((card for card in spare if player.allows(card.dare)), None)
    if card and all(served.state is not CardState.WAITING for served in sent):
        since = max([table.started_at, *(s.answered_at or s.sent_at for s in sent)])
        yield due(since + SERVES_AFTER, partial(serving.serve, to=player.id, avoids=()), card)


def _answer(table: Table, served: ServedCard, player: Seat) -> Callable[..., Outcome]:
    """Each of the four in turn, and from then on it accepts."""
    bot = table.seat(BOT)
    if not _has(table, CardState.PENDING, CardState.DONE):
        return serving.accept
    if bot.counters and player.allows(served.card.dare):
        return serving.counter
    if bot.shields:
        return serving.shield
    if not _has(table, CardState.REFUSED):
        # Seeded, since every look at an unsaved move must find the same card stolen.
        return partial(serving.refuse, rng=Random(table.invite.secret))
    return serving.accept


def _has(table: Table, *states: CardState) -> bool:
    return any(served.target == BOT and served.state in states for served in table.cards)
