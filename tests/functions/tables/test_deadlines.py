from datetime import datetime, timedelta

import pytest

from tests.support.tables import DAY, HOUR, Table, kinds, notices, refusal, sign_up, summaries

MINUTE = 60


@pytest.fixture
def served(stack):
    ana, bea = sign_up(stack, 2)
    ana.confirm_email("ana@example.com")
    table = Table(ana, bea)
    return ana, bea, table, table.serve(ana, bea)


def lose_every_timer(stack):
    for schedule in stack.schedules:
        stack.scheduler.drop(schedule["name"])


def test_silence_brings_one_reminder_then_acceptance_with_nobody_looking(stack, served):
    ana, bea, _, _ = served
    stack.advance(20 * HOUR)
    assert kinds(bea) == ["started", "served", "reminder"]
    assert bea.ok("GET", "/v1/tables")["items"][0]["waiting_for_me"] == 1
    stack.advance(4 * HOUR + MINUTE)
    assert (kinds(bea)[3:], kinds(ana)[-1]) == (["auto_accepted"], "auto_accepted")
    line = bea.ok("GET", "/v1/tables")["items"][0]
    assert (line["waiting_for_me"], line["pending_for_me"]) == (0, 1)


def test_an_answered_card_brings_no_reminder(stack, served):
    _, bea, _, card = served
    bea.ok("POST", f"{card}/accept")
    stack.advance(30 * HOUR)
    assert kinds(bea) == ["started", "served"]


def test_with_no_timer_at_all_whoever_looks_finds_the_table_right(stack, served):
    ana, bea, table, card = served
    lose_every_timer(stack)
    stack.removes_expired = False
    stack.advance(DAY)
    assert refusal(bea.post(f"{card}/refuse")) == (409, "already_answered")
    stack.advance(2 * DAY)
    assert bea.ok("GET", "/v1/tables")["items"][0]["status"] == "ended"
    view = table.view(bea)
    assert (view["status"], view["cards"][0]["state"]) == ("ended", "pending")
    assert kinds(ana)[-3:] == ["auto_accepted", "last_call", "ended"]
    assert len(summaries(stack, "ana@example.com")) == 1


def test_with_every_timer_lost_and_nobody_looking_the_summary_still_comes(stack, served):
    for _ in range(61):
        lose_every_timer(stack)
        stack.advance(HOUR)
    assert [call for call in stack.calls if call.function == "DeadlinesFunction"] == []
    assert len(summaries(stack, "ana@example.com")) == 1
    later = ["pending", "last_call", "ended"]
    assert kinds(served[1]) == ["started", "served", "reminder", "auto_accepted", *later]


def test_timers_that_fire_early_late_and_twice_make_one_end_and_one_summary(stack, served):
    ana, _, table, _ = served
    timers = [schedule["input"] for schedule in stack.schedules]
    for _ in range(4):
        for timer in timers:
            stack.invoke("DeadlinesFunction", timer)
        stack.advance(DAY)
    assert [kinds(ana).count(kind) for kind in ("auto_accepted", "ended")] == [1, 1]
    assert (len(summaries(stack, "ana@example.com")), table.states()) == (1, ["pending"])


def test_a_timer_that_comes_a_moment_early_waits_for_its_deadline(stack, served):
    lose_every_timer(stack)
    stack.removes_expired = False
    stack.advance(DAY - 1)
    stack.invoke("DeadlinesFunction", {"table": served[2].id})
    assert kinds(served[0])[-1] == "auto_accepted"


def test_the_old_ends_timer_does_nothing_after_an_extension(stack, served):
    ana, _, table, _ = served
    ana.ok("POST", f"{table.path}/extend", {"by": "day"})
    stack.advance(61 * HOUR)
    assert (table.view()["status"], summaries(stack, "ana@example.com")) == ("running", [])
    stack.advance(DAY)
    assert len(summaries(stack, "ana@example.com")) == 1


@pytest.mark.parametrize("timers", ["fire", "lost"])
def test_each_end_of_a_reopened_table_has_its_own_summary(stack, served, timers):
    ana, bea, table, card = served
    if timers == "lost":
        lose_every_timer(stack)
        stack.removes_expired = False
    stack.advance(3 * DAY)
    ana.ok("POST", f"{table.path}/extend", {"by": "day"})
    bea.ok("POST", f"{card}/fulfil")
    stack.advance(DAY + MINUTE)
    first, second = (mail["text"] for mail in summaries(stack, "ana@example.com"))
    assert "más cumplió" not in first
    assert "más cumplió: Bea" in second


def test_a_month_table_idle_for_29_days_is_whole_and_can_be_extended(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea, term="month")
    before = table.view()
    stack.advance(29 * DAY)
    after = ana.ok("POST", f"{table.path}/extend", {"by": "week"})
    assert (after["hand"], after["invite"]) == (before["hand"], before["invite"])
    moved = datetime.fromisoformat(after["ends_at"]) - datetime.fromisoformat(before["ends_at"])
    assert moved == timedelta(days=7)


@pytest.mark.parametrize("ttl_on_time", [True, False])
def test_a_lobby_unchanged_for_30_days_is_removed(stack, ttl_on_time):
    (ana,) = sign_up(stack, 1)
    table = Table(ana, start=False)
    stack.removes_expired = ttl_on_time
    stack.advance(29 * DAY)
    ana.ok("PATCH", table.path, {"term": "night"})
    stack.advance(30 * DAY - 1)
    assert table.view()["term"] == "night"
    stack.advance(1)
    assert refusal(ana.get(table.path)) == (404, "not_found")
    assert ana.ok("GET", "/v1/tables")["items"] == []


def test_nothing_of_a_table_is_left_once_it_has_been_removed(stack, served):
    stack.advance(100 * DAY)
    assert [item for item in stack.items() if served[2].id in str(item)] == []
    assert stack.schedules == []


def test_a_rematch_is_told_by_a_notice_that_names_the_new_table(stack, served):
    ana, bea, table, _ = served
    assert refusal(bea.post(f"{table.path}/rematch")) == (409, "table_not_ended")
    stack.advance(3 * DAY)
    new = bea.ok("POST", f"{table.path}/rematch")
    assert (new["status"], new["host"], table.view()["rematch"]) == ("running", ana.id, new["id"])
    assert [(n["kind"], n["table"]) for n in notices(ana)][-1] == ("rematch", new["id"])
    assert [line["id"] for line in ana.ok("GET", "/v1/tables")["items"]] == [new["id"], table.id]
