"""Posting views to players and watchers, and letting go of connections that turn out to be gone."""

from collections.abc import Iterable

from dealt_core.games.matches import evenings, probes, repository
from dealt_core.games.matches.changes import Changed, Rule, Step, change
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import sockets, store
from dealt_core.platform.logs import logger
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.players.connections import Connection, Socket
from dealt_core.texts import Locale
from dealt_rules.crapette import presence
from dealt_rules.crapette.state import Match, Millis, Seat, Watcher
from dealt_rules.crapette.view import MatchView, view_for


def view(match: Match, reader: str, now: Millis, locale: str = "") -> MatchView:
    nameless = ""
    if not all(each.name for each in match.seats):  # or every play would load the catalogue
        person = match.watcher(reader) or match.seats[match.seat_of(reader)]
        nameless = Locale.stored(locale or person.locale).text("core.nameless")
    return view_for(match, reader, now, nameless=nameless)


def tell(match: Match, now: Millis, *, mover: str = "") -> None:
    """Post to the players, the `mover` second, and only then to the watchers."""
    seats = sorted(match.seats, key=lambda seat: seat.player == mover)
    post_views(match, now, (*seats, *match.watchers))


def post_views(match: Match, now: Millis, readers: Iterable[Seat | Watcher]) -> None:
    """What it tells of stands, whatever fails here."""
    gone = []
    for reader in readers:
        if attachment := reader.attachment:
            seen = view(match, reader.player, now)
            frame = {"type": "match", "match": seen, "probe": probes.probe()}
            if sockets.post(attachment.connection, frame) is sockets.Posted.GONE:
                gone.append(attachment.connection)
    for connection in gone:
        try:
            drop(connection, match.id, as_of=now)
        except RetryableError:
            logger.warning("a gone connection keeps its seat until the next post", match=match.id)


def tell_elsewhere(match: Match, now: Millis, player: str) -> None:
    """Post a player's view to those of their sockets that do not hold the seat."""
    for socket in store.query(Socket.key(player)):
        if match.held_by(socket.connection) is None:
            sockets.post(socket.connection, {"type": "match", "match": view(match, player, now)})


def dismiss(watcher: Watcher | None, match_id: str, code: str) -> None:
    """Tell a watcher why no more views will come."""
    if watcher and watcher.attachment:
        detail = Problem(code).detail(Locale.stored(watcher.locale))
        frame = {"type": "error", "code": code, "detail": detail, "match": match_id}
        sockets.post(watcher.attachment.connection, frame)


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
        loaded = list(filter(None, (repository.load(match_id, found) for match_id in match_ids)))
        # An evening takes connections along to its next match.
        moved_on = {s.match.evening: s for s in loaded if s.match.next or s.match.watchers}
        loaded += [evenings.latest(stored, found) for stored in moved_on.values()]
        for stored in {each.match.id: each for each in loaded}.values():
            match = stored.match
            if match.held_by(connection) is not None or match.watched_through(connection):
                change_and_broadcast(stored, leave, as_of)
        if known:
            # If it took another seat meanwhile, this fails, and the next attempt frees that too.
            store.write(
                store.delete(key, Connection.revision == known.revision),
                store.delete(Socket.key(known.player, connection)),
            )

    retry_on_conflict(attempt)
