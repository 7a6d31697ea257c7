"""Make a Stack's calls to AWS go wrong, or do something just before one."""

from contextlib import contextmanager

from botocore.exceptions import ReadTimeoutError

from dealt_core.notifications.devices import Device
from dealt_core.platform import aws, store
from dealt_infra.runner.errors import AwsError

EVERY_TIME = float("inf")


@contextmanager
def intercepting(stack, operation, act, *, function=None, times=1):
    """`act(call, make)` stands in for the next `times` such calls. Yields those that it met."""
    met, outer = [], stack.cloud.interceptor

    def intercept(call, make):
        def onward():
            return outer(call, make) if outer else make()

        if call.operation == operation and function in (None, call.function) and len(met) < times:
            met.append(call)
            return act(call, onward)
        return onward()

    stack.cloud.interceptor = intercept
    try:
        yield met
    finally:
        stack.cloud.interceptor = outer
    assert met, f"nothing called {operation}"


def failing(stack, operation, error="timeout", *, landed=False, **which):
    """`error` is an AWS error code, "timeout" or an exception. If `landed`, it comes after."""

    def fail(call, make):
        if landed:
            make()
        if error == "timeout":
            raise ReadTimeoutError(endpoint_url=call.service)
        raise AwsError(error) if isinstance(error, str) else error

    return intercepting(stack, operation, fail, **which)


def just_before(stack, operation, rival, **which):
    """Run `rival()`, such as another player's request, between a read and its write."""

    def race(call, make):
        rival()
        return make()

    return intercepting(stack, operation, race, **which)


def lose_endpoint(stack, player):
    """As when an old sign-out's DeleteEndpoint lands after the phone has registered again."""
    with stack.acting_as():
        (device,) = store.query(Device.key(player.id))
        aws.client("sns").delete_endpoint(EndpointArn=device.endpoint)
