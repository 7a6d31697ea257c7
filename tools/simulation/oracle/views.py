"""A table's view must show its reader that version of the table, and only their part of it."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any

from dealt_core.games.decks import builtin
from dealt_infra.runner.context import Json
from tools.simulation.loop import Violation
from tools.simulation.oracle.game import LEVELS, Game, about_a_drink
from tools.simulation.oracle.ledger import Ledger
from tools.simulation.oracle.secrets import CHECK, OWN_DARE
from tools.simulation.oracle.tables import STANDS, History


def own_dare(version: int, number: int) -> str:
    drink = ", with a tequila" if about_a_drink(version, number) else ""
    return f"{OWN_DARE} {number} of version {version}{drink}"


def epoch(time: str | None) -> float:
    return datetime.fromisoformat(time).timestamp() if time else 0


def check_view(view: Json, reader: str, history: History, ledger: Ledger) -> None:
    if view["version"] > len(history.games):
        raise Violation(STANDS, f"{reader} was shown a version that was never stored: {view}")
    if history.games[0].practice:
        return  # its bot has moves of its own, and `Secrets` still guards its hand
    stored, now = history.games[view["version"] - 1], int(epoch(view["now"]))
    *earlier, latest = ledger.withdrawn(stored.deck, since=now)
    for withdrawn in earlier:
        with suppress(Violation):
            _check(view, reader, history, stored.at(now, withdrawn), withdrawn)
            return
    # Whoever takes back their age is shown less at once, before the table has heard of it.
    if ledger.accounts[reader].withdrew_adulthood and reader in stored.seats:
        for withdrawn in (*earlier, latest):
            game = stored.at(now, withdrawn)
            game.seats[reader] = game.seats[reader]._replace(limit=0)
            game.adults -= {reader}
            with suppress(Violation):
                _check(view, reader, history, game, withdrawn)
                return
    _check(view, reader, history, stored.at(now, latest), latest)


def _check(
    view: Json, reader: str, history: History, game: Game, withdrawn: Collection[int | None]
) -> None:
    gone = game.cards_of(withdrawn)
    if reader not in game.seats or view["me"] != reader:
        raise Violation(CHECK, f"{reader} was shown a table at which they never sat: {view}")
    if reader not in game.seated:
        # A retry of what they did before they lost the seat is answered with their own line.
        parts = (view[part] for part in ("hand", "cards", "knocks", "invite", "summary"))
        if any(parts) or [player["id"] for player in view["players"]] != [reader]:
            raise Violation(CHECK, f"{reader} was shown a table that they have left: {view}")
        return
    hosts = view["knocks"] or view["invited"] or (view["invite"] and not game.shared_invite)
    if reader != game.host and hosts:
        raise Violation(CHECK, f"{reader} was shown the host's part of {view}")
    for card in (*view["hand"], *view["cards"]):
        dare = game.dares[card["id"]]
        if not game.allows(reader, dare) or card["id"] in gone:
            if card["text"] is not None:
                raise Violation(CHECK, f"{reader} was shown a dare that they may not read: {card}")
        elif card["text"] not in _texts(game.deck, history.deck_version or 0, dare.id):
            raise Violation(STANDS, f"{card} does not have the text that it was dealt with")
    if (shown := _shown(view)) != (true := _true(game, reader)):
        raise Violation(STANDS, f"{reader} was shown\n{shown}\nof {view['id']}, which is\n{true}")


def _texts(deck: str, version: int, dare: int) -> tuple[str, ...]:
    if deck in builtin.CURRENT:
        return tuple(builtin.edition(deck, version).texts[dare].values())
    return (own_dare(version, dare),)


def _shown(view: Json) -> tuple[Any, ...]:
    counts = ("limit", "seated", "hand_size", "counters", "shields", "served", "done", "refused")
    return (
        (view["status"], view["host"], epoch(view["ends_at"]), view["rematch"]),
        {card["id"] for card in view["hand"]},
        {c["id"]: (c["state"], c["served_by"], c["sender"], c["target"]) for c in view["cards"]},
        {player["id"]: tuple(player[name] for name in counts) for player in view["players"]},
        tuple(map(frozenset, (view["summary"] or {}).values())),
    )


def _true(game: Game, reader: str) -> tuple[Any, ...]:
    players = {
        player: (
            *(LEVELS[seat.limit], player in game.seated, len(seat.hand or ())),
            *(seat.counters, seat.shields, *game.score(player)),
        )
        for player, seat in game.seats.items()
        if player in game.seated or seat.hand is not None or not game.started_at
    }
    return (
        (game.status, game.host, game.ends_at, game.rematch),
        set(game.seats[reader].hand or ()),
        {card: served[:4] for card, served in game.cards.items()},
        players,
        game.summary,
    )
