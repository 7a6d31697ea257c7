"""Pausing sign-ups, the banner and the operator's words, with no deployment."""

import pytest

from dealt_core.admin import brake
from dealt_core.admin.answers import Refusal
from dealt_core.platform import store
from dealt_core.players.brake import CACHED, KEY
from tests.support.admin import serve, started_table
from tests.support.player import Player


def sign_up(stack):
    return stack.request("POST", "/v1/players", json={"name": "Cai", "locale": "en"})


def test_paused_sign_ups_turn_newcomers_away_with_the_banner_and_let_players_in(stack):
    ana = Player(stack)
    with stack.acting_as():
        brake.pause_sign_ups()
    refused = sign_up(stack)
    assert (refused.status, refused.json["code"]) == (403, "sign_ups_paused")
    assert (
        stack.request("POST", "/v1/sign-in/link", json=ana.ok("POST", "/v1/me/link")).status == 200
    )

    with stack.acting_as():
        brake.set_banner({"es": "Volvemos el lunes.", "en": "Back on Monday."})
    assert sign_up(stack).json["detail"].endswith("just now. Back on Monday.")
    with stack.acting_as():
        brake.resume_sign_ups()
    assert sign_up(stack).json["player"]["banner"] == "Back on Monday."


def test_a_player_reads_the_banner_in_their_language_or_else_in_the_one_given(stack):
    ana, bea = Player(stack, locale="es"), Player(stack, locale="en")

    def after(change, *arguments):
        with stack.acting_as():
            change(*arguments)
        return [player.ok("GET", "/v1/me")["banner"] for player in (ana, bea)]

    assert after(brake.set_banner, {"es": "Hola", "en": "Hello"}) == ["Hola", "Hello"]
    assert after(brake.set_banner, {"es": "", "en": "Hello"}) == ["Hello", "Hello"]
    assert after(brake.clear_banner) == [None, None]


def test_added_words_are_masked_and_kept_from_children_at_tables_already_dealt(stack):
    ana, bea, table = started_table(stack, host=Player(stack, "Zoquetón"))
    notes = f"{table}/cards/{serve(ana, bea, table)['id']}/notes"
    ana.ok("POST", notes, {"text": "Tira el Gato Azul"})

    def seen():
        return bea.ok("GET", table)["players"][0]["name"], len(bea.ok("GET", notes)["items"])

    with stack.acting_as():
        assert brake.add_words(["Zoquet*, gato azul"])["words"] == ["gato azul", "zoquet*"]
    assert seen() == ("•••", 0)
    with stack.acting_as():
        brake.remove_words(["zoquet*", "Gato azul"])
    assert seen() == ("Zoquetón", 1)


def test_a_warm_function_learns_of_a_change_within_half_a_minute_by_no_call_of_its_own(stack):
    ana, bea, table = started_table(stack)
    stack.deliver = False

    def calls_of_a_serve(sender, target):
        card = sender.ok("GET", table)["hand"][0]["id"]
        stack.clock.move_to(stack.now.replace(minute=stack.now.minute + 1))
        stack.calls.clear()
        sender.ok("POST", f"{table}/cards/{card}/serve", {"to": target.id})
        return [call.operation for call in stack.calls]

    assert calls_of_a_serve(ana, bea) == ["BatchGetItem", "TransactWriteItems"]
    with stack.acting_as():  # as another process would, which cannot touch this one's copy
        store.write(store.put(KEY.new(banner={"en": "Hello"})))
    assert CACHED.item is None
    assert calls_of_a_serve(bea, ana) == ["BatchGetItem", "TransactWriteItems"]
    assert CACHED.item.banner == {"en": "Hello"}


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (lambda: brake.set_banner({"es": "", "en": None}), "at least one language"),
        (lambda: brake.set_banner({"en": "x" * 201}), "1 to 200 characters"),
        (lambda: brake.add_words([" , "]), "at least one word"),
        (lambda: brake.add_words(["*"]), "only words"),
        (lambda: brake.add_words([f"word{n}" for n in range(201)]), "takes 200 words"),
        (lambda: brake.remove_words(["gato"]), "not among"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(stack, command, told):
    with stack.acting_as(), pytest.raises(Refusal, match=told):
        command()
    assert stack.items() == []
