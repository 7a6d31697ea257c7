import re

import pytest

from dealt_core.players import rate_limits
from dealt_infra.runner.errors import Killed
from dealt_infra.runner.services.socket_gateway import Refused
from tests.functions.players.scenes import (
    MINUTE,
    PUSH_ON,
    ask_to_sign_in,
    items_with,
    lobby,
    look,
    new_phone,
    of_kind,
    other_than,
    refusal,
    running,
    try_code,
)
from tests.support.faults import failing, just_before
from tests.support.player import Player, mailed_code

ANA, NOBODY = "ana@example.com", "nobody@example.com"
HOME = {"ip": "192.0.2.1"}
WRONG = (422, "invalid", "code")


@pytest.fixture
def stack(make_stack):
    return make_stack(parameters=PUSH_ON)


@pytest.fixture
def ana(stack):
    ana = Player(stack, locale="en")
    ana.confirm_email(ANA)
    return ana


def code_for_ana(stack):
    assert ask_to_sign_in(stack, ANA.upper()).status == 202
    return mailed_code(stack, ANA)


def test_a_new_phone_has_the_same_hands_and_the_old_one_goes_on(stack, ana):
    table = running(ana, Player(stack, "Bea"))

    phone = new_phone(stack, ANA)

    assert (phone.id, phone.token != ana.token) == (ana.id, True)
    assert look(phone, table)["hand"] == look(ana, table)["hand"]
    assert "sign-in" in stack.mail[-1]["subject"]


def test_nothing_in_the_answers_tells_a_known_address_from_an_unknown_one(stack):
    Player(stack).confirm_email(ANA)
    stack.advance(24 * 60 * MINUTE)

    def answers(email):
        for _ in range(rate_limits.MAILS_TO_INBOX.most + 1):
            for reply in (ask_to_sign_in(stack, email, **HOME), try_code(stack, email, "wrong")):
                yield reply.status, reply.text, reply.headers.get("Retry-After")

    known = list(answers(ANA))

    assert known == list(answers(NOBODY))
    assert {status for status, _, _ in known} == {202, 422, 429}
    assert {mail["to"] for mail in stack.mail} == {ANA}


def test_ses_refusing_does_not_give_an_account_away(stack, ana):
    with failing(stack, "SendEmail", "TooManyRequestsException"):
        assert ask_to_sign_in(stack, ANA).status == 202

    assert "code not mailed" in stack.troubles.pop()


def test_an_unconfirmed_address_signs_nobody_in(stack):
    Player(stack).ok("POST", "/v1/me/email", {"email": ANA})

    ask_to_sign_in(stack, ANA)

    assert len(stack.mail) == 1
    assert refusal(try_code(stack, ANA, mailed_code(stack, ANA))) == WRONG


def test_a_sign_in_code_has_five_tries_and_fifteen_minutes(stack, ana):
    code = code_for_ana(stack)
    for number in range(1, 6):
        assert refusal(try_code(stack, ANA, other_than(code, number))) == WRONG
    assert refusal(try_code(stack, ANA, code)) == WRONG

    code = code_for_ana(stack)
    stack.removes_expired = False
    stack.advance(15 * MINUTE)
    assert refusal(try_code(stack, ANA, code)) == WRONG


def test_two_phones_with_one_code_get_one_token(stack, ana):
    code = code_for_ana(stack)

    with just_before(stack, "TransactWriteItems", lambda: try_code(stack, ANA, code)):
        assert refusal(try_code(stack, ANA, code)) == WRONG

    assert len(of_kind(stack, "token")) == 2


def test_a_code_is_worth_nothing_once_the_address_has_left_the_account(stack, ana):
    code = code_for_ana(stack)

    with just_before(stack, "TransactWriteItems", lambda: ana.delete("/v1/me/email")):
        assert refusal(try_code(stack, ANA, code)) == WRONG


def test_signing_in_survives_writes_that_land_and_time_out(stack, ana):
    with failing(stack, "TransactWriteItems", landed=True):
        code = code_for_ana(stack)
    with failing(stack, "TransactWriteItems", landed=True):
        token = try_code(stack, ANA, code).json["token"]

    assert Player(stack, token=token).id == ana.id
    assert len(stack.mail) == len(of_kind(stack, "token")) == 2


def test_one_address_cannot_guess_at_many_accounts(stack, ana):
    code, ip = code_for_ana(stack), "203.0.113.9"
    for number in range(rate_limits.WRONG_MAIL_CODES_BY_IP.most):
        assert try_code(stack, f"n{number}@example.com", "000000", ip=ip).status == 422

    assert refusal(try_code(stack, ANA, code, ip=ip)) == (429, "rate_limited")
    assert try_code(stack, ANA, code).status == 200


def test_signing_out_ends_one_phone_at_once_and_leaves_the_other(stack, ana):
    tablet = new_phone(stack, ANA)
    for player, device in ((ana, "phone"), (tablet, "tablet")):
        player.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": device})
    sockets = ana.connect(), tablet.connect()
    ticket = ana.ok("POST", "/v1/tickets")["url"]
    stack.deliver = False

    assert ana.post("/v1/sign-out").status == 204

    assert refusal(ana.get("/v1/me")) == (401, "unauthorized")
    assert [socket.close_code is not None for socket in sockets] == [True, False]
    assert len(of_kind(stack, "device")) == 1
    with pytest.raises(Refused):
        stack.connect(ticket)
    lobby(tablet, Player(stack, "Bea"))
    stack.drain()
    assert [push["token"] for push in stack.pushes] == ["tablet"]


def test_the_outbox_finishes_a_sign_out_that_died(stack, ana):
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    socket = ana.connect()

    with failing(stack, "TransactWriteItems", Killed(), landed=True):
        assert ana.post("/v1/sign-out").status >= 500
    stack.troubles.clear()

    assert socket.close_code is not None
    assert of_kind(stack, "device") == stack.sns.endpoints == []


def test_a_repeat_of_a_sign_out_succeeds_for_its_own_token_and_key_alone(stack, ana):
    tablet = new_phone(stack, ANA)
    forged = {"Authorization": f"Bearer {ana.id}.{'0' * 64}"}

    assert [ana.post("/v1/sign-out", key="k").status for _ in range(2)] == [204, 204]

    assert ana.post("/v1/sign-out").status == ana.post("/v1/sign-out", key="other").status == 401
    assert ana.post("/v1/sign-out", key="k", headers=forged).status == 401
    assert refusal(tablet.post("/v1/sign-out", key="k")) == (422, "idempotency_key_reused")
    assert tablet.get("/v1/me").status == 200


def test_a_sign_out_that_lands_and_times_out_succeeds(stack, ana):
    with failing(stack, "TransactWriteItems", landed=True):
        assert ana.post("/v1/sign-out").status == 204


STRANGER, KEY = {"ip": "198.51.100.7"}, {"Idempotency-Key": "0f8fad5b-d9cb-469f-a165-70867728950e"}


def test_a_stranger_who_asks_and_guesses_neither_replaces_nor_spends_my_code(stack, ana):
    ask_to_sign_in(stack, ANA, **HOME)
    code = mailed_code(stack, ANA)

    asks = [ask_to_sign_in(stack, ANA, **STRANGER).status for _ in range(12)]
    for number in range(1, 12):
        assert refusal(try_code(stack, ANA, other_than(code, number), **STRANGER)) == WRONG

    assert asks.count(202) == rate_limits.MAILS_TO_INBOX.most
    assert refusal(try_code(stack, ANA, code, **STRANGER)) == WRONG
    assert try_code(stack, ANA, code, **HOME).status == 200
    assert new_phone(stack, ANA).id == ana.id


def test_a_code_still_works_after_the_phone_has_changed_networks(stack, ana):
    assert try_code(stack, ANA, code_for_ana(stack), ip="198.51.100.8").status == 200


def mailed_link(stack):
    return {"code": re.search(r"http\S+/#/link/\S+", stack.mail[-1]["text"])[0]}


def by_link(stack, link, **options):
    return stack.request("POST", "/v1/sign-in/link", json=link, **options)


def test_when_a_crowd_has_used_up_the_days_mail_the_last_link_lets_me_in(stack, ana):
    most = rate_limits.SIGN_IN_MAILS_DAILY.most
    for number in range(most + 5):
        ask_to_sign_in(stack, ANA, ip=f"198.51.100.{number}")
        ask_to_sign_in(stack, ANA.replace("@", f"+{number}@"), ip=f"198.51.100.{number}")
    assert len(stack.mail) == 1 + most
    stack.advance(24 * 60 * MINUTE - 1)

    refused = ask_to_sign_in(stack, ANA, headers={"Accept-Language": "en"})

    assert refused.status == 429
    assert "The link in the latest" in refused.json["detail"]
    assert by_link(stack, mailed_link(stack)).json["player"]["id"] == ana.id
    assert by_link(stack, mailed_link(stack)).status == 422


def test_a_mails_link_ends_when_its_code_is_used_or_the_address_leaves(stack, ana):
    new_phone(stack, ANA)
    assert by_link(stack, mailed_link(stack)).status == 422

    code_for_ana(stack)
    link = mailed_link(stack)
    ana.confirm_email("new@example.com")
    assert by_link(stack, link).status == 422


def test_two_browsers_with_one_link_code_get_one_token(stack, ana):
    link = {"code": ana.ok("POST", "/v1/me/link")["code"]}

    with just_before(stack, "TransactWriteItems", lambda: by_link(stack, link)):
        assert by_link(stack, link).status == 422

    assert len(of_kind(stack, "token")) == 2


def test_a_browser_that_keeps_the_account_already_can_end_the_link_code(stack, ana):
    link = {"code": ana.ok("POST", "/v1/me/link")["code"]}

    ana.ok("DELETE", "/v1/me/link")

    assert by_link(stack, link).status == 422
    assert len(of_kind(stack, "token")) == 1


@pytest.mark.parametrize("way", ["players", "sign-in/confirm", "sign-in/link"])
def test_a_lost_answer_is_given_again_with_the_same_token_for_ten_minutes(stack, ana, way):
    body = {"name": "Bea", "email": ANA, "code": code_for_ana(stack)}
    body |= mailed_link(stack) if way.endswith("link") else {}

    def ask():
        return stack.request("POST", f"/v1/{way}", json=body, headers=KEY).json.get("token")

    token = ask()
    assert ask() == token
    assert len(of_kind(stack, "token")) == 2
    assert items_with(stack, token.partition(".")[2]) == []
    assert Player(stack, token=token).name == ("Bea" if way == "players" else "Ana")
    stack.advance(10 * MINUTE)
    assert ask() != token


def test_a_key_that_could_be_guessed_or_whose_session_has_ended_opens_nobodys_account(stack):
    def sign_up(headers):
        return stack.request("POST", "/v1/players", json={"name": "Bea"}, headers=headers)

    assert len({sign_up({"Idempotency-Key": "1"}).json["player"]["id"] for _ in range(2)}) == 2
    Player(stack, token=sign_up(KEY).json["token"]).ok("POST", "/v1/sign-out")
    assert refusal(sign_up(KEY)) == (422, "idempotency_key_reused")


def test_a_session_that_was_ended_from_another_is_told_so(stack, ana):
    tablet = new_phone(stack, ANA)
    (other,) = (s for s in ana.ok("GET", "/v1/me/sessions")["items"] if not s["current"])

    ana.ok("DELETE", f"/v1/me/sessions/{other['id']}")
    ana.ok("POST", "/v1/sign-out")

    told = [p.get("/v1/me", headers={"Accept-Language": "en"}) for p in (tablet, ana)]
    assert [refusal(reply) for reply in told] == [(401, "unauthorized")] * 2
    assert ["another phone" in reply.json["detail"] for reply in told] == [True, False]


@pytest.mark.parametrize(
    "pasted", [f"Ana García <{ANA}>", f"\u202a{ANA}\u202c", f"\u200b {ANA}", f"mailto:{ANA}"]
)
def test_an_address_is_understood_as_people_paste_it(stack, ana, pasted):
    assert ask_to_sign_in(stack, pasted).status == 202
    assert [mail["to"] for mail in stack.mail] == [ANA, ANA]
