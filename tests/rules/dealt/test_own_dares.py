"""Dares that the players write in the lobby (D50 to D52)."""

from dataclasses import replace

from dealt_rules.dealt import hosting, leaving, limits, own_dares, serving
from dealt_rules.dealt.cards import Card, Dare
from dealt_rules.dealt.state import Term
from tests.rules.dealt.positions import (
    INFERNAL,
    NOON,
    SING,
    SUAVE,
    answer,
    join,
    lobby,
    refused,
    serve,
    start,
    state,
    table_with,
    view,
)

ANAS = Card("anas", Dare(own_dares.FIRST_ID, SUAVE, author="ana"))


def write(table, by, intensity=SUAVE, *, adult=False, count=1):
    for _ in range(count):
        table = own_dares.write(table, by=by, intensity=intensity, adult=adult).table
        table = replace(table, version=table.version + 1)
    return table


def held(table):
    """How many own dares each player holds."""
    return {s.id: sum(bool(card.dare.author) for card in s.hand) for s in table.seats}


def test_d50_each_writes_five_in_the_lobby_and_can_take_back_their_own():
    table = write(lobby(ana=SUAVE, bea=SUAVE), "bea", count=5)
    with refused("too_many"):
        write(table, "bea")
    first = view(table, "bea").my_dares[0].id
    with refused("not_found"):
        own_dares.take_back(table, by="ana", dare_id=first)
    table = write(own_dares.take_back(table, by="bea", dare_id=first).table, "bea")
    assert first not in [dare.id for dare in view(table, "bea").my_dares]
    with refused("already_started"):
        write(start(table), "ana")
    with refused("already_started"):
        own_dares.take_back(start(table), by="bea", dare_id=view(table, "bea").my_dares[0].id)


def test_d50_the_others_see_only_how_many_there_are():
    seen = view(write(lobby(ana=SUAVE, bea=SUAVE), "bea", count=2), "ana")
    assert (seen.dares_written, seen.my_dares, "<dare" in repr(seen)) == (2, (), False)


def test_d50_the_host_switches_them_off():
    table = write(lobby(ana=SUAVE, bea=SUAVE), "bea")
    table = hosting.arrange(table, by="ana", own_dares=False).table
    with refused("own_dares_off"):
        write(table, "bea")
    assert not any(held(join(start(table), "cai").table).values())


def test_d51_they_are_dealt_first_once_each_evenly_and_at_random():
    table = write(write(lobby(Term.NIGHT, ana=SUAVE, bea=SUAVE), "ana", count=5), "bea", count=5)
    deals = [start(table, seed=seed) for seed in range(5)]
    assert all(held(each) == {"ana": 5, "bea": 5} for each in deals)
    assert all(len({card.dare for card in each.all_cards()}) == 10 for each in deals)
    assert len({frozenset(card.dare for card in each.seat("ana").hand) for each in deals}) > 1


def test_d51_one_that_nobody_can_play_blocks_no_deal_and_waits_for_a_latecomer():
    table = write(lobby(ana=INFERNAL, kid=SUAVE), "ana", adult=True)
    table = start(write(table, "ana", INFERNAL))
    assert held(table) == {"ana": 0, "kid": 0}
    assert held(join(table, "kid2").table)["kid2"] == 0
    assert held(join(table, "cai", INFERNAL).table)["cai"] == 2


def test_d51_only_a_served_one_names_its_author():
    table = table_with(ana=[], bea=[ANAS], cai=[])
    assert "author" not in repr(view(table, "bea").hand)
    assert view(serve(table, ANAS, "bea", "cai"), "cai").cards[0].author == "ana"


def test_d52_undealt_ones_go_when_their_author_leaves():
    table = write(write(lobby(ana=SUAVE, bea=SUAVE), "bea"), "ana")
    left = leaving.leave(table, player="bea", now=NOON).table
    assert [dare.author for dare in left.written] == ["ana"]


def test_d52_dealt_ones_outlast_a_leaving_but_not_a_ban_or_a_deletion():
    table = serve(table_with(ana=[], bea=[ANAS], cai=[]), ANAS, "bea", "cai")
    table = leaving.leave(table, player="ana", now=NOON).table
    assert (state(table, ANAS), table.written) == ("waiting", (ANAS.dare,))
    gone = leaving.take_away(table, player="ana", now=NOON).table
    assert (state(gone, ANAS), gone.written) == ("vetoed", ())


def test_d52_a_block_takes_one_from_the_hand_and_vetoes_it_where_it_waits():
    table = table_with(ana=[], bea=[ANAS], cai=[])
    assert limits.block(table, between=("ana", "bea"), now=NOON).table.discards == (ANAS,)
    for other in ("bea", "cai"):
        apart = limits.block(serve(table, ANAS, "bea", "cai"), between=(other, "ana"), now=NOON)
        (card,) = view(apart.table, other).cards
        assert (card.state, card.text, card.author) == ("vetoed", None, None)


def test_d52_it_is_neither_served_nor_stolen_across_a_block_and_no_view_tells_of_that():
    table = table_with(ana=[], bea=[ANAS], cai=[SING])
    apart = limits.block(table, between=("cai", "ana"), now=NOON).table
    with refused("unavailable"):
        serve(apart, ANAS, "bea", "cai")
    assert view(apart, "bea") == view(table, "bea")
    after = answer(serving.refuse, serve(apart, SING, "cai", "bea"), SING, "bea")
    assert after.seat("bea").hand == (ANAS,)


def test_d52_a_latecomer_is_kept_from_an_author_who_has_left():
    table = leaving.leave(table_with(ana=[], bea=[ANAS]), player="ana", now=NOON).table
    table = join(table, "cai", avoids={"ana"}).table
    with refused("unavailable"):
        serve(table, ANAS, "bea", "cai")
