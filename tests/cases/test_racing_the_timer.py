"""An answer that is sent in a card's last second, as its 24-hour timer fires."""

from contextlib import suppress
from datetime import timedelta

import pytest
from botocore.exceptions import ReadTimeoutError

from dealt_infra.runner.errors import AwsError
from tests.support.faults import intercepting, just_before
from tests.support.tables import DAY, Table, kinds, refusal, sign_up

OUTCOMES = ("shielded", "auto_accepted")


@pytest.fixture
def last_second(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    stack.advance(DAY - 1)
    return ana, bea, table, card


def what_stands(stack, ana, bea, table):
    stack.advance(120)
    told = [kind for kind in kinds(ana) if kind in OUTCOMES]
    return table.states(), told, table.line(bea)["shields"]


@pytest.mark.parametrize("first", ["answer", "timer"])
def test_an_answer_that_races_the_timer_gives_the_card_one_outcome(stack, last_second, first):
    ana, bea, table, card = last_second

    def shield_in_time():
        stack.clock.ahead -= timedelta(seconds=1)
        replies.append(bea.post(f"{card}/shield"))
        stack.clock.ahead += timedelta(seconds=1)

    def fire():
        stack.clock.ahead += timedelta(seconds=1)
        stack.invoke("DeadlinesFunction", {"table": table.id})

    replies, stack.deliver = [], False
    # Whichever has read first is overtaken between its read and its write.
    if first == "timer":
        with just_before(stack, "TransactWriteItems", fire, function="CardsFunction"):
            assert refusal(bea.post(f"{card}/shield")) == (409, "already_answered")
        assert what_stands(stack, ana, bea, table) == (["pending"], ["auto_accepted"], 1)
    else:
        with just_before(stack, "TransactWriteItems", shield_in_time, function="DeadlinesFunction"):
            fire()
        assert [reply.status for reply in replies] == [200]
        assert what_stands(stack, ana, bea, table) == (["shielded"], ["shielded"], 0)


def test_an_answer_that_was_refused_as_too_late_cannot_land_afterwards(stack, last_second):
    ana, bea, table, card = last_second
    on_its_way = []

    def time_out(call, make):
        on_its_way.append(make)
        stack.clock.sleep(2)
        raise ReadTimeoutError(endpoint_url=call.service)

    stack.deliver = False
    with intercepting(stack, "TransactWriteItems", time_out):
        assert refusal(bea.post(f"{card}/shield")) == (409, "already_answered")
    with suppress(AwsError):
        on_its_way[0]()
    assert what_stands(stack, ana, bea, table) == (["pending"], ["auto_accepted"], 1)
