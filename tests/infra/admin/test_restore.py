import io

import pytest

from dealt_infra.admin import players
from dealt_infra.admin.restore import roll_back
from dealt_infra.admin.target import Target
from dealt_infra.admin.terminal import Refusal
from tests.support.admin import notices, serve, started_table
from tests.support.faults import EVERY_TIME, intercepting
from tests.support.player import Player


def rolled_back(stack, backup, *, yes=True):
    """The runner has one table, so the restored one is played by a list of items."""

    def scan(call, make):
        return {"Items": backup} if call.request["TableName"] == "restored" else make()

    with intercepting(stack, "Scan", scan, times=EVERY_TIME), stack.acting_as():
        return roll_back(Target(""), "restored", yes=yes)


def test_the_table_becomes_the_backup_and_undone_deletions_and_bans_are_named(stack):
    ana, bea, table = started_table(stack)
    backup = stack.items()
    serve(ana, bea, table)
    Player(stack, "Cai")
    ana.ok("DELETE", "/v1/me")
    with stack.acting_as():
        players.ban(bea.id)

    plan = rolled_back(stack, backup)

    assert stack.items() == backup
    assert (plan["players_undeleted"], plan["players_unbanned"]) == ([ana.id], [bea.id])
    assert ana.ok("GET", table)["cards"] == []
    again = rolled_back(stack, backup)
    assert (again["items_written"], again["items_deleted"]) == (0, 0)


def test_a_new_stack_plays_on_from_a_backup_with_its_timers_set_again(make_stack):
    lost = make_stack()
    ana, bea, table = started_table(lost)
    ana.confirm_email("ana@example.com")
    serve(ana, bea, table)
    ana.stack = bea.stack = new = make_stack(seed=2)
    new.removes_expired = False  # so that no backstop can stand in for a timer

    rolled_back(new, lost.items())
    new.advance(61 * 3600)

    assert [mail["to"] for mail in new.mail] == ["ana@example.com"]
    assert {"auto_accepted", "ended"} <= set(notices(bea))


def test_writes_that_dynamodb_leaves_unprocessed_are_sent_again(stack):
    Player(stack, "Ana")
    backup = stack.items()
    Player(stack, "Bea")

    def busy(call, make):
        return {"UnprocessedItems": call.request["RequestItems"]}

    with intercepting(stack, "BatchWriteItem", busy, times=2):
        rolled_back(stack, backup)
    assert stack.items() == backup


@pytest.mark.parametrize(
    ("backup", "told"), [([], "is empty"), ([{"id": {"S": "1"}}], "not a copy of Dealt's table")]
)
def test_a_table_that_is_no_backup_is_refused(stack, backup, told):
    ana = Player(stack, "Ana")
    with pytest.raises(Refusal, match=told):
        rolled_back(stack, backup)
    assert ana.get("/v1/me").status == 200


def test_nothing_is_rolled_back_without_a_yes(stack, monkeypatch):
    Player(stack, "Ana")
    backup, bea = stack.items(), Player(stack, "Bea")
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    with pytest.raises(Refusal, match="Nothing was changed"):
        rolled_back(stack, backup, yes=False)
    assert bea.get("/v1/me").status == 200
