"""What a player may store and fetch in a day. A deck can be thousands of times a request's size."""

from dealt_core.http.auth import Caller
from dealt_core.http.request import current
from dealt_core.players import rate_limits
from dealt_core.players.rate_limits import DAY, Limit, Quota

# In kilobytes. An upload also counts for the small items that are written with its pages.
STORED = Limit("deck-stored", 150_000, DAY)
STORED_BESIDE = 10
READ = Limit("deck-read", 150_000, DAY)
FREE_TO_READ = 32
# However small, a workbook can take seconds to open and hold a whole deck.
WORKBOOK = 2_000


def uploads() -> Quota:
    return rate_limits.UPLOADS.for_player(current().player)


def stored() -> Quota:
    return STORED.for_player(current().player)


def spend_on_reading(caller: Caller, kilobytes: int) -> None:
    if kilobytes > FREE_TO_READ:
        READ.for_player(caller.id).spend(kilobytes)
