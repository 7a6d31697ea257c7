import pytest

from dealt_rules.dealt import limits, serving
from dealt_rules.dealt.limits import veto
from tests.rules.dealt.positions import (
    CONFESS,
    COOK,
    DRAW,
    INTENSO,
    MIME,
    NOON,
    PICANTE,
    SING,
    SUAVE,
    answer,
    join,
    limited,
    lobby,
    pending,
    refused,
    serve,
    state,
    table_with,
    told,
    view,
)


def three():
    return table_with(ana=[SING, CONFESS], bea=[COOK, DRAW], cai=[MIME])


def test_d21_a_card_at_both_limits_can_be_served():
    table = serve(limited(three(), ana=INTENSO, bea=INTENSO), CONFESS, "ana", "bea")
    assert state(table, CONFESS) == "waiting"


@pytest.mark.parametrize("send", [serve, pending])
def test_d22_lowering_a_limit_vetoes_what_is_above_it_and_nothing_else(send):
    table = send(pending(three(), SING, "ana", "bea"), CONFESS, "ana", "bea")
    outcome = limits.set_limit(table, by="bea", limit=PICANTE, adult=True, now=NOON)
    assert (state(outcome.table, CONFESS), state(outcome.table, SING)) == ("vetoed", "pending")
    assert told(outcome) == [("vetoed", "ana")]
    assert view(outcome.table, "cai").players[1].limit == "picante"


def test_d22_going_above_suave_is_for_adults():
    limits.require_adult(SUAVE, adult=False)
    with refused("adults_only"):
        limits.set_limit(three(), by="bea", limit=PICANTE, adult=False, now=NOON)


def test_d22_taking_back_the_statement_lowers_the_limit():
    table = serve(three(), CONFESS, "ana", "bea")
    table = limits.no_longer_adult(table, player="bea", now=NOON).table
    assert (table.seat("bea").limit, state(table, CONFESS)) == ("suave", "vetoed")


@pytest.mark.parametrize("send", [serve, pending])
def test_d23_a_veto_costs_nothing_and_is_on_no_scoreboard(send):
    before = send(three(), SING, "ana", "bea")
    after = answer(veto, before, SING, "bea")
    assert state(after, SING) == "vetoed"
    assert view(after, "cai").players == view(before, "cai").players


def test_d24_a_card_vetoed_in_the_hand_is_not_replaced_and_the_table_does_not_see_which():
    outcome = veto(three(), by="ana", card_id="sing", now=NOON)
    assert (outcome.table.seat("ana").hand, outcome.events) == ((CONFESS,), ())
    assert "sing" not in repr(view(outcome.table, "bea"))


def test_d24_only_your_own_open_cards_can_be_vetoed():
    table = serve(three(), SING, "ana", "bea")
    with refused("not_your_card"):
        answer(veto, table, SING, "ana")
    with refused("not_found"):
        answer(veto, table, MIME, "ana")
    with refused("already_answered"):
        answer(veto, answer(serving.shield, table, SING, "bea"), SING, "bea")


def test_d24_you_may_report_any_card_that_you_can_read():
    table = limited(serve(three(), CONFESS, "ana", "bea"), cai=SUAVE)
    assert limits.readable_card(table, by="bea", card_id="confess") == CONFESS
    assert limits.readable_card(table, by="cai", card_id="mime") == MIME
    with refused("above_your_limit"):
        limits.readable_card(table, by="cai", card_id="confess")
    with refused("not_found"):
        limits.readable_card(table, by="cai", card_id="sing")


def test_d25_a_block_vetoes_what_is_open_between_the_two_both_ways():
    table = serve(pending(three(), SING, "ana", "bea"), COOK, "bea", "ana")
    table = serve(table, MIME, "cai", "bea")
    table = limits.block(table, between=("bea", "ana"), now=NOON).table
    assert [state(table, card) for card in (SING, COOK, MIME)] == ["vetoed", "vetoed", "waiting"]


def test_d25_joining_across_a_block_fails_as_a_wrong_code_does_even_at_a_full_table():
    with refused("not_found"):
        join(lobby(**{f"p{n}": SUAVE for n in range(10)}), "dan", avoids={"p4"})


def test_d25_a_block_turns_away_a_knock():
    table = join(three(), "dan", by_link=False).table
    outcome = limits.block(table, between=("bea", "dan"), now=NOON)
    assert (outcome.table.knocks, told(outcome)) == ((), [("declined", "dan")])


def test_a_withdrawn_dare_leaves_every_hand_and_the_table():
    table = limits.withdraw(serve(three(), SING, "ana", "bea"), {SING.dare.id, COOK.dare.id}, NOON)
    assert (state(table, SING), table.seat("bea").hand) == ("vetoed", (DRAW,))
