"""Equal players at unequal distances from the server, simulated on the rules layer.

Each is a bot's mind behind the real client's ways: it sees views half a round trip late, shows
its own plays at once, and learns the next card of a row only when the server confirms the play.
"""

import heapq
import itertools
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random

from dealt_infra.bench.findings import Findings, Verdict, table
from dealt_rules.crapette import bots, seating, timing
from dealt_rules.crapette.cards import Move
from dealt_rules.crapette.state import Intent, Match, Millis, Opponent, Phase, Seat
from dealt_rules.illegal import IllegalMove

MATCHES = 400
NEAR, ROUND_TRIPS = 20, (20, 80, 200)
LEVELS = {2: "casual", 3: "expert"}
LONGEST_HOLD = 150


@dataclass(frozen=True)
class Trial:
    level: int
    round_trip: Millis
    hold: Millis = 0  # how long the server holds back the nearer player's views


@dataclass
class _Player:
    seat: int
    up: Millis
    down: Millis
    view: Match | None = None
    unconfirmed: list[Move] = field(default_factory=list)
    intent: Intent | None = None

    def screen(self) -> Match:
        assert self.view is not None
        match = self.view
        for move in list(self.unconfirmed):
            mine = match.seats[self.seat]
            playing = match.phase is Phase.PLAYING
            if not playing or move.card not in mine.layout.tops or move.on not in match.tops:
                self.unconfirmed.remove(move)
                continue
            tops = tuple(None if card == move.card else card for card in mine.layout.tops)
            layout = replace(mine.layout, tops=tops, played=(*mine.layout.played, move.card))
            piles = tuple((*p, move.card) if move.on in p[-1:] else p for p in match.piles)
            match = replace(match.with_seat(self.seat, replace(mine, layout=layout)), piles=piles)
        return match


class _Simulation:
    def __init__(self, trial: Trial, seed: int) -> None:
        self._rng, self._skill = Random(seed), bots.SKILLS[trial.level]
        self._events: list[tuple[Millis, float, int, Callable[[], None]]] = []
        self._numbers, self._now = itertools.count(), 0
        self.far = seed % 2  # in case a seat has an edge
        self._players = (
            _Player(self.far, trial.round_trip // 2, trial.round_trip // 2),
            _Player(1 - self.far, NEAR // 2, NEAR // 2 + trial.hold),
        )
        alone = Match("", Opponent.FRIEND, (Seat("0", "Ana"),), Phase.WAITING, 1)
        self._match = seating.join(
            alone, Seat("1", "Bea"), avoids=frozenset(), now=0, rng=self._rng
        )

    def winner(self) -> int | None:
        self._publish(self._match)
        while self._match.phase is not Phase.FINISHED:
            self._now, _, _, happen = heapq.heappop(self._events)
            happen()
        return self._match.winner

    def _at(self, moment: Millis, happen: Callable[[], None]) -> None:
        """What falls in the same millisecond happens in no set order."""
        heapq.heappush(self._events, (moment, self._rng.random(), next(self._numbers), happen))

    def _publish(self, match: Match) -> None:
        self._match = match = replace(match, version=match.version + 1)
        for player in self._players:
            self._at(self._now + player.down, partial(self._see, player, match))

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
        self._at(self._now + player.up, partial(self._judge, player.seat, intent))
        if intent.move:
            player.intent = None
            player.unconfirmed.append(intent.move)
            self._think(player)

    def _judge(self, seat: int, intent: Intent) -> None:
        match = timing.settle(self._match, self._now, self._rng)
        with suppress(IllegalMove):
            match = bots.act(match, seat, replace(intent, at=self._now), self._rng)
        if match is not self._match:
            self._publish(match)
        if not intent.move:
            # A flip can be followed at once by another, which takes a new `ready`.
            player = self._players[seat != self.far]
            self._at(self._now + player.down + 1, partial(self._forget, player, intent))

    def _forget(self, player: _Player, intent: Intent) -> None:
        if player.intent is intent:
            player.intent = None
            self._think(player)


def far_wins(trial: Trial, matches: int = MATCHES) -> float:
    """The share of matches won by the player at the trial's round trip."""
    simulations = (_Simulation(trial, seed) for seed in range(matches))
    return sum(each.winner() == each.far for each in simulations) / matches


def measure(scratch: Path) -> Findings:
    plain = [Trial(level, round_trip) for level in LEVELS for round_trip in ROUND_TRIPS]
    held = [Trial(level, max(ROUND_TRIPS), LONGEST_HOLD) for level in LEVELS]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        wins = dict(zip([*plain, *held], pool.map(far_wins, [*plain, *held]), strict=True))

    def shares(level: int) -> list[str]:
        return [f"{share:.0%}" for trial, share in wins.items() if trial.level == level]

    trips = " / ".join(map(str, ROUND_TRIPS))
    verdicts = [
        Verdict(
            f"Wins at {trips} ms against {NEAR} ms, {name} players",
            "",
            " / ".join(shares(level)[: len(ROUND_TRIPS)]),
            None,
        )
        for level, name in LEVELS.items()
    ]
    heads = (
        f"wins in {MATCHES} matches, ± {1.96 * sqrt(0.25 / MATCHES):.0%}",
        *(f"{round_trip} ms" for round_trip in ROUND_TRIPS),
        f"{max(ROUND_TRIPS)} ms, the other's views held {LONGEST_HOLD} ms",
    )
    return Findings(verdicts, [table(heads, ((n, *shares(level)) for level, n in LEVELS.items()))])
