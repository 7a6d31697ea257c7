"""One match between equal players on lines that jitter, simulated down to the probes.

The server's side is the product's own rules: it times each line by probes and gives each view its
hold. Each player is a bot's mind behind the client's ways: it holds views as told, shows its own
plays at once, and learns the next card of a row only when the server confirms the play.
"""

import heapq
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from dealt_core.games.matches import probes
from dealt_rules.crapette import bots, pacing, seating, timing
from dealt_rules.crapette.cards import Move
from dealt_rules.crapette.layout import Layout
from dealt_rules.crapette.state import Intent, Match, Millis, Opponent, Phase, Seat
from dealt_rules.illegal import IllegalMove

NEAR = 20
# Each leg takes its half of the round trip times a log-normal factor, plus up to JITTER_MS.
JITTER, JITTER_MS = 0.2, 5


@dataclass(frozen=True)
class Trial:
    level: int
    round_trip: Millis  # of the player whose wins are counted; the other's is NEAR
    held: bool = True  # whether the other holds views as the server says
    echo_delay: Millis = 0  # how long the counted player sits on each probe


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


class Race:
    def __init__(self, trial: Trial, seed: int) -> None:
        self._rng, self._skill = Random(seed), bots.SKILLS[trial.level]
        self._events: list[tuple[Millis, float, int, Callable[[], None]]] = []
        self._numbers, self._now = itertools.count(), 0
        self.counted = seed % 2  # in case a seat has an edge
        self._players = (
            _Player(self.counted, trial.round_trip, echo_delay=trial.echo_delay),
            _Player(1 - self.counted, NEAR, holds=trial.held),
        )
        # When each frame reached the server, from which seat, and what it was.
        self.frames: list[tuple[Millis, int, str]] = []
        alone = Match("", Opponent.FRIEND, (Seat("0", "Ana", beats=True),), Phase.WAITING, 1)
        guest = Seat("1", "Bea", beats=True)
        self._match = seating.join(alone, guest, avoids=frozenset(), now=0, rng=self._rng)

    def winner(self) -> int | None:
        for player in self._players:
            self._probe(player, ())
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

    def _probe(self, player: _Player, samples: tuple[Millis, ...]) -> None:
        echo = partial(self._echo, player, probes.probe(self._now, samples))
        self._at(self._down(player) + player.echo_delay, lambda: self._at(self._up(player), echo))

    def _echo(self, player: _Player, probe: str) -> None:
        self.frames.append((self._now, player.seat, "echo"))
        samples = probes.samples_with(probe, self._now)
        if len(samples) < pacing.SAMPLES:
            self._probe(player, samples)
        elif (timed := pacing.timed(self._match, player.seat, samples)) is not self._match:
            self._publish(timed)

    def _publish(self, match: Match) -> None:
        self._match = match = replace(match, version=match.version + 1)
        for player in self._players:
            self._at(self._shown(player), partial(self._see, player, match))

    def _shown(self, player: _Player) -> Millis:
        return self._down(player) + player.holds * pacing.hold_for(self._match, player.seat)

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
        self._at(self._up(player), partial(self._judge, player, intent))
        if intent.move:
            player.intent = None
            player.unconfirmed.append(intent.move)
            self._think(player)

    def _judge(self, player: _Player, intent: Intent) -> None:
        self.frames.append((self._now, player.seat, "play" if intent.move else "call"))
        match = timing.settle(self._match, self._now, self._rng)
        if intent.phase is Phase.FLIPPING and pacing.worth_timing(match, player.seat):
            self._probe(player, ())
        with suppress(IllegalMove):
            match = bots.act(
                match, player.seat, Intent(self._now, intent.phase, intent.move), self._rng
            )
        if match is not self._match:
            self._publish(match)
        if not intent.move:
            # A flip can be followed at once by another, which takes a new `ready`.
            self._at(self._shown(player) + 1, partial(self._forget, player, intent))

    def _forget(self, player: _Player, intent: Intent) -> None:
        if player.intent is intent:
            player.intent = None
            self._think(player)
