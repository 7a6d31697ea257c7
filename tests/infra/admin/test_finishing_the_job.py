"""From a report to its end, and what the operator can count and publish."""

import json

import pytest

from dealt_core.admin import dares, decks, players, reports, stats, tables
from dealt_core.admin.answers import Refusal
from dealt_core.games.tables import operating
from dealt_core.texts import Locale
from dealt_infra.admin import deck_file
from dealt_infra.admin.terminal import as_text
from tests.support.admin import own_deck, serve, started_table
from tests.support.player import Player
from tests.support.tables import DAY, Table, refusal

DARES = [f"Dare {number}" for number in range(1, 31)]


def test_a_reported_note_is_shown_in_context_then_removed_and_its_table_closed(stack):
    ana, bea, path = started_table(stack)
    ana.ok("PATCH", path, {"name": "Bea is dull"})
    card = serve(ana, bea, path)
    notes = f"{path}/cards/{card['id']}/notes"
    bea.ok("POST", notes, {"text": "Must I?"})
    stack.advance(5)
    rude = ana.ok("POST", notes, {"text": "Coward"})["id"]
    bea.ok("POST", f"{path}/notes/{rude}/report", {"reason": "Rude"})
    bea.ok("POST", f"/v1/players/{ana.id}/report", {"reason": "Again"})

    with stack.acting_as():
        listed = {row["reason"]: row["report"] for row in reports.listing(closed_too=False)}
        report, on_player = reports.show(listed["Rude"]), reports.show(listed["Again"])
        tables.remove_note(report["table"], report["table_note"])
        closed = tables.close(report["table"])

    assert (report["quote"], report["table_name"]) == ("Coward", "Bea is dull")
    assert [(n["by"], n["text"]) for n in report["notes"]] == [
        ("Bea", "Must I?"),
        ("Ana", "Coward"),
    ]
    assert [other["reason"] for other in report["other_reports"]] == ["Again"]
    assert on_player["table"] == report["table"]
    assert card["text"] in as_text(report)
    assert [c["text"] for c in bea.ok("GET", path)["hand"] if c["text"] in as_text(closed)] == []
    assert (closed["status"], [note["text"] for note in closed["notes"]]) == ("ended", ["Must I?"])
    assert bea.ok("GET", path)["name"] != "Bea is dull"
    assert ana.post(f"{path}/rematch").status == 409


def test_a_name_is_reset_at_its_tables_too(stack):
    ana, bea, path = started_table(stack, host=Player(stack, "Bea is dull", locale="en"))
    with stack.acting_as():
        name = players.reset_name(ana.id)["name"]
    assert name == f"Player {ana.id[:4].upper()}" == ana.ok("GET", "/v1/me")["name"]
    assert [player["name"] for player in bea.ok("GET", path)["players"]] == [name, "Bea"]


def test_a_ban_takes_its_players_decks_out_of_play_until_it_is_lifted(stack):
    ana, cai = Player(stack, "Ana"), Player(stack, "Cai")
    deck = ana.ok("POST", "/v1/decks", own_deck(*DARES))["id"]
    _, bea, path = started_table(stack, deck=deck, host=ana)
    cai.ok("POST", "/v1/tables/join", {"link": ana.ok("GET", path)["invite"]["link"]})
    ana.ok("PATCH", path, {"name": "Abuse"})

    with stack.acting_as():
        players.ban(ana.id)

    view = bea.ok("GET", path)
    assert view["hand"] == []
    assert view["name"] != "Abuse"
    stack.advance(3 * DAY)
    assert refusal(bea.post(f"{path}/rematch")) == (409, "deck_withdrawn")
    with stack.acting_as():
        players.unban(ana.id)
    assert len(bea.ok("POST", f"{path}/rematch")["hand"]) == 8


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_published_deck_is_everybodys_until_it_is_withdrawn(stack, tmp_path, encoding):
    cards = [{"es": f"Reto ñ {n}", "intensity": "suave"} for n in range(20)]
    deck = {"id": "playa", "name": {"es": "Playa"}, "about": {"es": "Arena"}, "dares": cards}
    file = tmp_path / "playa.json"
    file.write_text(json.dumps(deck, ensure_ascii=False), encoding=encoding)

    with stack.acting_as():
        assert deck_file.publish(str(file)) == deck_file.publish(str(file))
        assert len(dares.in_deck("playa")) == 20
    ana, _, path = started_table(stack, deck="playa")
    assert ana.ok("GET", path)["hand"][0]["text"].startswith("Reto ñ")

    with stack.acting_as():
        decks.withdraw("playa")
    assert "playa" not in [line["id"] for line in ana.ok("GET", "/v1/decks")["items"]]
    with stack.acting_as():
        decks.restore("playa")
    assert "playa" in [line["id"] for line in ana.ok("GET", "/v1/decks")["items"]]


@pytest.mark.parametrize(
    ("content", "told"),
    [(b"{", "is not JSON"), (b'{"id": "\xf1"}', "is not UTF-8"), (b"{}", "id: Field required")],
)
def test_a_file_that_cannot_be_published_is_told_why(stack, tmp_path, content, told):
    (tmp_path / "deck.json").write_bytes(content)
    with stack.acting_as(), pytest.raises(Refusal, match=told):
        deck_file.publish(str(tmp_path / "deck.json"))
    assert stack.items() == []


def test_stats_count_each_day_and_the_dares_turned_down_and_name_nobody(stack):
    ana, bea, path = started_table(stack)
    refused, first_day = serve(ana, bea, path), stack.now.date().isoformat()
    bea.ok("POST", f"{path}/cards/{refused['id']}/refuse")
    vetoed = serve(ana, bea, path)
    bea.ok("POST", f"{path}/cards/{vetoed['id']}/veto", {"report": "Too much"})
    ana.ok("POST", "/v1/matches", {"opponent": "bot"})
    stack.advance(3 * DAY)
    bea.ok("POST", f"{path}/rematch")

    with stack.acting_as():
        counted = stats.report(4)

    today, *quiet, first = counted["days"]
    nothing = dict.fromkeys(("players", "new_players", "tables", "rematches", "matches"), 0)
    assert first == nothing | {
        "day": first_day,
        "players": 2,
        "new_players": 2,
        "tables": 1,
        "matches": 1,
    }
    assert today == nothing | {"day": today["day"], "players": 1, "tables": 1, "rematches": 1}
    assert [day["players"] for day in quiet] == [0, 0]
    for mark, card in (("refused", refused), ("vetoed", vetoed), ("reported", vetoed)):
        (most,) = counted[f"most_{mark}"]
        assert (most["times"], card["text"] in most["text"]) == (1, True)
    kept = str([item for item in stack.items() if item["pk"]["S"].startswith("STATS#")])
    assert [word for word in (ana.id, bea.id, path[-16:]) if word in kept] == []
    assert "Scan" not in [call.operation for call in stack.calls]


def test_closing_a_lobby_mails_no_summary_of_a_game_that_was_never_played(stack):
    ana = Player(stack)
    ana.confirm_email("ana@example.com")
    lobby = Table(ana, Player(stack, "Bea"), start=False)
    with stack.acting_as():
        operating.close(lobby.id, Locale.stored("en"))
    stack.advance(3600)
    assert (lobby.view()["status"], len(stack.mail)) == ("ended", 1), "only her code"
