"""Reading a client's frame. By hand, since pydantic would add half to this function's start."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from dealt_core.games.matches import probes
from dealt_core.platform.problems import Problem, invalid
from dealt_rules.crapette.cards import DECK, Card, Move

MOST_MOVES = 5
LAST_ROUND = 1_000_000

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
    beat: bool = False
    retake: bool = False
    probe: str = ""


def read(text: str) -> Frame:
    """The frame, or a Problem. Other fields, such as a client's idea of the time, are ignored."""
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
    if action is Action.SYNC:
        return Frame(action, match, beat=_flag(fields, "beat"), retake=_flag(fields, "retake"))
    if action is Action.ECHO:
        if not probes.SHAPE.fullmatch(probe := _field(fields, "probe", str, "string")):
            raise invalid("probe", "value")
        return Frame(action, match, probe=probe)
    if action is not Action.PLAY:
        return Frame(action, match)
    round = _field(fields, "round", int, "integer")
    _require_within("round", round, least=0, most=LAST_ROUND)
    moves = _field(fields, "moves", list, "list")
    _require_within("moves", len(moves), least=1, most=MOST_MOVES)
    return Frame(action, match, round, tuple(_move(m, f"moves.{at}") for at, m in enumerate(moves)))


def _field(fields: dict[str, Any], name: str, kind: type, cause: str) -> Any:
    if name not in fields:
        raise invalid(name, "missing")
    if type(fields[name]) is not kind:  # not isinstance, to which True is an int
        raise invalid(name, cause)
    return fields[name]


def _flag(fields: dict[str, Any], name: str) -> bool:
    return fields.get(name) is not None and bool(_field(fields, name, bool, "value"))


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
