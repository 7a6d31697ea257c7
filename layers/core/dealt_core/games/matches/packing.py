"""A match as a few hundred bytes of JSON: each play is billed for the whole item, by the KB."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from string import ascii_letters
from typing import Any

from dealt_rules.crapette.cards import DECK, Card, Move
from dealt_rules.crapette.layout import Layout
from dealt_rules.crapette.state import (
    USUAL_PACE,
    Attachment,
    Finish,
    Intent,
    Invite,
    Match,
    Millis,
    Offer,
    Opponent,
    Pause,
    Phase,
    RoundEnd,
    Seat,
    Watcher,
    Why,
)

LETTERS: dict[Card, str] = dict(zip(DECK, ascii_letters, strict=True))
_CARDS = {letter: card for card, letter in LETTERS.items()}
_EMPTY_ROW = "-"


def pack(match: Match) -> dict[str, Any]:
    """All but the id, the version, the players' names and what each seat's frames have shown.

    Whatever is empty is left out, and so is what holds when the item is at its largest.
    Some times are counted from `due`, which is shorter. Format 2 had them whole, in `i` and `n`.
    """
    pause, intent, invite = match.pause, match.intent, match.invite
    return _lean(
        o=match.opponent is not Opponent.FRIEND and match.opponent.value,
        s=[_pack_seat(seat, match.due) for seat in match.seats],
        f=match.phase is not Phase.PLAYING and match.phase.value,
        d=match.due,
        r=match.round,
        p=" ".join(map(_letters, match.piles)),
        j=match.idle_at is not None and [match.idle_at - match.due],
        z=pause and [pause.since, pause.interrupted.value, pause.resume_at, *pause.absent],
        c=pause and pause.gives_way_at,
        b=intent and [intent.at, intent.phase.value, intent.move and pack_move(intent.move)],
        e=match.reason and [match.reason.value, match.winner],
        v=invite and [invite.code, invite.secret, *filter(None, [invite.link])],
        m=match.rematch,
        y=match.why and [match.why.value, match.ended_by],
        a=match.asker is not None and [match.asker],
        g=match.began is not None and [match.due - match.began],
        t=match.took is not None and [match.took],
        h=match.held_until,
        l=match.last_round and [match.last_round[0].value, match.last_round[1]],
        k=match.offer and match.offer.value,
        u=match.follows,
        w=[_pack_watcher(watcher) for watcher in match.watchers],
        q=list(match.line),
        x=match.next_at,
        n=match.next,
    )


def unpack(match_id: str, version: int, state: dict[str, Any], names: Sequence[str]) -> Match:
    pause, intent, end = state.get("z"), state.get("b"), state.get("e")
    why, last_round = state.get("y"), state.get("l")
    seats = zip(state["s"], names, strict=True)
    return Match(
        id=match_id,
        version=version,
        opponent=Opponent(state.get("o", Opponent.FRIEND)),
        seats=tuple(_unpack_seat(*each, state["d"]) for each in seats),
        phase=Phase(state.get("f", Phase.PLAYING)),
        due=state["d"],
        round=state["r"],
        piles=tuple(map(_cards, state["p"].split(" "))),
        idle_at=state["d"] + state["j"][0] if "j" in state else state.get("i"),
        pause=pause
        and Pause(pause[0], Phase(pause[1]), pause[2], tuple(pause[3:]), state.get("c")),
        intent=intent and Intent(intent[0], Phase(intent[1]), intent[2] and unpack_move(intent[2])),
        reason=end and Finish(end[0]),
        winner=end and end[1],
        invite=Invite(*state["v"]) if "v" in state else None,
        rematch=state.get("m"),
        why=why and Why(why[0]),
        ended_by=why and why[1],
        asker=state["a"][0] if "a" in state else None,
        began=state["d"] - state["g"][0] if "g" in state else None,
        took=state["t"][0] if "t" in state else None,
        held_until=state.get("h"),
        last_round=last_round and (RoundEnd(last_round[0]), last_round[1]),
        # In format 2 only a rematch was offered.
        offer=Offer(state["k"]) if "k" in state else Offer.REMATCH if "a" in state else None,
        follows=state.get("u", ""),
        watchers=tuple(map(_unpack_watcher, state.get("w", ()))),
        line=tuple(state.get("q", ())),
        next_at=state.get("x"),
        next=state.get("n"),
    )


def pack_move(move: Move) -> str:
    return LETTERS[move.card] + LETTERS[move.on]


def unpack_move(letters: str) -> Move:
    return Move(*_cards(letters))


def _pack_seat(seat: Seat, due: Millis) -> dict[str, Any]:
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
        o=seat.attachment and [seat.attachment.connection, due - seat.attachment.since],
        a=seat.away_since,
        z=seat.paused_for,
        k=seat.knows_as,
        f="s" * seat.silent + "a" * seat.awaited + "n" * seat.no_show,
        q=seat.pace != USUAL_PACE and seat.pace,
        w=seat.wins,
    )


def _unpack_seat(packed: dict[str, Any], name: str, due: Millis) -> Seat:
    tops, sizes, face_down, stock, played = packed["c"].split(" ")
    flags = packed.get("f", "")
    attached = [packed["o"][0], due - packed["o"][1]] if "o" in packed else packed.get("n")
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
        attachment=Attachment(*attached) if attached else None,
        away_since=packed.get("a"),
        paused_for=packed.get("z", 0),
        knows_as=packed.get("k", ""),
        pace=packed.get("q", USUAL_PACE),
        wins=packed.get("w", 0),
        silent="s" in flags,
        awaited="a" in flags,
        no_show="n" in flags,
    )


def _pack_watcher(watcher: Watcher) -> list[Any]:
    attached = astuple(watcher.attachment) if watcher.attachment else ()
    return [watcher.player, watcher.name, watcher.locale, watcher.seen, watcher.wins, *attached]


def _unpack_watcher(packed: list[Any]) -> Watcher:
    player, name, locale, seen, wins, *attached = packed
    return Watcher(player, name, locale, seen, wins, Attachment(*attached) if attached else None)


def _lean(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _letters(cards: Iterable[Card]) -> str:
    return "".join(LETTERS[card] for card in cards)


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARDS.__getitem__, letters))
