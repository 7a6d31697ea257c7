"""Whole games at random, with what must always be true checked after every move."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dealt_core.games.tables import packing
from dealt_core.platform.store import JsonAttribute
from dealt_rules.dealt import (
    extensions,
    hosting,
    leaving,
    limits,
    own_dares,
    seating,
    serving,
    story,
    timing,
)
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Term
from dealt_rules.illegal import IllegalMove
from tests.rules.dealt.offers import check_offers
from tests.rules.dealt.positions import DECK, NEW_INVITE, NOON, join, lobby, start, view

NAMES = ["ana", "bea", "cai", "dan", "eva"]
players = st.sampled_from(NAMES)
levels = st.sampled_from(Intensity)
picks = st.integers(0, 99)
ANSWERS = [serving.accept, serving.counter, serving.shield, serving.fulfil, limits.veto]


class AnyTable(RuleBasedStateMachine):
    @initialize(term=st.sampled_from(Term), ana=levels, bea=levels, cai=levels, seed=picks)
    def deal(self, term, ana, bea, cai, seed):
        table, rng = lobby(term, ana=ana, bea=bea, cai=cai), Random(seed)
        for version in range(seed % 6):
            by, level = rng.choice(table.everyone), rng.choice(list(Intensity))
            table = replace(table, version=version)
            table = own_dares.write(table, by=by, intensity=level, adult=False).table
        self.table = replace(start(table, seed=seed), version=0)
        self.now, self.looks, self.blocks = NOON, 0, set()
        self.ever_dealt, self.story = set(), set()

    def attempt(self, move, **arguments):
        with suppress(IllegalMove):
            self.table = move(self.table, now=self.now, **arguments).table

    def open_card(self, pick):
        cards = [served for served in self.table.cards if served.open]
        return cards[pick % len(cards)] if cards else None

    @rule(by=picks, to=picks, pick=picks)
    def serve(self, by, to, pick):
        seats = self.table.seats
        seat, target = seats[by % len(seats)], seats[to % len(seats)]
        if seat.hand:
            card = seat.hand[pick % len(seat.hand)]
            self.attempt(serving.serve, by=seat.id, card_id=card.id, to=target.id, avoids=())

    @rule(pick=picks, move=st.sampled_from(ANSWERS))
    def answer(self, pick, move):
        if served := self.open_card(pick):
            self.attempt(move, by=served.target, card_id=served.card.id)

    @rule(pick=picks)
    def refuse(self, pick):
        if served := self.open_card(pick):
            self.attempt(serving.refuse, by=served.target, card_id=served.card.id, rng=Random(pick))

    @rule(pick=picks)
    def do_and_undo(self, pick):
        if served := self.open_card(pick):
            self.attempt(serving.fulfil, by=served.sender, card_id=served.card.id)
            self.attempt(serving.unfulfil, by=served.sender, card_id=served.card.id, avoids=())

    @rule(pick=picks)
    def nudge(self, pick):
        if served := self.open_card(pick):
            self.attempt(serving.nudge, by=served.sender, card_id=served.card.id)

    @rule(player=players)
    def veto_in_hand(self, player):
        if (seat := self.table.find_seat(player)) and seat.hand:
            self.attempt(limits.veto, by=player, card_id=seat.hand[0].id)

    @rule(player=players, limit=levels)
    def set_limit(self, player, limit):
        self.attempt(limits.set_limit, by=player, limit=limit, adult=True)

    @rule(player=players, limit=levels, by_link=st.booleans())
    def arrive(self, player, limit, by_link):
        self.attempt(join, name=player, limit=limit, by_link=by_link)
        host = self.table.host
        self.attempt(seating.admit, by=host, player=player, avoids=(), deck=DECK, rng=Random(0))

    @rule(player=players, removed=st.booleans())
    def go(self, player, removed):
        if removed:
            self.attempt(leaving.remove, by=self.table.host, player=player, invite=NEW_INVITE)
        else:
            self.attempt(leaving.leave, player=player)

    @rule(player=players)
    def hand_over(self, player):
        self.attempt(hosting.hand_over, by=self.table.host, player=player)

    @rule(by=players, other=players)
    def block(self, by, other):
        if by != other:
            self.blocks.add((by, other))
            self.attempt(limits.block, between=(by, other))

    @rule(player=players)
    def knock(self, player):
        self.attempt(join, name=player, by_link=False)

    @rule(hours=st.sampled_from([1, 5, 20, 24]))
    def wait(self, hours):
        self.now += timedelta(hours=hours)
        self.attempt(timing.settle)

    @rule(extension=st.sampled_from(extensions.Extension))
    def extend(self, extension):
        self.attempt(extensions.extend, by=self.table.host, extension=extension, avoids=())

    @invariant()
    def no_card_is_lost_or_doubled(self):
        cards = list(self.table.all_cards())
        dealt = sum(seat.dealt for seat in self.table.seats) * self.table.term.hand_size
        assert len(cards) == len({card.id for card in cards}) == dealt
        assert self.ever_dealt <= set(cards)
        self.ever_dealt = set(cards)

    @invariant()
    def no_view_shows_a_hidden_card(self):
        for seat in self.table.seated:
            seen = repr(view(self.table, seat.id, self.now))
            known = {*seat.hand, *(served.card for served in self.table.cards)}
            readable = {c.dare for c in known if not c.dare.intensity.above(seat.limit)}
            readable -= {dare for dare in readable if dare.author in seat.kept_from}
            readable |= set(self.table.written_by(seat.id))
            for card in self.table.all_cards():
                assert (card.id in seen) == (card in known)
                assert (f"<dare {card.dare.id}>" in seen) == (card.dare in readable)

    @invariant()
    def nothing_is_open_for_somebody_absent_or_above_their_limit(self):
        for served in self.table.cards:
            if served.open:
                assert not served.card.dare.intensity.above(self.table.seat(served.target).limit)

    @invariant()
    def no_own_dare_is_held_or_owed_across_a_block(self):
        for seat in self.table.seated if self.table.status == "running" else ():
            involved = (
                c.card for c in self.table.cards if c.open and seat.id in (c.sender, c.target)
            )
            assert all(card.dare.author not in seat.kept_from for card in (*seat.hand, *involved))

    @invariant()
    def the_host_is_seated(self):
        assert self.table.host in self.table.everyone or not self.table.everyone

    @invariant()
    def a_view_offers_exactly_what_would_succeed(self):
        self.looks += 1
        if everyone := self.table.everyone:
            check_offers(self.table, everyone[self.looks % len(everyone)], self.now, self.blocks)

    @invariant()
    def the_table_can_still_end(self):
        over = timing.settle(self.table, self.table.ends_at).table
        assert (over.status, timing.next_deadline(over)) == ("ended", None)
        assert all(served.state != "waiting" for served in over.cards)

    @invariant()
    def the_story_only_grows_and_never_runs_ahead(self):
        entries = story.entries(self.table)
        assert len({entry.id for entry in entries}) == len(entries)
        assert self.story <= set(entries)
        assert entries[0].at <= self.now
        self.story = {entry for entry in entries if entry.card}

    @invariant()
    def it_is_read_back_as_it_was_stored(self):
        codec = JsonAttribute()
        stored = codec.deserialize(codec.serialize(packing.pack(self.table)))
        assert packing.unpack("t", 0, stored) == self.table


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(
    max_examples=60,
    stateful_step_count=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
