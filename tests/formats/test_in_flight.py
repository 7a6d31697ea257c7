"""Work that an earlier release left undone is finished by this one.

in_flight_1.json was written by format 1's release, stopped with an outbox job of every kind and
with schedules for tables and for postponed jobs. in_flight_2.json is format 2's, with card mail,
a push and a summary postponed. Like the other samples, they never change.
"""

import json
from datetime import datetime
from pathlib import Path

from tests.formats.test_formats import put_raw
from tests.support.player import Player
from tests.support.tables import kinds, summaries

SAMPLE, SECOND = (
    json.loads(Path(__file__).with_name(f"in_flight_{number}.json").read_text(encoding="utf-8"))
    for number in (1, 2)
)
KNOWN = SAMPLE["known"]
FCM = "arn:aws:sns:us-east-1:000000000000:app/GCM/dealt"


def jobs(items, of_format="1"):
    return {
        item["job"]["S"] for item in items if "job" in item and item["format"]["N"] == of_format
    }


def resumed(make_stack, sample):
    stack = make_stack(deliver=False, parameters={"FcmApplicationArn": FCM})
    stack.clock.move_to(datetime.fromisoformat(sample["known"]["now"]))
    put_raw(stack, *sample["items"])
    stack.deliver = True
    stack.drain()
    return stack, *(Player(stack, token=token) for token in sample["known"]["tokens"].values())


def fire(stack, schedules):
    for schedule in sorted(schedules, key=lambda schedule: schedule["at"]):
        stack.advance(max((datetime.fromisoformat(schedule["at"]) - stack.now).total_seconds(), 0))
        stack.invoke(schedule["function"], schedule["input"])


def test_every_job_is_done_and_every_schedule_fires(make_stack):
    assert len(jobs(SAMPLE["items"])) == 13
    stack, ana, bea = resumed(make_stack, SAMPLE)
    fire(stack, SAMPLE["schedules"])

    assert jobs(stack.items()) == set()
    assert kinds(bea).count("reminder") >= 1
    assert kinds(ana).count("served") == 1
    assert len(summaries(stack, "ana@example.com")) == 2
    assert (len(stack.alerts), stack.pushes[0]["token"]) == (1, "beas-phone")
    view, ids = ana.ok("GET", KNOWN["running"]), KNOWN["ids"]
    seated = {player["id"]: player["name"] for player in view["players"] if player["seated"]}
    assert seated == {ana.id: "Ana", bea.id: "Beatriz", ids["Cai"]: "Cai"}
    assert {card["id"]: card["state"] for card in view["cards"]}[KNOWN["blocked"]] == "vetoed"
    left = {(item["pk"]["S"], item["kind"]["S"]) for item in stack.items()}
    assert [kind for pk, kind in left if ids["Eva"] in pk or kind == "deck_page"] == []
    assert (f"PLAYER#{ids['Cai']}", "device") not in left
    assert [item for item in stack.items() if KNOWN["gone"] in item["sk"]["S"]] == []


def test_format_2s_mail_pushes_and_results_arrive_once(make_stack):
    def subjects(address):
        return [mail["subject"] for mail in stack.mail if mail["to"] == address]

    assert {"card_mail", "push", "summary", "match_news", "match_won"} < jobs(SECOND["items"], "2")
    stack, ana, bea, dan = resumed(make_stack, SECOND)
    known, schedules = SECOND["known"], SECOND["schedules"]
    fire(stack, (schedule for schedule in schedules if "sk" in schedule["input"]))
    stack.advance(600)

    assert subjects("ana@example.com") == ["Flatmates: Beatriz has served you a dare."]
    assert (len(subjects("dan@example.com")), len(summaries(stack, "dan@example.com"))) == (2, 1)
    assert kinds(dan)[-1] == "invited"
    assert sum("Ana has served you a dare" in str(push) for push in stack.pushes) == 1
    inbox = ana.ok("GET", "/v1/me/notices")
    assert [notice["kind"] for notice in inbox["match_notices"]] == ["friend_arrived"]
    assert ana.ok("GET", f"/v1/me/races/{bea.id}")["won"] == 1
    assert len(stack.alerts) == 1
    assert [item for item in stack.items() if known["ids"]["Eva"] in item["pk"]["S"]] == []

    fire(stack, (schedule for schedule in schedules if "table" in schedule["input"]))
    assert jobs(stack.items(), "2") == set()
    cards = ana.ok("GET", known["running"])["cards"]
    assert {card["id"]: card["state"] for card in cards}[known["waiting"]] == "pending"
    assert (kinds(ana).count("reminder"), len(summaries(stack, "ana@example.com"))) == (1, 1)
