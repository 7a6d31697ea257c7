from dealt_core.games.matches.news import MatchNoticeKind, about_match
from dealt_core.http.fields import PAGE_SIZE
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.platform import store
from tests.functions.players.scenes import DAY, lobby, refusal, running, serve
from tests.support.player import Player

NOTICES, READ = "/v1/me/notices", "/v1/me/notices/read"


def inbox(player):
    return player.ok("GET", NOTICES)["items"]


def host_with_notices(stack, visits):
    """Two for each visit: a guest joins, and leaves."""
    ana = Player(stack)
    table = lobby(ana)
    for _ in range(visits):
        bea = Player(stack, "Bea")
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
        "table_name": table["name"],
        "text": "Bea te ha servido un reto.",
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


def test_unread_counts_the_whole_inbox_on_every_page(stack):
    ana = Player(stack)
    with stack.acting_as():
        for number in range(PAGE_SIZE + 5):
            key = NoticeItem.key(ana.id, f"{number:04}")
            store.write(store.put(key.new(about="ended", table="gone", at=0)))
    first = ana.ok("GET", NOTICES)
    second = ana.ok("GET", f"{NOTICES}?cursor={first['cursor']}")
    assert (first["unread"], second["unread"]) == (PAGE_SIZE + 5, PAGE_SIZE + 5)
    ana.ok("POST", READ, {"up_to": first["items"][2]["id"]})
    assert ana.ok("GET", NOTICES)["unread"] == 2


def test_a_notice_is_worded_in_the_language_and_with_the_names_of_today(stack):
    ana, bea, eva = Player(stack), Player(stack, "Bea"), Player(stack, "Eva")
    table = lobby(ana, bea, eva)
    ana.ok("PATCH", "/v1/me", {"locale": "en"})
    bea.ok("DELETE", "/v1/me")
    eva.ok("PATCH", "/v1/me", {"name": "Evita"})
    assert [notice["text"] for notice in inbox(ana)] == [
        "Someone has left the table.",
        "Evita has sat down.",
        "Someone who left has sat down.",
    ]
    eva.ok("POST", f"/v1/tables/{table['id']}/leave")
    ana.ok("PUT", f"/v1/me/blocks/{eva.id}")
    assert "Evita" not in str(inbox(ana))


def test_a_notice_of_a_later_release_is_skipped_and_an_earlier_ones_topic_is_its_kind(stack):
    ana = host_with_notices(stack, 1)
    with stack.acting_as():
        later = NoticeItem.key(ana.id, "z").new(about="toasted", table="t", at=0)
        older = NoticeItem.key(ana.id, "y").new(about="reminder", table="t", at=0, format=2)
        older.unknown = {"topic": {"S": "last_call"}}
        store.write(store.put(later), store.put(older))
    page = ana.ok("GET", NOTICES)
    assert ([n["kind"] for n in page["items"]], page["unread"]) == (
        ["last_call", "left", "joined"],
        3,
    )
    assert ana.ok("GET", "/v1/me/export")["notices"] == page["items"][::-1]


def test_a_matchs_notice_reaches_the_inbox_the_socket_and_the_phone(stack):
    ana, bea = Player(stack, locale="en"), Player(stack, "Bea")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    socket = ana.connect()
    with stack.acting_as():
        store.write(about_match(MatchNoticeKind.FRIEND_ARRIVED, match="m", to=ana.id, actor=bea.id))
    stack.drain()

    page = ana.ok("GET", NOTICES)

    (notice,) = page["match_notices"]
    assert (notice["match"], notice["text"], page["unread"]) == (
        "m",
        "Bea has joined your match.",
        1,
    )
    assert [push["token"] for push in stack.pushes] == ["phone"]
    assert socket.received == [{"type": "match_notice", "notice": notice}]
    assert ana.ok("GET", "/v1/me/export")["match_notices"] == [notice]
