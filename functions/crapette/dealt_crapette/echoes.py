"""Probes and their echoes, by which a connection's round trip is timed (C20)."""

from dealt_core import clock
from dealt_core.games.matches import broadcast, probes, repository
from dealt_core.games.matches.changes import Step
from dealt_core.platform import sockets
from dealt_crapette.frames import Frame
from dealt_rules.crapette import pacing, presence
from dealt_rules.crapette.state import Match, Millis


def probe(connection: str, match_id: str, samples: tuple[Millis, ...] = ()) -> None:
    frame = {"type": "probe", "match": match_id, "probe": probes.probe(clock.millis(), samples)}
    sockets.post(connection, frame)


def take_echo(frame: Frame, connection: str, arrived: Millis) -> None:
    """`arrived` is the gateway's time, so that a cold start is not taken for distance."""
    samples = probes.samples_with(frame.probe, arrived)
    if len(samples) < pacing.SAMPLES:
        probe(connection, frame.match, samples)
        return

    def time(match: Match, now: Millis) -> Step:
        at = match.held_by(connection)
        if at is None or match.seats[at].silent or match.reason:
            return Step(match)
        return Step(pacing.timed(presence.hear(match, at, now), at, samples))

    stored = repository.load(frame.match)
    if stored and stored.match.held_by(connection) is not None:
        broadcast.change_and_broadcast(stored, time)
