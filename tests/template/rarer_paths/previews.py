"""A chat that fetches an invite's page."""

from tests.support.player import Player


def walk(stack):
    table = Player(stack).ok("POST", "/v1/tables", {"deck": "piso", "term": "night"})
    stack.request("GET", "/j/" + table["invite"]["link"].partition("/j/")[2])
