import json
from datetime import timedelta
from unittest.mock import ANY

import pytest

from dealt_core.games.matches.news import MatchNoticeKind
from dealt_core.texts import catalogue
from dealt_rules.dealt.events import NoticeKind
from tests.formats.test_formats import put_raw
from tests.support.faults import EVERY_TIME, failing, lose_endpoint
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, kinds, notices, refusal, sign_up

DEVICES = "/v1/me/devices"


@pytest.fixture
def table(stack):
    return Table(*sign_up(stack, 3, locale="en"), name="El piso")


def register(player, platform="fcm", token="phone"):
    return player.ok("POST", DEVICES, {"platform": platform, "token": token})


def pushed_ids(stack):
    return [push["payload"]["fcmV1Message"]["message"]["data"]["id"] for push in stack.pushes]


def test_every_kind_of_notice_has_a_push():
    assert set(catalogue.section("notices")) >= {*NoticeKind, *MatchNoticeKind}


def test_a_notice_reaches_the_inbox_the_socket_and_both_phones_with_one_id(stack, table):
    ana, bea, cai = table.players
    register(bea, "apns", "AB" * 32)
    register(bea, "fcm")
    target, onlooker = bea.connect(), cai.connect()
    table.serve(ana, bea)

    notice = notices(bea)[-1]
    changed = {"type": "table", "id": table.id, "version": table.view()["version"]}
    assert target.received == [changed, {"type": "notice", "notice": notice}]
    assert onlooker.received == [changed]
    payloads = {push["platform"]: push["payload"] for push in stack.pushes}
    words = {"title": "El piso", "body": "Ana has served you a dare."}
    fcm = payloads["fcm"]["fcmV1Message"]["message"]
    assert (payloads["apns"]["aps"]["alert"], payloads["apns"]["id"]) == (words, notice["id"])
    assert (fcm["notification"], fcm["data"]["id"]) == (words, notice["id"])
    # Where expo-notifications looks for them.
    ids = {name: notice[name] for name in ("id", "kind", "table", "card")} | {"player": bea.id}
    assert payloads["apns"]["body"] == ids
    assert fcm["data"] == ids | {"tag": notice["id"], "group": table.id}


def test_a_served_card_is_heard_after_two_calls_and_delivered_in_eight(stack):
    ana, bea = sign_up(stack, 2)
    other, table = Table(ana, bea), Table(ana, bea)
    other.serve(ana, bea)
    register(bea)
    socket = bea.connect()
    stack.calls.clear()
    table.serve(ana, bea)

    calls = [call.operation for call in stack.calls if call.function == "OutboxFunction"]
    calls.remove("CreateSchedule")  # a table's timer, which later cards share
    assert (calls.index("PostToConnection"), len(calls)) == (2, 8)
    assert [frame["type"] for frame in socket.received] == ["table", "notice"]
    (push,) = (push["payload"]["fcmV1Message"]["message"] for push in stack.pushes)
    assert push["android"]["notification"]["notification_count"] == 2


@pytest.mark.parametrize("platform", ["apns", "fcm"])
def test_an_expo_token_is_refused_and_the_right_one_is_named(stack, platform):
    body = {"platform": platform, "token": "ExponentPushToken[xxxxxxxxxxxxxxxxxxxxxx]"}
    reply = Player(stack).post(DEVICES, body)
    assert (reply.status, reply.json["field"]) == (422, "token")
    assert "getDevicePushTokenAsync" in reply.json["detail"]


def test_a_failure_half_way_repeats_the_push_with_its_id_but_not_the_notice(stack, table):
    ana, bea, _ = table.players
    register(bea)
    with failing(stack, "CreateSchedule", RuntimeError("out of memory")):
        table.serve(ana, bea)
    assert kinds(bea) == ["started", "served"]
    assert pushed_ids(stack) == [notices(bea)[-1]["id"]] * 2
    assert "job failed" in stack.troubles.pop()


def test_a_timer_that_scheduler_refuses_is_set_later_and_repeats_no_push(stack, table):
    ana, bea, _ = table.players
    register(bea)
    with failing(stack, "CreateSchedule", "InternalServerException"):
        table.serve(ana, bea)
    assert (len(stack.pushes), len(stack.schedules)) == (1, 3)


def test_a_stream_that_repeats_itself_tells_nobody_twice(stack, table):
    ana, bea, _ = table.players
    register(bea)
    socket = bea.connect()
    stack.deliver = False
    table.serve(ana, bea)
    records = stack.stream.pending
    stack.drain()
    stack.invoke("OutboxFunction", {"Records": records})
    assert (len(records), len(stack.pushes), kinds(bea)) == (1, 1, ["started", "served"])
    assert len(socket.received) == 2


def test_news_in_flight_from_format_2_is_told_with_its_topic_as_its_kind(stack, table):
    ana, bea, _ = table.players
    stack.deliver = False
    table.serve(ana, bea)
    stack.stream.drop(stack.stream.pending)
    (job,) = (item for item in stack.items() if item["sk"]["S"].startswith("ERRAND#news"))
    news = json.loads(job["details"]["S"])
    del news["relieved"]
    news["happenings"][0] |= {"kind": "reminder", "topic": "nudge"}
    put_raw(stack, job | {"format": {"N": "2"}, "details": {"S": json.dumps(news)}})
    stack.drain()
    assert kinds(bea) == ["started", "nudge"]


def test_news_that_the_stream_gave_up_on_comes_back_by_itself(stack, table):
    ana, bea, _ = table.players
    stack.deliver = False
    table.serve(ana, bea)
    stack.stream.drop(stack.stream.pending)
    stack.advance(HOUR - 60)
    assert kinds(bea) == ["started"]
    stack.advance(DAY + 120)
    assert kinds(bea) == ["started", "served", "reminder", "auto_accepted"]


def test_while_sns_refuses_the_notice_arrives_and_the_push_follows(stack, table):
    ana, bea, _ = table.players
    register(bea)
    with failing(stack, "Publish", "Throttled", times=EVERY_TIME):
        table.serve(ana, bea)
    assert (kinds(bea)[-1], stack.pushes) == ("served", [])
    stack.advance(HOUR)
    assert pushed_ids(stack) == [notices(bea)[-1]["id"]]


def test_a_device_belongs_to_whoever_registered_it_last(stack, table):
    ana, bea, cai = table.players
    register(bea)
    register(cai)
    table.serve(ana, bea)
    bea.ok("POST", "/v1/sign-out")
    table.serve(ana, cai)
    assert pushed_ids(stack) == [notices(cai)[-1]["id"]]


def test_a_disabled_endpoint_is_dropped_and_can_be_registered_again(stack, table):
    ana, bea, cai = table.players
    register(bea)
    stack.sns.disable("phone")
    table.serve(ana, bea)
    assert (stack.sns.endpoints, [i for i in stack.items() if "DEVICE" in str(i)]) == ([], [])
    register(bea)
    table.serve(cai, bea)
    assert len(stack.pushes) == 1


def test_a_phone_whose_endpoint_was_deleted_under_it_still_gets_its_push(stack, table):
    ana, bea, _ = table.players
    register(bea)
    lose_endpoint(stack, bea)
    table.serve(ana, bea)
    assert pushed_ids(stack) == [notices(bea)[-1]["id"]]


def test_what_ttl_removed_is_saved_even_behind_a_job_that_fails(stack, table):
    ana, bea, _ = table.players
    stack.deliver = False
    table.serve(ana, bea)
    stack.clock.move_to(stack.now + timedelta(hours=1))
    while stack.table.expire_next():
        pass
    news, removal = stack.stream.pending
    with failing(stack, "BatchGetItem", RuntimeError("out of memory")):
        reply = stack.invoke("OutboxFunction", {"Records": [news, removal]})
    assert reply == {"batchItemFailures": [{"itemIdentifier": news["dynamodb"]["SequenceNumber"]}]}
    assert removal["dynamodb"]["Keys"]["sk"] in [item["sk"] for item in stack.items()]
    stack.troubles.clear()


def test_a_local_socket_hears_across_a_leap_and_is_cut_rather_than_left_deaf(server):
    ana, bea = sign_up(server, 2)
    socket = bea.connect()
    Table(ana, bea, term="month")
    server.advance(31 * DAY)
    socket.wait_for(lambda frame: frame.get("notice", {}).get("kind") == "ended")
    server.advance(15 * DAY)
    assert socket.wait_closed() == 1001


def test_an_eleventh_device_takes_the_place_of_the_oldest(stack, table):
    ana, bea, _ = table.players
    for number in range(11):
        register(bea, token=f"phone{number}")
        stack.advance(1)
    table.serve(ana, bea)
    assert {push["token"] for push in stack.pushes} == {f"phone{n}" for n in range(1, 11)}


@pytest.mark.parametrize(
    "body", [{"platform": "sms", "token": "x"}, {"platform": "fcm", "token": ""}]
)
def test_a_device_needs_a_known_platform_and_a_token(stack, body):
    assert refusal(Player(stack).post(DEVICES, body)) == (422, "invalid")


def test_with_no_platform_applications_push_is_off_and_nothing_else_changes(make_stack):
    stack = make_stack(parameters={"ApnsApplicationArn": "", "FcmApplicationArn": ""})
    ana, bea = sign_up(stack, 2)
    assert register(bea) == {"id": ANY, "platform": "fcm", "push": False}
    Table(ana, bea).serve(ana, bea)
    assert kinds(bea) == ["started", "served"]
    assert [call for call in stack.calls if call.service == "sns"] == []


def test_a_declined_knocker_is_pushed_nothing_of_the_table(stack, table):
    dan = Player(stack)
    register(dan)
    dan.ok("POST", "/v1/tables/join", {"code": table.code})
    table.host.ok("POST", f"{table.path}/players/{dan.id}/decline")
    (push,) = stack.pushes
    assert not any(word in json.dumps(push) for word in ("El piso", "Ana", table.host.id))


def test_a_socket_that_vanished_is_forgotten_and_the_players_other_one_still_hears(stack, table):
    ana, bea, _ = table.players
    dead, alive = bea.connect(), bea.connect()
    dead.drop()
    stack.advance(60)
    table.serve(ana, bea)
    assert len(alive.received) == 2
    assert sum(item["kind"]["S"] == "socket" for item in stack.items()) == 1
