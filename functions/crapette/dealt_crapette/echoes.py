"""Probes sent by themselves, for a seat whose other frames have not timed it (C20)."""

from contextlib import suppress

from dealt_core import clock
from dealt_core.games.matches import probes, quick_play
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.quick_play import Heard
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import sockets, store
from dealt_crapette.frames import Action, Frame
from dealt_rules.crapette import pacing
from dealt_rules.crapette.state import Match


def probe_if_untimed(frame: Frame, connection: str, match: Match) -> None:
    """A client that never brings a probe back by itself is asked at each flip."""
    at = match.held_by(connection)
    if at is None or match.seats[at].heard is None:
        return
    untimed = pacing.round_trip(match.seats[at]) is None
    if untimed or (frame.action is Action.READY and frame.trip is None):
        sockets.post(connection, {"type": "probe", "match": frame.match, "probe": probes.probe()})


def take_echo(frame: Frame, connection: str, match_id: str) -> None:
    """A beat that takes no seat and gets no answer, but for the next probe."""
    with suppress(store.TransientStoreError):
        try:
            item = quick_play.beat(match_id, Heard(connection, clock.millis(), frame.trip))
        except store.ConditionFailed as lost:
            if lost.old and (moved_to := store.load(MatchItem, lost.old).moved_to):
                take_echo(frame, connection, moved_to)
            return
        probe_if_untimed(frame, connection, StoredMatch.of(item).match)
