import pytest

from dealt_core.http.fields import PAGE_SIZE
from dealt_core.players import blocks, rate_limits
from dealt_core.workflows import accounts
from tests.functions.players.scenes import (
    ask_to_sign_in,
    line,
    lobby,
    look,
    match_between,
    new_phone,
    of_kind,
    refusal,
    running,
    serve,
    states,
    try_code,
)
from tests.support.crowd import at_once
from tests.support.faults import EVERY_TIME, failing, just_before
from tests.support.player import Player, mailed_code

BLOCKS = "/v1/me/blocks"


@pytest.fixture
def trio(stack):
    return [Player(stack, name) for name in ("Ana", "Bea", "Eva")]


def block(player, other):
    return player.put(f"{BLOCKS}/{other.id}")


def unblock(player, other):
    return player.delete(f"{BLOCKS}/{other.id}")


def join(player, table, by="link"):
    return player.post("/v1/tables/join", {by: table["invite"][by]})


def report(player, other, **options):
    return player.post(f"/v1/players/{other.id}/report", {"reason": "Insulta"}, **options)


def test_a_block_vetoes_the_open_cards_between_the_two_by_the_next_read(stack, trio):
    ana, bea, eva = trio
    table = running(ana, bea, eva)
    card = serve(ana, bea, table).json["cards"][0]["id"]
    bea.ok("POST", f"/v1/tables/{table['id']}/cards/{card}/accept")
    serve(bea, ana, table)
    serve(eva, ana, table)
    stack.deliver = False

    assert block(ana, bea).status == 204

    assert states(eva, table) == ["vetoed", "vetoed", "waiting"]


def test_a_block_keeps_two_apart_both_ways_until_it_is_lifted(trio):
    ana, bea, _ = trio
    table, anas, beas = running(ana, bea), lobby(ana), lobby(bea)
    block(ana, bea)

    assert (
        refusal(serve(ana, bea, table)) == refusal(serve(bea, ana, table)) == (409, "unavailable")
    )
    assert refusal(join(ana, beas)) == refusal(join(bea, anas, "code")) == (404, "not_found")

    assert unblock(ana, bea).status == 204
    assert serve(bea, ana, table).status == join(bea, anas).status == 200


def test_each_of_two_blocks_stands_by_itself(trio):
    ana, bea, _ = trio
    table = running(ana, bea)
    assert {r.status for r in at_once([lambda: block(ana, bea), lambda: block(bea, ana)])} == {204}

    for _ in range(2):
        assert unblock(ana, bea).status == 204
        assert serve(ana, bea, table).status == 409
    unblock(bea, ana)

    assert serve(ana, bea, table).status == 200


def test_nothing_lists_who_has_blocked_you(trio):
    ana, bea, _ = trio

    assert [block(ana, bea).status for _ in range(2)] == [204, 204]

    assert ana.ok("GET", BLOCKS) == {"items": [{"id": bea.id, "name": "Bea"}], "cursor": None}
    for path in (BLOCKS, "/v1/me", "/v1/me/notices", "/v1/me/export"):
        assert ana.id not in str(bea.ok("GET", path))


def test_a_join_or_a_serve_cannot_land_after_a_block_that_it_did_not_see(stack, trio):
    ana, bea, eva = trio
    open_table, table = lobby(ana), running(ana, eva)

    with just_before(stack, "TransactWriteItems", lambda: block(ana, bea)):
        assert refusal(join(bea, open_table)) == (404, "not_found")
    with just_before(stack, "TransactWriteItems", lambda: block(ana, eva)):
        assert refusal(serve(eva, ana, table)) == (409, "unavailable")


def test_a_knock_that_lands_just_before_a_block_is_turned_away(stack, trio):
    ana, bea, eva = trio
    table = running(ana, eva)

    with just_before(stack, "TransactWriteItems", lambda: join(bea, table, "code")):
        block(ana, bea)

    assert look(ana, table)["knocks"] == []
    assert bea.ok("GET", "/v1/me/notices")["items"][0]["kind"] == "declined"


def test_the_outbox_vetoes_what_the_request_could_not(stack, trio):
    ana, bea, _ = trio
    table = running(ana, bea)
    serve(bea, ana, table)

    throttled = {"function": "PlayersFunction", "times": EVERY_TIME}
    with failing(stack, "Query", "ThrottlingException", **throttled):
        assert block(ana, bea).status == 204

    assert states(ana, table) == ["vetoed"]


def test_a_late_job_spares_a_card_served_after_the_block_was_lifted(stack, trio):
    ana, bea, _ = trio
    table = running(ana, bea)
    stack.deliver = False
    block(ana, bea)
    unblock(ana, bea)
    serve(bea, ana, table)

    stack.drain()

    assert states(ana, table) == ["waiting"]


def test_only_another_player_can_be_blocked_or_reported(stack, trio):
    ana, bea, _ = trio
    bea.ok("DELETE", "/v1/me")

    for act in (block, report):
        assert refusal(act(ana, ana)) == (422, "invalid", "player")
        assert refusal(act(ana, bea)) == (404, "not_found")
    assert refusal(ana.put(f"{BLOCKS}/{'%C3%B1' * 600}")) == (404, "not_found")
    assert unblock(ana, bea).status == 204


def test_blocks_come_in_pages_and_at_a_limited_pace(stack):
    ana = Player(stack)
    *others, one_more = [Player(stack) for _ in range(rate_limits.BLOCKS.most + 1)]
    for other in others:
        block(ana, other)

    first = ana.ok("GET", BLOCKS)
    second = ana.ok("GET", f"{BLOCKS}?cursor={first['cursor']}")

    assert (len(first["items"]), second["cursor"]) == (PAGE_SIZE, None)
    assert [b["id"] for b in first["items"] + second["items"]] == sorted(o.id for o in others)
    assert refusal(block(ana, one_more)) == (429, "rate_limited")


def test_a_players_own_blocks_are_bounded(trio, monkeypatch):
    ana, bea, eva = trio
    monkeypatch.setattr(blocks, "MOST_BLOCKS", 1)
    block(ana, bea)

    assert refusal(block(ana, eva)) == (409, "too_many")
    assert block(ana, bea).status == 204


def test_a_report_alerts_the_operator_once_and_its_subject_never(stack, trio):
    ana, bea, _ = trio

    assert [report(ana, bea, key="k").status for _ in range(2)] == [204, 204]

    [filed] = of_kind(stack, "report")
    assert [filed[f]["S"] for f in ("reporter", "subject", "reason")] == [ana.id, bea.id, "Insulta"]
    assert len(stack.alerts) == 1
    export = bea.ok("GET", "/v1/me/export")
    assert export["reports"] == export["notices"] == []


def test_reports_are_limited(trio):
    ana, bea, _ = trio
    most = rate_limits.REPORTS.most

    assert [report(ana, bea).status for _ in range(most + 1)] == [204] * most + [429]


def test_a_banned_player_is_taken_from_their_games_until_the_ban_is_lifted(stack, trio):
    ana, bea, eva = trio
    table, match, socket = running(ana, bea, eva), match_between(ana, bea), ana.connect()
    stack.deliver = False

    with stack.acting_as("OutboxFunction"):
        assert (accounts.ban(ana.id), accounts.ban("nobody")) == (True, False)

    assert refusal(ana.get("/v1/tables")) == (403, "banned")
    assert (line(look(bea, table), ana)["seated"], look(bea, table)["host"]) == (False, bea.id)
    assert bea.ok("GET", f"/v1/matches/{match['id']}")["phase"] == "finished"
    assert socket.close_code is not None

    with stack.acting_as():
        assert accounts.unban(ana.id)
    assert join(ana, table).status == 200
    stack.drain()
    assert line(look(bea, table), ana)["seated"]


def test_a_banned_player_can_still_sign_in_export_and_delete(stack):
    ana = Player(stack)
    ana.confirm_email("ana@example.com")
    phone = new_phone(stack, "ana@example.com")
    with stack.acting_as():
        accounts.ban(ana.id)

    assert phone.post("/v1/sign-out").status == 204
    ask_to_sign_in(stack, "ana@example.com")
    assert try_code(stack, "ana@example.com", mailed_code(stack, "ana@example.com")).status == 200
    assert ana.ok("GET", "/v1/me/export")["banned"] is True
    assert ana.delete("/v1/me").status == 204
