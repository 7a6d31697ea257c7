"""However many have blocked a player, one more can, and their profile does not grow."""

import pytest

from dealt_core.players import blocks
from tests.support.tables import Table, refusal, sign_up


@pytest.fixture
def crowded(stack, monkeypatch):
    """Eva is at Bea's table, and her profile has no room for Bea's block."""
    monkeypatch.setattr(blocks, "MOST_ON_A_PROFILE", 1)
    ana, bea, eva = sign_up(stack, 3)
    table = Table(bea, eva)
    for blocker in (ana, bea):
        blocker.ok("PUT", f"/v1/me/blocks/{eva.id}")
    return ana, bea, eva, table


def serving(table, sender, target):
    card = table.view(sender)["hand"][0]["id"]
    return sender.post(f"{table.path}/cards/{card}/serve", {"to": target.id})


def naming(stack, player):
    kept = (item for item in stack.items() if item["kind"]["S"] in ("profile", "blocker"))
    return [item for item in kept if player.id in str(item)]


def test_the_block_holds_at_tables_and_matches_until_it_is_lifted(stack, crowded):
    ana, bea, eva, table = crowded
    (profile,) = (i for i in naming(stack, eva) if "blocked_by" in i)
    assert profile["blocked_by"] == {"SS": [ana.id]}

    assert refusal(serving(table, eva, bea)) == (409, "unavailable")
    lobby, match = Table(bea, start=False), bea.ok("POST", "/v1/matches", {})
    assert eva.post("/v1/tables/join", {"code": lobby.code}).status == 404
    assert eva.post("/v1/matches/join", {"link": match["invite"]["link"]}).status == 404

    bea.ok("DELETE", f"/v1/me/blocks/{eva.id}")
    assert serving(table, eva, bea).status == 200


@pytest.mark.parametrize("who", [1, 2])
def test_deleting_either_of_the_two_leaves_no_trace_of_the_block(stack, crowded, who):
    crowded[who].ok("DELETE", "/v1/me")
    assert naming(stack, crowded[who]) == []
