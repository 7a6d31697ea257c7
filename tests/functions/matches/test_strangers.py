from unittest.mock import patch

import pytest

from dealt_core.games.matches import pairing
from tests.support.crapette import Phone, calls_during, codes, play_until
from tests.support.faults import EVERY_TIME, failing, intercepting, just_before
from tests.support.player import Player


@pytest.fixture
def people(stack):
    return [Player(stack, name) for name in ("Ana", "Bea", "Cai")]


def search(player):
    return player.ok("POST", "/v1/matches", {"opponent": "anyone"})


def look(player, view):
    return player.ok("GET", f"/v1/matches/{view['id']}")


def names(view):
    return [player["name"] for player in view["players"]]


def queued(stack):
    return [item["pk"]["S"] for item in stack.items() if item["kind"]["S"] == "queued"]


def finding_nobody():
    """Unlike queues that fail, this takes no time, in which a socket would fall silent."""
    return patch.object(pairing, "LOOKED_AT", 0)


def searching_apart(stack, *players):
    """Each is given a waiting match of their own, as when the queues can't be read."""
    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        return [search(player) for player in players]


def test_the_second_to_search_is_seated_with_the_first_who_is_told(stack, people):
    ana, bea, cai = people
    phone = Phone(ana, search(ana)["id"])
    view = search(bea)
    assert (view["id"], view["phase"], names(view)) == (phone.match, "flipping", ["Ana", "Bea"])
    assert phone.view == view | {"seat": 0, "wake_at": view["ends_at"]}
    assert bea.ok("GET", "/v1/matches")["items"] == [view]
    assert queued(stack) == []
    assert search(cai)["phase"] == "waiting"


@pytest.mark.parametrize("before", ["TransactWriteItems", "Query"])
def test_two_who_arrive_at_the_same_instant_are_paired_at_once(stack, people, before):
    ana, bea, _ = people
    theirs = []
    with just_before(stack, before, lambda: theirs.append(search(bea))):
        hers = search(ana)
    assert (hers["id"], hers["phase"]) == (theirs[0]["id"], "flipping")


def test_of_two_who_find_the_same_player_one_goes_on_waiting(stack, people):
    ana, bea, cai = people
    search(ana)
    writes = []

    def cai_gets_there_first(call, make):
        writes.append(call)
        if len(writes) == 2:
            search(cai)
        return make()

    with intercepting(stack, "TransactWriteItems", cai_gets_there_first, times=2):
        second = search(bea)
    lists = [player.ok("GET", "/v1/matches")["items"] for player in people]
    assert sorted(len(view["players"]) for (view,) in lists) == [1, 2, 2]
    assert second["id"] == lists[1][0]["id"]


def test_two_who_each_hold_a_waiting_match_go_on_using_their_own_ids(stack, people):
    ana, bea, _ = people
    with finding_nobody():
        theirs = Phone(bea, search(bea)["id"])
        for _ in range(3):
            theirs.send("sync")
        hers = Phone(ana, search(ana)["id"])
    assert (hers.view["phase"], theirs.view["phase"]) == ("waiting", "waiting")
    theirs.send("sync")
    assert hers.match != theirs.match
    assert names(hers.view) == names(theirs.view) == ["Ana", "Bea"]

    play_until(hers, theirs, lambda: hers.view["round"] == 2)
    assert codes(hers.socket.received + theirs.socket.received) == []
    assert look(bea, theirs.view) == theirs.view
    for phone in (hers, theirs):
        assert len(phone.views) == [frame["type"] for frame in phone.socket.received].count("match")
        versions = [view["version"] for view in phone.views]
        assert versions == sorted(versions)
    theirs.socket.close()
    assert hers.view["phase"] == "paused"


def test_a_client_that_only_polls_is_paired_too(stack, people):
    ana, bea, _ = people
    hers, theirs = searching_apart(stack, ana, bea)
    assert look(ana, hers)["phase"] == look(bea, theirs)["phase"] == "flipping"


def test_a_pairing_that_lands_and_times_out_still_tells_the_host(stack, people):
    ana, bea, _ = people
    with finding_nobody():
        theirs, phone = search(bea), Phone(ana, search(ana)["id"])
    with failing(stack, "TransactWriteItems", landed=True):
        assert look(bea, theirs)["phase"] == phone.view["phase"] == "flipping"


def test_searching_twice_is_one_search_and_never_a_match_with_yourself(stack, people):
    first, second = search(people[0]), search(people[0])
    assert (second["id"], second["phase"], len(queued(stack))) == (first["id"], "waiting", 1)


def test_two_searches_at_once_from_one_player_are_one(stack, people):
    with just_before(stack, "TransactWriteItems", lambda: search(people[0])):
        search(people[0])
    assert len(queued(stack)) == 1


@pytest.mark.parametrize("blocker", [0, 1])
def test_nobody_is_paired_across_a_block(people, blocker):
    ana, bea, cai = people
    first = search(ana)
    people[blocker].ok("PUT", f"/v1/me/blocks/{people[1 - blocker].id}")
    assert search(bea)["phase"] == look(ana, first)["phase"] == "waiting"
    assert search(cai)["phase"] == "flipping"


def test_a_search_lives_while_it_is_synced_and_lapses_a_minute_later(stack, people):
    ana, bea, _ = people
    phone = Phone(ana, search(ana)["id"])
    began = stack.now
    for _ in range(25):
        phone.wake()
    assert ((stack.now - began).total_seconds(), phone.view["phase"]) == (75, "waiting")
    stack.advance(60)
    assert search(bea)["phase"] == "waiting"
    assert (phone.view["reason"], len(queued(stack))) == ("abandoned", 1)


def test_resigning_cancels_a_search(stack, people):
    ana, bea, _ = people
    phone = Phone(ana, search(ana)["id"])
    phone.send("resign")
    assert (phone.view["phase"], phone.view["winner"], queued(stack)) == ("finished", None, [])
    assert search(bea)["phase"] == "waiting"


def test_no_key_is_written_by_every_search(stack):
    written = []
    for player in [Player(stack) for _ in range(8)]:
        calls = calls_during(stack, lambda player=player: search(player))
        writes = [w for call in calls for w in call.request.get("TransactItems", [])]
        parts = [part for write in writes for part in write.values()]
        written.append({(part.get("Item") or part["Key"])["pk"]["S"] for part in parts})
    assert all(written)
    assert not set.intersection(*written)


@pytest.mark.parametrize("how", ["closed", "silent"])
def test_nobody_is_paired_with_a_player_who_has_gone(stack, people, how):
    ana, bea, _ = people
    phone = Phone(ana, search(ana)["id"])
    if how == "closed":
        phone.socket.close()
    stack.advance(6)
    assert search(bea)["phase"] == "waiting"
    stack.advance(15)
    assert (look(ana, phone.view)["why"], len(queued(stack))) == ("left", 1)


def test_a_search_goes_on_after_a_reload(stack, people):
    ana, bea, _ = people
    phone = Phone(ana, search(ana)["id"])
    phone.send("away")
    phone.socket.close()
    stack.advance(5)
    assert search(bea)["phase"] == "waiting"
    assert names(Phone(ana, phone.match).view) == ["Bea", "Ana"]


def test_beats_alone_keep_a_search_alive_and_after_twenty_seconds_it_offers_a_bot(stack, people):
    phone = Phone(people[0], search(people[0])["id"])
    for _ in range(16):
        stack.advance(4)
        phone.send("beat")
    assert (phone.view["phase"], phone.view["offer_bot"]) == ("waiting", True)


def test_a_stranger_who_is_not_ready_in_twenty_seconds_is_dropped_at_no_loss(stack, people):
    ana = people[0]
    for _ in range(4):
        phone = Phone(ana, search(ana)["id"])
        assert search(Player(stack))["phase"] == "flipping"
        phone.send("ready")
        for _ in range(5):
            assert phone.view["phase"] == "flipping"
            stack.advance(4)
            phone.send("beat")
        assert [phone.view[k] for k in ("winner", "why", "can_rematch")] == [None, "no_show", False]


def test_one_who_searches_again_and_again_and_never_plays_waits_their_turn_out(stack, people):
    pest, met = people[0], []
    for _ in range(6):
        search(pest)
        other = Player(stack, "Eva")
        met.append((view := search(other))["phase"] == "flipping")
        if not met[-1]:
            other.ok("POST", f"/v1/matches/{view['id']}/decline")
    assert met == [True] * 3 + [False] * 3
    held = search(pest)
    pest.ok("POST", f"/v1/matches/{held['id']}/decline")
    assert search(pest)["held_until"] == held["held_until"] == "2027-01-01T12:01:00Z"
    stack.advance(60)
    assert search(pest)["held_until"] is None
    assert search(people[1])["phase"] == "flipping"


def test_a_name_is_masked_in_any_match(stack, people):
    ana, bea = Player(stack, "Ana spam.com"), people[1]
    search(ana)
    phone = Phone(bea, search(bea)["id"])
    assert names(phone.view)[0].startswith("Ana ")
    ana.ok("PATCH", "/v1/me", {"name": "Eva spam.com"})
    assert names(phone.view)[0].startswith("Eva ")
    assert "spam.com" not in str(phone.socket.received)
    assert names(ana.ok("POST", "/v1/matches", {})) == ["Eva •••"]
