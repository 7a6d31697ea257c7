from dataclasses import replace
from random import Random

import pytest

from dealt_rules.crapette import moves
from dealt_rules.crapette.cards import DECK, Move, fits
from dealt_rules.crapette.layout import lay_out
from dealt_rules.crapette.timing import next_deadline
from dealt_rules.crapette.view import Heap
from tests.rules.crapette.positions import (
    ANA,
    BEA,
    NOON,
    after,
    at,
    cards,
    dealt,
    holdings,
    play,
    position,
    ready,
    refused,
    seen_from,
)


def claim(match, seat):
    return moves.claim(match, seat, NOON, Random(0))


def test_each_player_gets_five_rows_and_a_stock_of_eleven():
    match = dealt()
    for player in seen_from(match, ANA, NOON).players:
        assert [row.size for row in player.rows] == [1, 2, 3, 4, 5]
        assert all(row.top for row in player.rows)
        assert player.stock == 11
    assert set.union(*holdings(match)) == set(DECK)


def test_the_first_flip_waits_for_both_and_turns_each_stock_onto_its_own_pile():
    match = after(ready(dealt(), ANA), 3600)
    assert (match.phase, match.tops) == ("flipping", ())
    assert ready(match, BEA, when=3600).tops == tuple(s.layout.stock[0] for s in match.seats)


@pytest.mark.parametrize(
    ("card", "on", "fitting"),
    [("7H", "8S", True), ("9C", "8S", True), ("8D", "8S", False), ("TS", "8S", False)],
)
def test_a_pile_takes_one_rank_up_or_down_in_any_suit(card, on, fitting):
    assert fits(card, on=on) is fitting


def test_king_and_ace_are_neighbours():
    assert fits("AS", on="KD")
    assert fits("KS", on="AD")
    assert not fits("2S", on="KD")


def test_of_two_plays_on_one_card_the_second_is_too_late():
    match = play(position("7S 2S", "9H 6H"), ANA, "7S", "8D")
    with refused("too_late"):
        play(match, BEA, "9H", "8D")


def test_plays_on_different_piles_both_stand():
    match = play(play(position("7S 2S", "QH 2H"), ANA, "7S", "8D"), BEA, "QH", "KC")
    assert match.tops == ("7S", "QH")


def test_faults_are_told_in_order():
    match = position("2S 3S 4S 5S 6S 9S", "7H 2H")
    with refused("too_late"):
        play(replace(match, phase="flipping"), ANA, "2H", "JD")
    with refused("not_playing"):
        play(after(match, 15), ANA, "2H", "8D")
    for theirs_or_face_down in ("2H", "7H", "9S", "5C"):
        with refused("not_your_card"):
            play(match, ANA, theirs_or_face_down, "8D")
    with refused("not_adjacent"):
        play(match, ANA, "2S", "8D")


def test_a_standing_move_is_skipped_and_each_other_is_judged_by_itself():
    match = play(position("7S 6S 2S", "QH 2H"), ANA, "7S", "8D")
    sent = [Move("7S", "8D"), Move("2S", "KC"), Move("6S", "7S")]
    match, refusals = moves.play_all(match, ANA, sent, round=1, now=NOON)
    assert refusals == (moves.Refusal("not_adjacent", sent[1]),)
    assert match.tops == ("6S", "KC")


@pytest.mark.parametrize(("seat", "round"), [(BEA, 1), (ANA, 0)])
def test_the_opponents_move_and_an_earlier_rounds_are_too_late(seat, round):
    match = play(position("7S 6S", "QH 2H"), ANA, "7S", "8D")
    same, (refusal,) = moves.play_all(match, seat, [Move("7S", "8D")], round=round, now=NOON)
    assert (same, refusal.reason) == (match, "too_late")


def test_a_played_card_turns_up_the_next_of_its_row():
    layout = lay_out(DECK[:15]).without(DECK[2])
    assert layout.sizes == (1, 2, 2, 4, 5)
    assert layout.tops == (*DECK[:2], DECK[5], *DECK[3:5])


def test_an_empty_row_takes_from_the_leftmost_longest_row_and_no_face_up_card_moves():
    layout = lay_out(DECK[:14]).without(DECK[0])
    assert layout.sizes == (1, 2, 3, 3, 4)
    assert layout.tops == (DECK[5], *DECK[1:5])


def test_a_row_stays_empty_once_nothing_is_face_down():
    assert lay_out(DECK[:5]).without(DECK[1]).tops == (DECK[0], None, *DECK[2:5])


@pytest.mark.parametrize(
    ("count", "sizes", "stock"),
    [
        (3, (1, 1, 1, 0, 0), 0),
        (7, (1, 2, 2, 1, 1), 0),
        (12, (1, 2, 3, 3, 3), 0),
        (15, (1, 2, 3, 4, 5), 0),
        (16, (1, 2, 3, 4, 5), 1),
    ],
)
def test_few_cards_are_dealt_across_the_rows_as_far_as_they_go(count, sizes, stock):
    layout = lay_out(DECK[:count])
    assert (layout.sizes, len(layout.stock)) == (sizes, stock)


def test_when_neither_can_play_a_flip_comes_after_three_seconds_or_when_both_are_ready():
    stuck = play(position("7S 4S", "2H"), ANA, "7S", "8D")
    assert after(ready(stuck, ANA), 2.999).phase == "flipping"
    assert after(stuck, 3).tops == ready(stuck, ANA, BEA).tops == ("5C", "5D")


def test_a_flip_that_helps_nobody_is_followed_by_another():
    stuck = play(position("7S 2S", "2H"), ANA, "7S", "8D")
    again = ready(stuck, ANA, BEA, when=1)
    assert (again.phase, next_deadline(again)) == ("flipping", at(4))
    assert not any(seat.ready for seat in again.seats)


def test_ready_just_after_the_flip_changes_nothing():
    assert ready(position("7S"), ANA) == position("7S")


def test_a_flip_is_announced_fifteen_seconds_after_the_last_play():
    match = play(position("7S 6S", "2H"), ANA, "7S", "8D", when=10)
    assert after(match, 24.999).phase == "playing"
    assert after(match, 25).phase == "flipping"


def test_a_player_without_a_stock_does_not_flip():
    assert after(position("7S", stocks=("", "5D")), 18).tops == ("8D", "5D")


def test_play_stops_with_the_last_card_and_only_its_player_may_claim():
    match = position("7S", "6H 2H")
    with refused("cannot_claim"):
        claim(match, ANA)
    match = play(match, ANA, "7S", "8D")
    with refused("not_playing"):
        play(match, BEA, "6H", "7S")
    with refused("cannot_claim"):
        claim(match, BEA)


def test_the_claimant_takes_the_smaller_pile_with_their_stock():
    match = claim(play(position("7S", "2H"), ANA, "7S", "8D"), ANA)
    assert holdings(match) == [cards("KC 5C"), cards("8D 7S 2H 5D")]
    assert (match.round, match.phase, match.tops) == (2, "flipping", ())
    assert match.last_round == ("claimed", ANA)


def test_how_a_round_ended_is_told_until_the_next_flip():
    assert ready(replace(dealt(), last_round=("claimed", ANA)), ANA, BEA).last_round is None


def test_of_equal_piles_each_takes_their_own():
    match = claim(play(position("QS", piles=("9D 8D", "KC")), ANA, "QS", "KC"), ANA)
    assert holdings(match) == [cards("9D 8D 5C"), cards("KC QS 2H 5D")]


def test_after_five_seconds_the_server_claims():
    match = play(position("7S"), ANA, "7S", "8D")
    assert after(match, 4.999).phase == "claiming"
    assert after(match, 5).round == 2


def test_claiming_an_empty_pile_with_no_stock_wins():
    match = play(position("QS", piles=("", "KC"), stocks=("", "5D")), ANA, "QS", "KC")
    assert match.winner is None
    view = seen_from(claim(match, ANA), BEA, NOON)
    assert (view.phase, view.winner, view.reason, view.wake_at) == ("finished", "ana", "out", None)


def test_empty_rows_and_no_stock_do_not_win_while_both_piles_hold_cards():
    match = claim(play(position("7S", stocks=("", "5D")), ANA, "7S", "8D"), ANA)
    assert (match.winner, holdings(match)[ANA]) == (None, cards("KC"))


@pytest.mark.parametrize(
    ("ana", "bea", "takes_smaller", "how"),
    [
        ("7S", "2H 3H", BEA, "held_back"),  # Ana held a play back
        ("2S 3S", "7H", ANA, "held_back"),
        ("2S", "2H 3H", ANA, "fewer_cards"),  # nobody did, and Ana has fewer
        ("7S", "7H 3H", ANA, "fewer_cards"),  # both did
        ("2S", "2H", BEA, "level"),  # each takes their own
    ],
)
def test_with_no_stock_left_a_due_flip_ends_the_round(ana, bea, takes_smaller, how):
    match = after(position(ana, bea, piles=("9D 8D", "KC"), stocks=("", "")), 18)
    assert match.round == 2
    told = seen_from(match, ANA, NOON).last_round
    assert (told.how, told.smaller_to) == (
        how,
        None if how == "level" else match.players[takes_smaller],
    )
    assert "KC" in holdings(match)[takes_smaller]
    assert cards("9D 8D") < holdings(match)[1 - takes_smaller]


def test_only_face_up_cards_can_be_taken_in_hand():
    with refused("cannot_take"):
        moves.take(position("2S 3S 4S 5S 6S 7S"), ANA)


def test_cards_in_hand_play_as_before_and_the_opponent_sees_only_how_many():
    match = play(moves.take(position("7S 6S 2S"), ANA), ANA, "7S", "8D")
    assert [row.top for row in seen_from(match, ANA, NOON).players[ANA].rows[1:3]] == ["6S", "2S"]
    seen = seen_from(match, BEA, NOON).players[ANA]
    assert (seen.in_hand, seen.rows) == (True, [Heap(None, 1)] * 2 + [Heap(None, 0)] * 3)


def test_the_next_round_is_on_the_table_again():
    match = claim(play(moves.take(position("7S"), ANA), ANA, "7S", "8D"), ANA)
    assert not match.seats[ANA].layout.in_hand
