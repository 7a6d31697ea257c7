import io
import itertools

import pytest

from dealt_core.admin import brake, dares, log, players, reports, tables
from dealt_core.admin.answers import Refusal
from dealt_infra.admin.restore import roll_back
from dealt_infra.admin.target import Target
from tests.support.admin import notices, serve, started_table
from tests.support.faults import EVERY_TIME, intercepting
from tests.support.player import Player
from tests.support.raw_aws import TABLE, call
from tests.support.tables import Table, sign_up


def rolled_back(stack, backup, *, yes=True):
    """The runner has one table, so the restored one is played by a list of items."""

    def scan(call, make):
        return {"Items": backup} if call.request["TableName"] == "restored" else make()

    with intercepting(stack, "Scan", scan, times=EVERY_TIME), stack.acting_as():
        return roll_back(Target(""), "restored", yes=yes)


def dying_after(stack, batches):
    made = itertools.count()

    def write(call, make):
        if next(made) >= batches:
            raise KeyboardInterrupt
        return make()

    return intercepting(stack, "BatchWriteItem", write, times=EVERY_TIME)


def test_the_table_becomes_the_backup(stack):
    ana, bea, table = started_table(stack)
    backup = stack.items()
    serve(ana, bea, table)
    ana.ok("PATCH", "/v1/me", {"name": "Anita"})
    Player(stack, "Cai")

    rolled_back(stack, backup)

    assert stack.items() == backup
    assert ana.ok("GET", table)["cards"] == []
    again = rolled_back(stack, backup)
    assert (again["items_written"], again["items_deleted"]) == (0, 0)


@pytest.mark.parametrize("cut_short_after", [None, 0, 1, 2, 3])
def test_deletions_and_bans_since_the_backup_still_hold(stack, cut_short_after):
    ana, bea, table = started_table(stack)
    ana.confirm_email("ana@example.com")
    cai, _, other_table = started_table(stack)
    backup = stack.items()
    ana.ok("DELETE", "/v1/me")
    with stack.acting_as():
        players.ban(cai.id)

    if cut_short_after is not None:
        with dying_after(stack, cut_short_after), pytest.raises(KeyboardInterrupt):
            rolled_back(stack, backup)
    plan = rolled_back(stack, backup)

    assert (plan["players_still_deleted"], plan["players_still_banned"]) == (1, 1)
    assert ana.get("/v1/me").status == 401
    assert not [item for item in stack.items() if ana.id in item["pk"]["S"]]
    assert "ana@example.com" not in str(stack.items())
    assert "Ana" not in [seat["name"] for seat in bea.ok("GET", table)["players"]]
    assert cai.get(other_table).json["code"] == "banned"
    bea.confirm_email("ana@example.com")


def test_sessions_mail_blocks_and_withdrawals_stay_as_they_are_now(stack):
    ana, bea, table = started_table(stack)
    ana.confirm_email("ana@example.com")
    bea.confirm_email("bea@example.com")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "stolen-phone"})
    serve(bea, ana, table)
    backup = stack.items()
    linked = stack.request("POST", "/v1/sign-in/link", json=ana.ok("POST", "/v1/me/link"))
    new_phone = Player(stack, token=linked.json["token"])
    ana.ok("POST", "/v1/sign-out")
    new_phone.ok("PATCH", "/v1/me", {"summaries": False, "card_mail": False})
    new_phone.ok("PUT", f"/v1/me/blocks/{bea.id}")
    bea.ok("DELETE", "/v1/me/email")
    bea.ok("POST", "/v1/me/email", {"email": "bounce@simulator.amazonses.com"})
    with stack.acting_as():
        dares.withdraw("piso:12")

    rolled_back(stack, backup)

    assert ana.get("/v1/me").status == 401
    assert [card["state"] for card in new_phone.ok("GET", table)["cards"]] == ["vetoed"]
    assert [one["id"] for one in new_phone.ok("GET", "/v1/me/blocks")["items"]] == [bea.id]
    assert "suppressed" in {item["kind"]["S"] for item in stack.items()}
    with stack.acting_as():
        assert [row["dare"] for row in dares.listing()] == ["piso:12"]
    sent = len(stack.mail), len(stack.pushes)
    stack.advance(4 * 86400)
    assert (len(stack.mail), len(stack.pushes)) == sent
    Player(stack, "Cai").confirm_email("bea@example.com")


def test_a_bans_term_a_warning_the_brake_and_the_log_stay_as_they_are_now(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    with stack.acting_as():
        brake.pause_sign_ups()
    backup = stack.items()
    with stack.acting_as():
        players.ban(ana.id, reason="Threats.", days=2)
        players.warn(bea.id, reason="Manners.")
        brake.resume_sign_ups()
        brake.add_words(["zoquete"])
        before = brake.show(), log.page()

    rolled_back(stack, backup)

    with stack.acting_as():
        assert (brake.show(), log.page()) == before
    assert bea.ok("GET", "/v1/me")["warning"]["reason"] == "Manners."
    assert ana.get("/v1/me").json["reason"] == "Threats."
    stack.advance(2 * 86400)
    assert ana.get("/v1/me").status == 200


def test_what_a_moderator_took_down_stays_down(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Rudename")
    table, other = Table(ana, bea, start=False), Table(ana, bea, name="Rude table")
    dare = {"text": "Rude dare", "intensity": "suave", "audience": "everyone"}
    dare = bea.ok("POST", f"{table.path}/dares", dare)["my_dares"][0]["id"]
    ana.ok("POST", f"{table.path}/start")
    table.serve(ana, bea, lambda card: card["text"] != "Rude dare")
    notes = f"{table.path}/cards/{table.view()['cards'][0]['id']}/notes"
    note, _ = (bea.ok("POST", notes, {"text": text})["id"] for text in ("Rude note", "Kind note"))
    backup = stack.items()
    with stack.acting_as():
        tables.remove_note(table.view()["id"], note)
        tables.remove_dare(table.view()["id"], dare)
        tables.close(other.view()["id"])
        players.reset_name(bea.id)
    rolled_back(stack, backup)
    assert "Rude" not in str(stack.items())
    assert [entry["text"] for entry in ana.ok("GET", notes)["items"]] == ["Kind note"]
    assert (table.view()["status"], table.view()["cards"][0]["notes"]) == ("running", 1)
    assert (other.view()["status"], other.view()["closed"]) == ("ended", True)


def test_a_limit_at_a_table_is_the_lower_of_then_and_now(stack):
    ana, bea = sign_up(stack, 2, adult=True, limit="intenso")
    table = Table(ana, bea)
    table.serve(ana, bea, lambda card: card["intensity"] != "suave")
    backup = stack.items()
    bea.ok("PUT", f"{table.path}/limit", {"limit": "suave"})
    ana.ok("PUT", f"{table.path}/limit", {"limit": "infernal"})

    rolled_back(stack, backup)

    assert rolled_back(stack, backup)["items_written"] == 0
    assert [table.line(player)["limit"] for player in (ana, bea)] == ["intenso", "suave"]
    assert table.states() == ["vetoed"]


def test_a_table_that_no_longer_opens_is_restored(stack):
    ana, _, table = started_table(stack)
    backup = stack.items()
    (item,) = (item for item in backup if item["kind"]["S"] == "table")
    call(stack, "dynamodb", "put_item", TableName=TABLE, Item=item | {"state": {"S": "{}"}})
    rolled_back(stack, backup)
    assert ana.get(table).status == 200


def test_a_note_that_its_author_deleted_stays_gone(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    notes = f"{table.serve(ana, bea)}/notes"
    note, _ = (bea.ok("POST", notes, {"text": text})["id"] for text in ("My secret", "Hello"))
    backup = stack.items()
    bea.ok("DELETE", f"{table.path}/notes/{note}")

    for _ in range(2):
        rolled_back(stack, backup)
        assert "My secret" not in str(stack.items())
    assert [entry["text"] for entry in ana.ok("GET", notes)["items"]] == ["Hello"]
    assert table.view()["cards"][0]["notes"] == 1


def test_reports_stay_as_they_are_now_and_a_deletion_still_finds_them(stack):
    ana, bea = sign_up(stack, 2)
    Table(ana, bea)
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Earlier"})
    backup = stack.items()
    with stack.acting_as():
        reports.close([row["report"] for row in reports.listing(closed_too=False)], note="Seen")
    stack.advance(1)
    bea.ok("POST", f"/v1/players/{ana.id}/report", {"reason": "Later"})
    rolled_back(stack, backup)
    with stack.acting_as():
        listed = reports.listing(closed_too=True)
    assert [(row["reason"], row["note"], bool(row["closed_at"])) for row in listed] == [
        ("Earlier", "Seen", True),
        ("Later", None, False),
    ]
    bea.ok("DELETE", "/v1/me")
    assert "Later" not in str(stack.items())


@pytest.mark.parametrize(("then", "now"), [("everyone", "adults"), ("adults", "everyone")])
def test_a_deck_is_for_everyone_only_if_it_was_and_still_is(stack, then, now):
    ana, kid = Player(stack, "Ana", adult=True), Player(stack, "Kid")
    cards = [{"text": f"Sing verse {n}", "intensity": "suave"} for n in range(20)]
    deck = ana.ok("POST", "/v1/decks", {"name": "Ours", "cards": cards, "audience": then})["id"]
    table = Table(ana, kid, deck=deck, start=False)
    backup = stack.items()
    ana.ok("PATCH", f"/v1/decks/{deck}", {"audience": now})
    rolled_back(stack, backup)
    assert ana.post(f"{table.path}/start").json["code"] == "deck_for_adults"


def test_a_sign_in_link_that_was_used_stays_spent(stack):
    ana = Player(stack, "Ana")
    used, unused = (ana.ok("POST", "/v1/me/link") for _ in range(2))
    backup = stack.items()
    assert stack.request("POST", "/v1/sign-in/link", json=used).status == 200
    rolled_back(stack, backup)
    tries = (stack.request("POST", "/v1/sign-in/link", json=link) for link in (used, unused))
    assert [reply.status for reply in tries] == [422, 200]


def test_an_account_that_was_lost_and_not_deleted_comes_back_with_its_sessions(stack):
    ana, _, table = started_table(stack)
    backup = stack.items()
    for item in backup:
        if ana.id in item["pk"]["S"]:
            key = {name: item[name] for name in ("pk", "sk")}
            call(stack, "dynamodb", "delete_item", TableName=TABLE, Key=key)
    assert ana.get("/v1/me").status == 401

    with dying_after(stack, 1), pytest.raises(KeyboardInterrupt):
        rolled_back(stack, backup)
    rolled_back(stack, backup)
    assert ana.get(table).status == 200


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
