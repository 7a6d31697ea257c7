"""A seeded tour of every route and frame, which is where the documents' examples come from."""

from dealt_infra.contract.recorder import Client, Line, Recording
from dealt_infra.contract.schemas import Json
from dealt_infra.runner.stack import Stack
from dealt_rules.crapette.cards import fits

TABLE = "/v1/tables/{table}"
CARD = TABLE + "/cards/{card}"
SIX_DIGITS = r"\b(\d{6})\b"

CARDS = [
    {"text": "Narrate breakfast like a cup final", "intensity": "suave"},
    {"text": "Name every plant in the house", "intensity": "suave"},
    {"text": "Draw the view with your other hand", "intensity": "suave"},
    {"text": "Read out your oldest diary entry", "intensity": "picante"},
    {"text": "Sing the shopping list in the square", "intensity": "infernal"},
]


def record() -> Json:
    domain = {"DomainName": "dealt.example", "CertificateArn": "none"}
    with Stack(seed="tour", url="https://dealt.example", parameters=domain) as stack:
        return tour(stack).examples()


def tour(stack: Stack) -> Recording:
    recording = Recording(stack)
    ana = Client(recording).sign_up("Ana", time_zone="Europe/Madrid")
    bea, cris, dani = (Client(recording).sign_up(name) for name in ("Bea", "Cris", "Dani"))
    _account(ana)
    _decks(ana)
    _table(ana, bea, cris, dani)
    _match(ana, bea)
    _leaving(ana, dani)
    return recording


def _account(ana: Client) -> None:
    recording, email = ana.recording, {"email": "ana@example.com"}
    ana("GET /v1/me")
    ana("PATCH /v1/me", {"limit": "picante", "adult": True})
    ana("POST /v1/me/email", email)
    ana("POST /v1/me/email/confirm", {"code": recording.mailed(SIX_DIGITS)})
    phone = Client(recording)
    phone("POST /v1/sign-in", email)
    signed_in = phone("POST /v1/sign-in/confirm", email | {"code": recording.mailed(SIX_DIGITS)})
    phone.token = signed_in["token"]
    phone("POST /v1/sign-out")
    ana("POST /v1/me/devices", {"platform": "apns", "token": "0f" * 32})
    ana("GET /v1/me/export")


def _decks(ana: Client) -> None:
    ana("GET /v1/decks")
    deck = ana("POST /v1/decks", {"name": "Village weekend", "cards": CARDS})["id"]
    file = "dare,intensity\n" + "".join(f"{c['text']},{c['intensity']}\n" for c in CARDS)
    ana("POST /v1/decks/import", file, name="From a sheet", intensity="suave")
    ana("GET /v1/decks/{deck}", deck=deck)
    ana("PUT /v1/decks/{deck}", {"name": "Village week", "cards": CARDS}, deck=deck)
    ana("DELETE /v1/decks/{deck}", deck=deck)


def _table(ana: Client, bea: Client, cris: Client, dani: Client) -> None:
    lobby = ana("POST /v1/tables", {"deck": "piso", "term": "weekend", "name": "Flat 3B"})
    table, link = lobby["id"], {"link": lobby["invite"]["link"]}
    bea("POST /v1/tables/preview", link)
    bea("POST /v1/tables/join", link)
    ana(f"PATCH {TABLE}", {"term": "night"}, table=table)
    hand = ana(f"POST {TABLE}/start", table=table)["hand"]
    line = Line(bea)
    _cards(table, hand, ana, bea)
    bea("POST /v1/me/notices/read", {"up_to": bea("GET /v1/me/notices")["items"][0]["id"]})
    line.close()

    ana(f"PUT {TABLE}/limit", {"limit": "suave"}, table=table)
    code = {"code": ana(f"POST {TABLE}/invite", table=table)["invite"]["code"]}
    for knocker, verdict in ((cris, "admit"), (dani, "decline")):
        knocker("POST /v1/tables/join", code)
        ana(f"POST {TABLE}/players/{{player}}/{verdict}", table=table, player=knocker.id)
    ana(f"POST {TABLE}/players/{{player}}/remove", table=table, player=cris.id)
    ana(f"POST {TABLE}/extend", {"by": "day"}, table=table)
    ana("GET /v1/tables")
    ana.recording.stack.advance(37 * 3600)
    ana(f"GET {TABLE}", table=table)
    bea(f"POST {TABLE}/leave", table=bea(f"POST {TABLE}/rematch", table=table)["id"])


def _cards(table: str, hand: list[Json], ana: Client, bea: Client) -> None:
    first, second, third, fourth, fifth = (card["id"] for card in hand)

    def play(player: Client, move: str, card: str, body: Json | None = None) -> None:
        player(f"POST {CARD}/{move}", body, table=table, card=card)

    for card, answers in (
        (first, [(bea, "accept"), (bea, "fulfil")]),
        (second, [(bea, "counter"), (ana, "shield")]),
        (third, [(bea, "refuse")]),
    ):
        play(ana, "serve", card, {"to": bea.id})
        for player, move in answers:
            play(player, move, card)
    play(ana, "veto", fourth, {"report": "It names a real neighbour."})
    play(ana, "report", fifth, {"reason": "This one could get somebody hurt."})


def _match(ana: Client, bea: Client) -> None:
    waiting = ana("POST /v1/matches", {"opponent": "friend"})
    match = waiting["id"]
    bea("POST /v1/matches/preview", {"link": waiting["invite"]["link"]})
    bea("POST /v1/matches/join", {"code": waiting["invite"]["code"]})
    mine, theirs = Line(ana), Line(bea)
    mine.send("ping")
    while True:
        for action in ("sync", "ready"):
            for line in (mine, theirs):
                line.send(action, match=match)
        if move := _playable(mine.view):
            break
        ana.recording.stack.advance(15)
    for line in (mine, theirs):  # the second is too late
        line.send("play", match=match, round=line.view["round"], moves=[move])
    ana("GET /v1/matches/{match}", match=match)
    ana("GET /v1/matches")
    for action in ("take", "claim", "resign"):
        mine.send(action, match=match)
    ana("POST /v1/matches/{match}/rematch", match=match)
    theirs.close()
    mine.close()


def _playable(view: Json) -> Json | None:
    cards = [row["top"] for row in view["players"][view["seat"]]["rows"]]
    pairs = ((card, pile["top"]) for card in cards for pile in view["piles"] if pile["top"])
    for card, on in pairs:
        if fits(card, on=on):
            return {"card": card, "on": on}
    return None


def _leaving(ana: Client, dani: Client) -> None:
    ana("PUT /v1/me/blocks/{player}", player=dani.id)
    ana("GET /v1/me/blocks")
    ana("DELETE /v1/me/blocks/{player}", player=dani.id)
    ana("POST /v1/players/{player}/report", {"reason": "An insulting name."}, player=dani.id)
    token, scanner = ana.recording.mailed(r"/v1/unsubscribe/([\w.-]+)"), Client(ana.recording)
    scanner("GET /v1/unsubscribe/{token}", token=token)
    scanner("POST /v1/unsubscribe/{token}", token=token)
    ana("DELETE /v1/me/email")
    dani("DELETE /v1/me")
