"""Who sent a frame. A seat that holds the connection says so for free; otherwise it takes reads."""

from dataclasses import replace

from dealt_core.games.matches.changes import Step
from dealt_core.platform import sockets, store
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError
from dealt_core.platform.store import Write
from dealt_core.players.connections import Connection
from dealt_core.players.profiles import Profile
from dealt_core.players.sessions import Token
from dealt_core.texts import Locale
from dealt_crapette.frames import Frame
from dealt_rules.crapette import presence, watching
from dealt_rules.crapette.cards import Move
from dealt_rules.crapette.state import Attachment, Match, Millis, Watcher

# A lost socket pauses this many of its matches at once, and any older one at its next post.
MATCHES_REMEMBERED = 20


class Sender:
    def __init__(self, connection: str) -> None:
        self.connection = connection
        self.player = ""
        self.locale = ""
        self.displaced: Attachment | None = None  # by its latest `sit`
        self.sat_down = False
        self.refused = False

    def sit(self, match: Match, now: Millis, frame: Frame) -> Step:
        """Give this connection its player's seat, unless a newer one holds it.

        Any frame does so, not only `sync`, since the gateway may run the next frame first.
        """
        self.displaced, self.sat_down = None, False
        if (at := match.held_by(self.connection)) is not None:
            self.player, self.locale = match.seats[at].player, match.seats[at].locale
            return Step(presence.hear(match, at, now, frame.trip))
        if watcher := match.watched_through(self.connection):
            self.player, self.locale = watcher.player, watcher.locale
            return Step(match)
        known = self._identify()
        if watcher := match.watcher(self.player):
            return Step(self._watch(match, watcher, known, now, frame))
        at = match.seat_of(self.player)
        holder = match.seats[at].attachment
        attachment = self._attachment(known, holder, now, frame)
        if presence.outranked(match, at, attachment):
            return Step(match)
        self.displaced, self.sat_down = holder, True
        match = match.with_seat(at, replace(match.seats[at], locale=self.locale))
        return Step(presence.attach(match, at, attachment, now), also=(_remembering(known, match),))

    def _watch(
        self, match: Match, watcher: Watcher, known: Connection, now: Millis, frame: Frame
    ) -> Match:
        attachment = self._attachment(known, watcher.attachment, now, frame)
        if watcher.attachment and watcher.attachment.since > attachment.since:
            return match
        self.displaced = watcher.attachment
        # By itself, since a transaction on the match would turn away any play that met it.
        store.write(_remembering(known, match))
        return watching.look(match, replace(watcher, locale=self.locale), attachment)

    def _attachment(
        self, known: Connection, holder: Attachment | None, now: Millis, frame: Frame
    ) -> Attachment:
        since = max(now, holder.since + 1) if frame.retake and holder else int(known.since)
        return Attachment(self.connection, since)

    def tell_displaced(self, match: str) -> None:
        if self.displaced:
            other = Sender(self.displaced.connection)
            other.locale = self.locale
            other.refuse(Problem("replaced"), match=match)

    def refuse(self, problem: Problem, *, match: str = "", move: Move | None = None) -> None:
        self.refused = True
        if not self.locale:
            try:
                self._identify()
            except Problem as first:
                problem = first  # who you are is told first
            except (RetryableError, store.NewerFormat):
                pass  # better told in Spanish than not at all
        about = {"match": match, "move": move, "field": problem.field}
        detail = problem.detail(Locale.stored(self.locale))
        frame = {"type": "error", "code": problem.code, "detail": detail}
        sockets.post(self.connection, frame | {k: value for k, value in about.items() if value})

    def _identify(self) -> Connection:
        known = store.get(Connection.key(self.connection))
        if known is None:
            raise Problem("unauthorized")
        profile_key, token_key = Profile.key(known.player), Token.key(known.player, known.token)
        found = store.read(profile_key, token_key)
        if profile := found.get(profile_key):
            self.locale = profile.locale
        if profile is None or not profile.active or found.get(token_key) is None:
            raise Problem("unauthorized")
        self.player = known.player
        return known


def _remembering(known: Connection, match: Match) -> Write:
    others = [other for other in known.matches if other != match.id]
    known.matches = [*others, match.id][-MATCHES_REMEMBERED:]
    read_at, known.revision = known.revision, known.revision + 1
    return store.put(known, Connection.revision == read_at)
