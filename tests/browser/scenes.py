"""Tables set up over HTTP, for the tests of Dealt's screens."""

from tests.support.player import Player


def cast(server, *names, **profile):
    return [Player(server, name, **{"locale": "en", **profile}) for name in names]


def lobby(host, *guests, **fields):
    table = host.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend", **fields})
    for guest in guests:
        guest.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    return table


def running_table(host, *guests, **fields):
    return host.ok("POST", f"{path_of(lobby(host, *guests, **fields))}/start")


def path_of(table):
    return f"/v1/tables/{table['id']}"


def screen_of(table):
    return f"/#/table/{table['id']}"


def serve_over_http(table, sender, target, *moves):
    """Serves the first card of a hand. The target then makes `moves` with it."""
    card = sender.ok("GET", path_of(table))["hand"][0]
    sender.ok("POST", f"{path_of(table)}/cards/{card['id']}/serve", {"to": target.id})
    for move in moves:
        target.ok("POST", f"{path_of(table)}/cards/{card['id']}/{move}")
    return card
