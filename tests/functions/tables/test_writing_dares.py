"""The players' own dares, a silent host and the unreachable mark, through the API."""

import pytest

from dealt_core.admin import brake
from dealt_core.games.tables import operating
from dealt_core.workflows import accounts
from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, refusal, sign_up

JOKE = "Do the gannet dance"


def write(player, table, text=JOKE, **more):
    dare = {"text": text, "intensity": "suave", "audience": "everyone", **more}
    return player.ok("POST", f"{table.path}/dares", dare)["my_dares"][-1]


def holder(table, text=JOKE):
    hands = {p: [card["text"] for card in table.view(p)["hand"]] for p in table.players}
    return next((player for player, hand in hands.items() if text in hand), None)


def stored(stack, text=JOKE):
    return [item["kind"]["S"] for item in stack.items() if text in str(item)]


@pytest.fixture
def served(stack):
    """Ana wrote it, and it waits for somebody else."""
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, cai, start=False)
    write(ana, table)
    ana.ok("POST", f"{table.path}/start")
    sender = holder(table)
    target = cai if sender is bea else bea
    return ana, target, table, table.serve(sender, target, lambda card: card["text"] == JOKE)


def test_a_dare_is_its_authors_secret_until_it_is_taken_back(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, start=False)
    path = f"{table.path}/dares/{write(bea, table)['id']}"
    assert JOKE not in str([table.view(ana), ana.ok("GET", "/v1/me/export")])
    assert bea.ok("GET", "/v1/me/export")["tables"][0]["my_dares"][0]["text"] == JOKE
    assert (stored(stack), refusal(ana.delete(path))) == (["dare_texts"], (404, "not_found"))
    assert (bea.ok("DELETE", path)["my_dares"], stored(stack)) == ([], [])
    write(bea, table)
    bea.ok("POST", f"{table.path}/leave")
    assert stored(stack) == []


def test_a_word_added_to_the_filter_takes_a_served_dare_from_a_child(stack, served):
    ana, target, table, _ = served
    assert table.view(target)["cards"][0]["text"] == JOKE
    with stack.acting_as():
        brake.add_words(["gannet"])
    (card,) = table.view(target)["cards"]
    assert (card["text"], card["state"]) == (None, "vetoed")
    assert table.view(ana)["my_dares"][0]["audience"] == "adults"


def test_only_what_is_for_everyone_and_passes_the_filter_reaches_a_child(stack):
    ana, bea, kid = *sign_up(stack, 2, adult=True), Player(stack, "Kid")
    table = Table(ana, bea, kid, start=False)
    drink = write(ana, table, "Bebe un chupito de tequila")
    unsaid = ana.ok("POST", f"{table.path}/dares", {"text": JOKE, "intensity": "suave"})
    assert drink["audience"] == unsaid["my_dares"][1]["audience"] == "adults"
    ana.ok("POST", f"{table.path}/start")
    sender = holder(table)
    card = next(card for card in table.view(sender)["hand"] if card["text"] == JOKE)
    assert card["why_not"] == {kid.id: "above_their_limit"}
    table.serve(sender, bea if sender is ana else ana, lambda each: each["id"] == card["id"])
    seen = table.view(kid)
    assert (seen["cards"][0]["author"], JOKE in str(seen), "tequila" in str(seen)) == (
        None,
        False,
        False,
    )


def test_a_block_in_the_lobby_keeps_an_authors_dares_from_the_other(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, cai, start=False)
    for number in range(5):
        write(ana, table, f"{JOKE} {number}")
    bea.ok("PUT", f"/v1/me/blocks/{ana.id}")
    ana.ok("POST", f"{table.path}/start")
    table.serve(cai, ana, lambda card: JOKE in card["text"])
    assert JOKE not in str(table.view(bea))


def test_a_served_one_names_its_author_whom_a_report_is_about(stack, served):
    ana, target, table, card = served
    target.ok("POST", f"{card}/notes", {"emoji": "😱"})
    stack.deliver = False
    stack.calls.clear()
    (seen,) = target.ok("POST", f"{card}/accept")["cards"]
    assert [call.operation for call in stack.calls] == ["BatchGetItem", "TransactWriteItems"]
    assert (seen["text"], seen["author"]) == (JOKE, ana.id)
    target.ok("POST", f"{card}/report", {"reason": "It is about me"})
    (report,) = (item for item in stack.items() if item["kind"]["S"] == "report")
    assert (report["subject"]["S"], report["quote"]["S"]) == (ana.id, JOKE)
    with stack.acting_as():
        removed = [operating.remove_dare(table.id, int(report["dare"]["N"])) for _ in range(2)]
    after = target.ok("GET", card)
    assert (removed, after["state"], after["text"]) == ([True, False], "vetoed", None)
    assert stored(stack) == ["report"]


def test_it_is_exported_after_its_author_leaves_and_goes_with_their_account(stack, served):
    ana, target, table, card = served
    ana.ok("POST", f"{table.path}/leave")
    assert ana.ok("GET", "/v1/me/export")["other_tables"][0]["my_dares"][0]["text"] == JOKE
    ana.ok("DELETE", "/v1/me")
    assert (stored(stack), target.ok("GET", card)["text"]) == ([], None)


def test_it_goes_with_its_authors_ban_and_with_its_table(stack, served):
    ana, target, _, card = served
    with stack.acting_as():
        accounts.ban(ana.id)
    assert (stored(stack), target.ok("GET", card)["state"]) == ([], "vetoed")
    stack.advance(100 * DAY)
    assert "dare_texts" not in [item["kind"]["S"] for item in stack.items()]


def test_a_guest_deals_when_the_host_has_been_silent_for_a_day(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, start=False)
    stack.advance(DAY - 3600)
    table.view(ana)
    stack.advance(DAY - 1)
    assert refusal(bea.post(f"{table.path}/start")) == (403, "not_host")
    stack.advance(1)
    assert "start" in table.view(bea)["actions"]
    assert (kinds(ana)[-1], kinds(bea)[-1]) == ("hosting_passed", "host_changed")
    bea.ok("POST", f"{table.path}/start")
    stack.advance(3 * DAY)
    assert ana.ok("POST", f"{table.path}/rematch")["host"] == bea.id


def test_a_removed_player_learns_no_new_name_from_their_export(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, cai, term="night")
    ana.ok("POST", f"{table.path}/players/{bea.id}/remove")
    ana.ok("PATCH", table.path, {"name": "Secreta"})
    ana.ok("PATCH", "/v1/me", {"name": "Secreta"})
    stack.advance(DAY)
    export = bea.ok("GET", "/v1/me/export")
    assert (export["record"]["tables"], "Secreta" in str(export | {"notices": []})) == (1, False)
    assert (table.line(bea)["removed"], table.line(bea)["actions"]) == (True, [])


def test_the_table_marks_whom_nothing_can_reach_unless_they_would_rather_not(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, start=False)
    assert table.line(bea)["unreachable"] is True
    bea.ok("PATCH", "/v1/me", {"show_unreachable": False})
    assert table.line(bea)["unreachable"] is False
    bea.ok("PATCH", "/v1/me", {"show_unreachable": True})
    ana.ok("POST", f"{table.path}/start")
    assert table.line(bea)["unreachable"] is True
    bea.confirm_email("bea@example.com")
    assert table.line(bea)["unreachable"] is False


def test_a_cards_count_of_notes_follows_a_word_added_to_the_filter(stack):
    ana, kid = Player(stack, "Ana", adult=True), Player(stack, "Kid")
    table = Table(ana, kid)
    note = ana.ok("POST", f"{table.serve(ana, kid)}/notes", {"text": "What a gannet"})
    with stack.acting_as():
        brake.add_words(["gannet"])
    assert [table.view(reader)["cards"][0]["notes"] for reader in (ana, kid)] == [1, 0]
    ana.ok("DELETE", f"{table.path}/notes/{note['id']}")
    assert table.view(ana)["cards"][0]["notes"] == 0
