"""The stand-in for the browsers' push services."""

import base64
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dealt_core.platform import outbound
from tests.support.faults import failing
from tests.support.push_service import PushService
from tests.support.raw_aws import stand_in

HEADERS = {
    "TTL": "60",
    "Content-Encoding": "aes128gcm",
    "Authorization": f"vapid t=a.b.c, k={'B' * 87}",
}


@pytest.fixture
def service():
    with PushService() as started:
        yield started


def post(stack, service, path="/phone", headers=HEADERS, body=b"\xff"):
    with stack.acting_as("OutboxFunction"):
        return outbound.post(f"http://{service.host}{path}", headers, body).status


def test_a_push_is_kept_and_goes_nowhere(stack, service):
    assert post(stack, service) == 201
    (push,) = stack.pushes
    assert (push["platform"], push["token"]) == ("web", f"http://{service.host}/phone")
    assert (push["headers"], base64.b64decode(push["body"])) == (HEADERS, b"\xff")
    assert service.arrivals.empty()


def test_when_told_to_it_is_also_sent_and_the_services_answer_comes_back(make_stack, service):
    stack = make_stack(send_web_push=True)
    assert [post(stack, service), post(stack, service, "/gone")] == [201, 410]
    path, headers, body = service.arrivals.get_nowait()
    assert (path, headers["Authorization"], body) == ("/phone", HEADERS["Authorization"], b"\xff")
    assert len(stack.pushes) == 1


def test_a_test_chooses_the_answer_or_breaks_the_call(stack, service):
    stack.web_push.answer = lambda url: 410
    assert post(stack, service) == 410
    with failing(stack, "Post"), pytest.raises(outbound.Unreachable):
        post(stack, service)
    assert stack.pushes == []


@pytest.mark.parametrize(
    ("change", "told"),
    [({"headers": HEADERS | {"TTL": ""}}, "ttl"), ({"body": bytes(4097)}, "4097")],
)
def test_a_push_that_no_service_would_take_is_a_trouble(stack, service, change, told):
    assert post(stack, service, **change) == 400
    assert told in stack.troubles.pop()


def test_queued_invocations_run_side_by_side_and_a_plain_drain_waits_for_them(stack):
    together, ended = threading.Barrier(4, timeout=60), []
    stand_in(stack, "BouncesFunction", lambda _: ended.append(together.wait()))
    for _ in range(3):
        stack.lambdas.queue(stack.blueprint.functions["BouncesFunction"], {})
    with ThreadPoolExecutor(4) as pool:
        stack.drain(lambda _, attempt: pool.submit(attempt))
        pool.submit(together.wait)
        stack.drain()
        assert len(ended) == 3
