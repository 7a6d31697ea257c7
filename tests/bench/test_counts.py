"""The targets that are counts: calls, units and bytes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from tools.bench import bill, calls, games, sizes, usage, views
from tools.bench.meter import metered
from tools.bench.usage import Use


def test_every_play_that_stands_is_one_write_unit_and_two_posts_the_opponents_first(stack):
    assert len(games.LONG_NAME.encode()) == 40
    plays = [one for one in calls.whole_matches(stack, 1) if one.trigger == "play"]
    stood = [play for play in plays if not play.refused]

    assert 50 < len(stood) < len(plays)
    assert all(map(calls.is_one_round_trip, stood))
    write, to_opponent, to_sender = stood[0].calls
    assert not calls.is_one_round_trip(replace(stood[0], calls=[write, to_sender, to_opponent]))


def test_two_plays_under_way_at_once_on_different_piles_stand_with_a_write_each(stack):
    sockets, rng = games.open_match(*games.sign_up(stack, 2)), Random(0)
    while not (pair := on_different_piles(sockets)):
        games.step(sockets, rng)
    version, both_in_flight = games.latest(sockets[0])["version"], threading.Barrier(2, timeout=20)

    def hold(call, make):
        if call.service == "dynamodb":
            both_in_flight.wait()
        return make()

    stack.calls.clear()
    stack.cloud.interceptor = hold
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda socket, frame: socket.send(frame), sockets, pair))

    writes = [(call.operation, call.error) for call in stack.calls if call.service == "dynamodb"]
    assert writes == [("UpdateItem", None)] * 2
    seen = (frame["match"] for frame in sockets[0].received if frame["type"] == "match")
    view = next(view for view in seen if view["version"] == version + 2)
    assert {pile["top"] for pile in view["piles"]} == {f["moves"][0]["card"] for f in pair}


def on_different_piles(sockets):
    mine, theirs = ([f for f in views.frames(games.latest(s)) if "moves" in f] for s in sockets)
    pairs = ((one, other) for one in mine for other in theirs)
    return next(((a, b) for a, b in pairs if a["moves"][0]["on"] != b["moves"][0]["on"]), None)


def test_no_route_of_dealt_makes_more_than_three_calls_to_the_store(stack):
    with metered(stack) as invoked:
        calls.tour(stack)

    api = {route for route in stack.blueprint.http_routes if " /v1/" in route}
    assert api <= {one.trigger for one in invoked}
    assert calls.most_for_an_action(invoked) == calls.MOST_FOR_AN_ACTION


def test_only_dealing_from_an_unread_own_deck_takes_a_fourth_call(stack):
    invoked = [one for one in calls.own_deck(stack) if one.function.logical in calls.DEALT]

    over = {one.trigger: n for one in invoked if (n := len(one.to("dynamodb"))) > 3}
    deals = (f"{games.TABLE}/{move}" for move in ("start", "rematch", "players/{player}/admit"))
    assert over == {f"POST {path}": 4 for path in ("/v1/tables/join", *deals)}


@pytest.mark.parametrize(("players", "term"), sizes.BUDGETS)
def test_a_table_fits_its_budget_with_every_card_served_and_the_heaviest_names(
    make_stack, players, term
):
    largest = sizes.largest_table(make_stack(deliver=False), players, term, sizes.HEAVIEST_NAME)

    assert players * 400 < largest <= sizes.BUDGETS[players, term]


def test_a_match_is_billed_for_each_frame_sent_either_way(stack):
    sockets, rng = games.open_match(*games.sign_up(stack, 2)), Random(0)
    heard = sum(len(socket.received) for socket in sockets)
    with metered(stack) as invoked:
        for _ in range(20):
            games.step(sockets, rng)

    used = usage.of(invoked)
    heard = sum(len(socket.received) for socket in sockets) - heard
    assert used[Use.INVOCATIONS] == used[Use.WRITE_UNITS] == len(invoked) >= 20
    assert used[Use.MESSAGES] == len(invoked) + heard
    assert bill.cost(used, Use.MESSAGES) == pytest.approx(used[Use.MESSAGES] / 1e6)
