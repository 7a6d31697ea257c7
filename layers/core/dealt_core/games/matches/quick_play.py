"""A play, or a beat, in one round trip: the rules for it, stated a second time as a condition.

While two people are playing, the item holds what that condition needs:

    tops    the top card of each pile
    hands   for each seat, under its connection's id, a `reach` that grows by one with each play
            and is 15 when the rows are empty; and for each card, the reach at which it turns up,
            or once it is played, a mark beyond any reach that names the card it covered
    leader  the reach of whoever played last, since play stops with either's last card
    due     when something next falls due

In any phase, the hand of a seat that owes frames also has the silence that it is allowed, the
time at which that runs out, and its latest round trips, which each frame moves along by one.
A play cannot tell whether the other seat has fallen silent, so its caller looks at that next.

The write appends to `plays`, from which the rules derive the rest. A property test holds the
two statements together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any

from pynamodb.expressions.condition import Condition
from pynamodb.expressions.operand import Path

from dealt_core.games.matches.items import TILL, WAIT, MatchItem
from dealt_core.games.matches.packing import LETTERS, pack_move, unpack_move
from dealt_core.platform import store
from dealt_core.platform.store.calls import table_name
from dealt_core.platform.store.item import RawItem
from dealt_rules.crapette import moves as rules
from dealt_rules.crapette import presence
from dealt_rules.crapette.cards import DECK, Move, fits
from dealt_rules.crapette.layout import MOST_IN_ROWS
from dealt_rules.crapette.pacing import TRIPS_KEPT
from dealt_rules.crapette.state import STALL, Match, Millis, Phase, Seat
from dealt_rules.crapette.timing import next_timer

_COVERED = {card: 20 + at for at, card in enumerate(DECK)}

_CONDITION = (
    "#format = :format AND #round = :round AND due > :now AND leader < :out"
    " AND attribute_exists(tops.#on) AND hands.#me.#card <= hands.#me.reach"
    " AND hands.#me.#till > :now"
)
# Every operand is read from the item as it was before the update.
_HEARD = "SET hands.#me.#till = hands.#me.#wait + :now"
_TRIPS = [str(place) for place in range(1, TRIPS_KEPT + 1)]
_TIMED = ", hands.#me.#1 = :trip" + "".join(
    f", hands.#me.#{older} = hands.#me.#{newer}" for newer, older in pairwise(_TRIPS)
)
_PLAYED = (
    ", leader = hands.#me.reach + :one, hands.#me.reach = hands.#me.reach + :one,"
    " hands.#me.#card = :covered, tops.#card = :one, plays = list_append(plays, :play),"
    " due = :due, version = version + :one"
    " REMOVE tops.#on"
)


@dataclass(frozen=True, slots=True)
class Heard:
    """A frame, as presence counts it."""

    connection: str
    now: Millis
    trip: Millis | None = None


def attributes(match: Match) -> dict[str, Any]:
    """What to store beside a match. A bot's plays are deadlines, so its matches get no cards."""
    hands = {connection: {"M": _presence(match, seat)} for connection, seat in _owing(match)}
    if match.phase is not Phase.PLAYING or len(hands) < 2:
        return {"hands": hands or None}
    for at, hand in enumerate(hands.values()):
        hand["M"] |= _cards(match, at)
    return {
        "round": match.round,
        "due": next_timer(match),
        "leader": 0,
        "tops": {LETTERS[top]: _number(1) for top in match.tops},
        "hands": hands,
        "plays": [],
    }


def caught_up(match: Match, item: MatchItem) -> Match:
    """The stored state, with the plays and beats made since."""
    match = replace(match, seats=tuple(_heard(match, s, item.hands or {}) for s in match.seats))
    if not item.plays:
        return match
    return rules.replay(match, map(unpack_move, item.plays), int(item.due) - STALL)


def unchanged(match: Match) -> Condition:
    """A beat raises no version, and a write that undid one would pause the match for nothing."""
    condition: Condition = MatchItem.version == match.version
    for connection, seat in _owing(match):
        till: Path = Path(["hands", connection, TILL])  # which an item of format 2 lacks
        condition &= (till == presence.silent_at(match, seat)) | till.does_not_exist()
    return condition


def beat(match_id: str, heard: Heard) -> MatchItem:
    """Note that a seat is still there. A failure brings the item."""
    raw = _update(match_id, heard, "#format = :format AND hands.#me.#till > :now", "", {}, {})
    return store.load(MatchItem, raw)


def worth_trying(moves: Sequence[Move]) -> bool:
    """The ranks need no item. A card named twice is left to the rules."""
    cards = {move.card for move in moves}
    return fits(moves[-1].card, on=moves[-1].on) and len(cards) == len(moves)


def play(match_id: str, heard: Heard, moves: Sequence[Move], *, round: int) -> MatchItem:
    """Make the last move, provided that all before it stand. A failure brings the item."""
    return store.load(MatchItem, write(match_id, heard, moves, round=round))


def write(match_id: str, heard: Heard, moves: Sequence[Move], *, round: int) -> RawItem:
    *earlier, move = moves
    names = {"#round": "round", "#card": LETTERS[move.card], "#on": LETTERS[move.on]}
    values = {
        ":round": _number(round),
        ":due": _number(heard.now + STALL),
        ":out": _number(MOST_IN_ROWS),
        ":one": _number(1),
        ":covered": _number(_COVERED[move.on]),
        ":play": {"L": [{"S": pack_move(move)}]},
    }
    for at, stood in enumerate(earlier):
        names[f"#c{at}"], values[f":c{at}"] = LETTERS[stood.card], _number(_COVERED[stood.on])
    return _update(match_id, heard, _condition(len(earlier)), _PLAYED, names, values)


def _update(
    match_id: str,
    heard: Heard,
    condition: str,
    also: str,
    names: dict[str, str],
    values: dict[str, Any],
) -> RawItem:
    update = _HEARD
    names = names | {"#format": "format", "#me": heard.connection, "#wait": WAIT, "#till": TILL}
    values = values | {":format": _number(store.FORMAT), ":now": _number(heard.now)}
    if heard.trip is not None:
        update += _TIMED
        names |= {f"#{place}": place for place in _TRIPS}
        values[":trip"] = _number(heard.trip)
    answer = store.call(
        "update_item",
        TableName=table_name(),
        Key=MatchItem.key(match_id).raw,
        ConditionExpression=condition,
        UpdateExpression=update + also,
        ExpressionAttributeNames=names,
        ExpressionAttributeValues=values,
        ReturnValues="ALL_NEW",
        ReturnValuesOnConditionCheckFailure="ALL_OLD",
    )
    item: RawItem = answer["Attributes"]
    return item


def _owing(match: Match) -> list[tuple[str, Seat]]:
    owing = (seat for seat in match.seats if seat.heard is not None)
    return [(seat.attachment.connection, seat) for seat in owing if seat.attachment]


def _presence(match: Match, seat: Seat) -> dict[str, Any]:
    wait = presence.silence_allowed(match, seat)
    trips = {place: {"NULL": True} for place in _TRIPS}
    trips |= zip(_TRIPS, map(_number, seat.trips), strict=False)
    return {WAIT: _number(wait), TILL: _number((seat.heard or 0) + wait), **trips}


def _heard(match: Match, seat: Seat, hands: dict[str, Any]) -> Seat:
    if not seat.attachment or seat.attachment.connection not in hands:
        return seat
    hand = hands[seat.attachment.connection]["M"]
    trips = tuple(int(hand[place]["N"]) for place in _TRIPS if "N" in hand.get(place, ()))
    heard = int(hand[TILL]["N"]) - presence.silence_allowed(match, seat)
    return replace(seat, heard=heard, trips=trips)


@cache
def _condition(earlier: int) -> str:
    return _CONDITION + "".join(f" AND hands.#me.#c{at} = :c{at}" for at in range(earlier))


def _cards(match: Match, seat: int) -> dict[str, Any]:
    layout = match.seats[seat].layout
    reach = MOST_IN_ROWS - layout.in_rows
    marks = dict.fromkeys(layout.face_up, 0)
    marks |= {card: turn for turn, card in enumerate(layout.face_down, reach + 1)}
    marks |= {move.card: _COVERED[move.on] for move in rules.made_by(match, seat)}
    return {"reach": _number(reach)} | {LETTERS[card]: _number(n) for card, n in marks.items()}


def _number(value: int) -> dict[str, Any]:
    return {"N": str(value)}
