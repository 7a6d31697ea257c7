"""Every signed-in POST, sent again with its Idempotency-Key."""

import pytest

from tests.support.faults import failing, intercepting, just_before
from tests.support.player import Player, mailed_code
from tests.support.tables import DAY, Table, notices, refusal, sign_up

CARDS = [{"text": f"Dare {n}", "intensity": "suave"} for n in range(5)]


class Scene:
    """Ana hosts Bea, who has served her a card, and Cai is at the door."""

    def __init__(self, stack):
        self.stack = stack
        self.ana, self.bea, self.cai = sign_up(stack, 3)
        self.table = Table(self.ana, self.bea)
        self.card = self.table.serve(self.bea, self.ana)
        self.cai.ok("POST", "/v1/tables/join", {"code": self.table.code})

    def in_hand(self):
        return f"{self.table.path}/cards/{self.table.view()['hand'][0]['id']}"

    def pending(self):
        self.ana.ok("POST", f"{self.card}/accept")
        return self.card

    def done(self):
        self.ana.ok("POST", f"{self.pending()}/fulfil")
        return self.card

    def owed(self):
        card = self.table.serve(self.ana, self.bea)
        self.bea.ok("POST", f"{card}/accept")
        return card

    def note(self):
        note = self.bea.ok("POST", f"{self.card}/notes", {"text": "Ha"})["id"]
        return f"{self.table.path}/notes/{note}"

    def opened(self, player, path):
        return f"/v1/tables/{player.ok('POST', path)['id']}"

    def deck(self, player):
        deck = {"name": "Mine", "cards": CARDS, "audience": "everyone"}
        return f"/v1/decks/{player.ok('POST', '/v1/decks', deck)['id']}"

    def ended(self):
        self.stack.advance(3 * DAY)
        return self.table.path

    def code(self):
        self.ana.ok("POST", "/v1/me/email", {"email": "ana@example.com"})
        return mailed_code(self.stack, "ana@example.com")

    def bots_match(self):
        match = self.ana.ok("POST", "/v1/matches", {"opponent": "bot", "level": 1})["id"]
        return f"/v1/matches/{match}"

    def finished_match(self):
        match = self.ana.ok("POST", "/v1/matches", {"opponent": "bot", "level": 1})["id"]
        socket = self.ana.connect()
        for action in ("sync", "ready", "resign"):
            socket.send({"action": action, "match": match})
        return f"/v1/matches/{match}"


T, C = "/v1/tables/{table}", "/v1/tables/{table}/cards/{card}"
REQUESTS = {
    "/v1/me/email": lambda s: (None, {"email": "ana@example.com"}),
    "/v1/me/email/confirm": lambda s: (None, {"code": s.code()}),
    "/v1/sign-out": lambda s: (None, None),
    "/v1/me/devices": lambda s: (None, {"platform": "fcm", "token": "phone"}),
    "/v1/me/notices/read": lambda s: (None, {"up_to": notices(s.ana)[0]["id"]}),
    "/v1/players/{player}/report": lambda s: (f"/v1/players/{s.bea.id}/report", {"reason": "Rude"}),
    "/v1/decks": lambda s: (None, {"name": "Mine", "cards": CARDS}),
    "/v1/decks/import": lambda s: ("/v1/decks/import?name=Mine&intensity=suave", b"a\nb\nc\nd\ne"),
    "/v1/decks/{deck}/gift": lambda s: (f"{s.deck(s.ana)}/gift", None),
    "/v1/decks/gifts/accept": lambda s: (
        None,
        {"link": s.bea.ok("POST", f"{s.deck(s.bea)}/gift")["link"]},
    ),
    "/v1/tables": lambda s: (None, {"deck": "piso", "term": "night"}),
    "/v1/tables/join": lambda s: (None, {"code": Table(s.bea, start=False).code}),
    f"{T}/start": lambda s: (f"{Table(s.ana, s.bea, start=False).path}/start", None),
    f"{T}/extend": lambda s: (f"{s.table.path}/extend", {"by": "day"}),
    f"{T}/rematch": lambda s: (f"{s.ended()}/rematch", None),
    "/v1/tables/practice": lambda s: (None, None),
    f"{T}/end": lambda s: (f"{s.opened(s.ana, '/v1/tables/practice')}/end", None),
    f"{T}/again": lambda s: (f"{s.ended()}/again", None),
    f"{T}/join": lambda s: (f"{s.opened(s.bea, s.ended() + '/again')}/join", None),
    f"{T}/notes/{{note}}/report": lambda s: (f"{s.note()}/report", {"reason": "Rude"}),
    f"{C}/notes": lambda s: (f"{s.card}/notes", {"text": "Ha"}),
    f"{C}/nudge": lambda s: (f"{s.owed()}/nudge", None),
    f"{T}/leave": lambda s: (f"{s.table.path}/leave", None),
    f"{T}/invite": lambda s: (f"{s.table.path}/invite", None),
    f"{T}/players/{{player}}/admit": lambda s: (f"{s.table.path}/players/{s.cai.id}/admit", None),
    f"{T}/players/{{player}}/decline": lambda s: (
        f"{s.table.path}/players/{s.cai.id}/decline",
        None,
    ),
    f"{T}/players/{{player}}/remove": lambda s: (f"{s.table.path}/players/{s.bea.id}/remove", None),
    f"{T}/players/{{player}}/host": lambda s: (f"{s.table.path}/players/{s.bea.id}/host", None),
    f"{C}/serve": lambda s: (f"{s.in_hand()}/serve", {"to": s.bea.id}),
    f"{C}/accept": lambda s: (f"{s.card}/accept", None),
    f"{C}/counter": lambda s: (f"{s.card}/counter", None),
    f"{C}/shield": lambda s: (f"{s.card}/shield", None),
    f"{C}/refuse": lambda s: (f"{s.card}/refuse", None),
    f"{C}/fulfil": lambda s: (f"{s.pending()}/fulfil", None),
    f"{C}/unfulfil": lambda s: (f"{s.done()}/unfulfil", None),
    f"{T}/dares": lambda s: (
        f"{Table(s.ana, start=False).path}/dares",
        {"text": "Sing", "intensity": "suave"},
    ),
    f"{C}/veto": lambda s: (f"{s.card}/veto", {"report": "Too much"}),
    f"{C}/report": lambda s: (f"{s.card}/report", {"reason": "Too much"}),
    "/v1/matches": lambda s: (None, None),
    "/v1/matches/join": lambda s: (
        None,
        {"code": s.bea.ok("POST", "/v1/matches")["invite"]["code"]},
    ),
    "/v1/matches/decline": lambda s: (
        None,
        {"code": s.bea.ok("POST", "/v1/matches")["invite"]["code"]},
    ),
    "/v1/matches/watch": lambda s: (
        None,
        {"code": s.bea.ok("POST", "/v1/matches")["invite"]["code"]},
    ),
    "/v1/matches/{match}/accept": lambda s: (f"{s.bots_match()}/accept", None),
    "/v1/matches/{match}/decline": lambda s: (f"{s.bots_match()}/decline", None),
    "/v1/matches/{match}/resign": lambda s: (f"{s.bots_match()}/resign", None),
    "/v1/matches/{match}/rematch": lambda s: (f"{s.finished_match()}/rematch", None),
}
TAKE_NO_KEY = {
    "/v1/players",
    "/v1/sign-in",
    "/v1/sign-in/confirm",
    "/v1/sign-in/cookie",
    "/v1/sign-in/link",
    "/v1/sign-in/link/preview",
    "/v1/sign-in/passkey",
    "/v1/sign-in/passkey/options",
    "/v1/me/passkeys",  # test_passkeys.py repeats it
    "/v1/me/passkeys/options",
    "/v1/me/link",
    "/v1/unsubscribe/{token}",
    "/v1/invites/preview",
    "/v1/decks/gifts/preview",
    "/v1/tickets",
}


def sender(stack, route):
    scene = Scene(stack)
    path, body = REQUESTS[route](scene)
    given = {"body": body} if isinstance(body, bytes) else {"json": body}
    return lambda key: scene.ana.post(path or route, key=key, **given)


def effects(stack):
    return stack.items(), stack.mail, stack.alerts, stack.pushes


def test_no_post_in_the_template_is_missing_here(stack):
    (api,) = (a for a in stack.blueprint.all("AWS::ApiGatewayV2::Api").values() if "Body" in a)
    posts = {path for path, methods in api["Body"]["paths"].items() if "post" in methods}
    assert posts - {"/operator/{proxy+}"} == set(REQUESTS) | TAKE_NO_KEY  # pages, not the API


@pytest.mark.parametrize("route", REQUESTS)
def test_a_repeat_succeeds_as_the_first_did_and_does_nothing_more(stack, route):
    send = sender(stack, route)
    first = send("key")
    assert first.status < 300, first.text
    before = effects(stack)
    again = send("key")
    assert (again.status, again.text) == (first.status, first.text)
    assert effects(stack) == before


@pytest.mark.parametrize("route", [route for route in REQUESTS if route.startswith("/v1/tables")])
def test_a_write_that_lands_and_then_times_out_counts_once_even_with_no_key(make_stack, route):
    calm = make_stack()
    expected = sender(calm, route)(None)
    stack = make_stack()
    send = sender(stack, route)
    with failing(stack, "TransactWriteItems", landed=True):
        reply = send(None)
    assert (reply.status, reply.text) == (expected.status, expected.text)
    assert [item["kind"] for item in stack.items()] == [item["kind"] for item in calm.items()]


def test_a_twin_request_that_overtakes_the_first_steals_one_card(stack):
    scene = Scene(stack)
    with just_before(
        stack, "TransactWriteItems", lambda: scene.ana.ok("POST", f"{scene.card}/refuse", key="k")
    ):
        assert scene.ana.post(f"{scene.card}/refuse", key="k").status == 200
    assert scene.table.line(scene.ana)["hand_size"] == 7


def test_a_read_that_shows_a_twins_receipt_but_not_its_move_is_answered_with_the_move(stack):
    ana, bea = sign_up(stack, 2)
    link = {
        "link": ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "night"})["invite"]["link"]
    }

    def torn(call, read):
        before = read()
        bea.ok("POST", "/v1/tables/join", link, key="k")
        for name, items in read()["Responses"].items():
            before["Responses"][name] += [i for i in items if i["kind"]["S"] == "receipt"]
        return before

    with intercepting(stack, "BatchGetItem", torn):
        view = bea.ok("POST", "/v1/tables/join", link, key="k")
    assert [player["id"] for player in view["players"]] == [ana.id, bea.id]


def test_a_key_belongs_to_one_request_of_one_player_for_24_hours(stack):
    ana, bea = Player(stack), Player(stack)
    night, month = ({"deck": "piso", "term": term} for term in ("night", "month"))
    first = ana.ok("POST", "/v1/tables", night, key="k")["id"]
    assert refusal(ana.post("/v1/tables", month, key="k")) == (422, "idempotency_key_reused")
    assert refusal(ana.post("/v1/matches", key="k")) == (422, "idempotency_key_reused")
    assert bea.ok("POST", "/v1/tables", night, key="k")["id"] != first

    stack.removes_expired = False
    stack.advance(DAY)
    respelled = '{ "term": "night", "deck": "piso" }'
    assert ana.post("/v1/tables", body=respelled, key="k").json["id"] == first
    stack.advance(2)
    assert ana.ok("POST", "/v1/tables", month, key="k")["id"] != first


def test_a_repeat_by_somebody_who_has_gone_since_succeeds_and_shows_them_no_cards(stack):
    scene = Scene(stack)
    scene.ana.ok("POST", f"{scene.card}/accept", key="k")
    scene.ana.ok("POST", f"{scene.table.path}/leave")
    view = scene.ana.ok("POST", f"{scene.card}/accept", key="k")
    assert [(line["id"], line["seated"]) for line in view["players"]] == [(scene.ana.id, False)]
    assert (view["hand"], view["cards"], view["knocks"], view["invite"]) == ([], [], [], None)
    assert refusal(scene.ana.post(f"{scene.card}/accept", key="other")) == (404, "not_found")


def test_a_refused_request_does_not_use_up_its_key(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, start=False)
    assert refusal(ana.post(f"{table.path}/start", key="k")) == (409, "too_few_players")
    bea.ok("POST", "/v1/tables/join", {"link": table.link})
    assert ana.ok("POST", f"{table.path}/start", key="k")["status"] == "running"
