from dataclasses import replace
from random import Random

import pytest

from dealt_rules.crapette import bots, moves, presence
from dealt_rules.crapette.bots import SKILLS
from dealt_rules.crapette.cards import Move
from dealt_rules.crapette.state import Attachment
from dealt_rules.crapette.timing import next_deadline, settle
from tests.rules.crapette.duels import BEGINNER, EXPERT, bot_wins
from tests.rules.crapette.positions import ANA, NOON, after, at, play, position, refused


def against(level, ana="2S", bot="7H 2H", seed=0):
    match = position(ana, bot)
    seat = replace(bots.seat(level), layout=match.seats[1].layout, ready=False)
    return settle(match.with_seat(1, seat), NOON, Random(seed))


@pytest.mark.parametrize("level", [2, 3])
def test_each_level_beats_the_one_below_in_three_matches_of_four(level):
    assert bot_wins(SKILLS[level - 1], level, 24) >= 18


def test_level_one_loses_to_a_beginner():
    assert bot_wins(BEGINNER, 1, 24) <= 6


def test_level_three_is_a_fair_fight_for_an_expert():
    assert 5 <= bot_wins(EXPERT, 3, 24) <= 19


@pytest.mark.parametrize("level", SKILLS)
def test_a_bots_pace_is_uneven_and_within_a_persons(level):
    waits = [next_deadline(against(level, seed=seed)) - NOON for seed in range(50)]
    assert 250 <= min(waits) < max(waits) / 2 < 7500


def test_a_bots_run_falls_due_one_play_at_a_time():
    match, tops = against(3, bot="7H 6H 5H 2H"), []
    for _ in range(3):
        match = settle(match, next_deadline(match), Random(0))
        tops.append(match.tops[0])
    assert tops == ["7H", "6H", "5H"]


def test_level_three_starts_its_longest_run():
    chosen = {against(3, bot="9H QH 7H 6H 5H", seed=seed).intent.move for seed in range(10)}
    assert chosen == {Move("7H", "8D")}


def test_a_bot_sees_no_face_down_card_and_no_card_in_hand():
    match = against(3, ana="2S 3S", bot="7H 2H 3H 4H 5H 6H")
    seen = bots.sight(moves.take(match, ANA), bots.SEAT)
    assert seen == bots.Sight(("7H", "2H", "3H", "4H", "5H"), (), ("8D", "KC"), None)


def test_a_persons_play_is_judged_after_the_bots_overdue_one():
    with refused("too_late"):
        play(after(against(1, ana="9S 6S"), 10), ANA, "9S", "8D", when=10)


def test_a_bot_beaten_to_its_pile_looks_again_but_a_play_elsewhere_does_not_delay_it():
    match = against(2, ana="9S QS 2S", bot="7H TH")
    assert after(play(match, ANA, "QS", "KC", when=0.1), 0.1).intent == match.intent
    assert after(play(match, ANA, "9S", "8D", when=0.1), 0.1).intent.move == Move("TH", "9S")


def test_a_bot_claims_and_says_ready_before_the_server_would():
    match = against(1, bot="7H")
    out = next_deadline(match)
    claimed = settle(match, out + 1500, Random(0))
    assert claimed.round == 2
    assert settle(claimed, next_deadline(claimed), Random(0)).seats[bots.SEAT].ready


def test_a_pause_freezes_the_bot():
    match = against(1)
    paused = after(presence.drop(match, "ana-1", NOON), 30)
    resumed = after(presence.attach(paused, ANA, Attachment("ana-2", at(30)), at(30)), 33)
    assert (resumed.tops, resumed.intent.at) == (match.tops, match.intent.at + 33_000)
