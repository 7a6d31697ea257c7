"""Who is calling, and the one way in which what they do is committed."""

from dataclasses import dataclass
from datetime import timedelta

from dealt_core.http.request import Request, current
from dealt_core.platform import chance, clock, store
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import Found, Item, Key, Write
from dealt_core.players.profiles import Profile, Standing, unless_leaving
from dealt_core.players.receipts import Receipt
from dealt_core.players.sessions import Token
from dealt_core.texts import Locale

RECEIPT_KEPT = timedelta(hours=24)
LONGEST_KEY = 255


@dataclass(frozen=True)
class Caller:
    request: Request
    profile: Profile
    token: str  # its digest
    found: Found
    repeat: str | None  # if this request has succeeded before, the `result` that it committed

    @property
    def id(self) -> str:
        return self.profile.player

    @property
    def locale(self) -> Locale:
        return self.profile.language

    def commit(self, *writes: Write, result: str = "") -> None:
        """Write with a receipt, provided that the caller's profile is still as it was read.

        So nothing lands after a block, a ban or a deletion that it did not see. `result` is
        whatever a repeat needs for its answer, such as the id of what was made.
        """
        assert self.repeat is None, "a repeat does nothing more"
        if not writes and not idempotency_key(self.request):
            return
        receipt = receipt_key(self.request).new(
            fingerprint=self.request.fingerprint,
            result=result,
            ttl=clock.epoch(clock.now() + RECEIPT_KEPT) + 1,
        )
        writes = (*writes, store.put(receipt, store.vacant()))
        if all(write.key != self.profile.primary_key for write in writes):
            writes = (*writes, self.profile.unchanged())
        store.write(*writes)


def authenticate(*also: Key[Item], even_if_banned: bool = False) -> Caller:
    """Check the token, and read `also` into `Caller.found`, in one call."""
    request = current()
    if not request.player:
        raise Problem("unauthorized")
    digest = chance.digest(request.bearer)
    token, profile_key = Token.key(request.player, digest), Profile.key(request.player)
    receipts = [] if request.route.startswith("GET ") else [receipt_key(request)]
    found = store.read(token, profile_key, *receipts, *also)

    profile = unless_leaving(found.get(profile_key))
    if found.get(token) is None or profile is None:
        raise Problem("unauthorized")
    request.locale, request.signed_in = profile.language, True
    if profile.standing == Standing.BANNED and not even_if_banned:
        raise Problem("banned")
    if len(idempotency_key(request)) > LONGEST_KEY:
        raise invalid("Idempotency-Key", "long", most=LONGEST_KEY)

    receipt = found.get(receipts[0]) if receipts else None
    repeatable = bool(idempotency_key(request)) or request.attempts > 1
    request.awaits_receipt = bool(receipts) and receipt is None and repeatable
    if receipt and receipt.fingerprint != request.fingerprint:
        raise Problem("idempotency_key_reused")
    return Caller(request, profile, digest, found, receipt.result if receipt else None)


def idempotency_key(request: Request) -> str:
    return request.headers.get("idempotency-key", "").strip()


def receipt_key(request: Request) -> Key[Receipt]:
    """Without a client's key the request's own id serves: our retries need a receipt too."""
    key = idempotency_key(request)
    return Receipt.key(request.player, f"client:{key}" if key else f"request:{request.id}")
