from dealt_core.http.fields import PAGE_SIZE
from tests.functions.players.scenes import DAY, lobby, refusal, running, serve
from tests.support.player import Player

NOTICES, READ = "/v1/me/notices", "/v1/me/notices/read"


def inbox(player):
    return player.ok("GET", NOTICES)["items"]


def host_with_notices(stack, visits):
    """Two for each visit: a guest joins, and leaves."""
    ana, bea = Player(stack), Player(stack, "Bea")
    table = lobby(ana)
    for _ in range(visits):
        bea.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
        bea.ok("POST", f"/v1/tables/{table['id']}/leave")
    return ana


def test_the_inbox_is_newest_first(stack):
    ana, bea = Player(stack), Player(stack, "Bea")
    table = running(ana, bea)
    card = serve(bea, ana, table).json["cards"][0]["id"]

    notices = inbox(ana)

    assert [notice["kind"] for notice in notices] == ["served", "started", "joined"]
    assert notices[0] == {
        "id": notices[0]["id"],
        "kind": "served",
        "table": table["id"],
        "card": card,
        "actor": bea.id,
        "stolen": None,
        "at": "2027-01-01T12:00:00Z",
        "read": False,
    }


def test_a_long_inbox_comes_in_pages_and_is_read_at_the_cost_of_a_short_one(stack):
    long, short = host_with_notices(stack, PAGE_SIZE // 2 + 1), host_with_notices(stack, 1)

    first = long.ok("GET", NOTICES)
    second = long.ok("GET", f"{NOTICES}?cursor={first['cursor']}")

    ids = [notice["id"] for notice in first["items"] + second["items"]]
    assert ids == sorted(set(ids), reverse=True)
    assert (len(first["items"]), len(second["items"]), second["cursor"]) == (PAGE_SIZE, 2, None)

    def cost_of_reading_all(player):
        newest = inbox(player)[0]["id"]
        stack.calls.clear()
        player.ok("POST", READ, {"up_to": newest})
        return [(call.operation, call.read_units, call.write_units) for call in stack.calls]

    assert cost_of_reading_all(long) == cost_of_reading_all(short)
    assert len(stack.calls) == 2
    assert all(n["read"] for n in long.ok("GET", f"{NOTICES}?cursor={first['cursor']}")["items"])


def test_reading_marks_a_notice_and_the_older_ones_and_never_goes_back(stack):
    ana = host_with_notices(stack, 2)
    ids = [notice["id"] for notice in inbox(ana)]

    assert ana.post(READ, {"up_to": ids[1]}).status == 204
    assert ana.post(READ, {"up_to": ids[3]}).status == 204

    assert [notice["read"] for notice in inbox(ana)] == [False, True, True, True]


def test_only_a_notice_of_your_own_can_be_read_up_to(stack):
    ana, eva = host_with_notices(stack, 1), host_with_notices(stack, 1)

    for up_to in ("", "zzzz", "ñ" * 2000, inbox(eva)[0]["id"]):
        assert refusal(ana.post(READ, {"up_to": up_to})) == (404, "not_found")
    assert not any(notice["read"] for notice in inbox(ana))


def test_a_cursor_that_is_none_of_ours_is_refused(stack):
    assert refusal(Player(stack).get(f"{NOTICES}?cursor=%00")) == (422, "invalid", "cursor")


def test_an_expired_notice_is_not_shown_though_it_is_still_stored(stack):
    ana = host_with_notices(stack, 1)
    stack.removes_expired = False

    stack.advance(90 * DAY)

    assert inbox(ana) == []
