"""A table and what was said at it. Nothing here shows a hand or an invite."""

from dealt_core import clock
from dealt_core.admin import dares, log
from dealt_core.admin.answers import Refusal, Row
from dealt_core.games.tables import operating
from dealt_core.platform import store
from dealt_core.players.profiles import Profile
from dealt_core.texts import Locale
from dealt_rules.dealt.cards import Card
from dealt_rules.dealt.state import Table


def show(table_id: str) -> Row:
    return describe(_find(table_id))


def close(table_id: str) -> Row:
    host = store.get(Profile.key(_find(table_id).host))
    with log.doing("close-table", table_id):
        operating.close(table_id, host.language if host else Locale.ES)
    return show(table_id)


def remove_note(table_id: str, note_id: str) -> Row:
    with log.doing("remove-note", f"{table_id} {note_id}"):
        if not operating.remove_note(table_id, note_id):
            raise Refusal(f"There is no note {note_id} at table {table_id}.")
    return {"table": table_id, "note": note_id, "removed": True}


def remove_dare(table_id: str, dare: str) -> Row:
    number = dare.isdecimal() and len(dare) < 20
    with log.doing("remove-dare", f"{table_id} {dare}"):
        if not (number and operating.remove_dare(table_id, int(dare))):
            raise Refusal(f"No player has written a dare {dare} at table {table_id}.")
    return {"table": table_id, "dare": dare, "removed": True}


def describe(table: Table, *, around_note: str = "") -> Row:
    def name(player: str | None) -> str | None:
        seat = table.find_seat(player or "")
        return seat.name or "(deleted)" if seat else player

    def dare(card: Card) -> Row:
        if author := card.dare.author:
            return {
                "dare": str(card.dare.id),
                "text": written.get(card.dare.id),
                "by": name(author),
            }
        spot = dares.Spot(table.deck, table.deck_version or 0, card.dare.id)
        return {"dare": str(spot), "text": dares.text_of(spot), "by": None}

    written = operating.own_dares_at(table)
    return {
        "table": table.id,
        "name": table.name,
        "status": table.status,
        "closed": table.closed,
        "deck": table.deck,
        "term": table.term,
        "host": table.host,
        "ends_at": table.ends_at and clock.rfc3339(table.ends_at),
        "players": [
            {"id": seat.id, "name": name(seat.id), "limit": seat.limit, "seated": seat.seated}
            for seat in table.seats
        ],
        "served": [
            {
                "from": name(served.sender),
                "to": name(served.target),
                "state": served.state,
                **dare(served.card),
            }
            for served in table.cards
        ],
        "notes": [
            {
                "note": entry.id,
                "at": clock.rfc3339(entry.at),
                "by": name(entry.actor),
                "text": entry.text or entry.emoji,
            }
            for entry in operating.around(table.id, around_note)
        ],
    }


def _find(table_id: str) -> Table:
    table = operating.show(table_id)
    if table is None:
        raise Refusal(f"There is no table {table_id}.")
    return table
