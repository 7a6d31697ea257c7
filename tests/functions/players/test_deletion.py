import re
from itertools import count

import pytest

from dealt_core.workflows import accounts
from dealt_infra.runner.errors import Killed
from tests.functions.players.scenes import (
    DAY,
    PUSH_ON,
    ask_to_sign_in,
    items_with,
    line,
    lobby,
    look,
    match_between,
    new_phone,
    of_kind,
    own_deck,
    refusal,
    running,
    serve,
    states,
)
from tests.support.faults import failing, just_before
from tests.support.player import Player

NAME, ADDRESS = "Zoraida", "zora@example.com"
HERS = (NAME, ADDRESS, "Mazo secreto", "Reto sin repartir", "Motivo suyo")
# What may go on holding a deleted player's random id.
NAMELESS_KINDS = {"table", "match", "notice"}


@pytest.fixture
def stack(make_stack):
    return make_stack(parameters=PUSH_ON)


def settle_in(stack, bea, eva):
    """A player who has left her mark wherever one can."""
    zora = Player(stack, NAME)
    zora.confirm_email(ADDRESS)
    zora.ok("POST", "/v1/me/email", {"email": f"2{ADDRESS}"})
    zora.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "zoras-phone"})
    zora.connect()
    zora.ok("POST", "/v1/tickets")
    own_deck(zora, "Mazo secreto", text="Reto sin repartir")
    serve(zora, bea, running(zora, bea))
    zora.ok("POST", f"/v1/tables/{lobby(bea, zora)['id']}/leave")
    zora.ok("POST", "/v1/tables/join", {"code": running(bea, eva)["invite"]["code"]})
    match_between(zora, bea)
    zora.ok("POST", "/v1/matches", {"opponent": "anyone"})
    zora.ok("POST", f"/v1/players/{bea.id}/report", {"reason": "Motivo suyo"})
    eva.ok("POST", f"/v1/players/{zora.id}/report", {"reason": f"{NAME} insulta"})
    blocker, blocked = Player(stack), Player(stack)
    blocker.ok("PUT", f"/v1/me/blocks/{zora.id}")
    zora.ok("PUT", f"/v1/me/blocks/{blocked.id}")
    return zora


def assert_gone(stack, zora):
    assert {text: keys for text in HERS if (keys := items_with(stack, text))} == {}
    naming = [item for item in stack.items() if zora.id in str(item)]
    assert [item for item in naming if item["kind"]["S"] not in NAMELESS_KINDS] == []
    assert [item for item in naming if zora.id in item["pk"]["S"]] == []
    assert of_kind(stack, "errand") == [e for e in of_kind(stack, "errand") if asleep(e)]


def asleep(job):
    return job["state"]["S"] == "asleep"


@pytest.fixture
def friends(stack):
    return Player(stack, "Bea"), Player(stack, "Eva")


def test_deletion_leaves_nothing_of_the_player_in_any_item(stack, friends):
    zora = settle_in(stack, *friends)
    phone, socket = new_phone(stack, ADDRESS), zora.connect()
    ask_to_sign_in(stack, ADDRESS)
    assert all(items_with(stack, text) for text in HERS)
    stack.deliver = False

    assert zora.delete("/v1/me").status == 204

    assert refusal(zora.get("/v1/me")) == refusal(phone.get("/v1/me")) == (401, "unauthorized")
    assert socket.close_code is not None
    assert [text for text in HERS if items_with(stack, text)] == []
    pushed = len(stack.pushes)
    stack.drain()
    assert_gone(stack, zora)
    assert of_kind(stack, "mail_code") == of_kind(stack, "device_owner") == []
    assert (stack.sns.endpoints, len(stack.pushes)) == ([], pushed)
    assert len(of_kind(stack, "report")) == 2
    assert NAME not in str(stack.logs)


def test_deletion_reaches_what_has_expired_but_is_still_stored(stack, friends):
    zora = settle_in(stack, *friends)
    stack.removes_expired = False
    stack.advance(200 * DAY)
    assert len(items_with(stack, NAME)) > 4

    zora.ok("DELETE", "/v1/me")

    assert {text: keys for text in HERS if (keys := items_with(stack, text))} == {}
    assert [key for key in items_with(stack, zora.id) if zora.id in key[0]] == []


@pytest.mark.parametrize("start", range(4))
def test_deletion_finishes_wherever_the_function_dies(stack, friends, start):
    """Each run is killed a few writes further on than the last, which it must take up from."""
    zora = settle_in(stack, *friends)
    stack.deliver = False
    with failing(stack, "TransactWriteItems", Killed(), landed=True):
        zora.delete("/v1/me")
    stack.troubles.clear()
    assert zora.get("/v1/me").status == 401

    for allowed in count(start, 4):
        writes = count()

        def die(call, make, writes=writes, allowed=allowed):
            if call.operation not in ("Query", "BatchGetItem") and next(writes) == allowed:
                raise Killed
            return make()

        stack.cloud.interceptor = die
        try:
            with stack.acting_as("OutboxFunction"):
                accounts.erase(zora.id)
            break
        except Killed:
            assert [e for e in of_kind(stack, "errand") if e["job"]["S"] == "erase"]
    stack.cloud.interceptor = None
    stack.drain()

    assert allowed > 4
    assert_gone(stack, zora)


def test_the_outbox_does_it_all_if_the_request_dies_at_once(stack, friends):
    zora = settle_in(stack, *friends)

    with failing(stack, "TransactWriteItems", Killed(), landed=True):
        zora.delete("/v1/me")
    stack.troubles.clear()

    assert_gone(stack, zora)


def test_a_deletion_that_lands_and_times_out_succeeds(stack):
    zora = Player(stack, NAME)

    with failing(stack, "TransactWriteItems", landed=True):
        assert zora.delete("/v1/me").status == 204

    assert_gone(stack, zora)


def test_the_table_goes_on_when_its_host_is_deleted_with_cards_open(stack, friends):
    zora, (bea, eva) = Player(stack, NAME), friends
    bea.confirm_email("bea@example.com")
    deck = own_deck(zora, "Mazo secreto", size=40)
    table = running(zora, bea, eva, deck=deck)
    serve(zora, bea, table), serve(eva, zora, table), serve(bea, eva, table)

    def held():
        return [(card["id"], card["text"], card["intensity"]) for card in look(bea, table)["hand"]]

    hand = held()

    zora.ok("DELETE", "/v1/me")

    view = look(bea, table)
    assert (view["host"], view["status"], held()) == (bea.id, "running", hand)
    assert (line(view, zora)["name"], line(view, zora)["served"]) == ("Alguien que se fue", 1)
    assert states(bea, table) == ["expired", "expired", "waiting"]
    assert serve(eva, bea, table).status == 200
    stack.advance(3 * DAY)
    assert "Alguien que se fue" in stack.mail[-1]["text"]
    assert NAME not in str(stack.mail) + bea.get("/v1/me/export").text
    assert items_with(stack, "Mazo secreto") == []


def test_a_dealt_deck_outlives_its_owner_only_as_long_as_its_table(stack, friends):
    zora = Player(stack, NAME)
    running(zora, *friends, deck=own_deck(zora, size=40, text="Reto repartido"))
    zora.ok("DELETE", "/v1/me")
    assert items_with(stack, "Reto repartido")

    stack.advance(100 * DAY)

    assert items_with(stack, "Reto repartido") == items_with(stack, zora.id) == []


def test_the_address_is_free_at_once(stack, friends):
    zora, bea = Player(stack, NAME), friends[0]
    zora.confirm_email(ADDRESS)
    with failing(stack, "TransactWriteItems", Killed(), landed=True):
        stack.deliver = False
        zora.delete("/v1/me")
    stack.troubles.clear()

    bea.ok("POST", "/v1/me/email", {"email": ADDRESS})
    code = re.search(r"\d{6}", stack.mail[-1]["text"])[0]
    bea.ok("POST", "/v1/me/email/confirm", {"code": code})
    stack.drain()

    assert new_phone(stack, ADDRESS).id == bea.id


def test_nothing_in_flight_lands_after_a_deletion(stack, friends):
    bea, _ = friends
    link = lobby(bea)["invite"]["link"]

    for act in (
        lambda zora: zora.post("/v1/tables/join", {"link": link}),
        lambda zora: zora.patch("/v1/me", {"locale": "en"}),
        lambda zora: zora.put(f"/v1/me/blocks/{bea.id}"),
        lambda zora: bea.put(f"/v1/me/blocks/{zora.id}"),
        lambda zora: bea.post(f"/v1/players/{zora.id}/report", {"reason": NAME}),
    ):
        zora = Player(stack, NAME)
        with just_before(stack, "TransactWriteItems", lambda zora=zora: zora.delete("/v1/me")):
            assert act(zora).status in (401, 404)
        assert items_with(stack, NAME) == items_with(stack, zora.id) == []


@pytest.mark.parametrize("game", [lobby, match_between])
def test_a_slow_rename_puts_no_name_back(stack, friends, game):
    zora = Player(stack, "Zora")
    game(friends[0], zora)
    stack.deliver = False
    with failing(stack, "TransactWriteItems", Killed(), landed=True):
        zora.patch("/v1/me", {"name": NAME})
    stack.troubles.clear()
    met = []

    def delete_before_the_first_write(call, make):
        if call.operation not in ("Query", "BatchGetItem") and not met:
            met.append(call)
            zora.ok("DELETE", "/v1/me")
        return make()

    stack.cloud.interceptor = delete_before_the_first_write
    with stack.acting_as("OutboxFunction"):
        accounts.propagate_profile(zora.id)

    assert met
    assert items_with(stack, NAME) == []
