"""The main path in the two engines that the other tests do not use."""

import pytest

from tests.support import engines
from tests.support.player import Player

# Selenium warns about a call that it makes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture
def window(engine, tmp_path):
    with engine(tmp_path) as opened:
        yield opened


# `server` has the modules as they are written, and `shared_server` has the bundle.
@pytest.mark.parametrize(
    ("engine", "served_by"), [(engines.firefox, "server"), (engines.webkit, "shared_server")]
)
def test_a_newcomer_plays_a_table_and_a_match_and_keeps_their_seat(window, served_by, request):
    server = request.getfixturevalue(served_by)
    ana = Player(server, "Ana", locale="en")
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend", "name": "Luna"})
    path = f"/v1/tables/{table['id']}"

    window.open(table["invite"]["link"])
    window.sees("Luna")
    window.type("Your name", "Bea")
    window.tap("", "form button:not([type=button])")
    window.until(lambda: len(ana.ok("GET", path)["players"]) == 2, "her seat")
    dealt = ana.ok("POST", f"{path}/start")
    bea = next(player["id"] for player in dealt["players"] if player["id"] != ana.id)
    card = dealt["hand"][0]
    ana.ok("POST", f"{path}/cards/{card['id']}/serve", {"to": bea})
    window.sees(card["text"])
    window.tap("Accept")
    window.sees("Mark done")
    window.tap("", ".hand .dare")
    window.tap("Ana")
    window.sees("Your hand · 7")
    window.require_no_error()

    window.until(lambda: window.run("return !!navigator.serviceWorker.controller"), "the worker")
    window.run("localStorage.clear()")  # only the cookie is left
    window.open(server.url)
    window.tap("Luna")
    window.sees("Your hand · 7")
    server.advance(61 * 3600)
    window.sees("Served the most")
    window.require_no_error()

    window.open(server.url)
    window.tap("Play a bot")
    window.tap("Ready")
    window.until(lambda: window.run("return document.querySelector('.pile .card')"), "the flip")
    window.require_no_error()
