"""Simultaneous requests, over real sockets to a real runner."""

from functools import partial

from tests.support.crowd import at_once
from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, sign_up


def joining(player, table):
    return partial(player.post, "/v1/tables/join", {"link": table.link})


def test_ten_players_who_serve_at_one_instant_all_succeed(shared_server):
    players = sign_up(shared_server, 10)
    table = Table(*players)
    replies = at_once(
        partial(p.post, f"{table.path}/cards/{table.view(p)['hand'][0]['id']}/serve", {"to": to.id})
        for p, to in zip(players, players[1:] + players[:1], strict=True)
    )
    assert ([reply.status for reply in replies], table.states()) == ([200] * 10, ["waiting"] * 10)
    shared_server.drain()
    assert [kinds(player).count("served") for player in players] == [1] * 10


def test_of_five_who_join_a_table_of_nine_one_gets_the_seat(shared_server):
    table = Table(*sign_up(shared_server, 9))
    replies = at_once(joining(player, table) for player in sign_up(shared_server, 5))
    assert sorted(reply.json.get("code", "") for reply in replies) == ["", *["table_full"] * 4]
    assert [line["hand_size"] for line in table.view()["players"]] == [8] * 10


def test_nobody_who_joins_while_the_host_starts_sits_without_a_hand(shared_server):
    ana, bea, *late = sign_up(shared_server, 7)
    table = Table(ana, bea, start=False)
    at_once([*(joining(p, table) for p in late), partial(ana.post, f"{table.path}/start")])
    assert [line["hand_size"] for line in table.view()["players"]] == [8] * 7


def test_starting_from_two_phones_deals_once(shared_server):
    ana, bea = sign_up(shared_server, 2)
    table = Table(ana, bea, start=False)
    replies = at_once([partial(ana.post, f"{table.path}/start")] * 2)
    dealt, refused = sorted(replies, key=lambda reply: reply.status)
    assert (dealt.json["hand"], refused.json["code"]) == (table.view()["hand"], "already_started")
    shared_server.drain()
    assert [kinds(player).count("started") for player in (ana, bea)] == [1, 1]


def test_everyone_who_asks_for_the_rematch_together_gets_the_same_table(shared_server):
    players = sign_up(shared_server, 6)
    table = Table(*players, term="night")
    shared_server.advance(DAY)
    replies = at_once(partial(player.post, f"{table.path}/rematch") for player in players)
    assert {reply.json["id"] for reply in replies} == {table.view()["rematch"]}
    assert len(players[0].ok("GET", "/v1/tables")["items"]) == 2


def test_both_marking_a_card_fulfilled_counts_once_and_neither_sees_an_error(shared_server):
    ana, bea = sign_up(shared_server, 2)
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    bea.ok("POST", f"{card}/accept")
    replies = at_once(partial(player.post, f"{card}/fulfil") for player in (ana, bea))
    assert ([reply.status for reply in replies], table.line(bea)["done"]) == ([200, 200], 1)


def test_one_key_sent_six_times_at_once_makes_one_table(shared_server):
    ana = Player(shared_server)
    replies = at_once(
        [partial(ana.post, "/v1/tables", {"deck": "piso", "term": "night"}, key="k")] * 6
    )
    assert len({reply.json["id"] for reply in replies}) == 1
    assert len(ana.ok("GET", "/v1/tables")["items"]) == 1
