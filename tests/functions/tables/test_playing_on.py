"""New hands, the same people again, and what it all adds up to."""

from datetime import timedelta

import pytest

from dealt_core.games.decks import builtin
from tests.support.player import Player
from tests.support.tables import DAY, Table, notices, refusal, sign_up


def hands(path, players):
    return [card["text"] for player in players for card in player.ok("GET", path)["hand"]]


def again(host, path, others, **settings):
    """Gives the path of the sequel, once everyone has taken their seat."""
    sequel = f"/v1/tables/{host.ok('POST', f'{path}/again', settings)['id']}"
    for player in others:
        player.ok("POST", f"{sequel}/join")
    return sequel


def own_deck(texts):
    cards = [{"text": text, "intensity": "suave"} for text in texts]
    return {"name": "Ours", "cards": cards, "audience": "everyone"}


@pytest.mark.parametrize(("count", "term", "days"), [(2, "month", 30), (4, "weekend", 3)])
def test_four_games_in_a_row_deal_no_dare_twice(stack, count, term, days):
    players = ana, *others = sign_up(stack, count)
    path, dealt = Table(*players, deck="pareja", term=term).path, []
    for how in ("rematch", "again", "a new table", None):
        dealt += hands(path, players)
        stack.advance(days * DAY + 60)
        if how == "rematch":
            path = f"/v1/tables/{ana.ok('POST', f'{path}/rematch')['id']}"
        elif how == "again":
            path = again(ana, path, others)
            ana.ok("POST", f"{path}/start")
        elif how:
            path = Table(*reversed(players), deck="pareja", term=term).path
    assert len(dealt) == len(set(dealt)) == {"month": 120, "weekend": 128}[term]


def test_a_rematch_is_new_and_without_vetoes_even_before_the_outbox_has_run(stack):
    ana, bea = sign_up(stack, 2)
    texts = [f"Dare {number}" for number in range(13)]
    deck = ana.ok("POST", "/v1/decks", own_deck(texts * 2))["id"]
    stack.deliver = False
    table = Table(ana, bea, deck=deck, term="night")
    first, vetoed = hands(table.path, (ana, bea)), table.view(bea)["hand"][:3]
    for card in vetoed:
        bea.ok("POST", f"{table.path}/cards/{card['id']}/veto")
    stack.clock.move_to(stack.now + timedelta(days=1))
    second = hands(f"/v1/tables/{ana.ok('POST', f'{table.path}/rematch')['id']}", (ana, bea))
    assert len(set(first)) == 10
    assert set(second) == set(texts) - {card["text"] for card in vetoed}


def test_a_veto_follows_its_player_to_a_new_version_of_the_deck_and_to_other_friends(stack):
    ana, bea, cai = sign_up(stack, 3)
    texts = [f"Dare {number}" for number in range(8)]
    deck = ana.ok("POST", "/v1/decks", own_deck(texts))["id"]
    table = Table(ana, bea, deck=deck, term="night")
    card = table.view(bea)["hand"][0]
    bea.ok("POST", f"{table.path}/cards/{card['id']}/veto")
    ana.ok("PUT", f"/v1/decks/{deck}", own_deck(texts[::-1]))
    later = Table(ana, cai, bea, deck=deck, term="night")
    assert set(hands(later.path, later.players)) == set(texts) - {card["text"]}


def test_a_rematch_takes_a_built_in_decks_newest_version(stack, monkeypatch):
    ana, bea = sign_up(stack, 2)
    with monkeypatch.context() as earlier:
        earlier.setitem(builtin.CURRENT, "piso", 1)
        table = Table(ana, bea)
    stack.advance(3 * DAY)
    new = ana.ok("POST", f"{table.path}/rematch")
    released = {text["es"] for text in builtin.edition("piso", 1).texts.values()}
    assert set(hands(table.path, [ana])) <= released
    assert {card["text"] for card in new["hand"]} - released


def test_a_remote_table_deals_what_works_from_afar_or_says_that_there_is_too_little(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, deck="fiesta", remote=True, start=False)
    assert refusal(ana.post(f"{table.path}/start")) == (409, "deck_too_small")
    assert ana.ok("PATCH", table.path, {"deck": "familia"})["name"] == "Familia"
    assert ana.ok("POST", f"{table.path}/start")["remote"] is True
    deck = builtin.current("familia")
    remote = {deck.texts[dare.id]["es"] for dare in deck.dares if dare.remote}
    assert set(hands(table.path, (ana, bea))) <= remote


def test_the_same_people_are_invited_long_after_and_each_chooses(stack):
    ana, bea, cai, dan = sign_up(stack, 4, adult=True)
    old = Table(ana, bea, cai, dan, name="Ours")
    cai.ok("PUT", f"{old.path}/limit", {"limit": "intenso"})
    bea.ok("PUT", f"/v1/me/blocks/{dan.id}")
    assert refusal(bea.post(f"{old.path}/again")) == (409, "table_not_ended")
    stack.advance(80 * DAY)

    lobby = bea.ok("POST", f"{old.path}/again", {"deck": "viaje", "term": "night"})
    path = f"/v1/tables/{lobby['id']}"
    assert (lobby["name"], lobby["host"], len(lobby["players"])) == ("Ours", bea.id, 1)
    assert [guest["name"] for guest in lobby["invited"]] == ["Ana", "Cai"]
    told = notices(cai)[-1]
    assert (told["kind"], told["table"]) == ("invited", old.id)
    (invitation,) = cai.ok("GET", "/v1/tables")["invitations"]
    assert (invitation["table"], invitation["host_name"]) == (lobby["id"], "Bea")
    assert refusal(cai.get(path)) == refusal(dan.post(f"{path}/join")) == (404, "not_found")

    assert cai.ok("POST", f"{path}/join")["players"][1]["limit"] == "intenso"
    ana.ok("DELETE", f"{path}/invitation")
    assert ana.ok("GET", "/v1/tables")["invitations"] == bea.ok("GET", path)["invited"] == []
    assert ana.ok("POST", f"{path}/join")["players"][2]["id"] == ana.id, "she changed her mind"
    ana.ok("POST", f"{path}/leave")
    assert refusal(ana.post(f"{path}/join")) == (404, "not_found")


def test_whoever_asks_for_another_sequel_or_asks_later_hosts_their_own(stack):
    ana, bea, cai = sign_up(stack, 3)
    again = f"{Table(ana, bea, cai, term='night').path}/again"
    stack.advance(DAY)
    ana.ok("POST", again)
    hers = bea.ok("POST", again, {"deck": "viaje"})
    assert (hers["host"], hers["deck"]) == (bea.id, "viaje")
    stack.advance(61)
    assert bea.ok("POST", again, {"deck": "viaje"})["id"] == hers["id"], "a second tap"
    assert cai.ok("POST", again, {"deck": "viaje"})["host"] == cai.id
    without = ana.ok("POST", again, {"deck": "viaje", "own_dares": False})
    assert (without["host"], without["own_dares"]) == (ana.id, False)


def test_two_who_ask_again_share_a_lobby_and_the_old_link_leads_only_its_players_on(stack):
    ana, bea, cai, stranger = sign_up(stack, 4)
    old = Table(ana, bea, cai, term="night")
    link = {"link": old.link}
    stack.advance(DAY)
    rematch = ana.ok("POST", f"{old.path}/rematch")["id"]
    assert bea.ok("POST", "/v1/invites/preview", {"invite": old.link})["my_table"] == rematch
    stack.advance(DAY)

    first, second = (p.ok("POST", f"/v1/tables/{rematch}/again")["id"] for p in (ana, bea))
    assert cai.ok("POST", "/v1/invites/preview", {"invite": old.link})["state"] == "open"
    assert cai.ok("POST", "/v1/tables/join", link)["id"] == first == second
    assert stranger.ok("POST", "/v1/invites/preview", {"invite": old.link})["state"] == "over"
    assert refusal(stranger.post("/v1/tables/join", link)) == (409, "table_ended")


def test_a_record_counts_each_ended_table_once_however_often_it_ends(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, cai, term="night")
    card = table.serve(ana, bea)
    bea.ok("POST", f"{card}/accept")
    ana.ok("POST", f"{table.serve(cai, ana)}/refuse")
    assert ana.ok("GET", "/v1/me/record")["tables"] == 0
    stack.advance(DAY)
    ana.ok("POST", f"{table.path}/extend", {"by": "day"})
    bea.ok("POST", f"{card}/fulfil")
    Table(ana, bea, term="night").serve(ana, bea)
    stack.advance(2 * DAY)

    record, nothing = ana.ok("GET", "/v1/me/record"), {"served": 0, "done": 0, "refused": 0}
    assert [record[name] for name in ("tables", "served", "done", "refused")] == [2, 2, 0, 1]
    assert {f["name"]: (f["tables"], f["mine"], f["theirs"]) for f in record["friends"]} == {
        "Bea": (2, nothing | {"served": 2}, nothing | {"done": 1}),
        "Cai": (1, nothing | {"refused": 1}, nothing | {"served": 1}),
    }
    bea.ok("PUT", f"/v1/me/blocks/{ana.id}")
    assert [friend["id"] for friend in ana.ok("GET", "/v1/me/record")["friends"]] == [cai.id]


def test_a_table_that_reopens_twice_counts_once_with_a_friend(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, term="night")
    for served, wait in ((1, DAY / 2), (2, DAY), (3, DAY)):
        bea.ok("POST", f"{table.serve(ana, bea)}/accept")
        stack.advance(wait + 60)
        (of_bea,), (of_ana,) = (one.ok("GET", "/v1/me/record")["friends"] for one in (ana, bea))
        assert (of_bea["tables"], of_bea["mine"]["served"]) == (1, served)
        assert (of_ana["tables"], of_ana["theirs"]["served"]) == (1, served)
        ana.ok("POST", f"{table.path}/extend", {"by": "day"})


def test_a_newcomer_plays_the_bot_to_a_summary_that_counts_nowhere(stack):
    ana = Player(stack, locale="en")
    view = ana.ok("POST", "/v1/tables/practice")
    path = f"/v1/tables/{view['id']}"
    assert (view["practice"], view["invite"], view["players"][1]["bot"]) == (True, None, True)
    ana.ok("POST", f"{path}/cards/{view['hand'][0]['id']}/serve", {"to": "bot"})
    stack.advance(10)
    cards = ana.ok("GET", path)["cards"]
    assert [(card["state"], card["target"]) for card in cards] == [
        ("done", "bot"),
        ("waiting", ana.id),
    ]
    assert ana.ok("POST", f"{path}/end")["summary"]["most_done"] == ["bot"]
    assert refusal(ana.post(f"{path}/rematch")) == (409, "too_few_players")
    assert (notices(ana), ana.ok("GET", "/v1/me/record")["tables"]) == ([], 0)
    assert not any("PLAYER#bot" in str(item) or "MEMORY#" in str(item) for item in stack.items())


def test_a_nudge_a_reminder_and_the_last_call_come_as_reminders_with_a_topic(stack):
    ana, bea = sign_up(stack, 2)
    card = Table(ana, bea).serve(ana, bea)
    bea.ok("POST", f"{card}/accept")
    ana.ok("POST", f"{card}/nudge")
    assert refusal(ana.post(f"{card}/nudge")) == (409, "already_nudged")
    stack.advance(59 * 3600)
    reminders = [notice["kind"] for notice in notices(bea)][2:]
    assert reminders == ["nudge", "pending", "last_call"]


def test_notes_memories_and_records_are_exported_and_go_with_the_account(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, term="night")
    card = table.serve(ana, bea)
    bea.ok("POST", f"{card}/notes", {"text": "Not that one"})
    bea.ok("POST", f"{card}/veto")
    stack.advance(DAY)
    export = bea.ok("GET", "/v1/me/export")
    assert [note["text"] for note in export["notes"]] == ["Not that one"]
    assert export["memories"] == [{"deck": "piso", "met": 6, "vetoed": 1}]
    assert export["record"] == bea.ok("GET", "/v1/me/record")

    bea.ok("DELETE", "/v1/me")
    assert ana.ok("GET", table.path)["players"][1]["deleted"] is True
    naming = {item["kind"]["S"] for item in stack.items() if bea.id in str(item)}
    assert naming.isdisjoint({"note", "authorship", "memory", "record"})
    assert ana.ok("GET", "/v1/me/record")["tables"] == 1
