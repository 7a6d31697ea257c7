"""Posting views to the seats, and letting go of connections that turn out to be gone."""

from collections.abc import Iterable

from dealt_core.games.matches import probes, repository
from dealt_core.games.matches.changes import Changed, Rule, Step, change
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import sockets, store
from dealt_core.platform.logs import logger
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.players.connections import Connection, Socket
from dealt_core.texts import Locale
from dealt_rules.crapette import presence
from dealt_rules.crapette.state import Match, Millis
from dealt_rules.crapette.view import MatchView, view_for


def view(match: Match, seat: int, now: Millis, locale: str = "") -> MatchView:
    nameless = ""
    if not all(each.name for each in match.seats):  # or every play would load the catalogue
        nameless = Locale.stored(locale or match.seats[seat].locale).text("core.nameless")
    return view_for(match, seat, now, nameless=nameless)


def tell(match: Match, now: Millis, seats: Iterable[int] = (0, 1)) -> None:
    """Post to the seats in the order given. What it tells of stands, whatever fails here."""
    gone = []
    for seat in seats:
        if seat < len(match.seats) and (attachment := match.seats[seat].attachment):
            frame = {"type": "match", "match": view(match, seat, now), "probe": probes.probe()}
            if sockets.post(attachment.connection, frame) is sockets.Posted.GONE:
                gone.append(attachment.connection)
    for connection in gone:
        try:
            drop(connection, match.id, as_of=now)
        except RetryableError:
            logger.warning("a gone connection keeps its seat until the next post", match=match.id)


def change_and_broadcast(
    stored: StoredMatch, rule: Rule | None = None, as_of: Millis | None = None
) -> Changed | None:
    changed = change(stored, rule, as_of)
    if changed and changed.news:
        tell(changed.match, changed.now)
    return changed


def drop(connection: str, *also_from: str, as_of: Millis | None = None) -> None:
    """Free a connection's seats, then delete its items: a crash between leaves it findable.

    `as_of` is when it was lost, so that the match stops there however late the word comes.
    """
    key = Connection.key(connection)

    def leave(match: Match, now: Millis) -> Step:
        return Step(presence.drop(match, connection, now))

    def attempt() -> None:
        known = store.read(key).even_expired(key)
        match_ids = dict.fromkeys((*also_from, *(known.matches if known else ())))
        found = store.read(*map(MatchItem.key, match_ids))
        for match_id in match_ids:
            stored = repository.load(match_id, found)
            if stored and stored.match.held_by(connection) is not None:
                change_and_broadcast(stored, leave, as_of)
        if known:
            # If it took another seat meanwhile, this fails, and the next attempt frees that too.
            store.write(
                store.delete(key, Connection.revision == known.revision),
                store.delete(Socket.key(known.player, connection)),
            )

    retry_on_conflict(attempt)
