import json

import pytest

from dealt_core.players import rate_limits
from dealt_core.workflows import export
from tests.functions.players.scenes import (
    lobby,
    look,
    match_between,
    own_deck,
    refusal,
    running,
    serve,
)
from tests.support.player import Player

EXPORT = "/v1/me/export"
LAMBDA_ANSWER_BYTES = 6 * 1024 * 1024


def pages(player):
    reply = player.get(EXPORT)
    yield reply
    while reply.json["cursor"]:
        reply = player.get(f"{EXPORT}?cursor={reply.json['cursor']}")
        yield reply


class Busy:
    """Ana has something of everything."""

    def __init__(self, stack):
        ana, bea, eva = self.ana, self.bea, self.eva = [Player(stack, n) for n in "ABE"]
        ana.confirm_email("ana@example.com")
        ana.ok("POST", "/v1/me/email", {"email": "next@example.com"})
        bea.confirm_email("bea@example.com")
        ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "anas-device"})
        ana.connect()
        self.seated, self.left, self.knocked = (
            running(ana, bea),
            running(bea, ana),
            running(bea, eva),
        )
        serve(ana, bea, self.left)
        ana.ok("POST", f"/v1/tables/{self.left['id']}/leave")
        ana.ok("POST", "/v1/tables/join", {"code": self.knocked["invite"]["code"]})
        self.match, self.invited = match_between(ana, bea), ana.ok("POST", "/v1/matches", {})
        self.deck = own_deck(ana, size=250)
        self.pest = Player(stack, "Pest")
        ana.ok("PUT", f"/v1/me/blocks/{self.pest.id}")
        ana.ok("POST", f"/v1/players/{self.pest.id}/report", {"reason": "Insulta"})
        eva.ok("POST", f"/v1/players/{ana.id}/report", {"reason": "Hace trampas"})


@pytest.fixture
def busy(stack):
    return Busy(stack)


def test_an_export_has_everything_held_on_the_player(busy):
    ana = busy.ana

    got = ana.ok("GET", EXPORT)

    assert got["player"] == ana.ok("GET", "/v1/me")
    assert (got["unconfirmed_email"], got["cursor"]) == ("next@example.com", None)
    assert got["sessions"] == [
        {"since": got["created_at"], "open_sockets": 1, "browser": None, "system": None}
    ]
    assert got["devices"] == [{"platform": "fcm", "since": got["created_at"]}]
    assert got["notices"] == ana.ok("GET", "/v1/me/notices")["items"][::-1] != []
    assert got["blocks"] == [{"id": busy.pest.id, "name": "Pest"}]
    assert got["tables"] == [look(ana, busy.seated) | {"invite": None}]
    assert {t["id"]: (t["status"], t["my_score"]["served"]) for t in got["other_tables"]} == {
        busy.left["id"]: ("left", 1),
        busy.knocked["id"]: ("knocking", 0),
    }
    assert {match["id"] for match in got["matches"]} == {busy.match["id"], busy.invited["id"]}
    assert [(r["player"], r["reason"]) for r in got["reports"]] == [(busy.pest.id, "Insulta")]
    assert [deck["cards"] for deck in got["decks"]] == [
        ana.ok("GET", f"/v1/decks/{busy.deck}")["cards"]
    ]


def test_an_export_has_no_key_to_anything_and_nobody_elses_secret(busy):
    beas_hand = look(busy.bea, busy.seated)["hand"]
    secrets = [
        busy.ana.token.partition(".")[2],
        "anas-device",
        busy.seated["invite"]["link"][-32:],
        busy.invited["invite"]["link"][-32:],
        "bea@example.com",
        "Hace trampas",
        busy.eva.id,  # she reported Ana, and sits where Ana only knocks
        *(card["text"] for card in beas_hand),
    ]

    text = json.dumps(busy.ana.ok("GET", EXPORT), ensure_ascii=False)

    assert [secret for secret in secrets if secret in text] == []


def test_an_export_has_no_dare_above_the_players_limit(stack):
    ana, bea = (Player(stack, name, adult=True, limit="infernal") for name in ("Ana", "Bea"))
    table = running(ana, bea, term="month")
    ana.ok("PUT", f"/v1/tables/{table['id']}/limit", {"limit": "suave"})

    [exported] = ana.ok("GET", EXPORT)["tables"]

    assert {card["text"] for card in exported["hand"] if card["intensity"] != "suave"} == {None}


def test_the_smallest_pages_add_up_to_what_the_operator_gets(stack, busy, monkeypatch):
    with stack.acting_as():
        whole = export.export(busy.ana.id)
    assert whole == busy.ana.ok("GET", EXPORT)
    monkeypatch.setattr(export, "PAGE_BYTES", 1)

    parts = [reply.json for reply in pages(busy.ana)]

    def joined(name):
        return [entry for part in parts for entry in part[name]]

    for name in (name for name, value in whole.items() if isinstance(value, list)):
        assert name == "decks" or joined(name) == whole[name]
    assert [deck["first"] for deck in joined("decks")] == [0, 100, 200]
    assert [c for deck in joined("decks") for c in deck["cards"]] == whole["decks"][0]["cards"]


def test_heavy_decks_come_in_pages_that_lambda_can_send(stack):
    ana = Player(stack)
    decks = [own_deck(ana, size=2000, text="🃏" * 150) for _ in range(2)]

    replies = list(pages(ana))

    assert max(len(json.dumps(reply.text)) for reply in replies) < LAMBDA_ANSWER_BYTES
    for deck in decks:
        parts = [part for reply in replies for part in reply.json["decks"] if part["id"] == deck]
        numbers = [int(card["text"].split()[1]) for part in parts for card in part["cards"]]
        assert numbers == list(range(2000))


def test_exports_are_limited_but_one_that_has_begun_can_be_finished(stack, monkeypatch):
    ana = Player(stack)
    lobby(ana), lobby(ana)
    monkeypatch.setattr(export, "PAGE_BYTES", 1)
    for _ in range(rate_limits.EXPORTS.most):
        cursor = ana.ok("GET", EXPORT)["cursor"]

    assert refusal(ana.get(EXPORT)) == (429, "rate_limited")
    assert len(ana.ok("GET", f"{EXPORT}?cursor={cursor}")["tables"]) == 1


def test_a_cursor_that_is_none_of_ours_is_refused(stack):
    ana = Player(stack)

    for cursor in ("zzz", "a%00", "a" * 65):
        assert refusal(ana.get(f"{EXPORT}?cursor={cursor}")) == (422, "invalid", "cursor")
