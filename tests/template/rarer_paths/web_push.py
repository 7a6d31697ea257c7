"""A browser's push service fails, recovers, and then says that the subscription has ended."""

from tests.support.tables import Table, sign_up
from tests.support.web_push import Subscription


def walk(stack):
    ana, bea = sign_up(stack, 2)
    Subscription().register(bea)
    answers = iter((503, 201, 410))
    usual, stack.web_push.answer = stack.web_push.answer, lambda url: next(answers)
    table = Table(ana, bea)
    stack.advance(180)
    table.serve(ana, bea)
    stack.web_push.answer = usual

    (host,) = sign_up(stack, 1)  # never dealt in, so their badge is counted from their pointers
    Subscription().register(host)
    Table(host, ana, start=False)
