"""Warnings, bans with a term, word to the reporter, and the log of it all."""

from datetime import timedelta

import pytest

from dealt_core.admin import dares, decks, log, players, reports
from dealt_core.admin.answers import Refusal
from tests.support.admin import own_deck, serve, started_table
from tests.support.player import Player
from tests.support.tables import DAY, Table, sign_up

DARES = [f"Dare {number}" for number in range(1, 31)]


def told(player):
    return [notice["kind"] for notice in player.ok("GET", "/v1/me/notices")["account_notices"]]


def test_a_warning_is_read_in_its_players_language_until_they_dismiss_it(stack):
    ana = Player(stack, locale="es")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    socket = ana.connect()
    with stack.acting_as():
        for _ in range(2):
            players.warn(ana.id, rule="name", reason="Cámbialo {ya}.")

    warning = ana.ok("GET", "/v1/me")["warning"]
    assert warning["reason"] == "Has usado un nombre ofensivo o engañoso. Cámbialo {ya}."
    assert "Ayuda" in warning["appeal"]
    assert ana.id in warning["appeal"]
    assert told(ana) == ["warned"]
    assert [frame["type"] for frame in socket.received] == ["account_notice"]
    (push,) = stack.pushes
    assert "Cámbialo" not in str(push), "a lock screen is no place for the reason"

    with stack.acting_as():
        players.warn(ana.id, reason="Otra cosa.")
    ana.ok("DELETE", f"/v1/me/warnings/{warning['id']}")
    newer = ana.ok("GET", "/v1/me")["warning"]
    assert newer["reason"] == "Otra cosa."
    ana.ok("DELETE", f"/v1/me/warnings/{newer['id']}")
    assert ana.ok("GET", "/v1/me")["warning"] is None


def test_a_ban_says_why_until_when_and_how_to_appeal(stack):
    ana, bea = Player(stack, locale="en", time_zone="Asia/Tokyo"), Player(stack, locale="es")
    with stack.acting_as():
        players.ban(ana.id, rule="abuse", days=7)
        players.ban(bea.id)

    timed, for_good = ana.get("/v1/tables").json, bea.get("/v1/tables").json
    assert timed["until"] == f"{stack.now + timedelta(days=7):%Y-%m-%dT%H:%M:%SZ}"
    for part in ("(Tokyo)", "harassed", "Help page", ana.id, timed["reason"], timed["appeal"]):
        assert part in timed["detail"]
    assert "until" not in for_good
    assert for_good["reason"] == "Has incumplido las condiciones de uso."
    stack.advance(400 * DAY)
    assert bea.get("/v1/tables").json["code"] == "banned"


def owner_banned_for_a_day(stack):
    ana = Player(stack)
    deck = ana.ok("POST", "/v1/decks", own_deck(*DARES))["id"]
    _, bea, table = started_table(stack, deck=deck, host=ana)
    with stack.acting_as():
        players.ban(ana.id, days=1)
    return ana, bea, deck, table


def test_a_ban_ends_on_the_second_with_no_timer(stack):
    ana, _, deck, _ = owner_banned_for_a_day(stack)
    for schedule in stack.schedules:
        stack.scheduler.drop(schedule["name"])
    stack.removes_expired = False

    stack.advance(DAY - 1)
    assert ana.get("/v1/me").json["code"] == "banned"
    stack.advance(1)
    with stack.acting_as():
        assert players.show(ana.id)["standing"] == "active"
    started_table(stack, deck=deck, host=ana)
    assert ana.ok("GET", "/v1/me/export")["banned"] is False


def test_the_decks_come_back_at_a_bans_end_though_their_owner_does_not(stack):
    _, bea, _, table = owner_banned_for_a_day(stack)

    def listed():
        return [i for i in stack.items() if i["kind"]["S"] == "withdrawn" and "decks" in i]

    assert listed()
    stack.advance(3 * DAY)
    assert listed() == []
    assert bea.post(f"{table}/rematch").json["code"] == "too_few_players"
    assert [i for i in stack.items() if i.get("job") == {"S": "ban"}] == []


@pytest.mark.parametrize("restored", [False, True])
def test_a_deleted_deck_that_is_withdrawn_by_name_outlasts_its_owners_ban(stack, restored):
    ana = Player(stack, "Ana")
    deck = ana.ok("POST", "/v1/decks", own_deck(*DARES))["id"]
    _, bea, table = started_table(stack, deck=deck, host=ana)
    card = serve(ana, bea, table)
    ana.ok("DELETE", f"/v1/decks/{deck}")
    with stack.acting_as():
        players.ban(ana.id, days=1)
        decks.withdraw(deck)
        if restored:
            decks.restore(deck)
            players.ban(ana.id, days=2)
    stack.advance(3 * DAY)
    assert bea.ok("GET", table)["cards"][0]["text"] == (card["text"] if restored else None)


def test_a_longer_ban_outlasts_the_first_ones_timer(stack):
    ana, *_ = owner_banned_for_a_day(stack)
    with stack.acting_as():
        players.ban(ana.id, days=7)
    stack.advance(6 * DAY)
    assert ana.get("/v1/me").json["code"] == "banned"
    stack.advance(DAY)
    assert ana.get("/v1/me").status == 200


def test_a_banned_players_notes_are_read_by_the_operator_alone(stack):
    ana, bea, table = started_table(stack)
    card = f"{table}/cards/{serve(ana, bea, table)['id']}"
    ana.ok("POST", f"{card}/notes", {"text": "Go on"})
    rude = bea.ok("POST", f"{card}/notes", {"text": "Coward"})["id"]
    ana.ok("POST", f"{table}/notes/{rude}/report", {"reason": "Rude"})
    with stack.acting_as():
        players.ban(bea.id, days=1)

    for _ in ("during the ban", "and after it"):
        assert [note["text"] for note in ana.ok("GET", f"{card}/notes")["items"]] == ["Go on"]
        assert "Coward" not in ana.get(f"{table}/timeline").text
        assert ana.ok("GET", table)["cards"][0]["notes"] == 1
        stack.advance(DAY)
    with stack.acting_as():
        (report,) = reports.listing(closed_too=False)
        assert "Coward" in [note["text"] for note in reports.show(report["report"])["notes"]]


def test_the_reporter_hears_once_and_learns_nothing_of_the_outcome(stack):
    ana, bea = Player(stack, locale="en"), Player(stack)
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Her name"})
    with stack.acting_as():
        (report,) = reports.listing(closed_too=False)
        for note in (None, "Banned her", "Banned her"):
            reports.close([report["report"]], note=note)

    inbox = ana.ok("GET", "/v1/me/notices")
    assert [notice["text"] for notice in inbox["account_notices"]] == [
        "A moderator has dealt with your report. Thank you."
    ]
    assert (inbox["unread"], told(bea)) == (1, [])
    exported = ana.ok("GET", "/v1/me/export")
    assert exported["account_notices"] == inbox["account_notices"]
    assert "Banned her" not in str(exported)


def test_the_log_says_who_did_what_and_leaves_out_what_was_refused(stack):
    ana = Player(stack, locale="en")
    with stack.acting_as(), log.signed("mod@example.com"):
        dares.withdraw("piso:12")
        with pytest.raises(Refusal):
            decks.withdraw("nothing")
        for _ in range(2):
            players.ban(ana.id, reason="Threats.", days=3)
        players.unban(ana.id)
        rows = log.page()
        assert log.page(before=rows[0]["entry"]) == rows[1:]

    assert {row["who"] for row in rows} == {"mod@example.com"}
    assert [(row["action"], row["about"], row["player"], row["reason"]) for row in rows] == [
        ("unban", None, ana.id, None),
        ("ban", None, ana.id, "Threats."),
        ("withdraw", "piso:12", None, None),
    ]


def test_measures_are_in_the_export_without_their_moderator_and_go_with_the_account(stack):
    ana = Player(stack)
    with stack.acting_as(), log.signed("mod@example.com"):
        players.warn(ana.id, reason="First word.")
        players.ban(ana.id, reason="Last word.", days=30)

    exported = ana.ok("GET", "/v1/me/export")
    assert [(m["action"], m["reason"], bool(m["until"])) for m in exported["measures"]] == [
        ("ban", "Last word.", True),
        ("warn", "First word.", False),
    ]
    assert "mod@example.com" not in str(exported)

    ana.ok("DELETE", "/v1/me")
    assert [word for word in (ana.id, " word.") if word in str(stack.items())] == []
    with stack.acting_as():
        assert [row["action"] for row in log.page()] == ["ban", "warn"]
    stack.advance(31 * DAY)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"days": 0}, "from 1 to"),
        ({"days": 10**9}, "from 1 to"),
        ({"rule": "manners"}, "There is no rule"),
        ({"reason": "x" * 301}, "1 to 300 characters"),
    ],
)
def test_a_mistaken_ban_is_named_and_changes_nothing(stack, options, refusal):
    ana, before = Player(stack), stack.items()
    with stack.acting_as(), pytest.raises(Refusal, match=refusal):
        players.ban(ana.id, **options)
    assert stack.items() == before


def test_a_ban_takes_away_the_name_that_a_passing_host_gave_a_table(stack):
    ana, bea, cai, dan = sign_up(stack, 4)
    table = Table(ana, bea, cai, dan)
    ana.ok("POST", f"{table.path}/players/{bea.id}/host")
    bea.ok("PATCH", table.path, {"name": "Rude table"})
    bea.ok("POST", f"{table.path}/players/{ana.id}/host")
    stack.advance(4 * 86400)
    rematch = f"/v1/tables/{ana.ok('POST', f'{table.path}/rematch')['id']}"

    def names_after_banning(player):
        with stack.acting_as():
            players.ban(player.id)
        return [ana.ok("GET", path)["name"] for path in (table.path, rematch)]

    assert names_after_banning(cai) == ["Rude table"] * 2
    assert "Rude table" not in names_after_banning(bea)
