"""Opening a session, as signing up and every way of signing in do."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from dealt_core import chance, clock
from dealt_core.http.commands import commit_with_secret, idempotency_key
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError
from dealt_core.platform.store import Key, Write
from dealt_core.players import sessions
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.receipts import Receipt
from dealt_players import cookies
from dealt_players.common import SignedIn

# Whoever repeats the request gets its token, so its key must be too long to guess, and soon spent.
SHORTEST_KEY = 24
REPEATABLE_FOR = timedelta(minutes=10)

Admission = tuple[Profile, Sequence[Write]]


def open_session(admit: Callable[[], Admission]) -> SignedIn:
    """`admit` checks the request's proof, and gives its player and the writes that spend it.

    The token is made from a stored salt and the `Idempotency-Key`, which is not stored. So a
    client whose answer was lost gets the same token again, and nobody else can.
    """
    request = current()
    key = idempotency_key(request)
    name = chance.digest(f"{key} {request.fingerprint}")[:32]
    receipt = Key(Receipt, f"SIGN_IN#{name}", "RECEIPT") if len(key) >= SHORTEST_KEY else None
    if receipt and (earlier := store.get(receipt)):
        return _repeated(_token(earlier.result, key))
    try:
        profile, spending = admit()
    except Problem:
        if receipt and store.get(receipt):  # a twin request has just spent the proof
            raise RetryableError from None
        raise
    salted = f"{profile.player}.{chance.new_secret()}"
    token = _token(salted, key)
    issuing = sessions.issuing(token, user_agent())
    writes = [*spending, issuing]
    if receipt:
        ttl = clock.epoch(clock.now() + REPEATABLE_FOR)
        kept = receipt.new(fingerprint=name, result=salted, ttl=ttl)
        writes.append(store.put(kept, store.vacant()))
    commit_with_secret(*writes, landed=lambda: store.get(issuing.key))
    return cookies.signed_in(profile, token)


def user_agent() -> str:
    return current().headers.get("user-agent", "")


def _token(salted: str, key: str) -> str:
    return f"{salted.partition('.')[0]}.{chance.digest(salted + key)}"


def _repeated(token: str) -> SignedIn:
    session, player = sessions.token_key(token), Profile.key(token.partition(".")[0])
    found = store.read(session, player)
    profile = unless_leaving(found.get(player))
    if profile is None or found.get(session) is None:
        raise Problem("idempotency_key_reused")  # that session has ended
    return cookies.signed_in(profile, token)
