import pytest

from dealt_core.platform.problems import Problem, error_codes
from dealt_core.texts import Locale
from dealt_rules.illegal import Reason
from tests.support.faults import EVERY_TIME, failing
from tests.support.player import Player
from tests.support.tables import Table, refusal, sign_up

GOOD = {"deck": "piso", "term": "night"}


def test_every_reason_is_explained_in_both_languages():
    assert set(Reason) <= set(error_codes())
    for reason in Reason:
        problem = Problem(reason, facts={"needed": 5, "found": 4, "limit": "suave", "most": 5})
        assert problem.detail(Locale.ES) != problem.detail(Locale.EN)


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"term": "night"}, "deck", "required"),
        ({**GOOD, "deck": "nope"}, "deck", "no built-in deck"),
        ({**GOOD, "deck": ""}, "deck", "no built-in deck"),
        ({**GOOD, "deck": "\ud800" * 2000}, "deck", ""),
        ({**GOOD, "deck": 7}, "deck", "string"),
        ({**GOOD, "term": "year"}, "term", "'weekend'"),
        ({**GOOD, "limit": 2}, "limit", "'suave'"),
        ({**GOOD, "name": "   "}, "name", "visible"),
        ({**GOOD, "name": "a\nb"}, "name", "line break"),
        ({**GOOD, "name": "\udc00"}, "name", "Unicode"),
        ({**GOOD, "name": "x" * 41}, "name", "40 characters"),
        ({**GOOD, "name": "e" + "\u0301" * 300}, "name", "400 bytes"),
        (b"{", "body", "JSON"),
        (b"[]", "body", "JSON"),
        (b"null", "body", "JSON"),
        (b'{"deck": ' + b"9" * 5000 + b"}", "body", "JSON"),
        (b"\xff\xfe{}", "body", "JSON"),
        (b'{"a":' * 17 + b"1" + b"}" * 17, "body", "nested"),
        (b"[" * 200_000, "body", "nested"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_malformed_request_names_its_field_and_cause_and_changes_nothing(
    stack, body, field, cause
):
    ana = Player(stack, locale="en")
    before = stack.items()
    reply = ana.post("/v1/tables", **{"body" if isinstance(body, bytes) else "json": body})
    assert (refusal(reply), reply.json["field"]) == ((422, "invalid"), field)
    assert cause in reply.json["detail"]
    assert stack.items() == before


def test_json_is_read_as_curl_and_windows_send_it(stack):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = '\ufeff{"deck": "piso", "term": "night", "name": "Añil"}\r\n'
    assert Player(stack).post("/v1/tables", body=body, headers=form).json["name"] == "Añil"


def test_a_body_past_one_mebibyte_is_too_large(stack):
    body = '{"deck": "piso", "term": "night"}'.ljust(2**20)
    ana = Player(stack)
    assert ana.post("/v1/tables", body=body).status == 201
    assert refusal(ana.post("/v1/tables", body=body + " ")) == (413, "too_large")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer x", "Basic x", "Bearer ñ" + "é" * 3000])
def test_who_you_are_is_told_before_anything_else(stack, header):
    reply = stack.request("POST", "/v1/tables", body="{", headers={"Authorization": header})
    assert refusal(reply) == (401, "unauthorized")


def test_another_players_id_with_your_own_secret_is_no_token(stack):
    ana, bea = sign_up(stack, 2)
    ana.token = ana.token.replace(ana.id, bea.id)
    assert refusal(ana.get("/v1/tables")) == (401, "unauthorized")


@pytest.mark.parametrize("table_id", ["nope", "%C3%B1", "x" * 3000, "a%23b", "%00"])
def test_an_id_that_is_nobodys_is_not_found(stack, table_id):
    assert refusal(Player(stack).get(f"/v1/tables/{table_id}")) == (404, "not_found")


def test_to_an_outsider_every_route_of_a_table_is_not_found(stack):
    ana, bea, outsider = sign_up(stack, 3)
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    body = {"to": bea.id, "by": "day", "limit": "suave", "reason": "x"}
    posts = [f"{table.path}/{verb}" for verb in ("start", "extend", "rematch", "leave", "invite")]
    posts += [f"{table.path}/players/{bea.id}/{verb}" for verb in ("admit", "decline", "remove")]
    posts += [
        f"{card}/{verb}"
        for verb in ["serve", "accept", "counter", "shield", "refuse", "fulfil", "veto", "report"]
    ]
    requests = [("GET", table.path), ("PATCH", table.path), ("PUT", f"{table.path}/limit")]
    before = stack.items()
    for method, path in [*requests, *(("POST", path) for path in posts)]:
        assert refusal(outsider.request(method, path, body)) == (404, "not_found"), path
    assert stack.items() == before


def test_a_broken_rule_has_its_status_in_the_players_language_and_changes_nothing(stack):
    ana, bea = Player(stack, locale="es"), Player(stack, locale="en")
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    before = stack.items()
    assert refusal(ana.post(f"{card}/accept")) == (403, "not_your_card")
    assert ana.post(f"{card}/fulfil").json["detail"] == "Esa carta no está pendiente."
    assert bea.post(f"{card}/fulfil").json["detail"] == "That card is not pending."
    to_self = bea.post(
        f"{table.path}/cards/{table.view(bea)['hand'][0]['id']}/serve", {"to": bea.id}
    )
    assert (refusal(to_self), to_self.json["field"]) == ((422, "invalid"), "to")
    assert stack.items() == before


def test_a_store_that_stays_throttled_is_a_503_to_retry(stack):
    ana = Player(stack)
    with failing(stack, "TransactWriteItems", "ThrottlingException", times=EVERY_TIME):
        reply = ana.post("/v1/tables", GOOD)
    assert (refusal(reply), reply.headers["Retry-After"]) == ((503, "busy"), "1")
    stack.troubles.clear()


@pytest.mark.parametrize("cursor", ["a%20b", "%C3%B1", "x" * 65])
def test_a_cursor_that_we_did_not_give_is_invalid(stack, cursor):
    assert refusal(Player(stack).get(f"/v1/tables?cursor={cursor}")) == (422, "invalid")
