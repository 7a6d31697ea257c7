"""One guest's day is bounded, and a spent budget costs nobody else anything."""

from dataclasses import replace

from dealt_core.players import budgets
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
    monkeypatch.setattr(budgets, "KILOBYTES_SENT", replace(budgets.KILOBYTES_SENT, most=250))
    (ana,) = sign_up(stack, 1)
    cards = [{"text": f"{n} {'a' * 200}", "intensity": "suave"} for n in range(400)]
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
