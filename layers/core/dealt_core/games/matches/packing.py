"""A match as a few hundred bytes of JSON: each play is billed for the whole item, by the KB."""

from collections.abc import Iterable, Sequence
from string import ascii_letters
from typing import Any

from dealt_rules.crapette.cards import DECK, Card, Move
from dealt_rules.crapette.layout import Layout
from dealt_rules.crapette.state import (
    Finish,
    Intent,
    Invite,
    Line,
    Match,
    Opponent,
    Pause,
    Phase,
    Seat,
)

LETTERS: dict[Card, str] = dict(zip(DECK, ascii_letters, strict=True))
_CARDS = {letter: card for card, letter in LETTERS.items()}
_EMPTY_ROW = "-"


def pack(match: Match) -> dict[str, Any]:
    """All but the id, the version and the names. Whatever is empty is left out."""
    pause, intent, invite = match.pause, match.intent, match.invite
    return _lean(
        o=match.opponent.value,
        s=[_pack_seat(seat) for seat in match.seats],
        f=match.phase.value,
        d=match.due,
        r=match.round,
        p=" ".join(map(_letters, match.piles)),
        i=match.idle_at,
        z=pause and [pause.since, pause.interrupted.value, pause.resume_at],
        b=intent and [intent.at, intent.phase.value, intent.move and pack_move(intent.move)],
        e=match.reason and [match.reason.value, match.winner],
        v=invite and [invite.code, invite.secret, invite.link],
        m=match.rematch,
    )


def unpack(match_id: str, version: int, state: dict[str, Any], names: Sequence[str]) -> Match:
    pause, intent, end = state.get("z"), state.get("b"), state.get("e")
    return Match(
        id=match_id,
        version=version,
        opponent=Opponent(state["o"]),
        seats=tuple(map(_unpack_seat, state["s"], names)),
        phase=Phase(state["f"]),
        due=state["d"],
        round=state["r"],
        piles=tuple(map(_cards, state["p"].split(" "))),
        idle_at=state.get("i"),
        pause=pause and Pause(pause[0], Phase(pause[1]), pause[2]),
        intent=intent and Intent(intent[0], Phase(intent[1]), intent[2] and unpack_move(intent[2])),
        reason=end and Finish(end[0]),
        winner=end and end[1],
        invite=Invite(*state["v"]) if "v" in state else None,
        rematch=state.get("m"),
    )


def pack_move(move: Move) -> str:
    return LETTERS[move.card] + LETTERS[move.on]


def unpack_move(letters: str) -> Move:
    return Move(*_cards(letters))


def _pack_seat(seat: Seat) -> dict[str, Any]:
    layout = seat.layout
    tops = "".join(LETTERS[top] if top else _EMPTY_ROW for top in layout.tops)
    rest = map(_letters, (layout.face_down, layout.stock, layout.played))
    return _lean(
        p=seat.player,
        l=seat.locale,
        b=seat.level,
        c=" ".join((tops, "".join(map(str, layout.sizes)), *rest)),
        h=int(layout.in_hand),
        r=int(seat.ready),
        n=seat.line and [seat.line.connection, seat.line.since],
        a=seat.away_since,
        z=seat.paused_for,
        k=seat.knows_as,
    )


def _unpack_seat(packed: dict[str, Any], name: str) -> Seat:
    tops, sizes, face_down, stock, played = packed["c"].split(" ")
    return Seat(
        player=packed["p"],
        name=name,
        locale=packed.get("l", ""),
        level=packed.get("b", 0),
        layout=Layout(
            tops=tuple(map(_CARDS.get, tops)),
            sizes=tuple(map(int, sizes)),
            face_down=_cards(face_down),
            stock=_cards(stock),
            played=_cards(played),
            in_hand="h" in packed,
        ),
        ready="r" in packed,
        line=Line(*packed["n"]) if "n" in packed else None,
        away_since=packed.get("a"),
        paused_for=packed.get("z", 0),
        knows_as=packed.get("k", ""),
    )


def _lean(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _letters(cards: Iterable[Card]) -> str:
    return "".join(LETTERS[card] for card in cards)


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARDS.__getitem__, letters))
