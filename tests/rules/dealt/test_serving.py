from random import Random

import pytest

from dealt_rules.dealt import leaving, serving
from dealt_rules.dealt.serving import accept, counter, fulfil, refuse, shield
from tests.rules.dealt.positions import (
    CONFESS,
    COOK,
    DRAW,
    HOUR,
    MIME,
    NOON,
    PICANTE,
    SING,
    SUAVE,
    answer,
    limited,
    refused,
    serve,
    state,
    table_with,
    told,
    view,
)


def waiting(card=SING):
    """Ana has served Bea."""
    return serve(table_with(ana=[card, COOK], bea=[DRAW, MIME], cai=[]), card, "ana", "bea")


def line(table, player):
    found = next(p for p in view(table, "cai").players if p.id == player)
    return found.served, found.done, found.refused


def test_d12_a_serve_leaves_the_hand_and_tells_its_target():
    table = table_with(ana=[SING], bea=[])
    outcome = serving.serve(table, by="ana", card_id="sing", to="bea", avoids=(), now=NOON)
    assert (told(outcome), outcome.table.seat("ana").hand) == ([("served", "bea")], ())


@pytest.mark.parametrize("to", ["ana", "nobody"])
def test_d12_a_serve_goes_to_somebody_else_who_is_seated(to):
    with refused("invalid"):
        serve(waiting(), COOK, "ana", to)


@pytest.mark.parametrize("card", [SING, DRAW])
def test_d13_a_card_is_played_once_and_from_your_own_hand(card):
    with refused("card_not_in_hand"):
        serve(waiting(), card, "ana", "cai")


def test_d14_a_second_dare_to_the_same_player_waits_for_the_first_answer():
    with refused("awaiting_answer"):
        serve(waiting(), COOK, "ana", "bea")
    table = answer(accept, waiting(), SING, "bea")
    assert state(serve(table, COOK, "ana", "bea"), COOK) == "waiting"


def test_d14_the_lock_has_a_direction():
    table = serve(serve(waiting(), DRAW, "bea", "ana"), COOK, "ana", "cai")
    assert len(table.cards) == 3


def test_d14_a_counter_turns_the_lock_around():
    table = answer(counter, waiting(), SING, "bea")
    with refused("awaiting_answer"):
        serve(table, DRAW, "bea", "ana")
    assert state(serve(table, COOK, "ana", "bea"), COOK) == "waiting"


@pytest.mark.parametrize("move", [accept, counter, shield, refuse])
def test_d16_to_d19_a_card_is_answered_once_and_by_its_target(move):
    with refused("not_your_card"):
        answer(move, waiting(), SING, "cai")
    with refused("already_answered"):
        answer(move, answer(accept, waiting(), SING, "bea"), SING, "cai")
    with refused("not_found"):
        answer(move, waiting(), COOK, "bea")


def test_d16_an_accepted_card_is_pending():
    outcome = accept(waiting(), by="bea", card_id="sing", now=NOON)
    assert (state(outcome.table, SING), told(outcome)) == ("pending", [("accepted", "ana")])


def test_d17_a_counter_sends_the_card_back_for_a_fresh_day_and_is_no_serve():
    table = answer(counter, waiting(), SING, "bea", now=NOON + HOUR)
    card = view(table, "cai").cards[0]
    assert (card.served_by, card.sender, card.target) == ("ana", "bea", "ana")
    assert card.answer_by == NOON + 25 * HOUR
    assert (line(table, "ana"), line(table, "bea")) == ((1, 0, 0), (0, 0, 0))


def test_d17_a_counter_can_be_countered_but_each_player_has_one():
    table = answer(counter, answer(counter, waiting(), SING, "bea"), SING, "ana")
    with refused("no_counter"):
        answer(counter, table, SING, "bea")


def test_d17_the_lock_does_not_stop_a_counter():
    table = answer(counter, serve(waiting(), DRAW, "bea", "ana"), SING, "bea")
    assert [card.target for card in table.cards] == ["ana", "ana"]


def test_d17_a_counter_is_refused_if_the_card_is_now_above_the_senders_limit():
    with refused("above_their_limit"):
        answer(counter, limited(waiting(CONFESS), ana=SUAVE), CONFESS, "bea")


def test_d18_a_shield_takes_the_card_out_of_the_game_once():
    table = answer(shield, waiting(), SING, "bea")
    assert state(table, SING) == "shielded"
    with refused("no_shield"):
        answer(shield, serve(table, COOK, "ana", "bea"), COOK, "bea")


def test_d19_refusing_lets_the_sender_steal_any_one_dare_card():
    stolen = set()
    for seed in range(12):
        outcome = refuse(waiting(), by="bea", card_id="sing", now=NOON, rng=Random(seed))
        (event,) = outcome.events
        ana, bea = outcome.table.seat("ana"), outcome.table.seat("bea")
        assert (event.to, ana.hand[-1].id) == (("ana",), event.stolen)
        assert (len(bea.hand), bea.counters, bea.shields) == (1, 1, 1)
        assert event.stolen not in repr(view(outcome.table, "cai"))
        stolen.add(event.stolen)
    assert stolen == {"draw", "mime"}


def test_d19_whoever_countered_is_the_one_who_steals():
    table = answer(refuse, answer(counter, waiting(), SING, "bea"), SING, "ana")
    assert (COOK in table.seat("bea").hand, line(table, "ana")) == (True, (1, 0, 1))


def test_d19_an_empty_hand_loses_nothing():
    table = serve(waiting(), COOK, "ana", "cai")
    outcome = refuse(table, by="cai", card_id="cook", now=NOON, rng=Random(0))
    assert (outcome.events[0].stolen, outcome.table.seat("ana").hand) == (None, ())


@pytest.mark.parametrize(("marker", "other"), [("ana", "bea"), ("bea", "ana")])
def test_d20_either_of_the_two_marks_a_card_fulfilled_and_it_counts_once(marker, other):
    done = fulfil(answer(accept, waiting(), SING, "bea"), by=marker, card_id="sing", now=NOON)
    assert (told(done), line(done.table, "bea")) == ([("fulfilled", other)], (0, 1, 0))
    again = fulfil(done.table, by=other, card_id="sing", now=NOON)
    assert (again.table, again.events) == (done.table, ())


def test_d20_nobody_else_marks_it_and_only_a_pending_card_can_be_marked():
    with refused("not_your_card"):
        answer(fulfil, answer(accept, waiting(), SING, "bea"), SING, "cai")
    with refused("not_pending"):
        answer(fulfil, waiting(), SING, "cai")
    with refused("not_pending"):
        answer(fulfil, waiting(), COOK, "ana")


def test_d20_a_card_can_be_fulfilled_after_its_sender_has_left():
    table = leaving.leave(answer(accept, waiting(), SING, "bea"), player="ana", now=NOON).table
    outcome = fulfil(table, by="bea", card_id="sing", now=NOON)
    assert (state(outcome.table, SING), outcome.events[0].to) == ("done", ())


def test_of_several_faults_a_block_is_told_then_limits_then_the_lock():
    table = serve(table_with(ana=[SING, CONFESS], bea=[]), SING, "ana", "bea")
    with refused("unavailable"):
        serve(limited(table, ana=SUAVE, bea=SUAVE), CONFESS, "ana", "bea", avoids={"bea"})
    with refused("above_your_limit"):
        serve(limited(table, ana=SUAVE, bea=SUAVE), CONFESS, "ana", "bea")
    with refused("above_their_limit"):
        serve(limited(table, bea=PICANTE), CONFESS, "ana", "bea")
    with refused("awaiting_answer"):
        serve(table, CONFESS, "ana", "bea")
