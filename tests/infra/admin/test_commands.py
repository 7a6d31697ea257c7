"""The real command against a real `dealt serve`."""

import getpass
import json
import socket

import pytest

from tests.support.admin import admin, own_deck, run, serve, started_table
from tests.support.player import Player


def test_a_reported_dare_is_read_withdrawn_restored_and_its_report_closed(server):
    ana = Player(server, "Ana")
    deck = ana.ok("POST", "/v1/decks", own_deck(*(f"Dare {n}" for n in range(30))))["id"]
    ana, bea, table = started_table(server, deck=deck, host=ana)
    card = serve(ana, bea, table)
    bea.ok("POST", f"{table}/cards/{card['id']}/report", {"reason": "Rude\nreport  forged\u200f"})

    (report,) = admin(server, "reports")
    assert report["text"] == card["text"]
    assert report["deck_owner"] == {"id": ana.id, "name": "Ana"}
    assert report["reporter"] == {"id": bea.id, "name": "Bea"}
    assert report["reason"] == "Rude\nreport  forged\u200f"
    assert r"Rude\nreport  forged\u200f" in run("--url", server.url, "reports").stdout

    admin(server, "withdraw", report["dare"])
    assert bea.ok("GET", table)["cards"][0]["text"] is None
    admin(server, "restore", report["dare"])
    assert bea.ok("GET", table)["cards"][0]["text"] == card["text"]

    admin(server, "close", report["report"], "--note", "Harmless")
    assert admin(server, "reports") == []
    assert [closed["note"] for closed in admin(server, "reports", "--all")] == ["Harmless"]


def test_a_note_a_name_and_a_deck_are_dealt_with_and_the_day_is_counted(server):
    ana = Player(server, "Bea is dull")
    deck = ana.ok("POST", "/v1/decks", own_deck(*(f"Dare {n}" for n in range(30))))["id"]
    ana, bea, table = started_table(server, deck=deck, host=ana)
    card = serve(ana, bea, table)
    note = ana.ok("POST", f"{table}/cards/{card['id']}/notes", {"text": "Coward"})["id"]

    admin(server, "remove-note", table.rpartition("/")[2], note)
    assert "Coward" not in json.dumps(bea.ok("GET", f"{table}/timeline"))
    assert admin(server, "reset-name", ana.id)["name"] == ana.ok("GET", "/v1/me")["name"]
    admin(server, "withdraw-deck", deck)
    assert bea.ok("GET", table)["cards"][0]["text"] is None
    admin(server, "restore-deck", deck)
    assert bea.ok("GET", table)["cards"][0]["text"] == card["text"]
    server.drain()
    assert sum(day["tables"] for day in admin(server, "stats", "--days", "2")["days"]) == 1


def test_a_ban_unseats_a_player_and_closes_their_socket_until_it_is_lifted(shared_server):
    shared_server.advance(3 * 86400)  # the command must go by the runner's clock
    ana, bea, table = started_table(shared_server)
    open_socket = bea.connect()

    assert admin(shared_server, "ban", bea.id)["standing"] == "banned"
    open_socket.wait_closed()
    assert bea.get("/v1/tables").json["code"] == "banned"
    assert [player["seated"] for player in ana.ok("GET", table)["players"]] == [True, False]

    admin(shared_server, "unban", bea.id)
    assert bea.get("/v1/tables").status == 200


def test_the_brake_a_warning_and_a_timed_ban_are_logged_under_the_users_name(server):
    ana = Player(server, locale="en")
    admin(server, "banner", "--en", "Hello")
    assert admin(server, "add-words", "zoquete", "gato azul")["words"] == ["gato azul", "zoquete"]
    admin(server, "warn", ana.id, "--rule", "spam")
    server.advance(30)
    me = ana.ok("GET", "/v1/me")
    assert (me["banner"], "spam" in me["warning"]["reason"]) == ("Hello", True)

    shown = run("ban", ana.id, "--days", "1", "--reason", "Again.", "--url", server.url).stdout
    assert ana.get("/v1/me").json["until"] in shown
    assert [(row["who"], row["action"]) for row in admin(server, "log")] == [
        (f"{getpass.getuser()} (dealt admin)", action)
        for action in ("ban", "warn", "add-words", "banner")
    ]


def test_a_player_is_exported_by_address_and_deleted_only_after_a_yes(shared_server):
    ana = Player(shared_server, "Íñigo")
    ana.confirm_email("inigo.admin@example.com")
    here = ("--url", shared_server.url)

    exported = json.loads(run("export", "Inigo.Admin@Example.com", *here).stdout)
    assert exported["player"]["name"] == "Íñigo"

    assert run("delete", ana.id, *here, stdin="\n").returncode == 1
    assert ana.get("/v1/me").status == 200
    assert run("delete", "inigo.admin@example.com", *here, stdin="yes\n").returncode == 0
    assert ana.get("/v1/me").status == 401
    assert f"No player has the id {ana.id}" in run("player", ana.id, *here).stderr


def test_a_deployed_stack_is_found_by_its_outputs(shared_server):
    ana = Player(shared_server, "Ana")
    aws = {"AWS_ENDPOINT_URL": f"{shared_server.url}/_dev/aws"}

    assert ana.id in run("--stack", "dealt-local", "player", ana.id, env=aws).stdout
    missing = run("--stack", "other", "reports", env=aws)
    assert (missing.returncode, "does not exist" in missing.stderr) == (1, True)


def test_without_a_stack_the_operators_aws_settings_are_ignored(shared_server):
    with socket.create_server(("127.0.0.1", 0)) as trap:
        elsewhere = f"http://127.0.0.1:{trap.getsockname()[1]}"
        theirs = {
            "AWS_PROFILE": "production",
            "AWS_ENDPOINT_URL_DYNAMODB": elsewhere,
            "http_proxy": elsewhere,
        }
        assert run("withdrawn", "--url", shared_server.url, env=theirs).returncode == 0
        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()


def test_a_runner_that_is_not_there_gets_a_clear_message():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = run("reports", "--url", f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert (done.returncode, "`dealt serve` is not answering" in done.stderr) == (1, True)
