"""Sends input past each limit, each under the kernel's caps on CPU time and memory.

Run by test_limits.py. A parser that takes quadratic time, or copies without bound, is killed.
"""

import json
import resource
from pathlib import Path

from dealt_core.http.request import MOST_BYTES, MOST_DECK_BYTES, MOST_NESTING
from dealt_infra.runner.stack import Stack
from tests.support.deck_files import cell, xlsx
from tests.support.player import Player

CPU_SECONDS_EACH = 4
MORE_MEMORY = 400 * 2**20

FULL, DECK_FULL = MOST_BYTES - 200, MOST_DECK_BYTES - 200
IMPORT = "POST /v1/decks/import?name=x&intensity=suave"
MARKS = "\u0315\u0301"  # out of canonical order, which is the worst case for normalising


def filled(piece, size=DECK_FULL):
    return piece * (size // len(piece.encode()))


def body(**fields):
    return json.dumps(fields, ensure_ascii=False)


def cards(card, count):
    return '{"name":"x","cards":[' + ",".join([card] * count) + "]}"


# Each is made only when its turn comes: (route, body, status).
REQUESTS = {
    "a body": lambda: ("PATCH /v1/me", " " * (MOST_BYTES + 1), 413),
    "a deck's body": lambda: ("POST /v1/decks", " " * (MOST_DECK_BYTES + 1), 413),
    "a file": lambda: (IMPORT, "x" * (MOST_DECK_BYTES + 1), 413),
    "nesting, by one": lambda: (
        "PATCH /v1/me",
        '{"a":' * MOST_NESTING + "{}" + "}" * MOST_NESTING,
        422,
    ),
    "nesting, by a million": lambda: ("PATCH /v1/me", '{"a":' + filled("[", FULL), 422),
    "a number": lambda: ("POST /v1/matches", '{"level":' + filled("9", FULL) + "}", 422),
    "a name": lambda: ("PATCH /v1/me", body(name=filled("x", FULL)), 422),
    "a name of marks": lambda: ("PATCH /v1/me", body(name="x" + filled(MARKS, FULL)), 422),
    "a name of flags": lambda: ("PATCH /v1/me", body(name=filled("🇪🇸", FULL)), 422),
    "a reason": lambda: ("POST /v1/players/x/report", body(reason=filled("👩\u200d", FULL)), 422),
    "a time zone": lambda: ("PATCH /v1/me", body(time_zone=filled("a/", FULL)), 422),
    "an address": lambda: ("POST /v1/sign-in", body(email=filled("a.", FULL) + "@b.es"), 422),
    "a mailed code": lambda: ("POST /v1/me/email/confirm", body(code=filled(MARKS, FULL)), 422),
    "a device": lambda: ("POST /v1/me/devices", body(platform="fcm", token="x" * FULL), 422),
    "a code": lambda: ("POST /v1/tables/join", body(code=filled(MARKS, FULL)), 404),
    "a link": lambda: ("POST /v1/tables/join", body(link=filled("/j/aaaaaaaa-0", FULL)), 404),
    "a cursor": lambda: ("GET /v1/tables?cursor=" + "a" * 5000, "", 422),
    "cards": lambda: ("POST /v1/decks", cards('{"text":"x","intensity":"suave"}', 90_000), 422),
    "bad cards": lambda: ("POST /v1/decks", cards("{}", 1_000_000), 422),
    "a dare": lambda: ("POST /v1/decks", cards(body(text=filled("x")), 1), 422),
    "rows": lambda: (IMPORT, filled("x\n"), 422),
    "empty rows": lambda: (IMPORT, filled(';"",\t\n'), 422),
    "empty rows between bars": lambda: (IMPORT, filled("|,\n"), 422),
    "columns": lambda: (IMPORT, filled("x,;\t|"), 422),
    "rows and columns": lambda: (IMPORT, filled("x, suave;\t|" * 130 + "\n"), 422),
    "quotes": lambda: (IMPORT, filled('"'), 422),
    "open quotes": lambda: (IMPORT, filled('"x,'), 422),
    "spaces": lambda: (IMPORT, "x" + filled(" ") + "x", 422),
    "a row of marks": lambda: (IMPORT, "x" + filled(MARKS), 422),
    "json items": lambda: (IMPORT, "[" + filled("[],") + "[]]", 422),
    "json nesting": lambda: (IMPORT, filled("["), 422),
    "messages": lambda: (IMPORT, filled("[9:41, 2/3/27] Ana: x\n"), 422),
    "markdown": lambda: (IMPORT, "".join(f"- {n}{'[*a ' * 200}\n" for n in range(2000)), 422),
    "a workbook's far cell": lambda: (IMPORT, xlsx(A=cell("A1", "x") + cell("XFD5000", "y")), 422),
    "zeros": lambda: (IMPORT, filled("\0"), 422),
}
FRAMES = {
    "a frame's nesting": ('{"action":"play","moves":' + "[" * 30_000, "invalid"),
    "a frame's moves": (body(action="play", match="m", round=1, moves=[{}] * 7000), "invalid"),
    "a frame's number": ('{"action":"play","match":"m","round":' + "9" * 30_000 + "}", "invalid"),
    "a frame's match": (body(action="sync", match="m" * 30_000), "not_found"),
}


def cap(kind, most):
    resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def begin(name):
    print(name, flush=True)
    used = resource.getrusage(resource.RUSAGE_SELF)
    cap(resource.RLIMIT_CPU, int(used.ru_utime + used.ru_stime) + 1 + CPU_SECONDS_EACH)


def main():
    stack = Stack(seed=1)
    ana = Player(stack)
    socket = ana.connect()
    for path in ("/v1/decks", "/v1/tables"):  # so that importing them is not counted
        ana.ok("GET", path)
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    cap(resource.RLIMIT_AS, pages * resource.getpagesize() + MORE_MEMORY)
    cap(resource.RLIMIT_CORE, 0)
    for name, make in REQUESTS.items():
        route, data, status = make()
        begin(name)
        reply = ana.request(*route.split(), body=data)
        assert (reply.status, "code" in reply.json) == (status, True), reply.text[:500]
        assert len(reply.body) < 1000, "a refusal repeats what it was sent"
    for name, (frame, code) in FRAMES.items():
        begin(name)
        assert [answer["code"] for answer in socket.send(frame)] == [code]
    assert stack.troubles == []


if __name__ == "__main__":
    main()
