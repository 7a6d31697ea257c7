"""Reading a client's frame. By hand, since pydantic would add half to this function's start."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from dealt_core.games.matches import probes
from dealt_core.platform.problems import Problem, invalid
from dealt_rules.crapette import pacing
from dealt_rules.crapette.cards import DECK, Card, Move
from dealt_rules.crapette.state import QUICKEST_PACE, USUAL_PACE, Millis

MOST_MOVES = 5
LAST_ROUND = 1_000_000
LONGEST_WAIT = 86_400_000

_MATCH_ID = re.compile(r"[0-9a-z]{1,32}")


class Action(StrEnum):
    SYNC = "sync"
    READY = "ready"
    PLAY = "play"
    CLAIM = "claim"
    TAKE = "take"
    RESIGN = "resign"
    PING = "ping"
    BEAT = "beat"
    ECHO = "echo"
    AWAY = "away"
    DECLINE = "decline"


@dataclass(frozen=True, slots=True)
class Frame:
    action: Action
    match: str = ""
    round: int = 0
    moves: tuple[Move, ...] = ()
    retake: bool = False
    pace: Millis | None = None
    trip: Millis | None = None


def read(text: str, arrived: Millis) -> Frame:
    """The frame, or a Problem. Other fields, such as a client's idea of the time, are ignored.

    `arrived` is the gateway's time, so that a cold start is not taken for distance.
    """
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise invalid("body", "json") from None
    if not isinstance(fields, dict):
        raise invalid("body", "json")
    try:
        action = Action(_field(fields, "action", str, "string"))
    except ValueError:
        raise invalid("action", "choice", expected=", ".join(Action)) from None
    if action is Action.PING:
        return Frame(action)
    match = _field(fields, "match", str, "string")
    if not _MATCH_ID.fullmatch(match):
        raise Problem("not_found")
    trip = _trip(fields, arrived) if action is Action.ECHO or fields.get("probe") else None
    if action is Action.SYNC:
        pace = _number_if(fields, "pace_ms", least=QUICKEST_PACE, most=USUAL_PACE)
        return Frame(action, match, retake=_flag(fields, "retake"), pace=pace, trip=trip)
    if action is not Action.PLAY:
        return Frame(action, match, trip=trip)
    round = _field(fields, "round", int, "integer")
    _require_within("round", round, least=0, most=LAST_ROUND)
    moves = _field(fields, "moves", list, "list")
    _require_within("moves", len(moves), least=1, most=MOST_MOVES)
    played = tuple(_move(move, f"moves.{at}") for at, move in enumerate(moves))
    return Frame(action, match, round, played, trip=trip)


def _trip(fields: dict[str, Any], arrived: Millis) -> Millis:
    if not probes.SHAPE.fullmatch(probe := _field(fields, "probe", str, "string")):
        raise invalid("probe", "value")
    waited = _number_if(fields, "waited_ms", least=0, most=LONGEST_WAIT)
    return pacing.trip_of(sent=int(probe), waited=waited or 0, arrived=arrived)


def _field(fields: dict[str, Any], name: str, kind: type, cause: str) -> Any:
    if name not in fields:
        raise invalid(name, "missing")
    if type(fields[name]) is not kind:  # not isinstance, to which True is an int
        raise invalid(name, cause)
    return fields[name]


def _flag(fields: dict[str, Any], name: str) -> bool:
    return fields.get(name) is not None and bool(_field(fields, name, bool, "value"))


def _number_if(fields: dict[str, Any], name: str, *, least: int, most: int) -> int | None:
    if fields.get(name) is None:
        return None
    _require_within(name, value := _field(fields, name, int, "integer"), least=least, most=most)
    return int(value)


def _require_within(name: str, value: int, *, least: int, most: int) -> None:
    if value < least:
        raise invalid(name, "at_least", least=least)
    if value > most:
        raise invalid(name, "at_most", most=most)


def _move(fields: Any, path: str) -> Move:
    if not isinstance(fields, dict):
        raise invalid(path, "object")
    return Move(_card(fields.get("card"), f"{path}.card"), _card(fields.get("on"), f"{path}.on"))


def _card(value: Any, path: str) -> Card:
    if value not in DECK:
        raise invalid(path, "missing" if value is None else "value")
    return str(value)
