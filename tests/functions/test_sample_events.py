"""The files in events/, fed straight to the handlers."""

import json
from pathlib import Path

import pytest

from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, sign_up

EVENTS = Path(__file__).parents[2] / "events"
SAMPLE_HOST = "https://a1b2c3d4e5.execute-api.eu-west-1.amazonaws.com"


def event(name, player=None, **changes):
    text = (EVENTS / f"{name}.json").read_text(encoding="utf-8")
    for old, new in {**changes, "PLAYER.SECRET": player.token if player else ""}.items():
        text = text.replace(old, new)
    return json.loads(text)


def answer(stack, function, sample, status):
    reply = stack.invoke(function, sample)
    assert reply["statusCode"] == status, reply
    assert all(isinstance(value, str) for value in reply["headers"].values())
    return json.loads(reply["body"])


@pytest.fixture
def overdue(stack):
    """A table whose card has waited a day, with nothing having looked."""
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    table.serve(ana, bea)
    for schedule in stack.schedules:
        stack.scheduler.drop(schedule["name"])
    stack.removes_expired = False
    stack.advance(DAY)
    return table


def test_sign_up(stack):
    made = answer(stack, "PlayersFunction", event("http-sign-up"), 201)
    assert Player(stack, token=made["token"]).name == "Íñigo"


def test_list_decks(stack):
    decks = answer(stack, "DecksFunction", event("http-list-decks", Player(stack)), 200)
    assert {deck["id"] for deck in decks["items"]} == {
        "pareja",
        "piso",
        "familia",
        "amigos",
        "viaje",
        "fiesta",
    }


@pytest.mark.parametrize(
    ("function", "name", "path"),
    [("TablesFunction", "http-create-table", "j"), ("MatchesFunction", "http-create-match", "m")],
)
def test_an_invite_link_points_to_the_gateway_that_was_called(stack, function, name, path):
    made = answer(stack, function, event(name, Player(stack)), 201)
    assert made["invite"]["link"].startswith(f"{SAMPLE_HOST}/{path}/")


def test_with_a_custom_domain_an_invite_link_points_there(make_stack):
    certificate = "arn:aws:acm:us-east-1:123456789012:certificate/x"
    stack = make_stack(parameters={"DomainName": "play.example", "CertificateArn": certificate})
    made = answer(stack, "TablesFunction", event("http-create-table", Player(stack)), 201)
    assert made["invite"]["link"].startswith("https://play.example/j/")


def test_serve(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    card = table.view()["hand"][0]["id"]
    sample = event("http-serve", ana, TABLE_ID=table.id, CARD_ID=card, TARGET_ID=bea.id)
    (served,), (seen,) = (
        answer(stack, "CardsFunction", sample, 200)["cards"],
        table.view(bea)["cards"],
    )
    assert served | {part: seen[part] for part in ("actions", "why_not")} == seen


@pytest.mark.parametrize(
    ("function", "name"),
    [("DeadlinesFunction", "schedule-table"), ("OutboxFunction", "stream-ttl")],
)
def test_a_schedule_or_a_backstop_settles_its_table(stack, overdue, function, name):
    stack.invoke(function, event(name, TABLE_ID=overdue.id))
    assert kinds(overdue.host)[-1] == "auto_accepted"


def test_a_job_that_is_no_longer_in_the_store_is_not_run_again(stack, overdue):
    before = stack.items()
    reply = stack.invoke("OutboxFunction", event("stream-outbox-job", TABLE_ID=overdue.id))
    assert (reply, stack.items()) == ({"batchItemFailures": []}, before)


@pytest.mark.parametrize(("bounce", "mails"), [("Permanent", 0), ("Transient", 1)])
def test_only_a_permanent_bounce_stops_mail(stack, bounce, mails):
    stack.invoke("BouncesFunction", event("sns-bounce", Permanent=bounce))
    Player(stack).ok("POST", "/v1/me/email", {"email": "ana@example.com"})
    assert len(stack.mail) == mails
