from random import Random

from dealt_rules.dealt import leaving, practice, serving, timing
from dealt_rules.dealt.state import BOT, Term
from tests.rules.dealt.positions import (
    DECK,
    NEW_INVITE,
    NOON,
    SECOND,
    SUAVE,
    answer,
    lobby,
    refused,
    serve,
    table_with,
    view,
)


def alone():
    table = lobby(Term.NIGHT, ana=SUAVE)
    return practice.start(table, bot_name="Bot", deck=DECK, now=NOON, rng=Random(0)).table


def test_d44_the_bot_serves_and_uses_all_four_answers_within_moments():
    table, now = alone(), NOON
    for card in table.seat("ana").hand[:4]:
        table = serve(table, card, "ana", BOT, now=now)
        now += 10 * SECOND
        assert timing.settle(table, now) == timing.settle(table, now)
        table = timing.settle(table, now).table
        for served in table.cards:
            if (served.state, served.target) == ("waiting", "ana"):
                table = answer(serving.accept, table, served.card, "ana", now=now)
    mine = [(served.state, served.target) for served in table.cards if served.served_by == "ana"]
    assert mine == [("done", BOT), ("pending", "ana"), ("shielded", BOT), ("refused", BOT)]
    assert len(table.seat("ana").hand) == 2, "one of her own, and one stolen"
    assert sum(served.served_by == BOT for served in table.cards) >= 3


def test_d44_the_view_says_when_to_look_and_has_no_invite_and_nobody_is_told():
    seen = view(alone(), "ana")
    assert (seen.invite, [player.bot for player in seen.players]) == (None, [False, True])
    assert timing.settle(alone(), seen.bot_moves_at - SECOND).table.cards == ()
    moved = timing.settle(alone(), seen.bot_moves_at)
    assert (len(moved.table.cards), timing.worth_telling(moved)) == (1, ())
    assert view(moved.table, "ana").bot_moves_at is None


def test_d44_only_a_practice_table_can_be_ended_at_will_and_it_ends_when_left():
    assert practice.finish(alone(), by="ana", now=NOON).table.summary is not None
    assert leaving.leave(alone(), player="ana", now=NOON).table.status == "ended"
    with refused("not_practice"):
        practice.finish(table_with(ana=[], bea=[]), by="ana", now=NOON)
    with refused("invalid"):
        leaving.remove(alone(), by="ana", player=BOT, invite=NEW_INVITE, now=NOON)
