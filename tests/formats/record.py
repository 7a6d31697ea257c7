"""Records the samples of the present format: `python -m tests.formats.record`.

Run it once for each format, before its first release. Released samples never change.
"""

import json
import sys
from pathlib import Path
from unittest.mock import patch

from dealt_core.admin import brake
from dealt_core.admin.players import warn
from dealt_core.games.decks import withdrawn
from dealt_core.platform import store
from dealt_core.players import blocks
from dealt_infra.runner.stack import Stack
from tests.support.console import Console
from tests.support.crapette import playing
from tests.support.passkeys import add_passkey
from tests.support.player import mailed_code
from tests.support.tables import DAY, Table, sign_up, summaries

DARES = [{"text": f"Reto número {n} 🎈", "intensity": "suave"} for n in range(1, 21)]


def play(stack):
    """Leave an item of every kind in the store, and give what a test needs in order to go on."""
    ana, bea, cai, dan, eva = sign_up(stack, 5, adult=True, limit="intenso")
    ana.confirm_email("ana@example.com")
    eva.ok("POST", "/v1/me/email", {"email": "bounce@simulator.amazonses.com"})
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "beas-phone"})
    dan.ok("PUT", f"/v1/me/blocks/{eva.id}")
    with patch.object(blocks, "MOST_ON_A_PROFILE", 1):
        cai.ok("PUT", f"/v1/me/blocks/{eva.id}")
    stack.request("GET", "/v1/config")
    deck = ana.ok(
        "POST", "/v1/decks", {"name": "Los míos", "cards": DARES, "audience": "everyone"}
    )["id"]
    ended = Table(ana, bea, deck=deck, term="night")
    ended.serve(bea, ana)
    deleted = dan.ok(
        "POST", "/v1/decks", {"name": "Los de antes", "cards": DARES, "audience": "everyone"}
    )["id"]
    Table(dan, cai, deck=deleted, term="night")
    dan.ok("DELETE", f"/v1/decks/{deleted}")
    stack.advance(DAY)

    running = Table(ana, bea, cai, name="El piso")
    for moves in (["accept", "fulfil"], ["shield"], ["refuse"], ["veto"], ["accept"], ["counter"]):
        waiting = running.serve(ana, bea)
        for move in moves:
            bea.ok("POST", f"{waiting}/{move}")
    cai.ok("POST", f"{running.path}/cards/{running.view(cai)['hand'][0]['id']}/veto")
    bea.ok("POST", f"{waiting}/notes", {"text": "¡Toma contra! 🎈"})
    stack.advance(15 * 60)  # Ana is mailed about it, and then looks
    running.serve(cai, ana)
    running.view(ana)
    cai.ok("POST", f"{waiting}/report", {"reason": "No me gusta"})
    cai.ok("POST", f"{running.path}/leave")
    dan.ok("POST", "/v1/tables/join", {"code": running.code})
    lobby = Table(ana, start=False)
    ana.ok("POST", f"{lobby.path}/dares", {"text": "Imita al vecino", "intensity": "suave"})
    newest = ana.ok("GET", "/v1/me/notices")["items"][2]["id"]
    ana.ok("POST", "/v1/me/notices/read", {"up_to": newest})
    with stack.acting_as():
        store.write(*withdrawn.changing("amigos", 1, 7, withdrawn=True))
        brake.add_words(["zoquete"])
        warn(eva.id, rule="spam")

    ike, jan = playing(stack, names=("Ike", "Jan"))
    ike.send("resign")
    ike.player.ok("POST", f"/v1/matches/{ike.match}/rematch")
    left, right = playing(stack, names=("Gus", "Hal"))
    left.play(left.legal[0])
    against_bot = bea.ok("POST", "/v1/matches", {"opponent": "bot", "level": 2})["id"]
    search = cai.ok("POST", "/v1/matches", {"opponent": "anyone"})["id"]
    dan.ok("POST", "/v1/me/email", {"email": "dan@example.com"})
    dans_code = mailed_code(stack, "dan@example.com")
    stack.request("POST", "/v1/sign-in/link", json=ana.ok("POST", "/v1/me/link"))
    (other,) = (s for s in ana.ok("GET", "/v1/me/sessions")["items"] if not s["current"])
    ana.ok("DELETE", f"/v1/me/sessions/{other['id']}")
    add_passkey(ana)
    Console(stack).sign_in()
    ana.ok("POST", "/v1/me/link")
    sign_up(stack, 1)[0].ok("DELETE", "/v1/me")
    ticket = ana.ok("POST", "/v1/tickets")["url"]

    # Its news stays undelivered, as if the stack had stopped at this moment.
    stack.deliver = False
    ana.ok("POST", f"{running.path}/extend", {"by": "day"}, key="extend-once")

    players = {
        p.name: p for p in (ana, bea, cai, dan, eva, *(s.player for s in (left, right, ike, jan)))
    }
    looks = [
        *((name, "/v1/me") for name in players),
        *(("Ana", table.path) for table in (ended, running, lobby)),
        ("Ana", f"/v1/decks/{deck}"),
        ("Ana", "/v1/tables"),
        ("Ana", "/v1/me/record"),
        ("Bea", f"{running.path}/timeline"),
        ("Bea", running.path),
        ("Bea", f"/v1/matches/{against_bot}"),
        ("Cai", f"/v1/matches/{search}"),
        ("Cai", "/v1/me/notices"),
        ("Dan", "/v1/me/blocks"),
        ("Gus", f"/v1/matches/{left.match}"),
        ("Hal", f"/v1/matches/{left.match}"),
    ]
    return {
        "now": stack.now.isoformat(),
        "tokens": {name: player.token for name, player in players.items()},
        "answers": [[name, path, players[name].ok("GET", path)] for name, path in looks],
        "ended": ended.path,
        "running": running.path,
        "waiting": waiting,
        "lobby_code": lobby.code,
        "match": left.match,
        "search": search,
        "ticket": ticket,
        "dans_code": dans_code,
        "unsubscribe": summaries(stack, "ana@example.com")[0]["headers"]["List-Unsubscribe"][1:-1],
    }


def main():
    folder = Path(__file__).parent / str(store.FORMAT)
    if folder.exists():
        sys.exit(f"{folder} exists. If that format has been released, it must not change.")
    with Stack(data=folder / "data", seed="format") as stack:
        known = play(stack)
        lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in stack.items())
    (folder / "items.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    text = json.dumps(known, ensure_ascii=False, indent=1)
    (folder / "known.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
