"""What a player has already seen of a table, so that no card mail tells them of it."""

from datetime import timedelta

from pynamodb.attributes import UnicodeSetAttribute

from dealt_core import clock
from dealt_core.platform import store
from dealt_core.platform.store import Key, ReadItems, Write
from dealt_core.players.profiles import PlayerItem, Profile, partition
from dealt_rules.dealt.state import CardState, ServedCard, Status, Table

DEAL = "deal"
KEPT = timedelta(days=2)  # longer than any card waits
DEAL_IS_NEWS_FOR = timedelta(days=1)


class Fetched(PlayerItem, discriminator="fetched"):
    marks = UnicodeSetAttribute()

    @staticmethod
    def key(player: str, table: str) -> "Key[Fetched]":
        return Key(Fetched, partition(player), f"FETCHED#{table}")


def waiting_for(table: Table, player: str) -> list[ServedCard]:
    return [c for c in table.cards if c.state is CardState.WAITING and c.target == player]


def mark(served: ServedCard) -> str:
    """With its time, since a counter brings the same card again."""
    return f"{served.card.id}@{clock.epoch(served.sent_at)}"


def unseen(table: Table, player: str, found: ReadItems) -> set[str]:
    """It makes no call if `found` has been asked for `Fetched.key`."""
    marks, key = _marks(table, player), Fetched.key(player, table.id)
    seen = found.fetch(key).get(key) if marks else None
    return marks - set(seen.marks if seen else ())


def noting(table: Table, reader: Profile, found: ReadItems) -> list[Write]:
    """For a table that is about to be shown. Nothing is written for those who get no card mail."""
    if not (reader.gets_card_mail and unseen(table, reader.player, found)):
        return []
    item = Fetched.key(reader.player, table.id).new(
        marks=_marks(table, reader.player), ttl=clock.epoch(clock.now() + KEPT)
    )
    return [store.put(item)]


def _marks(table: Table, player: str) -> set[str]:
    if table.status is not Status.RUNNING or player not in table.everyone:
        return set()
    just_dealt = table.started_at and clock.now() < table.started_at + DEAL_IS_NEWS_FOR
    return {*map(mark, waiting_for(table, player)), *([DEAL] if just_dealt else [])}
