"""From one match to the one after it: a rematch (C23), or the next two in line (C27)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random

from dealt_rules.crapette import bots, consent, line, seating, watching
from dealt_rules.crapette.state import (
    SECOND,
    TURN_WAIT,
    Attachment,
    Invite,
    Match,
    Millis,
    Offer,
    Opponent,
    Phase,
    Seat,
    Watcher,
)
from dealt_rules.illegal import IllegalMove, Reason

FOLLOWS_WHILE_GONE = 30 * 60 * SECOND


@dataclass(frozen=True, slots=True)
class Person:
    """Somebody as their account now stands. One who is banned or deleted has none."""

    name: str
    locale: str
    avoids: frozenset[str] = frozenset()


People = Mapping[str, Person]


def rematch(
    old: Match, match_id: str, people: People, *, asker: str, secret: str, now: Millis, rng: Random
) -> tuple[Match, Match]:
    """The old match, which now names the new one, and the new one, which the other may decline.

    If the evening is over, friends begin another, whose link has this `secret`.
    """
    at = old.seat_of(asker)
    if old.phase is not Phase.FINISHED:
        raise IllegalMove(Reason.MATCH_NOT_FINISHED)
    persons = [seat.player for seat in old.seats if not seat.level]
    if not consent.may_ask_for_rematch(old, at) or _compatible(persons, people) != persons:
        raise IllegalMove(Reason.UNAVAILABLE)
    host, guest = (
        bots.seat(seat.level) if seat.level else _seat(seat.player, people) for seat in old.seats
    )
    new = seating.begin(Match(match_id, old.opponent, (host,), Phase.WAITING, now), guest, now, rng)
    if not guest.level:
        asked_again = old.offer is Offer.CHALLENGE
        new = seating.offered(new, Offer.CHALLENGE if asked_again else Offer.REMATCH, by=at)
    if not watching.evening_is_over(old, now):
        new = _followed(old, new, people, now)
    elif old.opponent is Opponent.FRIEND:
        new = replace(new, invite=Invite("", secret))
    return replace(old, rematch=match_id, line=(), next_at=None), new


def seat_the_next(
    old: Match, match_id: str, people: People, now: Millis, rng: Random
) -> tuple[Match, Match | None]:
    """The same pair, but with no new match if a block or a ban leaves fewer than two for it."""
    contenders = line.contenders(old)
    able = _compatible(contenders, people)
    if len(able) < 2:
        waiting = tuple(each for each in old.line if each in able or each not in contenders)
        return replace(old, line=waiting, next_at=None), None
    host, guest = (
        replace(_seat(player, people), attachment=_attachment(old, player), heard=now)
        for player in able[:2]
    )
    new = Match(match_id, Opponent.FRIEND, (host,), Phase.WAITING, now, offer=Offer.NEXT_IN_LINE)
    new = replace(seating.begin(new, guest, now, rng), due=now + TURN_WAIT)
    return replace(old, next=match_id, line=(), next_at=None), _followed(old, new, people, now)


def _followed(old: Match, new: Match, people: People, now: Millis) -> Match:
    """The others come along to watch, with their wins and their places in line."""
    wins = line.wins(old)
    others = (player for player in (*old.line, *old.everyone) if player not in new.players)
    coming = _compatible(dict.fromkeys((*new.players, *others)), people)[2:]
    watchers = [_watcher(old, player, people[player], wins[player], now) for player in coming]
    kept = {w.player: w for w in watchers if w.attachment or now - w.seen < FOLLOWS_WHILE_GONE}
    return replace(
        new,
        seats=tuple(replace(seat, wins=wins[seat.player]) for seat in new.seats),
        follows=old.evening,
        watchers=tuple(kept.values()),
        line=tuple(player for player in old.line if player in kept),
    )


def _compatible(in_order: Iterable[str], people: People) -> list[str]:
    """Of two with a block between them, the later stays behind."""
    kept: list[str] = []
    for player in in_order:
        if player in people and people[player].avoids.isdisjoint(kept):
            kept.append(player)
    return kept


def _seat(player: str, people: People) -> Seat:
    return Seat(player, people[player].name, people[player].locale)


def _watcher(old: Match, player: str, person: Person, wins: int, now: Millis) -> Watcher:
    seen = was.seen if (was := old.watcher(player)) else now
    return Watcher(player, person.name, person.locale, seen, wins, _attachment(old, player))


def _attachment(old: Match, player: str) -> Attachment | None:
    if not line.is_there(old, player):
        return None
    return (old.watcher(player) or old.seats[old.seat_of(player)]).attachment
