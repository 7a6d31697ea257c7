"""A player with a passkey."""

from tools.authenticator import Authenticator

PASSKEYS = "/v1/me/passkeys"


def authenticator(stack, name="phone"):
    site = stack.request("GET", "/v1/config").json["terms_url"].removesuffix("/terms")
    return Authenticator(site.replace("127.0.0.1", "localhost"), name)


def add_passkey(player, name="phone"):
    phone = authenticator(player.stack, name)
    player.ok("POST", PASSKEYS, phone.create(player.ok("POST", f"{PASSKEYS}/options")))
    return phone
