import json
import re

import pytest

from dealt_core.games.matches import repository
from dealt_core.games.matches.items import MatchItem
from dealt_core.platform import store
from dealt_rules.crapette.cards import DECK, fits
from tests.support.crapette import (
    Phone,
    calls_during,
    codes,
    pass_time,
    play_until,
    playing,
    rival_plays,
    seated,
)
from tests.support.faults import EVERY_TIME, failing, just_before
from tests.support.player import Player

ONE_ROUND_TRIP = ["UpdateItem", "PostToConnection", "PostToConnection"]


def operations(calls):
    return [call.operation for call in calls]


def on_piles(view):
    return sum(pile["size"] for pile in view["piles"])


def a_run_of_two(ana, bea):
    def run():
        mine = [row["top"] for row in ana.view["players"][0]["rows"] if row["top"]]
        pairs = ((m, card) for m in ana.legal for card in mine if fits(card, on=m["card"]))
        return next(((m, {"card": card, "on": m["card"]}) for m, card in pairs), None)

    return play_until(ana, bea, run)


def test_every_play_of_a_match_is_one_write_unit_and_two_posts_the_opponents_first(stack):
    ana, bea = seated(stack, names=("ñ" * 20, '"' * 40))
    plays = 0
    while play_until(ana, bea, lambda: ana.legal or bea.legal or ana.view["winner"]) and (
        ana.view["winner"] is None
    ):
        me, other = (ana, bea) if ana.legal and (plays % 3 or not bea.legal) else (bea, ana)
        calls = calls_during(stack, lambda me=me: me.play(me.legal[0]))
        assert operations(calls) == ONE_ROUND_TRIP
        assert (calls[0].write_units, calls[0].read_units) == (1, 0)
        assert [c.request["ConnectionId"] for c in calls[1:]] == [other.socket.id, me.socket.id]
        plays += 1
    assert plays > 20
    assert (ana.view["reason"], bea.view["winner"]) == ("out", ana.view["winner"])
    assert codes(ana.socket.received + bea.socket.received) == []


def test_a_frame_that_repeats_a_standing_move_before_a_new_one_is_one_round_trip_too(stack):
    ana, bea = seated(stack)
    first, second = a_run_of_two(ana, bea)
    ana.play(first)
    assert operations(calls_during(stack, lambda: ana.play(first, second))) == ONE_ROUND_TRIP
    assert second["card"] in [pile["top"] for pile in bea.view["piles"]]


def test_frames_out_of_order_play_each_move_once_and_the_late_one_is_skipped_in_silence(stack):
    ana, bea = seated(stack)
    first, second = a_run_of_two(ana, bea)
    before = on_piles(ana.view)
    assert codes(ana.play(first, second)) == []
    assert ana.play(first) == []
    assert on_piles(bea.view) == before + 2


def test_two_plays_from_one_view_on_different_piles_both_stand_with_no_retry(stack):
    ana, bea = seated(stack)
    hers, theirs = rival_plays(ana, bea, same_pile=False)
    with just_before(stack, "UpdateItem", lambda: bea.play(theirs)):
        calls = calls_during(stack, lambda: ana.play(hers))
    assert [(c.operation, c.error) for c in calls if c.service == "dynamodb"] == [
        ("UpdateItem", None)
    ] * 2
    assert {pile["top"] for pile in ana.view["piles"]} == {hers["card"], theirs["card"]}


def test_a_play_beaten_to_its_pile_is_told_so_in_its_language_with_no_read(stack):
    ana, bea = seated(stack)
    hers, theirs = rival_plays(ana, bea, same_pile=True)
    ana.play(hers)
    calls = calls_during(stack, lambda: bea.play(theirs))
    assert operations(calls) == ["UpdateItem", "PostToConnection"]
    assert bea.socket.received[-1] == {
        "type": "error",
        "code": "too_late",
        "detail": "Too late: that card is covered.",
        "match": bea.match,
        "move": theirs,
    }


def test_a_wrong_rank_names_the_move_and_costs_no_write(stack):
    ana, _ = playing(stack)
    on = ana.view["piles"][0]["top"]
    card = next(r["top"] for r in ana.view["players"][0]["rows"] if not fits(r["top"], on=on))
    calls = calls_during(stack, lambda: ana.play({"card": card, "on": on}))
    error = ana.socket.received[-1]
    assert (error["code"], error["move"]) == ("not_adjacent", {"card": card, "on": on})
    assert operations(calls) == ["BatchGetItem", "PostToConnection"]


def test_what_a_client_says_of_time_has_no_effect(stack):
    ana, bea = playing(stack)
    move, then = ana.legal[0], ana.view["now"]
    pass_time(15, ana, bea)
    assert codes(ana.play(move, now=then, at=then, lag=15_000)) == ["not_playing"]
    assert ana.view["phase"] == "flipping"


def test_a_slower_write_cannot_undo_a_play(stack):
    ana, bea = playing(stack)
    move, before = ana.legal[0], on_piles(ana.view)
    with just_before(stack, "TransactWriteItems", lambda: ana.play(move)):
        calls = calls_during(stack, lambda: bea.send("resign"))
    assert (on_piles(ana.view), ana.view["reason"]) == (before + 1, "resigned")
    assert [c.operation for c in calls if c.function == "CrapetteFunction"].count(
        "BatchGetItem"
    ) == 1


@pytest.mark.parametrize("landed", [True, False])
def test_a_play_whose_write_times_out_stands_once_and_both_are_told(stack, landed):
    ana, bea = playing(stack)
    before = ana.view
    with failing(stack, "UpdateItem", landed=landed):
        assert codes(ana.play(ana.legal[0])) == []
    for view in (ana.view, bea.view):
        assert (view["version"], on_piles(view)) == (before["version"] + 1, on_piles(before) + 1)


def test_a_claim_that_lands_and_times_out_is_not_refused(stack):
    ana, bea = seated(stack)
    play_until(ana, bea, lambda: ana.view["phase"] == "claiming")
    claimant = bea if any(row["size"] for row in ana.view["players"][0]["rows"]) else ana
    with failing(stack, "PutItem", landed=True):
        assert codes(claimant.send("claim")) == []
    assert ana.view["round"] == bea.view["round"] == 2


def test_a_store_that_keeps_refusing_gives_busy(stack):
    ana, _ = playing(stack)
    with failing(stack, "TransactWriteItems", "ThrottlingException", times=EVERY_TIME):
        assert codes(ana.send("resign")) == ["busy"]


def test_a_post_that_fails_neither_fails_the_play_nor_drops_anyone(stack):
    ana, bea = playing(stack)
    before = on_piles(ana.view)
    with failing(stack, "PostToConnection", "LimitExceededException"):
        assert codes(ana.play(ana.legal[0])) == []
    assert (on_piles(ana.view), on_piles(bea.view)) == (before + 1, before)
    assert all(player["connected"] for player in ana.view["players"])


def test_a_match_of_a_newer_format_is_left_untouched(stack):
    ana, _ = playing(stack)
    with stack.acting_as():
        item = store.get(MatchItem.key(ana.match))
        item.format = store.FORMAT + 1
        store.write(store.put(item))
    before = stack.items()
    assert codes(ana.play(ana.legal[0]) + ana.send("resign")) == ["newer_format"] * 2
    assert stack.items() == before
    stack.troubles.clear()


def test_an_outsider_can_neither_see_nor_play(stack):
    ana, _ = playing(stack)
    eva = Phone(Player(stack, "Eva"), ana.match)
    eva.send("play", round=1, moves=ana.legal[:1])
    assert [frame.get("code") for frame in eva.socket.received] == ["not_found"] * 2


def test_nothing_sent_or_logged_holds_a_card_that_is_still_hidden(stack):
    ana, bea = playing(stack)
    with stack.acting_as():
        layouts = [seat.layout for seat in repository.load(ana.match).match.seats]
    hidden = {card for layout in layouts for card in (*layout.face_down, *layout.stock)}
    paths = ("/v1/matches", f"/v1/matches/{ana.match}", "/v1/me/export")
    sent = [[p.player.ok("GET", path) for path in paths] + p.socket.received for p in (ana, bea)]
    shown = set(re.findall(r'"(\w\w)"', json.dumps([sent, stack.logs]))) & set(DECK)
    assert len(shown) >= 12
    assert not shown & hidden


def test_taking_the_last_cards_hides_them_from_the_opponent_and_plays_stay_quick(stack):
    ana, bea = playing(stack)
    assert codes(ana.send("take")) == ["cannot_take"]
    play_until(
        ana, bea, lambda: ana.legal and all(r["size"] < 2 for r in ana.view["players"][0]["rows"])
    )
    ana.send("take")
    assert not any(row["top"] for row in bea.view["players"][0]["rows"])
    assert operations(calls_during(stack, lambda: ana.play(ana.legal[0]))) == ONE_ROUND_TRIP


def test_a_bot_plays_one_card_at_each_wake_wins_and_accepts_a_rematch(stack):
    player = Player(stack)
    ana = Phone(player, player.ok("POST", "/v1/matches", {"opponent": "bot", "level": 3})["id"])
    ana.send("ready")
    while (before := ana.view)["phase"] != "finished":
        ana.wake()
        if before["phase"] == "playing":
            assert on_piles(ana.view) - on_piles(before) <= 1
    assert (ana.view["winner"], ana.view["reason"]) == ("bot-3", "out")
    again = player.ok("POST", f"/v1/matches/{ana.match}/rematch")
    assert (again["players"][1]["level"], again["players"][1]["ready"]) == (3, True)
