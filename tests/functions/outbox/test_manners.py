"""When a push makes a sound, what it says, and whom it leaves alone."""

import pytest

from tests.support.mail import card_mails
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, kinds, notices, refusal, sign_up
from tests.support.web_push import Subscription

DEVICES = "/v1/me/devices"


def with_an_iphone(player, **options):
    player.ok("POST", DEVICES, {"platform": "apns", "token": player.id.encode().hex(), **options})
    return player


def aps(stack):
    return [push["payload"]["aps"] for push in stack.pushes if push["platform"] == "apns"]


def android(stack):
    return [push["android"]["notification"] for push in fcm(stack) if "notification" in push]


def fcm(stack):
    return [p["payload"]["fcmV1Message"]["message"] for p in stack.pushes if p["platform"] == "fcm"]


def test_a_reminder_in_the_night_makes_no_sound_on_any_platform(stack):
    ana, bea = Player(stack), Player(stack, "Bea", time_zone="Atlantic/Azores")
    table = Table(ana, bea)
    with_an_iphone(bea).ok("POST", DEVICES, {"platform": "fcm", "token": "phone"})
    browser = Subscription().register(bea)
    table.serve(ana, bea)  # at 11:00 there, so the reminder comes at 06:12
    stack.advance(20 * HOUR)
    assert [push.get("sound") for push in aps(stack)] == ["default", None]
    assert [push["channel_id"] for push in android(stack)] == ["cards", "quiet"]
    assert [push["silent"] for push in browser.received(stack)] == [False, True]


@pytest.mark.parametrize(
    ("start", "end", "silent"),
    [
        ("13:00", "15:00", True),
        ("09:00", "13:00", False),
        ("22:00", "13:01", True),
        ("13:00", "13:00", False),
    ],
)
def test_quiet_hours_can_be_moved_or_switched_off(stack, start, end, silent):
    ana, bea = Player(stack), Player(stack, "Bea", time_zone="Europe/Madrid")  # it is 13:00
    assert bea.profile["quiet_hours"] == {"start": "23:00", "end": "08:00"}
    hours = {"start": start, "end": end}
    assert bea.ok("PATCH", "/v1/me", {"quiet_hours": hours})["quiet_hours"] == hours
    Table(ana, with_an_iphone(bea))
    assert ("sound" not in aps(stack)[-1]) is silent


@pytest.mark.parametrize(
    ("zone", "term", "silent"),
    [
        ("Europe/London", "weekend", True),
        (None, "weekend", False),
        ("Europe/London", "night", False),
    ],
)
def test_there_are_no_quiet_hours_without_a_zone_or_at_a_nights_table(stack, zone, term, silent):
    ana, bea = Player(stack), Player(stack, "Bea", time_zone=zone)
    stack.advance(11.5 * HOUR)  # to 23:30
    table = Table(ana, with_an_iphone(bea), term=term)
    assert ("sound" not in aps(stack)[-1]) is silent
    ana.ok("POST", f"{table.path}/extend", {"by": "day"})
    stack.advance(DAY)
    table.serve(ana, bea)
    assert ("sound" not in aps(stack)[-1]) is bool(zone), "the second night is an ordinary one"


def test_an_answer_lowers_the_badge_of_every_app_and_shows_nothing(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    with_an_iphone(bea).ok("POST", DEVICES, {"platform": "fcm", "token": "phone"})
    browser = Subscription().register(bea)
    bea.ok("POST", f"{table.serve(ana, bea)}/accept")
    assert aps(stack)[1:] == [{"badge": 0}]
    (bare,) = fcm(stack)[1:]
    assert bare["data"] == {"kind": "badge", "player": bea.id, "table": table.id, "badge": "0"}
    assert ("notification" in str(bare), len(browser.received(stack))) == (False, 1)


def test_a_removed_player_learns_no_later_name_from_the_inbox_or_the_export(stack):
    ana, bea, cai = sign_up(stack, 3, locale="en")
    table = Table(ana, bea, cai, name="El piso")
    table.serve(cai, bea)
    ana.ok("POST", f"{table.path}/players/{bea.id}/remove")
    ana.ok("PATCH", table.path, {"name": "Sin Bea"})
    cai.ok("PATCH", "/v1/me", {"name": "Caio"})
    for told in (notices(bea), bea.ok("GET", "/v1/me/export")["notices"]):
        assert [(notice["table_name"], notice["text"]) for notice in told] == [
            (None, "The cards are dealt. Look at your hand!"),
            (None, "Someone has served you a dare."),
            ("El piso", "You have been removed from the table."),
        ]


def test_a_table_that_nobody_named_is_named_in_its_readers_language(stack):
    ana, bea = Player(stack, locale="es"), Player(stack, "Bea", locale="en")
    bea.confirm_email("bea@example.com")
    table = Table(ana, bea, term="night")
    stack.advance(DAY)
    english = bea.ok("POST", "/v1/tables", {"deck": "piso", "term": "night"})["name"]
    assert table.view(ana)["name"] != english == notices(bea)[0]["table_name"]
    assert [mail["subject"].partition(":")[0] for mail in stack.mail[1:]] == [english] * 2


def test_quiet_hours_must_be_times_of_day(stack):
    reply = Player(stack).patch("/v1/me", {"quiet_hours": {"start": "24:00", "end": "08:00"}})
    assert (reply.status, reply.json["field"]) == (422, "quiet_hours.start")


def test_the_badge_counts_what_waits_at_every_table(stack):
    ana, bea = sign_up(stack, 2)
    first, second = Table(ana, bea), Table(ana, bea)
    with_an_iphone(bea).ok("POST", DEVICES, {"platform": "fcm", "token": "phone"})
    card = first.serve(ana, bea)
    second.serve(ana, bea)
    bea.ok("POST", f"{card}/accept")
    ana.ok("POST", f"{card}/fulfil")
    assert [
        (push["badge"], push.get("thread-id"), push.get("category")) for push in aps(stack)
    ] == [
        (1, first.id, "cards"),
        (2, second.id, "cards"),
        (1, None, None),
        (1, first.id, "tables"),
    ]
    assert [push["notification_count"] for push in android(stack)] == [1, 2, 1]


def test_a_muted_table_fills_the_inbox_and_sends_nothing_else(stack):
    ana, bea, cai = sign_up(stack, 3)
    muted, other = Table(ana, bea, cai), Table(ana, bea)
    with_an_iphone(bea)
    cai.confirm_email("cai@example.com")
    for player in (bea, cai):
        player.ok("PUT", f"/v1/me/mutes/{muted.id}")
        muted.serve(ana, player)
    other.serve(ana, bea)
    stack.advance(HOUR)
    assert bea.ok("GET", "/v1/me")["muted_tables"] == [muted.id]
    assert [push["thread-id"] for push in aps(stack)] == [other.id]
    assert (kinds(cai)[-1], card_mails(stack, "cai@example.com")) == ("served", [])
    assert refusal(cai.put(f"/v1/me/mutes/{other.id}")) == (404, "not_found")

    bea.ok("DELETE", f"/v1/me/mutes/{muted.id}")
    muted.serve(cai, bea)
    assert aps(stack)[-1]["thread-id"] == muted.id


def test_a_blocked_host_cannot_push_by_extending(stack):
    ana, bea, cai = sign_up(stack, 3)
    table = Table(ana, bea, cai)
    with_an_iphone(bea).ok("PUT", f"/v1/me/blocks/{ana.id}")
    with_an_iphone(cai)
    ana.ok("POST", f"{table.path}/extend", {"by": "day"})
    assert [push["token"] for push in stack.pushes] == [cai.id.encode().hex()]


def test_silence_is_told_to_each_side_in_its_own_words(stack):
    ana, bea = sign_up(stack, 2, locale="en")
    Table(ana, bea).serve(ana, bea)
    stack.advance(DAY + 60)
    assert [notices(player)[-1]["text"] for player in (ana, bea)] == [
        "Silence means yes: the dare for Bea is accepted.",
        "Silence means yes: you have accepted a dare by not answering.",
    ]


def test_a_push_tells_namesakes_apart_and_isolates_a_right_to_left_name(stack):
    bea, *others = (Player(stack, name, locale="en") for name in ("Bea", "Ana", "ana", "عمر"))
    table = Table(bea, *others)
    with_an_iphone(bea)
    for sender in others:
        table.serve(sender, bea)
    assert [
        push["alert"]["body"].removesuffix(" has served you a dare.") for push in aps(stack)
    ] == [
        "Ana",
        "ana (2)",
        "\u2068عمر\u2069",
    ]


def test_a_link_in_a_name_reaches_no_lock_screen_and_no_mail(stack):
    pest, bea, cai = Player(stack, "ven a trampa.com"), Player(stack), Player(stack)
    with_an_iphone(bea)
    cai.confirm_email("cai@example.com")
    table = Table(pest, bea, cai, term="night", name="https://trampa.com/x")
    table.serve(pest, bea)
    table.serve(pest, cai)
    stack.advance(DAY)
    assert "ven a" in aps(stack)[1]["alert"]["body"]
    assert len(stack.mail) == 4
    assert "trampa" not in str(stack.pushes) + str(stack.mail)
