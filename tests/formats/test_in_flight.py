"""Work that format 1's release left undone is finished by this one.

in_flight_1.json was written by that release, stopped with an outbox job of every kind and with
schedules for tables and for postponed jobs. Like the other samples, it never changes.
"""

import json
from datetime import datetime
from pathlib import Path

from tests.formats.test_formats import put_raw
from tests.support.player import Player
from tests.support.tables import kinds, summaries

SAMPLE = json.loads(Path(__file__).with_name("in_flight_1.json").read_text(encoding="utf-8"))
KNOWN = SAMPLE["known"]
FCM = "arn:aws:sns:us-east-1:000000000000:app/GCM/dealt"


def jobs(items):
    return {item["job"]["S"] for item in items if "job" in item and item["format"] == {"N": "1"}}


def test_every_job_is_done_and_every_schedule_fires(make_stack):
    assert len(jobs(SAMPLE["items"])) == 13
    stack = make_stack(deliver=False, parameters={"FcmApplicationArn": FCM})
    stack.clock.move_to(datetime.fromisoformat(KNOWN["now"]))
    put_raw(stack, *SAMPLE["items"])
    stack.deliver = True
    stack.drain()
    ana, bea = (Player(stack, token=token) for token in KNOWN["tokens"].values())

    for schedule in sorted(SAMPLE["schedules"], key=lambda schedule: schedule["at"]):
        stack.advance(max((datetime.fromisoformat(schedule["at"]) - stack.now).total_seconds(), 0))
        stack.invoke(schedule["function"], schedule["input"])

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
