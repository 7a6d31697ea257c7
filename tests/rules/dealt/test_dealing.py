import pytest

from dealt_rules.dealt.state import Term
from tests.rules.dealt.positions import (
    CONFESS,
    COOK,
    HOUR,
    INFERNAL,
    NOON,
    PICANTE,
    SING,
    SUAVE,
    deck_of,
    join,
    limited,
    lobby,
    refused,
    serve,
    start,
    table_with,
    view,
)


def dares(table, player):
    return [card.dare for card in table.seat(player).hand]


@pytest.mark.parametrize(
    ("term", "hours", "cards"),
    [("night", 12, 5), ("weekend", 60, 8), ("fortnight", 336, 12), ("month", 720, 15)],
)
def test_d9_the_term_sets_the_end_and_the_hand(term, hours, cards):
    table = start(lobby(Term(term), ana=SUAVE, bea=SUAVE))
    assert table.ends_at == NOON + hours * HOUR
    assert [(len(s.hand), s.counters, s.shields) for s in table.seats] == [(cards, 1, 1)] * 2


def test_d10_nothing_is_dealt_above_your_limit_or_the_highest_of_the_others():
    seen = {"ana": set(), "bea": set(), "cai": set()}
    for seed in range(20):
        table = start(lobby(Term.MONTH, ana=INFERNAL, bea=PICANTE, cai=SUAVE), seed=seed)
        for player, levels in seen.items():
            levels.update(dare.intensity for dare in dares(table, player))
    assert seen == {"ana": {SUAVE, PICANTE}, "bea": {SUAVE, PICANTE}, "cai": {SUAVE}}


@pytest.mark.parametrize("seed", range(10))
def test_d10_the_lowest_limit_is_dealt_first_so_that_hands_need_not_share(seed):
    table = lobby(Term.NIGHT, ana=PICANTE, bea=PICANTE, cai=SUAVE)
    table = start(table, deck_of(suave=5, picante=10), seed)
    assert len({card.dare for card in table.all_cards()}) == 15


def test_d10_hands_share_dares_once_the_deck_runs_out_but_no_hand_has_one_twice():
    table = start(lobby(Term.NIGHT, ana=SUAVE, bea=SUAVE), deck_of(suave=7))
    assert len(set(dares(table, "ana"))) == len(set(dares(table, "bea"))) == 5
    assert len({card.dare for card in table.all_cards()}) == 7
    assert len({card.id for card in table.all_cards()}) == 10


def test_d10_a_late_joiner_gets_no_dare_that_has_been_dealt_while_others_remain():
    deck = deck_of(suave=15)
    table = start(lobby(Term.NIGHT, ana=SUAVE, bea=SUAVE), deck)
    table = serve(table, table.seat("ana").hand[0], "ana", "bea")
    assert len({card.dare for card in join(table, "cai", deck=deck).table.all_cards()}) == 15


def test_d10_a_hand_that_cannot_be_filled_says_what_is_missing():
    deck = deck_of(suave=4, picante=20)
    with refused("deck_too_small") as caught:
        start(lobby(Term.NIGHT, ana=SUAVE, bea=PICANTE), deck)
    assert caught.value.facts == {"needed": 5, "found": 4, "limit": "suave"}
    with refused("deck_too_small"):
        join(start(lobby(Term.NIGHT, ana=PICANTE, bea=PICANTE), deck), "cai", deck=deck)


def test_d11_others_see_only_how_much_a_hand_holds():
    seen = view(table_with(ana=[SING, COOK], bea=[]), "bea")
    ana = seen.players[0]
    assert (ana.hand_size, ana.counters, ana.shields) == (2, 1, 1)
    assert "sing" not in repr(seen)
    assert "<dare" not in repr(seen)


def test_d11_a_served_card_is_seen_by_all_but_read_only_within_each_limit():
    table = limited(table_with(ana=[CONFESS], bea=[], cai=[], dan=[]), dan=PICANTE)
    table = serve(table, CONFESS, "ana", "bea")
    assert view(table, "cai").cards[0].text == "<dare 5>"
    assert view(table, "dan").cards[0].text is None


def test_d11_not_even_your_own_card_is_read_above_your_present_limit():
    table = limited(table_with(ana=[CONFESS, SING], bea=[]), ana=SUAVE)
    assert [card.text for card in view(table, "ana").hand] == [None, "<dare 1>"]


def test_d3_a_player_holds_a_different_hand_at_each_table():
    home = start(lobby(ana=SUAVE, bea=SUAVE), seed=1)
    work = start(lobby(ana=SUAVE, cai=SUAVE), seed=2)
    card = home.seat("ana").hand[0]
    assert set(dares(home, "ana")) != set(dares(work, "ana"))
    with refused("card_not_in_hand"):
        serve(work, card, "ana", "cai")
    assert len(serve(home, card, "ana", "bea").seat("ana").hand) == 7
