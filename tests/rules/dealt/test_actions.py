"""What a view says that its reader may do. `test_any_game` holds it to the rules at random."""

from random import Random

from dealt_rules.dealt import hosting, leaving, practice, serving, timing
from tests.rules.dealt.offers import check_offers
from tests.rules.dealt.positions import (
    CONFESS,
    COOK,
    DAY,
    DECK,
    NOON,
    SING,
    SUAVE,
    answer,
    limited,
    lobby,
    pending,
    refused,
    serve,
    table_with,
    told,
    view,
)


def test_a_card_offers_its_target_the_answers_that_they_have_left():
    table = serve(table_with(ana=[SING, COOK], bea=[], cai=[]), SING, "ana", "bea")
    table = serve(answer(serving.shield, table, SING, "bea"), COOK, "ana", "bea")
    mine, senders, others = (view(table, player).cards[1] for player in ("bea", "ana", "cai"))
    assert mine.actions == ("accept", "counter", "refuse", "veto")
    assert mine.why_not == {"shield": "no_shield", "fulfil": "not_pending", "nudge": "not_pending"}
    assert (senders.actions, senders.why_not["accept"]) == ((), "not_your_card")
    assert (others.actions, others.why_not) == ((), {})


def test_marking_done_what_is_done_is_neither_offered_nor_refused():
    table = pending(table_with(ana=[SING], bea=[]), SING, "ana", "bea")
    assert view(table, "ana").cards[0].actions == ("fulfil", "nudge")
    (card,) = view(answer(serving.fulfil, table, SING, "bea"), "ana").cards
    assert (card.actions, "fulfil" in card.why_not) == ((), False)


def test_a_card_in_hand_names_its_targets_and_why_the_others_are_not():
    table = table_with(ana=[SING, CONFESS], bea=[], cai=[], dan=[], eva=[])
    table = serve(limited(table, cai=SUAVE), SING, "ana", "bea")
    (card,) = view(table, "ana", blocked={"dan"}).hand
    assert card.targets == ("eva",)
    assert card.why_not == {
        "bea": "awaiting_answer",
        "cai": "above_their_limit",
        "dan": "unavailable",
    }


def test_a_lobby_and_a_practice_table_offer_what_would_succeed():
    alone, two = lobby(ana=SUAVE), lobby(ana=SUAVE, bea=SUAVE)
    bots = practice.start(alone, bot_name="Bot", deck=DECK, now=NOON, rng=Random(0)).table
    for table in (alone, two, bots, timing.end(bots, at=NOON).table):
        check_offers(table, "ana", NOON)
    check_offers(two, "bea", NOON)
    assert view(alone, "ana").why_not["start"] == "too_few_players"
    assert (view(two, "bea").why_not["note"], "note" in view(bots, "ana").actions) == (
        "table_not_started",
        True,
    )


def test_a_rematch_is_offered_for_seven_days():
    over = timing.end(table_with(ana=[], bea=[]), at=NOON).table
    assert "rematch" in view(over, "bea", NOON + 7 * DAY).actions
    assert view(over, "bea", NOON + 8 * DAY).why_not["rematch"] == "too_late_for_rematch"


def test_d49_the_host_hands_the_table_to_another_seated_player():
    table = table_with(ana=[], bea=[], cai=[])
    outcome = hosting.hand_over(table, by="ana", player="cai", now=NOON)
    assert (outcome.table.host, told(outcome)) == ("cai", [("host_changed", "cai")])
    with refused("not_host"):
        hosting.hand_over(outcome.table, by="ana", player="bea", now=NOON)
    gone = leaving.leave(table, player="bea", now=NOON).table
    with refused("not_found"):
        hosting.hand_over(gone, by="ana", player="bea", now=NOON)
