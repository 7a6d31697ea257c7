import json

import pytest

from dealt_core.admin import dares, players, reports
from dealt_core.admin.answers import Refusal
from dealt_infra.admin import target
from dealt_infra.admin.terminal import as_json, as_text
from tests.support.admin import own_deck, serve, started_table
from tests.support.player import Player

DARES = [f"Dare {number}" for number in range(1, 31)]


def listed(stack):
    copies = [item for item in stack.items() if item["kind"]["S"] == "withdrawn"]
    return {entry for copy in copies for entry in copy.get("dares", {}).get("SS", [])}


def test_a_built_in_dare_is_reported_in_both_languages_and_has_no_owner(stack):
    ana, bea, table = started_table(stack)
    card = serve(ana, bea, table)
    bea.ok("POST", f"{table}/cards/{card['id']}/veto", {"report": "Too much"})
    with stack.acting_as():
        (report,) = reports.listing(closed_too=False)
        assert card["text"] in report["text"].split(" / ")
        assert report["deck_owner"] is None
        dares.withdraw(report["dare"])
        assert [row["dare"] for row in dares.listing()] == [report["dare"]]
        assert [row["dare"] for row in dares.in_deck("piso") if row["withdrawn"]] == [
            report["dare"]
        ]


def test_a_report_outlives_the_player_whom_it_names(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    started_table(stack, host=bea)
    ana.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Her name"})
    with stack.acting_as():
        assert reports.listing(closed_too=False)[0]["player"] == {"id": bea.id, "name": "Bea"}
        players.delete(bea.id)
        (report,) = reports.listing(closed_too=False)
    assert (report["player"], report["reason"]) == (None, None)


def test_a_dare_is_withdrawn_from_the_decks_newer_version_too(stack):
    ana = Player(stack, "Ana")
    deck = ana.ok("POST", "/v1/decks", own_deck(*DARES))["id"]
    started_table(stack, deck=deck, host=ana)
    ana.ok("PUT", f"/v1/decks/{deck}", own_deck(*reversed(DARES)))
    with stack.acting_as():
        dares.withdraw(f"{deck}:1:1")
    assert listed(stack) == {f"{deck}:1:1", f"{deck}:2:30"}


def test_a_dead_decks_dares_leave_the_list_at_its_next_change(stack):
    ana = Player(stack, "Ana")
    deck = ana.ok("POST", "/v1/decks", own_deck(*DARES))["id"]
    with stack.acting_as():
        dares.withdraw(f"{deck}:1:7")
    ana.ok("DELETE", f"/v1/decks/{deck}")
    with stack.acting_as():
        (row,) = dares.withdraw(dares.in_deck("piso")[0]["dare"])
    assert listed(stack) == {row["dare"]}


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (lambda: dares.withdraw("piso"), "names no dare"),
        (lambda: dares.withdraw("piso:1:2"), "names no dare"),
        (lambda: dares.withdraw("piso:99999"), "There is no dare"),
        (lambda: dares.withdraw("ñ:1:1"), "There is no dare"),
        (lambda: dares.in_deck("nothing"), "There is no deck"),
        (lambda: reports.close(["\udc80"], note=None), "There is no report"),
        (lambda: reports.close(["x"], note="\x1b"), "A note is plain text"),
        (lambda: players.ban("not an address@"), "No player has the confirmed address"),
        (lambda: players.export("x" * 5000), "No player has the id"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(stack, command, told):
    with stack.acting_as(), pytest.raises(Refusal, match=told):
        command()
    assert stack.items() == []


@pytest.mark.parametrize("url", ["http://dealt.invalid", "https://127.0.0.1", "http://[", ""])
def test_a_url_must_be_a_runner_on_this_machine(url):
    with pytest.raises(Refusal, match="on this machine"):
        target._loopback(url)


def test_players_text_cannot_act_on_a_terminal_and_survives_json():
    row = {"name": "\x1b[2J\x9b\x7f\r\u202e\u2066\u2028\U000e0041 Íñigo 👩\u200d🚀"}
    for shown in (as_text(row), as_json(row).replace("\n", "")):
        assert shown.replace("\u200d", "").isprintable()
        assert "Íñigo 👩\u200d🚀" in shown
    assert json.loads(as_json(row)) == row
