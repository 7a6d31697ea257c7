"""Notes on served cards, and the timeline."""

import pytest

from dealt_core.games.tables import note_counts, operating
from dealt_core.texts import Locale
from dealt_tables import talk
from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, refusal, sign_up


@pytest.fixture
def served(stack):
    ana, bea, cai = sign_up(stack, 3, adult=True, limit="infernal")
    table = Table(ana, bea, cai, term="month")
    return ana, bea, cai, table, table.serve(ana, bea, lambda card: card["intensity"] != "suave")


def pages(player, table):
    cursor = ""
    while cursor is not None:
        page = player.ok("GET", f"{table.path}/timeline?cursor={cursor}")
        cursor = page["cursor"]
        yield page["items"]


def said(player, table):
    entries = [entry for page in pages(player, table) for entry in page]
    return [entry["text"] or entry["emoji"] for entry in entries if entry["kind"] == "note"]


def test_a_note_is_in_the_story_once_and_live_but_in_no_notice_and_not_in_the_table(stack, served):
    ana, bea, _, table, card = served
    socket, heard = ana.connect(), kinds(ana)
    first, repeat = (bea.post(f"{card}/notes", {"text": " No way! "}, key="k") for _ in range(2))
    assert (first.status, first.json["text"], repeat.json) == (201, "No way!", first.json)
    assert ([frame["type"] for frame in socket.received], kinds(ana)) == (["table"], heard)
    bea.ok("POST", f"{card}/accept")
    ana.ok("POST", f"{card}/notes", {"emoji": "👏🏽"})
    (story,) = pages(ana, table)
    assert [entry["kind"] for entry in story] == ["note", "accepted", "note", "served", "started"]
    assert story[2] == first.json
    assert [item["kind"]["S"] for item in stack.items() if "No way" in str(item)] == ["note"]


def test_a_note_is_a_short_text_or_one_emoji_on_a_served_card(served):
    ana, _, _, table, card = served
    for emoji in ("❤️", "🇪🇸", "1️⃣", "👨‍👩‍👧‍👦", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"):
        assert ana.ok("POST", f"{card}/notes", {"emoji": emoji})["emoji"] == emoji
    ana.ok("POST", f"{card}/notes", {"text": "ñ" * 280})
    bad = [{}, {"text": "a", "emoji": "👏"}, {"text": "ñ" * 281}, {"text": " "}]
    for body in (*bad, *({"emoji": text} for text in ("", "a", "1", "👏👏", "👏\u0301"))):
        assert refusal(ana.post(f"{card}/notes", body)) == (422, "invalid"), body
    in_hand = f"{table.path}/cards/{table.view(ana)['hand'][0]['id']}/notes"
    assert refusal(ana.post(in_hand, {"text": "Psst"})) == (404, "not_found")


def test_a_note_is_hidden_with_its_card_across_a_block_and_from_outsiders(stack, served):
    ana, bea, cai, table, card = served
    notes = {p: p.ok("POST", f"{card}/notes", {"text": p.name})["id"] for p in (ana, bea, cai)}
    cai.ok("PUT", f"/v1/me/blocks/{ana.id}")
    assert [said(p, table) for p in notes] == [
        ["Bea", "Ana"],
        ["Cai", "Bea", "Ana"],
        ["Cai", "Bea"],
    ]
    cai.ok("PUT", f"{table.path}/limit", {"limit": "suave"})
    assert said(cai, table) == []
    assert refusal(cai.post(f"{card}/notes", {"text": "What?"})) == (409, "above_your_limit")
    report = cai.post(f"{table.path}/notes/{notes[bea]}/report", {"reason": "Unseen"})
    assert (
        refusal(report)
        == refusal(Player(stack).get(f"{table.path}/timeline"))
        == (404, "not_found")
    )


def test_notes_are_filtered_for_those_who_are_not_adults(stack):
    ana, kid = Player(stack, adult=True), Player(stack, "Kid")
    table = Table(ana, kid)
    card = table.serve(ana, kid)
    for text in ("Bébete un chupito de tequila", "Mira https://example.com/x", "¡Bravo!"):
        ana.ok("POST", f"{card}/notes", {"text": text})
    assert len(said(ana, table)) == 3
    bravo, masked = said(kid, table)
    assert (bravo, masked.startswith("Mira"), "example" in masked) == ("¡Bravo!", True, False)


def test_its_author_deletes_a_note_and_a_report_keeps_its_words(stack, served):
    ana, bea, _, table, card = served
    path = f"{table.path}/notes/{bea.ok('POST', f'{card}/notes', {'text': 'Rude'})['id']}"
    assert refusal(ana.delete(path)) == (404, "not_found")
    ana.ok("POST", f"{path}/report", {"reason": "It is rude"})
    version = table.view()["version"]
    bea.ok("DELETE", path)
    assert (said(ana, table), table.view()["version"]) == ([], version + 1)
    (report,) = (item for item in stack.items() if "Rude" in str(item))
    assert (report["kind"]["S"], report["subject"]["S"]) == ("report", bea.id)


def test_notes_are_rationed_and_the_pages_miss_nothing_even_behind_hidden_ones(served, monkeypatch):
    ana, bea, cai, table, card = served
    monkeypatch.setattr(talk, "PAGE_SIZE", 2)
    monkeypatch.setattr(talk, "NOTES", talk.Limit("note", 9, 3600))
    ana.ok("POST", f"{card}/notes", {"text": "first"})
    for number in range(9):
        cai.ok("POST", f"{card}/notes", {"text": str(number)})
    assert refusal(cai.post(f"{card}/notes", {"text": "more"})) == (429, "rate_limited")
    assert said(bea, table) == [*"876543210", "first"]
    ana.ok("PUT", f"/v1/me/blocks/{cai.id}")
    story = [[entry["kind"] for entry in page] for page in pages(ana, table)]
    assert story == [["note", "served"], ["started"]]


def counts(player, table):
    card = table.view(player)["cards"][0]
    return card["notes"], [(each["emoji"], each["count"], each["mine"]) for each in card["emoji"]]


def test_a_card_counts_the_notes_and_emoji_that_its_reader_may_read(stack):
    ana, bea, cai = sign_up(stack, 3, adult=True)
    kid = Player(stack, "Kid")
    table = Table(ana, bea, cai, kid)
    card = table.serve(ana, bea)
    for player, note in ((ana, "😂"), (bea, "😂"), (cai, "👏")):
        player.ok("POST", f"{card}/notes", {"emoji": note})
    ana.ok("POST", f"{card}/notes", {"text": "Bébete un chupito de tequila"})
    last = cai.ok("POST", f"{card}/notes", {"text": "¡Bravo!"})["id"]
    assert counts(ana, table) == (2, [("😂", 2, True), ("👏", 1, False)])
    assert counts(kid, table) == (1, [("😂", 2, False), ("👏", 1, False)])
    cai.ok("PUT", f"/v1/me/blocks/{ana.id}")
    assert counts(ana, table) == (1, [("😂", 2, True)])
    cai.ok("DELETE", f"{table.path}/notes/{last}")
    assert counts(bea, table)[0] == 1
    cai.ok("DELETE", "/v1/me")
    assert "note_counts" not in {i["kind"]["S"] for i in stack.items() if cai.id in str(i)}
    assert counts(bea, table) == (1, [("😂", 2, True)])


def test_a_card_above_my_limit_has_no_counts_and_no_thread(served):
    ana, _, cai, table, card = served
    ana.ok("POST", f"{card}/notes", {"emoji": "🔥"})
    cai.ok("PUT", f"{table.path}/limit", {"limit": "suave"})
    assert (counts(cai, table), cai.ok("GET", f"{card}/notes")["items"]) == ((0, []), [])
    in_hand = table.view(ana)["hand"][0]["id"]
    assert refusal(cai.get(f"{table.path}/cards/{in_hand}/notes")) == (404, "not_found")


def test_a_card_pages_its_own_thread_in_one_query_however_much_came_after(
    stack, served, monkeypatch
):
    ana, bea, cai, table, card = served
    monkeypatch.setattr(talk, "PAGE_SIZE", 2)
    for text in "abc":
        bea.ok("POST", f"{card}/notes", {"text": text})
    later = table.serve(ana, cai)
    for number in range(12):
        cai.ok("POST", f"{later}/notes", {"text": str(number)})
    stack.calls.clear()
    first = ana.ok("GET", f"{card}/notes")
    assert [call.operation for call in stack.calls] == ["BatchGetItem", "Query"]
    rest = ana.ok("GET", f"{card}/notes?cursor={first['cursor']}")
    assert [note["text"] for note in first["items"] + rest["items"]] == ["c", "b", "a"]
    assert (rest["cursor"], ana.ok("GET", card)["notes"]) == (None, 3)


def test_whoever_floods_the_counts_loses_only_their_own(served, monkeypatch):
    ana, _, cai, table, card = served
    monkeypatch.setattr(note_counts, "MOST_ROWS", 3)
    ana.ok("POST", f"{card}/notes", {"text": "Mine"})
    for emoji in "😂👏🔥🎉":
        cai.ok("POST", f"{card}/notes", {"emoji": emoji})
    notes, emoji = counts(ana, table)
    assert (notes, len(emoji)) == (1, 2)


def test_notes_go_with_their_table(stack, served):
    ana, *_, card = served
    ana.ok("POST", f"{card}/notes", {"text": "Bye"})
    stack.advance(125 * DAY)
    assert [item for item in stack.items() if "NOTE#" in item["sk"]["S"]] == []
    assert [item for item in stack.items() if item["pk"]["S"].startswith("TABLE#")] == []


def test_the_operator_reads_around_a_note_removes_it_and_closes_the_table(stack, served):
    ana, bea, _, table, card = served
    ids = [bea.ok("POST", f"{card}/notes", {"text": text})["id"] for text in "abc"]
    with stack.acting_as():
        assert [entry.text for entry in operating.around(table.id, ids[1])] == ["a", "b", "c"]
        assert [operating.remove_note(table.id, ids[1]) for _ in range(2)] == [True, False]
        assert operating.close(table.id, Locale.stored("en")) == operating.show(table.id)
    assert (said(ana, table), table.view()["status"]) == (["c", "a"], "ended")
    assert counts(ana, table) == (2, [])
    assert refusal(bea.post(f"{card}/notes", {"text": "b"})) == (409, "unavailable")
