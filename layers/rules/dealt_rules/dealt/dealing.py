"""Dealing hands (D9, D10, D33 to D35, D48)."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from dealt_rules.codes import draw
from dealt_rules.dealt.memory import Memory, last_met
from dealt_rules.dealt.state import BOT, Audience, Card, Dare, Deck, Intensity, Seat, Table, Term
from dealt_rules.illegal import IllegalMove, Reason

CARD_ID_LENGTH = 8
LONG_TERMS = (Term.FORTNIGHT, Term.MONTH)
LONG_DARES_IN_A_HAND = 2  # more would use up in one game what the next ones need

_NEVER = datetime.min.replace(tzinfo=UTC)


def deal(table: Table, deck: Deck, rng: Random, memories: Collection[Memory]) -> Table:
    """Give a full hand to everyone seated who has never had one. `memories` are the table's."""
    empty_handed = [seat for seat in table.seated if not seat.dealt]
    if not all(_may_be_dealt(seat, deck) for seat in empty_handed):
        # It names nobody: who is a child is not for the table to learn.
        raise IllegalMove(Reason.DECK_FOR_ADULTS)
    # The lowest limit has the fewest dares to choose from, so it chooses first.
    for seat in sorted(empty_handed, key=lambda seat: (_ceiling(table, seat).rank, seat.adult)):
        dares = _choose(table, deck, _playable(table, deck, seat), memories, rng)
        hand = _as_cards(table, dares, rng)
        table = table.with_seat(replace(seat, hand=hand, dealt=True, counters=1, shields=1))
    return table


def _may_be_dealt(seat: Seat, deck: Deck) -> bool:
    return deck.audience is Audience.EVERYONE or seat.of_age or seat.id in (deck.owner, BOT)


def _ceiling(table: Table, seat: Seat) -> Intensity:
    """The strongest card that this player could serve to anybody."""
    others = (other.limit for other in table.seated if other.id != seat.id)
    highest = max(others, key=lambda limit: limit.rank)
    return highest if seat.limit.above(highest) else seat.limit


def _playable(table: Table, deck: Deck, seat: Seat) -> list[Dare]:
    others = [other for other in table.seated if other.id != seat.id]
    distinct = {
        dare.identity: dare
        for dare in deck.dares
        if seat.allows(dare) and any(other.allows(dare) for other in others)
        if dare.remote or not table.remote
        if timedelta(days=dare.days) < table.term.lasts
    }
    needed, found = table.term.hand_size, len(distinct)
    if found < needed:
        limit = _ceiling(table, seat)
        raise IllegalMove(Reason.DECK_TOO_SMALL, needed=needed, found=found, limit=limit)
    return list(distinct.values())


def _choose(
    table: Table, deck: Deck, playable: list[Dare], memories: Collection[Memory], rng: Random
) -> list[Dare]:
    by_id = {dare.id: dare for dare in deck.dares}
    here = [by_id[card.dare.id] for card in table.all_cards() if card.dare.id in by_id]
    copies, met = Counter(dare.identity for dare in here), last_met(memories)
    vetoed = {dare for memory in memories for dare in memory.vetoed}
    vetoed |= {by_id[dare].identity for s in table.seated for dare in s.vetoed if dare in by_id}

    def staleness(dare: Dare) -> tuple[bool, int, datetime]:
        return dare.identity in vetoed, copies[dare.identity], met.get(dare.identity, _NEVER)

    rng.shuffle(playable)
    playable.sort(key=staleness)
    if table.term not in LONG_TERMS:
        return playable[: table.term.hand_size]

    long = [dare for dare in playable if dare.long and dare.identity not in vetoed]
    spare = set(long[LONG_DARES_IN_A_HAND:])
    playable.sort(key=lambda dare: (staleness(dare), dare in spare))
    hand = playable[: table.term.hand_size]
    if long and not any(dare.long for dare in hand):
        as_fresh = staleness(long[0]) <= staleness(hand[-1])
        if as_fresh or not any(dare.long for dare in here):
            hand[-1] = long[0]
    return hand


def _as_cards(table: Table, dares: list[Dare], rng: Random) -> tuple[Card, ...]:
    taken = {card.id for card in table.all_cards()}
    hand = []
    for dare in dares:
        while (card_id := draw(rng, CARD_ID_LENGTH).lower()) in taken:
            pass
        taken.add(card_id)
        hand.append(Card(card_id, dare))
    return tuple(hand)
