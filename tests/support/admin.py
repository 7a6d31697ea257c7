"""`dealt admin` as the operator runs it, and a table to use it on."""

import json
import os
import subprocess
import sys

from tests.support.player import Player


def run(*arguments, env=None, stdin=""):
    done = subprocess.run(
        [sys.executable, "-m", "dealt_infra", "admin", *arguments],
        env={**os.environ, **(env or {})},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def admin(server, *arguments):
    """The JSON of a command that must succeed."""
    done = run(*arguments, "--url", server.url, "--json")
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def own_deck(*texts):
    cards = [{"text": text, "intensity": "suave"} for text in texts]
    return {"name": "Ours", "cards": cards, "audience": "everyone"}


def started_table(stack, *, deck="piso", host=None):
    """Ana, Bea, and the path of the table that they have just been dealt at."""
    ana, bea = host or Player(stack, "Ana"), Player(stack, "Bea")
    view = ana.ok("POST", "/v1/tables", {"deck": deck, "term": "weekend", "limit": "suave"})
    bea.ok("POST", "/v1/tables/join", {"code": view["invite"]["code"]})
    ana.ok("POST", f"/v1/tables/{view['id']}/start")
    return ana, bea, f"/v1/tables/{view['id']}"


def serve(sender, target, table):
    card = sender.ok("GET", table)["hand"][0]
    sender.ok("POST", f"{table}/cards/{card['id']}/serve", {"to": target.id})
    return card


def notices(player):
    return [notice["kind"] for notice in player.ok("GET", "/v1/me/notices")["items"]]
