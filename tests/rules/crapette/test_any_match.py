"""Whole matches at random, with what must always be true checked after every move."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dealt_core.games.matches import packing
from dealt_rules.crapette import moves, presence, seating
from dealt_rules.crapette.cards import DECK, Move
from dealt_rules.crapette.state import Attachment, Seat, Watcher
from dealt_rules.crapette.timing import next_deadline, settle
from dealt_rules.crapette.view import view_for
from dealt_rules.illegal import IllegalMove
from tests.rules.crapette.positions import ANA, BEA, NOON, dealt, legal, ready, seen_from

seats = st.sampled_from([ANA, BEA])
any_card = st.sampled_from(DECK)


def step(match, now, rng):
    """Somebody plays if anybody can; else time passes until something falls due."""
    people = [at for at, seat in enumerate(match.seats) if not seat.level]
    plays = [(seat, move) for seat in people for move in legal(match, seat)]
    if match.phase == "playing" and plays:
        return settle(moves.play(match, *rng.choice(plays), now), now, rng), now
    now = next_deadline(match) or now
    return settle(match, now, rng), now


class AnyMatch(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999), level=st.integers(0, 3), head_start=st.integers(0, 150))
    def deal(self, seed, level, head_start):
        self.rng, self.now = Random(seed), NOON
        if level:
            self.match = ready(
                seating.face_bot("m", Seat("ana", "Ana"), level, NOON, self.rng), ANA
            )
        else:
            self.match = ready(dealt(seed), ANA, BEA)
        for _ in range(head_start):
            self.play_on()

    def attempt(self, move, seat, *arguments):
        if not self.match.seats[seat].level:
            with suppress(IllegalMove):
                self.match = settle(move(self.match, seat, *arguments), self.now, self.rng)

    @rule()
    def play_on(self):
        if self.match.phase != "finished":
            self.match, self.now = step(self.match, self.now, self.rng)

    @rule(seat=seats, card=any_card, pile=seats)
    def play_anything(self, seat, card, pile):
        on = (self.match.piles[pile] or DECK)[-1]
        self.attempt(moves.play, seat, Move(card, on), self.now)

    @rule(seat=seats, move=st.sampled_from([moves.ready, moves.claim]))
    def call_out(self, seat, move):
        self.attempt(move, seat, self.now, self.rng)

    @rule(seat=seats)
    def take(self, seat):
        self.attempt(moves.take, seat)

    @rule(seat=seats)
    def lose_or_regain_the_connection(self, seat):
        if attachment := self.match.seats[seat].attachment:
            self.attempt(
                lambda match, _: presence.drop(match, attachment.connection, self.now), seat
            )
        else:
            self.attempt(
                presence.attach, seat, Attachment(f"{seat}-{self.now}", self.now), self.now
            )

    @rule(seat=seats, say=st.sampled_from([presence.hear, presence.step_away]))
    def beat_or_look_away(self, seat, say):
        if self.match.seats[seat].attachment:
            self.attempt(say, seat, self.now)

    @rule(seat=seats, trip=st.integers(0, 400))
    def be_timed(self, seat, trip):
        if self.match.seats[seat].attachment:
            self.attempt(presence.hear, seat, self.now, trip)

    @rule(seat=seats, pace=st.sampled_from([1000, 4000]))
    def state_a_pace(self, seat, pace):
        self.attempt(presence.state_pace, seat, pace)

    @rule(wait=st.sampled_from([1, 700, 3000, 5000, 18_000]))
    def wait(self, wait):
        self.now += wait
        self.match = settle(self.match, self.now, self.rng)

    @invariant()
    def every_card_is_in_one_place(self):
        layouts = [seat.layout for seat in self.match.seats]
        heaps = [*self.match.piles, *(layout.cards for layout in layouts)]
        assert sorted(card for heap in heaps for card in heap) == sorted(DECK)
        for layout in layouts:
            assert layout.in_rows == len(layout.face_up) + len(layout.face_down)
            assert len(layout.face_up) == min(5, layout.in_rows)

    @invariant()
    def no_view_shows_a_hidden_card(self):
        for seat in (ANA, BEA):
            mine, theirs = self.match.seats[seat].layout, self.match.seats[1 - seat].layout
            visible = {*self.match.tops, *mine.face_up, *(() if theirs.in_hand else theirs.face_up)}
            text = repr(seen_from(self.match, seat, self.now))
            assert set(re.findall(r"'([A2-9TJQK][SHDC])'", text)) == visible

    @invariant()
    def a_watcher_sees_what_both_players_see(self):
        watched = replace(self.match, watchers=(Watcher("cai", "Cai", "es", NOON),))
        ana, bea, cai = (
            set(re.findall(r"'([A2-9TJQK][SHDC])'", repr(view_for(watched, reader, self.now))))
            for reader in watched.everyone
        )
        assert cai == ana & bea

    @invariant()
    def it_can_still_end(self):
        later = settle(self.match, self.now + 86_400_000, Random(0))
        if later.seats[BEA].level and later.phase == "paused":
            assert not later.seats[ANA].present, "a bot waits only for someone who is away"
            return
        assert self.match.phase == "finished" or next_deadline(self.match) > self.now
        assert later.phase == "finished"

    @invariant()
    def nobody_plays_alone(self):
        if self.match.phase in ("playing", "claiming"):
            assert not any(seat.silent or seat.away_since for seat in self.match.seats)

    @invariant()
    def it_is_read_back_as_it_was_stored(self):
        stored = json.loads(json.dumps(packing.pack(self.match)))
        names = [seat.name for seat in self.match.seats]
        assert packing.unpack("m", 0, stored, names) == presence.without_frames(self.match)


TestAnyMatch = AnyMatch.TestCase
TestAnyMatch.settings = settings(
    max_examples=30,
    stateful_step_count=30,
    derandomize=True,
    phases=[Phase.generate],  # shrinking a failure takes minutes
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def test_random_matches_all_end_with_somebody_out_of_cards():
    for seed in range(30):
        match, now, rng = ready(dealt(seed), ANA, BEA), NOON, Random(seed)
        while match.phase != "finished":
            match, now = step(match, now, rng)
        assert (match.reason, match.seats[match.winner].layout.cards) == ("out", ()), seed
