"""The whole of each event, and what a player's own line and a parting view hold."""

from dataclasses import replace
from random import Random

import pytest

from dealt_rules.dealt import extensions, hosting, leaving, limits, seating, serving, timing
from dealt_rules.dealt.events import Event
from dealt_rules.dealt.listing import line_for
from dealt_rules.dealt.view import parting_view
from tests.rules.dealt.positions import (
    COOK,
    DAY,
    DRAW,
    HOUR,
    INTENSO,
    NEW_INVITE,
    NOON,
    SING,
    SUAVE,
    join,
    pending,
    refused,
    serve,
    state,
    table_with,
)

LATER = NOON + HOUR


def two():
    return table_with(ana=[SING, COOK], bea=[])


def test_a_serve_tells_its_target_who_served_which_card_and_when():
    outcome = serving.serve(two(), by="ana", card_id="sing", to="bea", avoids=(), now=LATER)
    assert outcome.events == (Event("served", LATER, ("bea",), actor="ana", card="sing"),)


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        (serving.accept, "accepted"),
        (serving.counter, "countered"),
        (serving.shield, "shielded"),
        (serving.refuse, "refused"),
        (limits.veto, "vetoed"),
    ],
)
def test_an_answer_tells_the_sender_who_did_what_to_which_card(move, kind):
    chance = {"rng": Random(0)} if move is serving.refuse else {}
    outcome = move(serve(two(), SING, "ana", "bea"), by="bea", card_id="sing", now=LATER, **chance)
    assert outcome.events == (Event(kind, LATER, ("ana",), actor="bea", card="sing"),)


def test_fulfilling_and_silence_name_the_card_and_its_target():
    done = serving.fulfil(pending(two(), SING, "ana", "bea"), by="bea", card_id="sing", now=LATER)
    assert done.events == (Event("fulfilled", LATER, ("ana",), actor="bea", card="sing"),)
    reminder, silence = timing.settle(serve(two(), SING, "ana", "bea"), NOON + DAY).events
    assert (reminder.actor, reminder.card) == ("ana", "sing")
    assert silence == Event("auto_accepted", NOON + DAY, ("ana", "bea"), actor="bea", card="sing")


def test_a_countered_card_gets_a_reminder_of_its_own():
    reminded = timing.settle(serve(two(), SING, "ana", "bea"), NOON + 20 * HOUR).table
    back = serving.counter(reminded, by="bea", card_id="sing", now=NOON + 20 * HOUR).table
    assert [(e.kind, e.to) for e in timing.settle(back, NOON + 40 * HOUR).events] == [
        ("reminder", ("ana",))
    ]


def test_an_extension_is_told_to_everyone_and_a_new_invite_replaces_the_old():
    extended = extensions.extend(
        two(), by="ana", extension=extensions.Extension.DAY, avoids=(), now=LATER
    )
    assert extended.events == (Event("extended", LATER, ("ana", "bea"), actor="ana"),)
    renewed = hosting.replace_invite(two(), by="ana", invite=NEW_INVITE).table
    assert renewed == replace(two(), invite=NEW_INVITE)


def test_a_guest_who_leaves_does_not_move_the_hosting():
    outcome = leaving.leave(table_with(ana=[], bea=[], cai=[]), player="bea", now=LATER)
    assert outcome.events == (Event("left", LATER, ("ana",), actor="bea"),)


def test_a_name_and_an_age_reach_a_knock_and_nobody_elses():
    table = two()
    for name in ("cai", "dan"):
        table = join(table, name, INTENSO, by_link=False).table
    table = seating.rename(table, player="cai", name="Caio").table
    table = limits.state_age(table, player="dan", adult=True, now=NOON).table
    table = limits.state_age(table, player="cai", adult=False, now=NOON).table
    assert [(k.name, k.limit, k.adult) for k in table.knocks] == [
        ("Caio", SUAVE, False),
        ("Dan", INTENSO, True),
    ]
    assert seating.rename(table, player="bea", name="Bia").table.seat("bea").name == "Bia"


def test_a_withdrawal_takes_only_its_dare_and_loses_no_card():
    table = serve(table_with(ana=[SING, COOK], bea=[DRAW]), SING, "ana", "bea")
    after = limits.withdraw(table, {DRAW.dare.id}, NOON)
    assert (state(after, SING), after.seat("bea").hand, after.discards) == ("waiting", (), (DRAW,))
    ended = timing.end(table, at=LATER).table
    assert limits.withdraw(ended, {DRAW.dare.id}, NOON) == ended


def test_a_deleted_players_seat_keeps_neither_their_name_nor_their_vetoes():
    table = limits.veto(two(), by="ana", card_id="sing", now=NOON).table
    seat = leaving.forget(table, player="ana", now=LATER).table.find_seat("ana")
    assert (seat.name, seat.adult, seat.vetoed, seat.lost) == ("", False, (), ())


def test_an_ended_table_is_kept_for_ninety_days():
    assert timing.kept_until(timing.end(two(), at=LATER).table) == LATER + 90 * DAY


def test_a_players_line_counts_what_is_theirs_to_do():
    table = serve(pending(two(), SING, "ana", "bea"), COOK, "ana", "bea")
    table = join(table, "cai", by_link=False).table

    def counts(table, player):
        line = line_for(table, player, deck_name=None)
        return line.waiting_for_me, line.pending_for_me, line.owed_to_me, line.knocks

    assert (counts(table, "ana"), counts(table, "bea")) == ((0, 0, 1, 1), (1, 1, 0, 0))
    assert counts(timing.end(table, at=LATER).table, "bea") == (0, 0, 0, 0)
    assert counts(timing.end(table, at=LATER).table, "ana") == (0, 0, 0, 0)


def test_one_who_has_left_sees_their_own_line_and_nothing_else():
    table = join(pending(two(), SING, "ana", "bea"), "cai", by_link=False).table
    table = leaving.leave(table, player="ana", now=LATER).table
    view = parting_view(table, "ana", now=LATER)
    assert [(player.id, player.seated, player.served) for player in view.players] == [
        ("ana", False, 1)
    ]
    assert (view.hand, view.cards, view.knocks, view.invite) == ((), (), (), None)
    assert view.name == "", "it may have been renamed since"
    with refused("not_found"):
        parting_view(table, "cai", now=LATER)
