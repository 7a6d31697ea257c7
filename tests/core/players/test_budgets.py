"""One guest's day is bounded, and a spent budget costs nobody else anything."""

from collections import Counter
from dataclasses import replace

from dealt_core.players import budgets, rate_limits
from dealt_decks import quotas
from dealt_tables.talk import NOTES
from tests.support.tables import DAY, Table, refusal, sign_up


def test_past_the_days_budget_nothing_is_written_but_a_block_and_tomorrow_is_new(
    stack, monkeypatch
):
    monkeypatch.setattr(budgets, "WRITE_UNITS", replace(budgets.WRITE_UNITS, most=400))
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, term="month")

    answers = [ana.patch(table.path, {"name": f"Mesa {n}"}) for n in range(10)]

    stood = [answer.json["name"] for answer in answers if answer.status == 200]
    assert 2 <= len(stood) <= 6
    assert refusal(answers[-1]) == (429, "rate_limited")
    assert table.view(ana)["name"] == stood[-1]
    table.serve(bea, ana)
    ana.ok("PUT", f"/v1/me/blocks/{bea.id}")
    stack.advance(DAY)
    assert ana.patch(table.path, {"name": "Mañana"}).status == 200


def test_large_answers_are_counted_and_small_ones_never_refused(stack, monkeypatch):
    monkeypatch.setattr(budgets, "KILOBYTES_SENT", replace(budgets.KILOBYTES_SENT, most=300))
    (ana,) = sign_up(stack, 1)
    cards = [{"text": f"{n} {'a' * 200}", "intensity": "suave"} for n in range(500)]
    deck = ana.ok("POST", "/v1/decks", {"name": "Largo", "cards": cards})["id"]

    assert [ana.get(f"/v1/decks/{deck}").status for _ in range(3)] == [200, 200, 429]
    assert ana.get("/v1/decks").status == 200


def test_long_lists_are_counted_before_their_games_are_read(stack, monkeypatch):
    monkeypatch.setattr(budgets, "GAMES_LISTED", replace(budgets.GAMES_LISTED, most=30))
    ana, bea = sign_up(stack, 2)
    for _ in range(budgets.GAMES_FREE):
        Table(ana, bea)
    assert {ana.get("/v1/tables").status for _ in range(4)} == {200}
    last = Table(ana, bea)
    assert [ana.get(path).status for path in ("/v1/tables", "/v1/me/notices")] == [200, 200]

    stack.calls.clear()
    assert refusal(ana.get("/v1/tables")) == (429, "rate_limited")
    assert not any(last.id in str(call.request) for call in stack.calls)
    assert last.view(ana)["status"] == "running"


def test_what_keeps_a_player_safe_works_when_the_days_budget_is_spent(stack, monkeypatch):
    ana, bea, cai = sign_up(stack, 3, adult=True, limit="intenso")
    table = Table(ana, bea, cai)
    card = table.serve(bea, ana)
    note = bea.ok("POST", f"{card}/notes", {"text": "Venga"})["id"]
    monkeypatch.setattr(budgets, "WRITE_UNITS", replace(budgets.WRITE_UNITS, most=1))
    assert ana.post(f"{card}/accept").status == 429
    assert ana.put(f"{table.path}/limit", {"limit": "infernal"}).status == 429
    assert ana.patch("/v1/me", {"limit": "infernal"}).status == 429

    ana.ok("POST", f"{card}/report", {"reason": "No"})
    ana.ok("POST", f"{table.path}/notes/{note}/report", {"reason": "No"})
    ana.ok("POST", f"{card}/veto")
    ana.ok("PUT", f"{table.path}/limit", {"limit": "picante"})
    ana.ok("PATCH", "/v1/me", {"limit": "picante"})
    assert ana.ok("PATCH", "/v1/me", {"adult": False})["adult"] is False
    ana.ok("PUT", f"/v1/me/mutes/{table.id}")
    ana.ok("POST", f"{table.path}/players/{cai.id}/remove")
    ana.ok("POST", f"{table.path}/leave")


def test_mail_can_be_stopped_when_the_budget_is_spent_but_not_in_turns(stack, monkeypatch):
    (ana,) = sign_up(stack, 1, adult=True, limit="intenso")
    ana.confirm_email("ana@example.com")
    monkeypatch.setattr(budgets, "WRITE_UNITS", replace(budgets.WRITE_UNITS, most=1))

    assert ana.ok("PATCH", "/v1/me", {"card_mail": False})["card_mail"] is False
    assert ana.patch("/v1/me", {"card_mail": False, "time_zone": "Asia/Tokyo"}).status == 429
    assert ana.patch("/v1/me", {"card_mail": True, "limit": "suave"}).status == 429
    assert ana.patch("/v1/me", {"summaries": False, "limit": "infernal"}).status == 429
    assert ana.ok("PATCH", "/v1/me", {"summaries": False})["summaries"] is False
    ana.ok("DELETE", "/v1/me/email")
    assert ana.ok("GET", "/v1/me")["email"] is None

    before = stack.items()
    ana.ok("DELETE", "/v1/me/email")
    assert stack.items() == before


def test_a_player_can_say_no_and_back_out_when_the_budget_is_spent(stack, monkeypatch):
    ana, bea, cai, dan = sign_up(stack, 4)
    lobby, table = Table(ana, bea, start=False), Table(ana, bea)
    dare = {"text": "Canta algo", "intensity": "suave", "audience": "everyone"}
    dare = bea.ok("POST", f"{lobby.path}/dares", dare)["my_dares"][0]["id"]
    for knocker in (cai, dan):
        knocker.ok("POST", "/v1/tables/join", {"code": table.view()["invite"]["code"]})
    first, second, third = (one.ok("POST", "/v1/matches", {}) for one in (ana, bea, cai))
    monkeypatch.setattr(budgets, "WRITE_UNITS", replace(budgets.WRITE_UNITS, most=1))

    bea.ok("DELETE", f"{lobby.path}/dares/{dare}")
    cai.ok("DELETE", f"{table.path}/knock")
    assert ana.ok("POST", f"{table.path}/players/{dan.id}/decline")["knocks"] == []
    assert ana.ok("POST", f"/v1/matches/{first['id']}/resign")["phase"] == "finished"
    assert bea.ok("POST", f"/v1/matches/{second['id']}/decline")["phase"] == "finished"
    dan.ok("POST", "/v1/matches/decline", {"link": third["invite"]["link"]})


def test_limits_sit_well_above_keen_use(stack):
    ana, bea = sign_up(stack, 2)
    card = Table(ana, bea).serve(bea, ana)
    large = [{"text": f"{n} {'a' * 200}", "intensity": "suave"} for n in range(1000)]
    deck = {"name": "Largo", "cards": large}
    path = f"/v1/decks/{ana.ok('POST', '/v1/decks', deck)['id']}"

    def spent():
        mine = (item for item in stack.items() if item["pk"]["S"] == f"PLAYER#{ana.id}")
        return Counter({i["sk"]["S"][6:]: int(i["used"]["N"]) for i in mine if "used" in i})

    before = spent()
    ana.ok("POST", f"{card}/notes", {"emoji": "🎈"})
    a_note = spent() - before
    ana.ok("PUT", path, deck | {"name": "Otro"})
    a_save = spent() - before - a_note

    # A note every 30 seconds for twelve hours, and a large deck saved every 15 for two.
    assert NOTES.most >= 2 * 120
    assert rate_limits.UPLOADS.most >= 2 * 240
    assert 480 * a_save["deck-stored"] <= quotas.STORED.most
    assert 0 < 1440 * a_note["write-units"] <= budgets.WRITE_UNITS.most / 2
    assert 0 < 480 * a_save["write-units"] <= budgets.WRITE_UNITS.most
    assert rate_limits.SIGN_UPS_BY_IP.most >= 2 * 250
