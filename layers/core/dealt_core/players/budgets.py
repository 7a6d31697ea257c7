"""What one player may cost in a day, whatever they do. docs/limits.md has the sum."""

from collections.abc import Sequence

from dealt_core.platform import stats
from dealt_core.platform.store import ReadItems, Write
from dealt_core.players.rate_limits import DAY, Limit, Quota

WRITE_UNITS = Limit("write-units", 250_000, DAY, aligned=True)
UNITS_FOR_FOLLOWING_UP = 50  # what a change's notices, frames and pushes are charged as

KILOBYTES_SENT = Limit("kilobytes", 500_000, DAY)
KILOBYTES_FREE = 96  # a smaller answer, such as a full table's, is not counted

GAMES_LISTED = Limit("listed", 50_000, DAY)
GAMES_FREE = 12  # a shorter list is not counted


def writing(player: str) -> Quota:
    return WRITE_UNITS.for_player(player)


def charging(player: str, found: ReadItems, writes: Sequence[Write]) -> list[Write]:
    """The writes that pay for these. The day's first also counts its player for the operator."""
    quota, units = writing(player), sum(write.units for write in writes)
    first_today = [] if found.get(quota.key) else [stats.counting("players")]
    return [quota.spending(found, UNITS_FOR_FOLLOWING_UP + units), *first_today]


def charge_for_sending(player: str, body: str) -> None:
    if (kilobytes := len(body.encode("utf-8", "replace")) // 1000) > KILOBYTES_FREE:
        KILOBYTES_SENT.for_player(player).spend(kilobytes)


def charge_for_listing(player: str, games: int) -> None:
    """Before they are read, since a page of games costs many times a request's flat price."""
    if games > GAMES_FREE:
        GAMES_LISTED.for_player(player).spend(games)
