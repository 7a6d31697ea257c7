"""Dealing hands (D9, D10, D33 to D35, D48)."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from random import Random

from dealt_rules.codes import draw
from dealt_rules.dealt.cards import Audience, Card, Dare, Deck, Intensity
from dealt_rules.dealt.memory import Memory, last_met
from dealt_rules.dealt.state import BOT, Seat, Table, Term
from dealt_rules.illegal import IllegalMove, Reason

CARD_ID_LENGTH = 8
LONG_TERMS = (Term.FORTNIGHT, Term.MONTH)
LONG_DARES_IN_A_HAND = 2  # more would use up in one game what the next ones need
WARNED_FROM_PERCENT = 30

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class MixedLimits:
    percent: int
    common: Intensity
    players: tuple[str, ...]


def deal(table: Table, deck: Deck, rng: Random, memories: Collection[Memory]) -> Table:
    """Give a full hand to everyone seated who has never had one. `memories` are the table's."""
    empty_handed = [seat for seat in table.seated if not seat.dealt]
    if not all(_may_be_dealt(seat, deck) for seat in empty_handed):
        # It names nobody: who is a child is not for the table to learn.
        raise IllegalMove(Reason.DECK_FOR_ADULTS)
    table, own = _share_out(table, empty_handed, rng)
    # The lowest limit has the fewest dares to choose from, so it chooses first.
    for seat in sorted(empty_handed, key=lambda seat: (_ceiling(table, seat).rank, seat.adult)):
        playable, room = _playable(table, deck, seat), table.term.hand_size - len(own[seat.id])
        dares = own[seat.id] + (_choose(table, deck, playable, room, memories, rng) if room else [])
        hand = _as_cards(table, dares, rng)
        table = table.with_seat(replace(seat, hand=hand, dealt=True, counters=1, shields=1))
    return table


def mixed_limits(table: Table) -> MixedLimits | None:
    """A warning, if much of a deal would be above somebody's limit (D56).

    It goes by the limits alone, as if a deck had as many dares of each intensity.
    """
    seats = table.seated
    if len(seats) < 2:
        return None
    common = min((seat.limit for seat in seats), key=lambda limit: limit.rank)
    above = {seat.id: 1 - (common.rank + 1) / (_ceiling(table, seat).rank + 1) for seat in seats}
    percent = round(100 * sum(above.values()) / len(seats))
    bold = tuple(player for player, share in above.items() if share)
    return MixedLimits(percent, common, bold) if percent >= WARNED_FROM_PERCENT else None


def _share_out(table: Table, seats: list[Seat], rng: Random) -> tuple[Table, dict[str, list[Dare]]]:
    """Each own dare goes to one of those with the fewest, if anybody can play it (D51)."""
    hands: dict[str, list[Dare]] = {seat.id: [] for seat in seats}
    for dare in rng.sample(table.undealt, len(table.undealt)) if table.own_dares else ():
        able = [hands[seat.id] for seat in seats if _can_play(table, seat, dare)]
        fewest = min(map(len, able), default=table.term.hand_size)
        if fewest < table.term.hand_size:
            rng.choice([hand for hand in able if len(hand) == fewest]).append(dare)
    dealt = {dare for hand in hands.values() for dare in hand}
    return replace(table, undealt=tuple(d for d in table.undealt if d not in dealt)), hands


def _can_play(table: Table, seat: Seat, dare: Dare) -> bool:
    others = (other for other in table.seats if other.seated and other.id != seat.id)
    return seat.allows(dare) and any(other.allows(dare) for other in others)


def _may_be_dealt(seat: Seat, deck: Deck) -> bool:
    return deck.audience is Audience.EVERYONE or seat.of_age or seat.id in (deck.owner, BOT)


def _ceiling(table: Table, seat: Seat) -> Intensity:
    """The strongest card that this player could serve to anybody."""
    others = (other.limit for other in table.seated if other.id != seat.id)
    highest = max(others, key=lambda limit: limit.rank)
    return highest if seat.limit.above(highest) else seat.limit


def _playable(table: Table, deck: Deck, seat: Seat) -> list[Dare]:
    distinct = {
        dare.identity: dare
        for dare in deck.dares
        if _can_play(table, seat, dare)
        if dare.remote or not table.remote
        if timedelta(days=dare.days) < table.term.lasts
    }
    needed, found = table.term.hand_size, len(distinct)
    if found < needed:
        limit = _ceiling(table, seat)
        raise IllegalMove(Reason.DECK_TOO_SMALL, needed=needed, found=found, limit=limit)
    return list(distinct.values())


def _choose(
    table: Table,
    deck: Deck,
    playable: list[Dare],
    count: int,
    memories: Collection[Memory],
    rng: Random,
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
        return playable[:count]

    long = [dare for dare in playable if dare.long and dare.identity not in vetoed]
    spare = set(long[LONG_DARES_IN_A_HAND:])
    playable.sort(key=lambda dare: (staleness(dare), dare in spare))
    hand = playable[:count]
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
