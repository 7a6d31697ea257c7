"""Small set-ups that the tests of accounts share."""

import json

from tests.support.player import Player, mailed_code

MINUTE, HOUR, DAY = 60, 3600, 86400
PUSH_ON = {"FcmApplicationArn": "arn:aws:sns:us-east-1:123456789012:app/GCM/dealt"}


def lobby(host, *guests, deck="piso", term="weekend"):
    table = host.ok("POST", "/v1/tables", {"deck": deck, "term": term})
    for guest in guests:
        guest.ok("POST", "/v1/tables/join", {"link": table["invite"]["link"]})
    return table


def running(host, *guests, **options):
    return host.ok("POST", f"/v1/tables/{lobby(host, *guests, **options)['id']}/start")


def look(player, table):
    return player.ok("GET", f"/v1/tables/{table['id']}")


def line(view, player):
    return next(seat for seat in view["players"] if seat["id"] == player.id)


def serve(sender, target, table, card=None):
    card = card or look(sender, table)["hand"][0]["id"]
    return sender.post(f"/v1/tables/{table['id']}/cards/{card}/serve", {"to": target.id})


def states(player, table):
    return [card["state"] for card in look(player, table)["cards"]]


def match_between(host, guest):
    match = host.ok("POST", "/v1/matches", {})
    return guest.ok("POST", "/v1/matches/join", {"link": match["invite"]["link"]})


def own_deck(player, name="Mío", *, size=20, text="Reto propio"):
    cards = [{"text": f"{text} {n}", "intensity": "suave"} for n in range(size)]
    body = json.dumps({"name": name, "cards": cards, "audience": "everyone"}, ensure_ascii=False)
    return player.ok("POST", "/v1/decks", body=body)["id"]


def ask_to_sign_in(stack, email, **options):
    return stack.request("POST", "/v1/sign-in", json={"email": email}, **options)


def try_code(stack, email, code, **options):
    body = {"email": email, "code": code}
    return stack.request("POST", "/v1/sign-in/confirm", json=body, **options)


def new_phone(stack, email):
    assert ask_to_sign_in(stack, email).status == 202
    reply = try_code(stack, email, mailed_code(stack, email))
    assert reply.status == 200, reply.text
    return Player(stack, token=reply.json["token"])


def other_than(code, by=1):
    return f"{(int(code) + by) % 1_000_000:06}"


def refusal(reply):
    """The status, the code and the field, if there is one."""
    return reply.status, *filter(None, map(reply.json.get, ("code", "field")))


def of_kind(stack, kind):
    return [item for item in stack.items() if item["kind"]["S"] == kind]


def items_with(stack, text):
    """The keys of every item in which a text appears."""
    return [
        (item["pk"]["S"], item["sk"]["S"])
        for item in stack.items()
        if text in json.dumps(item, ensure_ascii=False)
    ]
