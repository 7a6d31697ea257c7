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

_FROZEN = ("most_served", "most_done", "most_refused", "unfinished", "unanswered")


def written_dare(author: str) -> str:
    return f"{OWN_DARE} by {author}"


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
    gone = game.cards_of({*withdrawn, *game.struck})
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
            if any(card.get(part) for part in ("text", "author", "notes", "emoji")):
                raise Violation(CHECK, f"{reader} was shown a dare that they may not read: {card}")
        elif dare.author:
            # The texts are read beside the table, so a view can find one already gone.
            text, named = card["text"], card.get("author", dare.author)
            if text and not (text.startswith(written_dare(dare.author)) and named == dare.author):
                raise Violation(STANDS, f"{card} is not what {dare.author} wrote")
        elif card["text"] not in _texts(game.deck, history.deck_version or 0, dare.id):
            raise Violation(STANDS, f"{card} does not have the text that it was dealt with")
    _check_own_part(view, {str(dare.id) for dare in game.written_by(reader)})
    if (shown := _shown(view)) != (true := _true(game, reader)):
        raise Violation(STANDS, f"{reader} was shown\n{shown}\nof {view['id']}, which is\n{true}")


def _check_own_part(view: Json, written: set[str]) -> None:
    if not written.issuperset(dare["id"] for dare in view["my_dares"]):
        raise Violation(CHECK, f"{view['me']} was shown a dare that another wrote: {view}")
    if summary := view["summary"]:
        parts = (*summary["best_moments"], summary["longest_chain"])
        chosen = {summary["dare_of_the_table"], *(part["card"] for part in parts if part)}
        if not chosen <= {None, *(card["id"] for card in view["cards"] if card["text"])}:
            raise Violation(CHECK, f"a highlight is a card that its reader cannot read: {view}")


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
        tuple(frozenset(view["summary"][part]) for part in _FROZEN if view["summary"]),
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
