import json

from dealt_core.games.decks import builtin
from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, notices, refusal, sign_up


def test_each_move_is_told_to_whom_it_concerns(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, cai)
    for moves in (["accept", "fulfil"], ["shield"], ["veto"], ["refuse"], ["counter"]):
        card = table.serve(ana, bea)
        for move in moves:
            bea.ok("POST", f"{card}/{move}")
    assert table.states() == ["done", "shielded", "vetoed", "refused", "waiting"]
    answers = ["accepted", "fulfilled", "shielded", "vetoed", "refused", "countered"]
    assert kinds(ana) == ["joined", "joined", "started", *answers]
    assert (kinds(bea), kinds(cai)) == (["started", *["served"] * 5], ["started"])
    assert notices(ana)[-2]["stolen"] in [card["id"] for card in table.view()["hand"]]


def test_each_reader_gets_a_card_in_their_own_language(stack):
    ana, bea = Player(stack, locale="es"), Player(stack, locale="en")
    table = Table(ana, bea)
    table.serve(ana, bea)
    pair = tuple(table.view(player)["cards"][0]["text"] for player in (ana, bea))
    assert dict(zip(("es", "en"), pair, strict=True)) in builtin.current("piso").texts.values()


def test_leaving_hands_the_table_on_and_takes_it_off_your_list(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    hand = table.view(ana)["hand"]
    reply = ana.post(f"{table.path}/leave")
    assert (reply.status, reply.text, ana.ok("GET", "/v1/tables")["items"]) == (204, "", [])
    assert (table.view(bea)["host"], kinds(bea)[-1]) == (bea.id, "host_changed")
    assert ana.ok("POST", "/v1/tables/join", {"link": table.link})["hand"] == hand
    assert len(ana.ok("GET", "/v1/tables")["items"]) == 1


def test_the_list_of_tables_comes_in_pages_newest_first(stack):
    ana, made = Player(stack), []
    for _ in range(51):
        made.append(Table(ana, start=False).id)
        stack.advance(1)
    first = ana.ok("GET", "/v1/tables")
    rest = ana.ok("GET", f"/v1/tables?cursor={first['cursor']}")
    assert [line["id"] for line in first["items"] + rest["items"]] == made[::-1]
    assert (len(first["items"]), rest["cursor"]) == (50, None)


def test_nobody_at_the_table_can_tell_a_report_but_the_operator_is_alerted(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    stack.advance(3 * DAY)
    socket = ana.connect()
    before = table.view(ana), notices(ana)
    bea.ok("POST", f"{card}/report", {"reason": "Not funny"})
    assert ((table.view(ana), notices(ana)), socket.received) == (before, [])
    (alert,) = stack.alerts
    assert "Not funny" not in alert["message"]


def test_reports_are_rate_limited_but_a_veto_never_is(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    for _ in range(20):
        bea.ok("POST", f"{card}/report", {"reason": "No"})
    assert refusal(bea.post(f"{card}/report", {"reason": "No"})) == (429, "rate_limited")
    assert bea.post(f"{card}/veto").status == 200


def test_nothing_that_a_player_is_sent_and_no_log_line_holds_a_secret(stack):
    ana, bea = sign_up(stack, 2, adult=True, limit="infernal", locale="en")
    cai = Player(stack, "Cai", locale="en")
    cai.confirm_email("cai@example.com")
    cai.ok("POST", "/v1/me/devices", {"platform": "apns", "token": "ab" * 32})
    socket = cai.connect()
    table = Table(ana, bea, cai, term="month")
    bold = table.serve(ana, bea, lambda card: card["intensity"] != "suave")
    seen = [table.view(cai), cai.post(f"{bold}/report", {"reason": "?"}).json]
    bea.ok("POST", f"{bold}/refuse")
    seen.append(
        cai.ok("POST", f"{table.serve(ana, cai, lambda c: c['intensity'] == 'suave')}/accept")
    )
    stack.advance(31 * DAY)
    seen += [table.view(cai), notices(cai), cai.ok("GET", "/v1/me/export"), socket.received]

    own = table.view(cai)
    readable = {card["text"] for card in own["hand"] + own["cards"]}
    hands = table.view(ana)["hand"] + table.view(bea)["hand"]
    secrets = [card["id"] for card in hands] + [player.token[15:] for player in (ana, bea, cai)]
    secrets += {card["text"] for card in hands + table.view(ana)["cards"]} - readable
    everything = json.dumps([seen, stack.mail, stack.pushes, stack.logs], ensure_ascii=False)
    assert stack.pushes
    assert [s for s in secrets if json.dumps(s, ensure_ascii=False)[1:-1] in everything] == []
    public = json.dumps([stack.mail, stack.pushes, stack.logs], ensure_ascii=False)
    assert [text for text in readable if text and text[:30] in public] == []


def test_an_action_takes_two_calls_to_the_store_and_none_is_a_scan(stack):
    ana, bea = sign_up(stack, 2)
    Table(ana, bea).serve(ana, bea)
    calls = [call.operation for call in stack.calls if call.function == "CardsFunction"]
    assert calls == ["BatchGetItem", "TransactWriteItems"]
    assert all(call.operation != "Scan" for call in stack.calls)
