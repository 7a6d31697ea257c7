"""Dealing hands (D9, D10)."""

from collections import Counter
from dataclasses import replace
from random import Random

from dealt_rules.codes import draw
from dealt_rules.dealt.state import Card, Deck, Intensity, Seat, Table
from dealt_rules.illegal import IllegalMove, Reason

CARD_ID_LENGTH = 8


def deal(table: Table, deck: Deck, rng: Random) -> Table:
    """Give a full hand to everyone seated who has never had one."""
    empty_handed = [seat for seat in table.seated if not seat.dealt]
    # The lowest limit has the fewest dares to choose from, so it chooses first.
    for seat in sorted(empty_handed, key=lambda seat: _ceiling(table, seat).rank):
        hand = _draw_hand(table, deck, _ceiling(table, seat), rng)
        table = table.with_seat(replace(seat, hand=hand, dealt=True, counters=1, shields=1))
    return table


def _ceiling(table: Table, seat: Seat) -> Intensity:
    """The strongest card that this player could serve to anybody."""
    others = (other.limit for other in table.seated if other.id != seat.id)
    highest = max(others, key=lambda limit: limit.rank)
    return highest if seat.limit.above(highest) else seat.limit


def _draw_hand(table: Table, deck: Deck, ceiling: Intensity, rng: Random) -> tuple[Card, ...]:
    needed = table.term.hand_size
    playable = [dare for dare in deck.dares if not dare.intensity.above(ceiling)]
    if len(playable) < needed:
        raise IllegalMove(Reason.DECK_TOO_SMALL, needed=needed, found=len(playable), limit=ceiling)

    copies = Counter(card.dare.id for card in table.all_cards())
    rng.shuffle(playable)
    playable.sort(key=lambda dare: copies[dare.id])

    taken = {card.id for card in table.all_cards()}
    hand = []
    for dare in playable[:needed]:
        while (card_id := draw(rng, CARD_ID_LENGTH).lower()) in taken:
            pass
        taken.add(card_id)
        hand.append(Card(card_id, dare))
    return tuple(hand)
