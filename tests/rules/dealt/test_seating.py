from random import Random

import pytest

from dealt_rules.dealt import hosting, leaving, seating, timing
from dealt_rules.dealt.state import Term
from tests.rules.dealt.positions import (
    COOK,
    DAY,
    DECK,
    DRAW,
    INFERNAL,
    MIME,
    NEW_INVITE,
    NOON,
    SING,
    SUAVE,
    join,
    lobby,
    pending,
    refused,
    serve,
    start,
    state,
    table_with,
    told,
    view,
)


def two():
    return lobby(ana=SUAVE, bea=SUAVE)


def admit(table, player, by="ana", avoids=()):
    return seating.admit(
        table, by=by, player=player, avoids=avoids, deck=DECK, now=NOON, rng=Random(0)
    )


def knocked_at():
    return join(start(two()), "cai", by_link=False).table


def leave(table, player):
    return leaving.leave(table, player=player, now=NOON)


def test_d1_whoever_creates_a_table_is_its_host():
    assert (two().host, two().status, two().ends_at) == ("ana", "lobby", None)


def test_d2_only_the_host_sees_the_invite():
    assert view(two(), "ana").invite.code == "DLT·7K2M"
    assert view(two(), "bea").invite is None


def test_d4_only_the_host_starts_once_and_with_two_or_more():
    with refused("not_host"):
        hosting.require_startable(two(), by="bea")
    with refused("too_few_players"):
        start(lobby(ana=SUAVE))
    with refused("already_started"):
        start(start(two()))


def test_d4_nothing_is_played_in_the_lobby():
    with refused("table_not_started"):
        serve(two(), SING, "ana", "bea")


def test_d4_the_tenth_player_sits_and_the_eleventh_does_not():
    ten = lobby(**{f"p{n}": SUAVE for n in range(10)})
    assert len(ten.seated) == 10
    with refused("table_full"):
        join(ten, "late")
    assert "late" in join(leave(ten, "p3").table, "late").table.everyone


def test_d4_the_deck_and_the_term_change_only_in_the_lobby():
    changed = hosting.arrange(two(), by="ana", deck="amigos", term=Term.NIGHT).table
    assert (changed.deck, changed.term) == ("amigos", "night")
    with refused("not_host"):
        hosting.arrange(two(), by="bea", term=Term.NIGHT)
    with refused("already_started"):
        hosting.arrange(start(two()), by="ana", term=Term.NIGHT)
    assert hosting.arrange(start(two()), by="ana", name="Otra").table.name == "Otra"


def test_d4_a_lobby_is_kept_thirty_days_from_its_last_change():
    assert timing.kept_until(two()) == NOON + 30 * DAY


def test_d6_a_link_seats_at_once_at_a_running_table():
    assert "cai" in join(start(two()), "cai").table.everyone


def test_d6_a_typed_code_seats_in_the_lobby():
    outcome = join(two(), "cai", by_link=False)
    assert "cai" in outcome.table.everyone
    assert told(outcome) == [("joined", "ana")]


def test_d6_a_typed_code_knocks_at_a_running_table_and_the_knocker_sees_nothing():
    outcome = join(start(two()), "cai", by_link=False)
    assert told(outcome) == [("knock", "ana")]
    assert [knock.name for knock in view(outcome.table, "ana").knocks] == ["Cai"]
    assert view(outcome.table, "bea").knocks == ()
    with refused("not_found"):
        view(outcome.table, "cai")


def test_d6_knocking_twice_is_one_knock():
    again = join(knocked_at(), "cai", by_link=False)
    assert (again.table, again.events) == (knocked_at(), ())


def test_d22_knocking_again_changes_the_limit_that_the_hand_is_dealt_to():
    table = join(start(two()), "cai", INFERNAL, by_link=False).table
    assert (
        admit(join(table, "cai", SUAVE, by_link=False).table, "cai").table.seat("cai").limit
        == SUAVE
    )


def test_d6_the_host_admits_or_declines_and_the_knocker_is_told():
    admitted = admit(knocked_at(), "cai")
    assert ("admitted", "cai") in told(admitted)
    assert (len(admitted.table.seat("cai").hand), admitted.table.knocks) == (8, ())
    declined = seating.decline(knocked_at(), by="ana", player="cai", now=NOON)
    assert (told(declined), declined.table.knocks) == ([("declined", "cai")], ())
    with refused("not_host"):
        admit(knocked_at(), "cai", by="bea")
    with refused("not_found"):
        admit(knocked_at(), "dan")


def test_d6_a_knock_that_outlasts_the_table_is_declined():
    assert ("declined", "cai") in told(timing.settle(knocked_at(), NOON + 3 * DAY))


def test_d6_knocks_are_bounded():
    table = start(two())
    for n in range(seating.MOST_KNOCKS):
        table = join(table, f"k{n}", by_link=False).table
    with refused("table_full"):
        join(table, "one_more", by_link=False)


@pytest.mark.parametrize("left_first", [False, True])
def test_d7_a_removed_player_cannot_come_back_and_the_invite_is_replaced(left_first):
    table = leave(two(), "bea").table if left_first else two()
    outcome = leaving.remove(table, by="ana", player="bea", invite=NEW_INVITE, now=NOON)
    assert (told(outcome), outcome.table.invite) == ([("removed", "bea")], NEW_INVITE)
    with refused("removed"):
        join(outcome.table, "bea")


def test_d7_only_the_host_removes_and_not_themselves():
    with refused("not_host"):
        leaving.remove(two(), by="bea", player="ana", invite=NEW_INVITE, now=NOON)
    with refused("invalid"):
        leaving.remove(two(), by="ana", player="ana", invite=NEW_INVITE, now=NOON)


def test_d8_a_late_joiner_gets_a_full_hand():
    seat = join(start(two()), "cai").table.seat("cai")
    assert (len(seat.hand), seat.counters, seat.shields) == (8, 1, 1)


def test_d8_joining_twice_changes_nothing():
    again = join(start(two()), "bea", INFERNAL)
    assert (again.table, again.events) == (start(two()), ())


def test_d8_leaving_expires_what_waits_for_or_from_you_and_your_own_pending_cards():
    table = table_with(ana=[SING, COOK], bea=[DRAW, MIME], cai=[])
    table = pending(pending(table, COOK, "ana", "bea"), MIME, "bea", "cai")
    table = serve(serve(table, SING, "ana", "bea"), DRAW, "bea", "cai")
    table = leave(table, "bea").table
    assert [state(table, card) for card in (SING, COOK, DRAW)] == ["expired"] * 3
    assert state(table, MIME) == "pending"
    line = view(table, "ana").players[1]
    assert (line.seated, line.served) == (False, 2)


def test_d8_whoever_comes_back_has_the_hand_they_left_with():
    table = table_with(ana=[], bea=[SING])
    assert join(leave(table, "bea").table, "bea").table.seat("bea").hand == (SING,)


def test_d8_whoever_left_the_lobby_gets_a_hand_on_coming_back():
    table = start(leave(lobby(ana=SUAVE, bea=SUAVE, cai=SUAVE), "cai").table)
    assert table.find_seat("cai").hand == ()
    assert len(join(table, "cai").table.seat("cai").hand) == 8


def test_d8_when_the_host_leaves_the_longest_seated_player_is_host():
    table = table_with(ana=[], bea=[], cai=[])
    table = join(leave(table, "bea").table, "bea").table
    outcome = leave(table, "ana")
    assert outcome.table.host == "cai"
    assert told(outcome) == [("left", "cai"), ("host_changed", "cai")]


@pytest.mark.parametrize("table", [two(), start(two())])
def test_d8_when_the_last_player_leaves_the_table_ends_and_frees_its_code(table):
    table = leave(leave(table, "ana").table, "bea").table
    assert (table.status, timing.code_kept_until(table)) == ("ended", None)


def test_a_deleted_player_leaves_and_their_name_goes():
    table = leaving.forget(table_with(ana=[], bea=[]), player="ana", now=NOON).table
    assert (table.host, view(table, "bea").players[0].name) == ("bea", "?")
    assert "Ana" not in repr(table)
