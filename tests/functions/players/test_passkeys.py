from base64 import urlsafe_b64encode

import pytest

from dealt_players.passkeys import routes
from tests.functions.players.scenes import MINUTE, of_kind, refusal
from tests.support.faults import failing, just_before
from tests.support.passkeys import PASSKEYS, add_passkey, authenticator
from tests.support.player import Player
from tools.authenticator import PRESENT

REFUSED = (422, "invalid", "credential")


@pytest.fixture
def ana(stack):
    return Player(stack)


@pytest.fixture
def phone(ana):
    return add_passkey(ana)


def options(stack):
    return stack.request("POST", "/v1/sign-in/passkey/options").json


def sign_in(stack, proof, **more):
    return stack.request("POST", "/v1/sign-in/passkey", json=proof, **more)


def test_a_passkey_signs_in_with_no_name_typed_and_is_listed_exported_and_deleted(stack, ana):
    phone = add_passkey(ana)
    stored = len(stack.items())
    asked = options(stack)
    assert len(stack.items()) == stored

    assert Player(stack, token=sign_in(stack, phone.get(asked)).json["token"]).id == ana.id

    (listed,) = ana.ok("GET", PASSKEYS)["items"]
    assert listed["last_used"] is not None
    assert ana.ok("GET", "/v1/me/export")["passkeys"] == [listed]
    ana.ok("DELETE", "/v1/me")
    assert of_kind(stack, "passkey") == []
    assert refusal(sign_in(stack, phone.get(options(stack)))) == REFUSED


def test_a_challenge_works_once_even_in_a_race_and_for_ten_minutes(stack, phone):
    proof = phone.get(options(stack))
    with just_before(stack, "TransactWriteItems", lambda: sign_in(stack, proof)):
        assert refusal(sign_in(stack, proof)) == REFUSED
    assert len(of_kind(stack, "token")) == 2

    late = phone.get(options(stack))
    stack.advance(10 * MINUTE)
    assert [refusal(sign_in(stack, one)) for one in (proof, late)] == [REFUSED] * 2


def test_only_our_own_challenge_for_signing_in_will_do(stack, ana, phone):
    for_adding = ana.ok("POST", f"{PASSKEYS}/options")["challenge"]
    for challenge in (for_adding, "f" * 75, ""):
        proof = phone.get(options(stack) | {"challenge": challenge})
        assert refusal(sign_in(stack, proof)) == REFUSED


@pytest.mark.parametrize(
    ("attribute", "value"), [("origin", "https://other.example"), ("flags", PRESENT)]
)
def test_another_origin_or_an_unverified_user_neither_signs_in_nor_adds(
    stack, ana, phone, attribute, value
):
    setattr(phone, attribute, value)

    assert refusal(sign_in(stack, phone.get(options(stack)))) == REFUSED
    assert (
        refusal(ana.post(PASSKEYS, phone.create(ana.ok("POST", f"{PASSKEYS}/options")))) == REFUSED
    )


def test_a_passkey_cannot_name_another_player_or_take_their_challenge(stack, ana, phone):
    eva = Player(stack, "Eva")
    evas = add_passkey(eva, "eva's")
    evas.user = phone.user

    assert refusal(sign_in(stack, evas.get(options(stack)))) == REFUSED
    assert (
        refusal(eva.post(PASSKEYS, evas.create(ana.ok("POST", f"{PASSKEYS}/options")))) == REFUSED
    )


def test_a_passkey_that_is_removed_while_it_signs_in_is_refused(stack, ana, phone):
    path = f"{PASSKEYS}/{ana.ok('GET', PASSKEYS)['items'][0]['id']}"
    assert Player(stack, "Eva").delete(path).status == 404
    proof = phone.get(options(stack))

    with just_before(stack, "TransactWriteItems", lambda: ana.ok("DELETE", path)):
        assert refusal(sign_in(stack, proof)) == REFUSED

    assert of_kind(stack, "passkey") == []


def test_adding_and_signing_in_survive_lost_answers(stack, ana):
    phone, key = authenticator(stack), {"Idempotency-Key": "k" * 32}
    made = phone.create(ana.ok("POST", f"{PASSKEYS}/options"))
    with failing(stack, "TransactWriteItems", landed=True):
        assert ana.ok("POST", PASSKEYS, made, key="k") == ana.ok("POST", PASSKEYS, made, key="k")

    proof = phone.get(options(stack))
    first, second = (sign_in(stack, proof, headers=key).json["token"] for _ in range(2))
    assert first == second


def test_a_player_has_only_so_many_and_none_is_made_twice(ana, phone, monkeypatch):
    assert len(ana.ok("POST", f"{PASSKEYS}/options")["excludeCredentials"]) == 1
    monkeypatch.setattr(routes, "MOST_PASSKEYS", 1)
    assert refusal(ana.post(f"{PASSKEYS}/options")) == (409, "too_many")


@pytest.mark.parametrize("junk", ["", "!", "AAAA", "e30", "WzFd", "_w", 7, None, []])
def test_junk_in_any_part_of_a_proof_is_refused(stack, ana, phone, junk):
    adding = authenticator(stack, "tablet").create(ana.ok("POST", f"{PASSKEYS}/options"))
    for path, proof in ((PASSKEYS, adding), ("/v1/sign-in/passkey", phone.get(options(stack)))):
        whole = proof["credential"]
        for part in whole["response"]:
            spoilt = whole | {"response": whole["response"] | {part: junk}}
            assert refusal(ana.post(path, {"credential": spoilt})) == REFUSED, part


def test_the_operators_android_app_is_an_origin_too(make_stack):
    certificate = bytes(range(224, 256))
    stack = make_stack(parameters={"AndroidFingerprints": f"typo, {certificate.hex(':').upper()}"})
    phone = add_passkey(Player(stack))
    phone.origin = f"android:apk-key-hash:{urlsafe_b64encode(certificate).decode().rstrip('=')}"

    assert sign_in(stack, phone.get(options(stack))).status == 200
