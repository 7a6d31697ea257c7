"""A play, or a beat, in one round trip: the rules for it, stated a second time as a condition.

While two people are playing, the item holds what that condition needs:

    tops    the top card of each pile
    hands   for each seat, under its connection's id, a `reach` that grows by one with each play
            and is 15 when the rows are empty; and for each card, the reach at which it turns up,
            or once it is played, a mark beyond any reach that names the card it covered
    leader  the reach of whoever played last, since play stops with either's last card
    due     when something next falls due

In any phase, the hand of a seat that owes beats also has `beats`, and when it was last `heard`.
A play cannot tell whether the other seat has fallen silent, so its caller looks at that next.

The write appends to `plays`, from which the rules derive the rest. A property test holds the
two statements together.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pynamodb.expressions.condition import Condition
from pynamodb.expressions.operand import Path

from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.packing import LETTERS, pack_move, unpack_move
from dealt_core.platform import store
from dealt_core.platform.store.calls import table_name
from dealt_core.platform.store.item import RawItem
from dealt_rules.crapette import moves as rules
from dealt_rules.crapette import presence
from dealt_rules.crapette.cards import DECK, Move, fits
from dealt_rules.crapette.layout import MOST_IN_ROWS
from dealt_rules.crapette.state import SILENCE, STALL, Match, Millis, Phase, Seat
from dealt_rules.crapette.timing import next_timer

_COVERED = {card: 20 + at for at, card in enumerate(DECK)}

_CONDITION = (
    "#format = :format AND #round = :round AND due > :now AND leader < :out"
    " AND attribute_exists(tops.#on) AND hands.#me.#card <= hands.#me.reach"
    " AND (attribute_not_exists(hands.#me.beats) OR hands.#me.heard > :silent)"
)
# Every operand is read from the item as it was before the update.
_UPDATE = (
    "SET leader = hands.#me.reach + :one, hands.#me.reach = hands.#me.reach + :one,"
    " hands.#me.#card = :covered, tops.#card = :one, plays = list_append(plays, :play),"
    " hands.#me.heard = :now, due = :due, version = version + :one"
    " REMOVE tops.#on"
)


def attributes(match: Match) -> dict[str, Any]:
    """What to store beside a match. A bot's plays are deadlines, so its matches get nothing."""
    lines = [seat.line for seat in match.seats if seat.line]
    hands = {
        connection: {"M": {"beats": _number(1), "heard": _number(heard)}}
        for connection, heard in _owing(match)
    }
    if match.phase is not Phase.PLAYING or len(lines) < 2:
        return {"hands": hands or None}
    for at, line in enumerate(lines):
        hands.setdefault(line.connection, {"M": {}})["M"] |= _hand(match, at)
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
    hands = item.hands or {}
    match = presence.heard_at(match, [_heard(hands, seat) for seat in match.seats])
    if not item.plays:
        return match
    return rules.replay(match, map(unpack_move, item.plays), int(item.due) - STALL)


def unchanged(match: Match) -> Condition:
    """A beat raises no version, and a write that undid one would pause the match for nothing."""
    condition: Condition = MatchItem.version == match.version
    for connection, heard in _owing(match):
        condition &= Path(["hands", connection, "heard"]) == heard
    return condition


def beat(match_id: str, connection: str, now: Millis) -> MatchItem:
    """Note that a seat which owes beats is still there. A failure brings the item."""
    raw = _update(
        match_id,
        "#format = :format AND attribute_exists(hands.#me.beats) AND hands.#me.heard > :silent",
        "SET hands.#me.heard = :now",
        {"#format": "format", "#me": connection},
        {":format": _number(store.FORMAT), ":now": _number(now), ":silent": _number(now - SILENCE)},
    )
    return store.load(MatchItem, raw)


def worth_trying(moves: Sequence[Move]) -> bool:
    """The ranks need no item. A card named twice is left to the rules."""
    cards = {move.card for move in moves}
    return fits(moves[-1].card, on=moves[-1].on) and len(cards) == len(moves)


def play(
    match_id: str, connection: str, moves: Sequence[Move], *, round: int, now: Millis
) -> MatchItem:
    """Make the last move, provided that all before it stand. A failure brings the item."""
    return store.load(MatchItem, write(match_id, connection, moves, round=round, now=now))


def write(
    match_id: str, connection: str, moves: Sequence[Move], *, round: int, now: Millis
) -> RawItem:
    *earlier, move = moves
    names = {
        "#format": "format",
        "#round": "round",
        "#me": connection,
        "#card": LETTERS[move.card],
        "#on": LETTERS[move.on],
    }
    values = {
        ":format": _number(store.FORMAT),
        ":round": _number(round),
        ":now": _number(now),
        ":silent": _number(now - SILENCE),
        ":due": _number(now + STALL),
        ":out": _number(MOST_IN_ROWS),
        ":one": _number(1),
        ":covered": _number(_COVERED[move.on]),
        ":play": {"L": [{"S": pack_move(move)}]},
    }
    for at, stood in enumerate(earlier):
        names[f"#c{at}"], values[f":c{at}"] = LETTERS[stood.card], _number(_COVERED[stood.on])
    return _update(match_id, _condition(len(earlier)), _UPDATE, names, values)


def _update(
    match_id: str, condition: str, update: str, names: dict[str, str], values: dict[str, Any]
) -> RawItem:
    answer = store.call(
        "update_item",
        TableName=table_name(),
        Key=MatchItem.key(match_id).raw,
        ConditionExpression=condition,
        UpdateExpression=update,
        ExpressionAttributeNames=names,
        ExpressionAttributeValues=values,
        ReturnValues="ALL_NEW",
        ReturnValuesOnConditionCheckFailure="ALL_OLD",
    )
    item: RawItem = answer["Attributes"]
    return item


def _owing(match: Match) -> list[tuple[str, Millis]]:
    return [(s.line.connection, s.heard) for s in match.seats if s.line and s.heard is not None]


def _heard(hands: dict[str, Any], seat: Seat) -> Millis | None:
    hand = hands.get(seat.line.connection, {}).get("M", {}) if seat.line else {}
    return int(hand["heard"]["N"]) if "beats" in hand else None


@cache
def _condition(earlier: int) -> str:
    return _CONDITION + "".join(f" AND hands.#me.#c{at} = :c{at}" for at in range(earlier))


def _hand(match: Match, seat: int) -> dict[str, Any]:
    layout = match.seats[seat].layout
    reach = MOST_IN_ROWS - layout.in_rows
    marks = dict.fromkeys(layout.face_up, 0)
    marks |= {card: turn for turn, card in enumerate(layout.face_down, reach + 1)}
    marks |= {move.card: _COVERED[move.on] for move in rules.standing(match, seat)}
    return {"reach": _number(reach)} | {LETTERS[card]: _number(n) for card, n in marks.items()}


def _number(value: int) -> dict[str, Any]:
    return {"N": str(value)}
