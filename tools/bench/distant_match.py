"""One match between equal players on connections that jitter, simulated down to the probes.

The server's side is the product's own rules: it times each connection by probes and gives each view
its hold. Each player is a bot's mind behind the client's ways: it holds views as told, shows its
own plays at once, and learns the next card of a row only when the server confirms the play.
"""

import heapq
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from dealt_rules.crapette import bots, pacing, seating, timing
from dealt_rules.crapette.cards import Move
from dealt_rules.crapette.layout import Layout
from dealt_rules.crapette.state import Intent, Match, Millis, Opponent, Phase, Seat
from dealt_rules.illegal import IllegalMove

NEAR = 20
# Each leg takes its half of the round trip times a log-normal factor, plus up to JITTER_MS.
JITTER, JITTER_MS = 0.2, 5
PACE = 1700  # as the SDK states it
# In the middle of the second round. Later, a wrong hold would have little left to spoil.
SWAP_AFTER = 35


@dataclass(frozen=True)
class Trial:
    level: int
    round_trip: Millis  # of the player whose wins are counted; the other's is NEAR
    held: bool = True  # whether the other holds views as the server says
    echo_delay: Millis = 0  # by how much the counted player understates each wait
    swaps: bool = False  # whether the two change connections after SWAP_AFTER plays
    timed_on: bool = True  # whether the server goes on timing them once play has begun


@dataclass
class _Player:
    seat: int
    round_trip: Millis
    holds: bool = True
    echo_delay: Millis = 0
    view: Match | None = None
    unconfirmed: list[Move] = field(default_factory=list)
    intent: Intent | None = None
    # A socket keeps its order, so one late frame holds up those behind it.
    last_up: Millis = 0
    last_down: Millis = 0
    spoke_at: Millis = 0
    probe: tuple[Millis, Millis] | None = None  # when it left the server, and when it came

    def screen(self) -> Match:
        assert self.view is not None
        match = self.view
        for move in list(self.unconfirmed):
            mine = match.seats[self.seat]
            rows, playing = mine.layout, match.phase is Phase.PLAYING
            if not playing or move.card not in rows.tops or move.on not in match.tops:
                self.unconfirmed.remove(move)
                continue
            tops = tuple(None if card == move.card else card for card in rows.tops)
            layout = Layout(tops, rows.sizes, played=(move.card,))
            piles = tuple((*p, move.card) if move.on in p[-1:] else p for p in match.piles)
            seats = list(match.seats)
            seats[self.seat] = Seat(mine.player, mine.name, layout=layout)
            match = Match("", match.opponent, tuple(seats), match.phase, match.due, piles=piles)
        return match


class DistantMatch:
    def __init__(self, trial: Trial, seed: int) -> None:
        self._rng, self._skill = Random(seed), bots.SKILLS[trial.level]
        self._events: list[tuple[Millis, float, int, Callable[[], None]]] = []
        self._numbers, self._now = itertools.count(), 0
        self._trial, self._plays = trial, 0
        self.counted = seed % 2  # in case a seat has an edge
        self._players = (
            _Player(self.counted, trial.round_trip, echo_delay=trial.echo_delay),
            _Player(1 - self.counted, NEAR, holds=trial.held),
        )
        # When each frame reached the server, from which seat, and what it was.
        self.frames: list[tuple[Millis, int, str]] = []
        alone = Match("", Opponent.FRIEND, (Seat("0", "Ana"),), Phase.WAITING, 1)
        guest = Seat("1", "Bea")
        self._match = seating.join(alone, guest, avoids=frozenset(), now=0, rng=self._rng)

    def winner(self) -> int | None:
        for player in self._players:
            self._probe(player)
            self._beat(player)
        self._publish(self._match)
        while self._match.phase is not Phase.FINISHED:
            self._now, _, _, happen = heapq.heappop(self._events)
            happen()
        return self._match.winner

    def _at(self, moment: Millis, happen: Callable[[], None]) -> None:
        """What falls in the same millisecond happens in no set order."""
        heapq.heappush(self._events, (moment, self._rng.random(), next(self._numbers), happen))

    def _leg(self, player: _Player) -> Millis:
        rng = self._rng
        taken = player.round_trip / 2 * rng.lognormvariate(0, JITTER) + rng.random() * JITTER_MS
        return self._now + round(taken)

    def _up(self, player: _Player) -> Millis:
        player.last_up = max(self._leg(player), player.last_up + 1)
        return player.last_up

    def _down(self, player: _Player) -> Millis:
        player.last_down = max(self._leg(player), player.last_down + 1)
        return player.last_down

    def _post(self, player: _Player, then: Callable[[], None] | None = None) -> Millis:
        """A frame goes down, with its probe. Gives the time at which it arrives."""
        probe = (self._now, self._down(player))

        def arrive() -> None:
            player.probe = probe
            if then:
                then()

        self._at(probe[1], arrive)
        return probe[1]

    def _send(self, player: _Player, kind: str, then: Callable[[], object]) -> None:
        """A frame goes up, with the latest probe if that has not been sent back yet."""
        probe, player.probe, player.spoke_at = player.probe, None, self._now
        waited = self._now - probe[1] - player.echo_delay if probe else 0

        def arrive() -> None:
            self.frames.append((self._now, player.seat, kind))
            if probe and (self._trial.timed_on or not self._match.started):
                seat = self._match.seats[player.seat]
                trip = pacing.trip_of(sent=probe[0], waited=waited, arrived=self._now)
                seat = replace(seat, trips=pacing.with_trip(seat.trips, trip))
                self._match = self._match.with_seat(player.seat, seat)
            then()

        self._at(self._up(player), arrive)

    def _probe(self, player: _Player) -> None:
        if pacing.round_trip(self._match.seats[player.seat]) is None and self._now < PACE:
            self._post(player, partial(self._send, player, "echo", partial(self._probe, player)))

    def _beat(self, player: _Player) -> None:
        if self._now - player.spoke_at >= PACE:
            self._send(player, "beat", partial(self._post, player))
        self._at(player.spoke_at + PACE, partial(self._beat, player))

    def _publish(self, match: Match) -> None:
        self._match = match = replace(match, version=match.version + 1)
        for player in self._players:
            self._at(self._post(player) + self._hold(player), partial(self._see, player, match))

    def _hold(self, player: _Player) -> Millis:
        return player.holds * pacing.hold_for(self._match, player.seat)

    def _see(self, player: _Player, view: Match) -> None:
        if player.view is None or view.version > player.view.version:
            player.view = view
            self._think(player)

    def _think(self, player: _Player) -> None:
        meant, screen = player.intent, player.screen()
        player.intent = bots.intend(screen, player.seat, self._skill, meant, self._now, self._rng)
        if player.intent and player.intent is not meant:
            self._at(player.intent.at, partial(self._act, player, player.intent))

    def _act(self, player: _Player, intent: Intent) -> None:
        if player.intent is not intent:
            return
        self._send(player, "play" if intent.move else "call", partial(self._judge, player, intent))
        if intent.move:
            player.intent = None
            player.unconfirmed.append(intent.move)
            self._think(player)

    def _judge(self, player: _Player, intent: Intent) -> None:
        self._plays += bool(intent.move)
        if self._trial.swaps and intent.move and self._plays == SWAP_AFTER:
            one, other = self._players
            one.round_trip, other.round_trip = other.round_trip, one.round_trip
        match = timing.settle(self._match, self._now, self._rng)
        with suppress(IllegalMove):
            match = bots.act(
                match, player.seat, Intent(self._now, intent.phase, intent.move), self._rng
            )
        if match is not self._match:
            self._publish(match)
        if not intent.move:
            # A flip can be followed at once by another, which takes a new `ready`.
            shown = self._down(player) + self._hold(player)
            self._at(shown + 1, partial(self._forget, player, intent))

    def _forget(self, player: _Player, intent: Intent) -> None:
        if player.intent is intent:
            player.intent = None
            self._think(player)
