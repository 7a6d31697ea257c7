from dataclasses import replace
from random import Random

import pytest

from dealt_rules.dealt import hosting, limits, memory, serving, timing
from dealt_rules.dealt.cards import Audience, Dare, Deck
from dealt_rules.dealt.memory import Memory, remember
from dealt_rules.dealt.state import Term
from tests.rules.dealt.positions import (
    DAY,
    NOON,
    PICANTE,
    SUAVE,
    answer,
    deck_of,
    join,
    lobby,
    pending,
    refused,
    serve,
    start,
    state,
    view,
)

COUPLE = {"ana": SUAVE, "bea": SUAVE}


class Friends:
    """People who keep playing on one deck, and remember it."""

    def __init__(self, deck, seed=0):
        self.deck, self.rng, self.now, self.memories = deck, Random(seed), NOON, {}

    def deal(self, term=Term.NIGHT, players=COUPLE):
        self.now += 40 * DAY
        table = replace(lobby(term, **players), id=f"{self.now:%y%m%d}")
        theirs = [self.memories.get(player, Memory()) for player in players]
        dealt = hosting.start(
            table, by=table.host, deck=self.deck, now=self.now, rng=self.rng, memories=theirs
        )
        return self.note(dealt.table)

    def note(self, table):
        for player in table.everyone:
            known = self.memories.get(player, Memory())
            self.memories[player] = remember(known, table, player=player, deck=self.deck)
        return table

    def finish(self, table):
        return self.note(timing.settle(table, table.end).table)

    def play(self, *settings):
        return dealt(self.finish(self.deal(*settings)))


def dealt(table):
    return {card.dare.id for card in table.all_cards()}


def tagged(count, long=(), **tags):
    """Each tag marks the dares whose ids are in its range."""
    dares = (Dare(n, SUAVE, **{tag: n in ids for tag, ids in tags.items()}) for n in range(count))
    return Deck("deck", 1, tuple(replace(d, days=7 * (d.id in long)) for d in dares))


def test_d33_unmet_dares_come_first_and_then_those_met_longest_ago():
    friends = Friends(deck_of(suave=30))
    first, second, third, fourth, fifth = (friends.play() for _ in range(5))
    assert len(first | second | third) == 30
    assert (fourth, fifth) == (first, second)


def test_d33_what_one_player_has_seen_is_kept_from_their_next_table_and_no_more():
    friends = Friends(deck_of(suave=16))
    table = friends.deal()
    shown, *unseen = table.seat("bea").hand
    friends.finish(serve(table, shown, "bea", "ana", now=friends.now))
    seen = {card.dare.id for card in (shown, *table.seat("ana").hand)}
    later = friends.play(Term.NIGHT, {"ana": SUAVE, "cai": SUAVE})
    assert later.isdisjoint(seen)
    assert {card.dare.id for card in unseen} <= later


def test_d33_a_card_that_was_stolen_has_been_met():
    friends = Friends(deck_of(suave=10))
    table = friends.deal()
    held, card = table.seat("bea").hand, table.seat("ana").hand[0]
    table = serve(table, card, "ana", "bea", now=friends.now)
    friends.finish(answer(serving.refuse, table, card, "bea", now=friends.now))
    assert set(memory.last_met([friends.memories["bea"]])) == {c.dare.id for c in (*held, card)}


def test_d33_two_tables_at_once_share_no_dare():
    friends = Friends(deck_of(suave=20))
    assert dealt(friends.deal()).isdisjoint(dealt(friends.deal()))


def test_d33_equal_texts_are_one_dare_in_a_hand_at_a_table_and_across_versions():
    twice = Deck("deck", 1, tuple(Dare(n, SUAVE, key=n // 2) for n in range(40)))
    friends = Friends(twice)
    first = {dare // 2 for dare in friends.play()}
    friends.deck = Deck("deck", 2, tuple(Dare(n, SUAVE, key=19 - n) for n in range(20)))
    assert len(first | {19 - dare for dare in friends.play()}) == 20
    with refused("deck_too_small") as caught:
        start(lobby(Term.NIGHT, **COUPLE), replace(twice, dares=twice.dares[:8]))
    assert caught.value.facts["found"] == 4


def test_d33_remembering_is_bounded_and_safe_to_repeat(monkeypatch):
    monkeypatch.setattr(memory, "MOST_MET", 17)
    friends = Friends(deck_of(suave=100))
    *_, last = (friends.finish(friends.deal()) for _ in range(6))
    kept = friends.memories["ana"]
    assert [len(meeting.dares) for meeting in kept.meetings] == [5, 5, 2]
    assert remember(kept, last, player="ana", deck=friends.deck) == kept


@pytest.mark.parametrize("size", [7, 12, 30])
def test_d34_a_vetoed_dare_stays_away_from_that_players_tables(size):
    friends = Friends(deck_of(suave=size))
    table = friends.deal()
    in_hand = table.seat("ana").hand[0]
    served = next(card for card in table.seat("bea").hand if card.dare != in_hand.dare)
    table = serve(table, served, "bea", "ana", now=friends.now)
    for card in (in_hand, served):
        table = answer(limits.veto, table, card, "ana", now=friends.now)
    friends.finish(table)
    later = set().union(*(friends.play(Term.NIGHT, {"cai": SUAVE, "ana": SUAVE}) for _ in range(6)))
    assert later == {dare.id for dare in friends.deck.dares} - {in_hand.dare.id, served.dare.id}


def test_d34_it_comes_back_only_when_a_hand_cannot_be_filled_without_it():
    friends = Friends(deck_of(suave=5))
    table = friends.deal()
    friends.finish(answer(limits.veto, table, table.seat("ana").hand[0], "ana", now=friends.now))
    assert len(friends.play()) == 5


def test_d34_lowering_a_limit_is_no_choice_against_one_dare():
    table = start(lobby(Term.NIGHT, ana=PICANTE, bea=PICANTE), deck_of(picante=10))
    table = serve(table, table.seat("ana").hand[0], "ana", "bea")
    table = limits.set_limit(table, by="bea", limit=SUAVE, adult=True, now=NOON).table
    assert (table.cards[0].state, table.seat("bea").vetoed) == ("vetoed", ())


def test_d35_a_remote_table_deals_only_what_works_from_afar():
    table = replace(lobby(Term.NIGHT, **COUPLE), remote=True)
    assert dealt(start(table, tagged(50, remote=range(6)))) == set(range(6))
    with refused("deck_too_small"):
        start(table, tagged(50, remote=range(4)))


@pytest.mark.parametrize(
    ("term", "most_days"),
    [(Term.NIGHT, 0), (Term.WEEKEND, 2), (Term.FORTNIGHT, 13), (Term.MONTH, 29)],
)
def test_d35_a_term_deals_only_what_fits_in_it(term, most_days):
    dares = (Dare(n, SUAVE, days=most_days + (n >= term.hand_size)) for n in range(50))
    table = start(lobby(term, **COUPLE), Deck("deck", 1, tuple(dares)))
    assert dealt(table) == set(range(term.hand_size))


def test_d48_a_deck_for_adults_is_dealt_only_to_adults_and_its_owner():
    deck = replace(tagged(20), audience=Audience.ADULTS, owner="ana")
    with refused("deck_for_adults"):
        start(with_adults(lobby(Term.NIGHT, **COUPLE), "ana"), deck)
    table = start(with_adults(lobby(Term.NIGHT, **COUPLE), "bea"), deck)
    with refused("deck_for_adults"):
        join(table, "kid", deck=deck)
    assert join(table, "kid", deck=replace(deck, audience=Audience.EVERYONE)).table.seat("kid").hand


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("term", [Term.FORTNIGHT, Term.MONTH])
def test_d35_a_long_term_always_has_some_that_take_days(term, seed):
    friends = Friends(tagged(150, long=range(14)), seed)
    games = [friends.play(term) for _ in range(8)]
    assert all(min(game) < 14 for game in games)
    assert len(set().union(*games[:4])) == 8 * term.hand_size


def with_adults(table, *adults):
    for player in table.everyone:
        table = limits.state_age(table, player=player, adult=player in adults, now=NOON).table
    return table


def test_d46_an_adult_dare_is_above_the_limit_of_whoever_is_not_an_adult():
    deck = tagged(40, adult=range(5, 40))
    assert max(dealt(start(with_adults(lobby(Term.NIGHT, **COUPLE), "ana"), deck))) < 5

    table = start(with_adults(lobby(Term.NIGHT, **COUPLE), "ana", "bea"), deck)
    table = join(table, "kid", deck=deck).table
    assert not any(card.dare.adult for card in table.seat("kid").hand)
    card = next(card for card in table.seat("ana").hand if card.dare.adult)
    with refused("above_their_limit"):
        serve(table, card, "ana", "kid")
    table = pending(table, card, "ana", "bea")
    assert [view(table, p).cards[0].text is None for p in ("bea", "kid")] == [False, True]
    assert state(with_adults(table, "ana"), card) == "vetoed"
