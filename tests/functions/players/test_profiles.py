import pytest

from dealt_core.players import rate_limits
from dealt_core.workflows import accounts
from tests.functions.players.scenes import (
    HOUR,
    items_with,
    line,
    lobby,
    look,
    match_between,
    of_kind,
    refusal,
    running,
    serve,
    states,
)
from tests.support.crowd import at_once
from tests.support.faults import EVERY_TIME, failing, intercepting, just_before
from tests.support.player import Player


def sign_up(stack, ip=None, headers=None, **body):
    return stack.request("POST", "/v1/players", json=body, ip=ip, headers=headers)


def test_a_name_is_all_that_a_guest_needs(stack):
    reply = sign_up(stack, name="Ana")

    assert reply.status == 201
    assert reply.json["player"] == {
        "id": reply.json["player"]["id"],
        "name": "Ana",
        "locale": "es",
        "time_zone": "UTC",
        "limit": "suave",
        "adult": False,
        "email": None,
        "summaries": True,
        "card_mail": True,
        "show_unreachable": True,
        "quiet_hours": {"start": "00:00", "end": "00:00"},
        "muted_tables": [],
        "terms_version": None,
        "warning": None,
        "banner": None,
    }
    assert Player(stack, token=reply.json["token"]).profile == reply.json["player"]
    assert items_with(stack, reply.json["token"].partition(".")[2]) == []


def test_the_locale_comes_from_accept_language_unless_it_is_given(stack):
    english = {"Accept-Language": "en-GB,es;q=0.5"}

    assert sign_up(stack, name="A", headers=english).json["player"]["locale"] == "en"
    assert sign_up(stack, name="A", locale="es", headers=english).json["player"]["locale"] == "es"


def test_good_names_stay_as_they_were_typed(stack):
    for name in ("Íñigo", "👩‍👩‍👧‍👦", "<b>x</b>", "ñ" * 40):
        assert Player(stack, name).ok("GET", "/v1/me")["name"] == name


def test_a_bad_field_is_named_and_changes_nothing(stack):
    ana = Player(stack)
    bad = {
        "name": ["", "   ", "\ud83d", "a\nb", "x" * 41, 7],
        "time_zone": ["Madrid", "", "../../etc/passwd", "Europe", "Europe/Madrid\x00", "x" * 9000],
        "locale": ["fr"],
        "limit": ["mild"],
        "adult": ["true", 1],
    }
    before = stack.items()

    for field, values in bad.items():
        for value in values:
            expected = (422, "invalid", field)
            assert refusal(sign_up(stack, **{"name": "Ana", field: value})) == expected
            assert refusal(ana.patch("/v1/me", {field: value})) == expected
    assert stack.items() == before


def test_a_time_zone_is_read_in_any_letter_case(stack):
    assert Player(stack, time_zone="europe/MADRID").profile["time_zone"] == "Europe/Madrid"


def test_going_above_suave_needs_the_statement_of_age(stack):
    ana = Player(stack)

    assert refusal(sign_up(stack, name="Bea", limit="picante")) == (403, "adults_only")
    assert refusal(ana.patch("/v1/me", {"limit": "picante"})) == (403, "adults_only")
    assert ana.ok("PATCH", "/v1/me", {"limit": "picante", "adult": True})["limit"] == "picante"
    assert refusal(ana.patch("/v1/me", {"limit": "intenso", "adult": False}))[1] == "adults_only"


def test_a_change_leaves_the_other_fields_alone(stack):
    ana = Player(stack, adult=True, limit="intenso", time_zone="Europe/Madrid")

    changed = ana.ok("PATCH", "/v1/me", {"locale": "en", "summaries": False, "email": "a@b.es"})

    assert changed == ana.ok("GET", "/v1/me") == ana.profile | {"locale": "en", "summaries": False}


@pytest.mark.parametrize("token", ["", "nonsense", "{id}.", "{id}.{zeros}", "ñ.ñ"])
def test_only_a_real_token_opens_an_account(stack, token):
    token = token.format(id=Player(stack).id, zeros="0" * 64)

    reply = stack.request("GET", "/v1/me", headers={"Authorization": f"Bearer {token}"})

    assert refusal(reply) == (401, "unauthorized")


def test_a_sign_up_that_lands_and_times_out_makes_one_player(stack):
    with failing(stack, "TransactWriteItems", landed=True):
        ana = Player(stack)

    assert ana.get("/v1/me").status == 200
    assert len(of_kind(stack, "profile")) == len(of_kind(stack, "token")) == 1
    assert [tally["used"]["N"] for tally in of_kind(stack, "tally")] == ["1", "1"]


def test_ten_friends_sign_up_at_once_behind_one_router_but_a_flood_waits(stack, monkeypatch):
    monkeypatch.setattr(rate_limits, "SIGN_UPS_BY_IP", rate_limits.Limit("sign-up", 30, HOUR))

    def one():
        return sign_up(stack, name="Ana", ip="203.0.113.9")

    replies = at_once([one] * 10)
    replies += [one() for _ in range(rate_limits.SIGN_UPS_BY_IP.most - 10)]
    refused = one()

    assert {reply.status for reply in replies} == {201}
    assert (refusal(refused), refused.headers["Retry-After"]) == ((429, "rate_limited"), "3600")
    assert sign_up(stack, name="Ana", ip="203.0.113.10").status == 201
    stack.advance(HOUR)
    assert one().status == 201


def test_a_new_name_is_in_every_game_by_the_next_read(stack):
    ana, bea = Player(stack, "Anastasia"), Player(stack, "Bea")
    seated, left, knocked = running(bea, ana), lobby(bea, ana), running(bea, Player(stack))
    ana.ok("POST", f"/v1/tables/{left['id']}/leave")
    ana.ok("POST", "/v1/tables/join", {"code": knocked["invite"]["code"]})
    match = match_between(ana, bea)
    stack.deliver = False

    ana.ok("PATCH", "/v1/me", {"name": "Nati"})

    assert line(look(bea, seated), ana)["name"] == look(bea, knocked)["knocks"][0]["name"] == "Nati"
    assert line(bea.ok("GET", f"/v1/matches/{match['id']}"), ana)["name"] == "Nati"
    assert items_with(stack, "Anastasia") == []


def test_the_outbox_carries_a_name_that_the_request_could_not(stack):
    ana, bea = Player(stack), Player(stack, "Bea")
    table = lobby(bea, ana)
    stack.deliver = False

    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        assert ana.patch("/v1/me", {"name": "Nati"}).status == 200
    assert line(look(bea, table), ana)["name"] == "Ana"
    stack.drain()

    assert line(look(bea, table), ana)["name"] == "Nati"


def test_a_request_leaves_slow_work_to_the_outbox(stack):
    ana = Player(stack)
    tables = [lobby(ana) for _ in range(4)]
    stack.deliver = False

    def slowly(call, make):
        stack.clock.sleep(2)
        return make()

    with intercepting(stack, "TransactWriteItems", slowly, times=EVERY_TIME):
        assert ana.patch("/v1/me", {"name": "Nati"}).status == 200
    assert {line(look(ana, table), ana)["name"] for table in tables} == {"Ana", "Nati"}
    stack.drain()

    assert {line(look(ana, table), ana)["name"] for table in tables} == {"Nati"}


def test_a_slow_rename_does_not_undo_a_later_one(stack):
    ana = Player(stack, "Ana")
    table = lobby(ana)
    stack.deliver = False
    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        ana.ok("PATCH", "/v1/me", {"name": "Nati"})

    back = just_before(stack, "TransactWriteItems", lambda: ana.patch("/v1/me", {"name": "Ana"}))
    with back, stack.acting_as("OutboxFunction"):
        accounts.propagate_profile(ana.id)

    assert line(look(ana, table), ana)["name"] == ana.ok("GET", "/v1/me")["name"] == "Ana"


def test_taking_back_the_statement_of_age_lowers_every_limit(stack):
    ana, bea = (Player(stack, name, adult=True, limit="infernal") for name in ("Ana", "Bea"))
    table = running(ana, bea, term="month")
    strong = next(card for card in look(bea, table)["hand"] if card["intensity"] != "suave")
    serve(bea, ana, table, strong["id"])
    stack.deliver = False

    assert ana.ok("PATCH", "/v1/me", {"adult": False})["limit"] == "suave"

    assert line(look(bea, table), ana)["limit"] == "suave"
    assert states(bea, table) == ["vetoed"]
    assert strong["text"] not in ana.get(f"/v1/tables/{table['id']}").text
