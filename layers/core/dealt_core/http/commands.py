"""The one way in which a signed-in request changes anything.

A route says what it reads, what it decides and what it answers. `command` authenticates, finds
the receipt of a repeat, charges the rate limits and commits. If that loses a race, the resolver
runs the route again.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from dealt_core import clock
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.request import Request, current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import budgets
from dealt_core.players.rate_limits import Quota
from dealt_core.players.receipts import Receipt
from dealt_rules.illegal import IllegalMove

T = TypeVar("T")
Budgeted = bool | Callable[[Caller], bool]

RECEIPT_KEPT = timedelta(hours=24)
LONGEST_KEY = 255


class Decision:
    """The writes to commit together, which may be none.

    `result` is kept in the receipt, for the answer: the id of what was made, say. `then` runs
    once they have landed, and not for a repeat. `landed` is for `commit_with_secret`.
    """

    def __init__(
        self,
        *writes: Write,
        result: str = "",
        then: Callable[[], object] | None = None,
        landed: Callable[[], object] | None = None,
    ) -> None:
        self.writes, self.result, self.then, self.landed = writes, result, then, landed


def no_content(caller: Caller, result: str) -> None:
    return None


def command(
    decide: Callable[[Caller], Decision],
    answer: Callable[[Caller, str], T],
    *,
    reads: Sequence[Key[Item]] = (),
    quotas: Sequence[Quota] = (),
    even_if_banned: bool = False,
    budgeted: Budgeted = True,
) -> T:
    """`answer` is given the result, and a caller whose `found` shows what was committed.

    So it serves a first request and a repeat alike. `quotas` are spent if anything is written.
    What keeps a player safe, such as a block, is not `budgeted`: it works when the day's is spent.
    Each such change has a limit of its own, or only undoes one that was charged.
    """
    request = current()
    key = receipt_key(request)
    reads = [*reads, *(quota.key for quota in (*quotas, budgets.writing(request.player)))]
    caller = authenticate(key, *reads, even_if_banned=even_if_banned)
    if len(idempotency_key(request)) > LONGEST_KEY:
        raise invalid("Idempotency-Key", "long", most=LONGEST_KEY)
    if receipt := caller.found.get(key):
        if receipt.fingerprint != request.fingerprint:
            raise Problem("idempotency_key_reused")
        # One read is no snapshot: it can show a twin request's receipt but not its move.
        caller = authenticate(*reads, even_if_banned=even_if_banned)
        return answer(replace(caller, repeat=True), receipt.result)

    try:
        charged = budgeted(caller) if callable(budgeted) else budgeted
        decision = decide(caller)
        spent = [quota.spending(caller.found) for quota in quotas if decision.writes]
        if charged and (decision.writes or idempotency_key(request)):
            spent += budgets.charging(caller.id, caller.found, decision.writes)
    except (IllegalMove, Problem):
        # The read can also show a twin's move but not its receipt.
        if (idempotency_key(request) or request.attempts > 1) and store.get(key):
            raise RetryableError from None
        raise
    _commit(caller, decision, spent)
    if decision.then:
        decision.then()
    return answer(replace(caller, found=caller.found.after(decision.writes)), decision.result)


def _commit(caller: Caller, decision: Decision, spent: Sequence[Write]) -> None:
    """Write with a receipt, provided that the caller's profile is still as it was read.

    So nothing lands after a block, a ban or a deletion that it did not see.
    """
    request = caller.request
    if not decision.writes and not idempotency_key(request):
        return
    receipt = receipt_key(request).new(
        fingerprint=request.fingerprint,
        result=decision.result,
        ttl=clock.epoch(clock.now() + RECEIPT_KEPT) + 1,
    )
    writes = [*decision.writes, *spent, store.put(receipt, store.vacant())]
    if all(write.key != caller.profile.primary_key for write in writes):
        writes.append(caller.profile.unchanged())
    if decision.landed:
        commit_with_secret(*writes, landed=decision.landed)
    else:
        store.write(*writes)


def commit_with_secret(*writes: Write, landed: Callable[[], object]) -> None:
    """Commit something whose secret, a token or a code, only this attempt of the route knows.

    A write can land and still time out, and running the route again would lose the secret. So
    the same write is repeated, and if its conditions then fail, `landed` says whose doing that is.
    """

    def attempt() -> bool:
        try:
            store.write(*writes)
        except store.ConditionFailed:
            return bool(landed())
        return True

    try:
        won = retry_on_conflict(attempt)
    except RetryableError:
        raise Problem("busy", retry_after=1) from None  # it may have landed, so no second one
    if not won:
        raise store.ConditionFailed


def idempotency_key(request: Request) -> str:
    return request.headers.get("idempotency-key", "").strip()


def receipt_key(request: Request) -> Key[Receipt]:
    """Without a client's key the request's own id serves: our retries need a receipt too."""
    key = idempotency_key(request)
    return Receipt.key(request.player, f"client:{key}" if key else f"request:{request.id}")
