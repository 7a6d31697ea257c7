"""Scores, best times and ratings."""

import json
from datetime import datetime

from dealt_core.games.matches import results
from dealt_core.games.matches.items import MatchWon
from tests.functions.matches.test_strangers import names, search, searching_apart
from tests.support.crapette import Phone, play_until, playing, seated
from tests.support.faults import failing, just_before
from tests.support.player import Player


def races(phone):
    return phone.player.ok("GET", "/v1/me/races")


def score(phone, other):
    found = phone.player.ok("GET", f"/v1/me/races/{other}")
    return found["won"], found["lost"], found["last_match"]


def again(ana, bea):
    match = ana.player.ok("POST", f"/v1/matches/{ana.match}/rematch")["id"]
    ana, bea = Phone(ana.player, match), Phone(bea.player, match)
    play_until(ana, bea, lambda: ana.view["started"])
    return ana, bea


def test_the_score_between_two_adds_up_over_rematches_and_moves_both_ratings(stack):
    ana, bea = playing(stack)
    assert (score(ana, bea.player.id), races(ana)["rating"]) == ((0, 0, None), None)
    ana.send("resign")
    assert races(ana)["rating"] < 1000 < races(bea)["rating"]
    for loser in (0, 1):
        ana, bea = phones = again(ana, bea)
        phones[loser].send("resign")
    assert score(ana, bea.player.id) == (1, 2, ana.match)
    assert score(bea, ana.player.id) == (2, 1, ana.match)
    assert [races(bea)[k] for k in ("won", "lost", "best_times")] == [2, 1, []]


def test_a_result_counts_once_however_often_its_job_runs(stack):
    ana, bea = playing(stack)
    stack.deliver = False
    ana.send("resign")
    with failing(stack, "TransactWriteItems", landed=True):
        stack.drain()
    with stack.acting_as("OutboxFunction"):
        results.count(MatchWon(ana.match))
    assert (races(bea)["won"], score(bea, ana.player.id)) == (1, (1, 0, ana.match))


def test_a_match_that_never_started_counts_for_nothing(stack):
    ana, bea = seated(stack)
    ana.send("resign")
    assert (bea.view["winner"], races(bea)["won"]) == (bea.player.id, 0)


def test_a_win_by_going_out_is_timed_from_the_first_flip(stack):
    ana, bea = seated(stack)
    stack.advance(100)
    began = stack.now
    play_until(ana, bea, lambda: ana.view["winner"])
    winner, loser = (ana, bea) if ana.view["winner"] == ana.player.id else (bea, ana)
    (best,) = races(winner)["best_times"]
    assert (best["level"], datetime.fromisoformat(best["at"])) == (None, stack.now)
    assert best["ms"] == ana.view["took_ms"] == (stack.now - began).total_seconds() * 1000 > 0
    assert races(loser)["best_times"] == []


def test_a_bot_has_a_score_of_its_own_and_moves_no_rating(stack):
    player = Player(stack)
    ana = Phone(player, player.ok("POST", "/v1/matches", {"opponent": "bot", "level": 2})["id"])
    ana.send("ready")
    ana.send("resign")
    assert [races(ana)[k] for k in ("lost", "rating")] == [0, None]
    assert [bot["lost"] for bot in races(ana)["bots"]] == [0, 1, 0]


def test_a_deleted_player_is_in_nobodys_score(stack):
    ana, bea = playing(stack)
    ana.send("resign")
    ana, bea = again(ana, bea)
    ana.player.ok("DELETE", "/v1/me")
    assert (races(bea)["won"], score(bea, ana.player.id)) == (2, (0, 0, None))
    kept = [item for item in stack.items() if item["kind"]["S"] not in ("match", "notice")]
    assert ana.player.id not in json.dumps(kept)


def test_given_a_choice_a_stranger_meets_whoever_is_closest_in_strength(stack):
    weak, strong = playing(stack, names=("Floja", "Fuerte"))
    weak.send("resign")
    other_weak, other_strong = playing(stack, names=("Eva", "Leo"))
    other_weak.send("resign")
    searching_apart(stack, weak.player)
    stack.advance(1)
    searching_apart(stack, strong.player)
    assert names(search(other_strong.player)) == ["Fuerte", "Leo"]
    assert names(search(other_weak.player)) == ["Floja", "Eva"]


def test_two_results_counted_at_once_both_count(stack):
    ana, _ = playing(stack)
    ana.send("resign")
    stack.deliver = False
    lost = []
    for name in ("Cai", "Dan"):  # so that the two share nothing but the totals
        match = ana.player.ok("POST", "/v1/matches", {"opponent": "friend"})
        rival = Player(stack, name)
        rival.ok("POST", "/v1/matches/join", {"link": match["invite"]["link"]})
        for phone in (Phone(rival, match["id"]), mine := Phone(ana.player, match["id"])):
            phone.send("ready")
        mine.send("resign")
        lost.append(MatchWon(match["id"]))
    with (
        stack.acting_as("OutboxFunction"),
        just_before(stack, "TransactWriteItems", lambda: results.count(lost[1])),
    ):
        results.count(lost[0])
    assert races(ana)["lost"] == 3
