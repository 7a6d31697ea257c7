"""Schemathesis against a real runner, with real tokens and ids, so that it gets past the door."""

import json
import subprocess
import sys
from collections import defaultdict
from urllib.parse import urlsplit

from tests.support.player import Player
from tools.contract.openapi import routes
from tools.contract.subjects.decks import CARDS

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# These would spoil the token, the seat or the ids that the others use, so each gets its own.
SPOILERS = (
    *("sign_out", "delete_me", "leave_table", "delete_deck", "remove_player", "block_player"),
    *("serve_card", "accept_card", "counter_card", "shield_card", "refuse_card", "veto_card"),
)


def own_world(server, operation=""):
    """A host's token, and the ids of their running table, their deck, a match and a friend."""
    host, friend = Player(server), Player(server, "Bea")
    lobby = host.ok("POST", "/v1/tables", {"deck": "piso", "term": "month"})
    table = f"/v1/tables/{lobby['id']}"
    friend.ok("POST", "/v1/tables/join", {"link": lobby["invite"]["link"]})
    mine = host.ok("POST", f"{table}/start")["hand"][0]["id"]
    theirs = friend.ok("GET", table)["hand"][0]["id"]
    friend.ok("POST", f"{table}/cards/{theirs}/serve", {"to": host.id})
    return host.token, {
        "path.table": lobby["id"],
        "path.card": mine if operation == "serve_card" else theirs,
        "path.player": friend.id,
        "path.deck": host.ok("POST", "/v1/decks", {"name": "Mine", "cards": CARDS})["id"],
        "path.match": host.ok("POST", "/v1/matches", {"opponent": "bot"})["id"],
        "body.to": friend.id,
    }


def section(token, ids):
    parameters = ", ".join(f'"{name}" = "{value}"' for name, value in ids.items())
    return f'headers = {{Authorization = "Bearer {token}"}}\nparameters = {{{parameters}}}\n'


def test_no_generated_request_gets_a_5xx_or_an_undocumented_answer(server, tmp_path):
    config = section(*own_world(server))
    for name in SPOILERS:
        config += f'[[operations]]\ninclude-operation-id = "{name}"\n'
        config += section(*own_world(server, name))
    (tmp_path / "schemathesis.toml").write_text(config)
    options = (
        f"--checks {CHECKS} --phases examples,fuzzing --max-examples 12 --seed 1 --no-shrink "
        "--generation-database none --generation-with-security-parameters false "
        "--suppress-health-check all --warnings off --report-har-path sent.har "
        "--output-sanitize false"
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    run = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr[-2000:]

    operations = dict(routes(server.request("GET", "/openapi.json").json))
    statuses = defaultdict(set)
    for entry in json.loads((tmp_path / "sent.har").read_bytes())["log"]["entries"]:
        request, answer = entry["request"], entry["response"]
        route = server_route(operations, request["method"], urlsplit(request["url"]).path)
        statuses[route].add(answer["status"])
        if answer["content"].get("mimeType") == "application/problem+json":
            documented = operations[route]["responses"][str(answer["status"])]["x-codes"]
            assert json.loads(answer["content"]["text"])["code"] in documented, route
    succeeded = {route for route, seen in statuses.items() if min(seen) < 300}
    assert statuses.keys() == operations.keys()
    # The rest need what no generator can know, such as a mailed code, or a table at its end.
    assert len(succeeded) > 0.7 * len(operations)


def server_route(operations, method, path):
    """As the gateway does, prefer the route with the fewest variables."""
    sent = f"{method} {path}".split("/")

    def fits(route):
        parts = route.split("/")
        same = (part == got or part.startswith("{") for part, got in zip(parts, sent, strict=True))
        return len(parts) == len(sent) and all(same)

    return min(filter(fits, operations), key=lambda route: route.count("{"))
