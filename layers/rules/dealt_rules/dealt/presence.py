"""A lobby outlives its host's silence (D49)."""

from datetime import datetime, timedelta

from dealt_rules.dealt.events import Event, NoticeKind, Outcome
from dealt_rules.dealt.state import Status, Table

HOST_WAITED_FOR = timedelta(days=1)
HOST_NOTED_EVERY = timedelta(minutes=15)  # each time is a write


def attend(table: Table, *, player: str, now: datetime) -> Outcome:
    """A player looks at a table, or acts there.

    Hosting passes to whoever turns up, and by no timer: so it goes to somebody who can deal, and a
    host who comes back before anybody else has lost nothing.
    """
    if table.status is not Status.LOBBY or player not in table.everyone or len(table.seated) < 2:
        return Outcome(table)
    mine, hosts = (table.seat(p).seen_at or table.changed_at for p in (player, table.host))
    if player == table.host:
        return Outcome(table.hosted_by(player, now) if now >= mine + HOST_NOTED_EVERY else table)
    if now < max(mine, hosts) + HOST_WAITED_FOR:
        return Outcome(table)
    events = (
        Event(NoticeKind.HOST_CHANGED, now, (player,), actor=table.host),
        Event(NoticeKind.HOSTING_PASSED, now, (table.host,), actor=player),
    )
    return Outcome(table.hosted_by(player, now), events)
