"""Passkeys, with real signatures from Chromium's virtual authenticator."""

from types import SimpleNamespace

from tests.support.admin import started_table
from tests.support.browser import Phone
from tests.support.player import Player

BUILT_IN = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
SIGN = """async (options) => (await navigator.credentials.get(
    {publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options)})).toJSON()"""


def with_authenticator(phone, *credentials):
    """Gives the function that lists its passkeys."""
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("WebAuthn.enable")
    made = tools.send("WebAuthn.addVirtualAuthenticator", {"options": BUILT_IN})
    for credential in credentials:
        tools.send("WebAuthn.addCredential", made | {"credential": credential})
    return lambda: tools.send("WebAuthn.getCredentials", made)["credentials"]


def test_a_guest_who_loses_their_phone_gets_back_in_with_a_touch(browser, shared_server):
    server, ana = shared_server, Player(shared_server, locale="en")
    site = SimpleNamespace(url=server.url.replace("127.0.0.1", "localhost"))
    started_table(server, host=ana)
    old, new = Phone(browser, site, ana), Phone(browser, site)

    def signed():
        options = server.request("POST", "/v1/sign-in/passkey/options").json
        return {"credential": new.page.evaluate(SIGN, options)}

    def refusal(proof):
        english = {"Accept-Language": "en"}
        reply = server.request("POST", "/v1/sign-in/passkey", json=proof, headers=english)
        return reply.json.get("detail", "")

    synced = with_authenticator(old)
    old.open("/").sees("Lose this phone")
    old.inspect("passkey-offer")
    old.tap("Add a passkey")
    old.sees("Passkey added")

    with_authenticator(new, *synced())
    new.open("/").tap("Sign in with a passkey")
    new.sees("Hello, Ana")

    proof = signed()
    assert refusal(proof) == ""
    assert "has been used" in refusal(proof)

    elsewhere = "http://localhost:1/"
    new.page.route(elsewhere, lambda route: route.fulfill(content_type="text/html", body=""))
    new.open(elsewhere)
    assert "not a passkey's answer for this site" in refusal(signed())

    old.open("/#/account").sees("last used")
    old.inspect("passkeys")
    old.tap("Remove", "Remove")
    old.sees("nothing to type")
    new.open("/")
    assert "has been removed" in refusal(signed())

    assert old.errors == new.errors == []
    for phone in (old, new):
        phone.context.close()
