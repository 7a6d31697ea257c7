import pytest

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


def searching_apart(stack, *players):
    """Each is given a waiting match of their own, as when the queues can't be read."""
    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        return [search(player) for player in players]


def test_the_second_to_search_is_seated_with_the_first_who_is_told(stack, people):
    ana, bea, cai = people
    phone = Phone(ana, search(ana)["id"])
    view = search(bea)
    assert (view["id"], view["phase"], names(view)) == (phone.match, "flipping", ["Ana", "Bea"])
    assert phone.view == view | {"seat": 0}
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
    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        hers, theirs = (Phone(player, search(player)["id"]) for player in (ana, bea))
        for _ in range(3):
            theirs.wake()
    assert (hers.view["phase"], theirs.view["phase"]) == ("waiting", "waiting")
    theirs.wake()
    assert hers.match != theirs.match
    assert names(hers.view) == names(theirs.view) == ["Ana", "Bea"]

    play_until(hers, theirs, lambda: hers.view["round"] == 2)
    assert codes(hers.socket.received + theirs.socket.received) == []
    assert look(bea, theirs.view) == theirs.view
    for phone in (hers, theirs):
        assert len(phone.views) == len(phone.socket.received)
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
    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        phone, theirs = Phone(ana, search(ana)["id"]), search(bea)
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
