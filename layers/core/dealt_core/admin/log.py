"""Who did what. An action is entered before it is taken, so that none can land unseen."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime

from dealt_core import chance, clock
from dealt_core.admin.answers import Refusal, Row, time
from dealt_core.platform import store
from dealt_core.players.measures import KEPT, LogEntry, Measure
from dealt_core.players.profiles import AccountStatus, Profile

PAGE_SIZE = 50
LONGEST_SUBJECT = 2000

_who: ContextVar[str] = ContextVar("moderator", default="the operator")


@contextmanager
def signed(who: str) -> Iterator[None]:
    """What is done inside is entered under this name."""
    before = _who.set(who)
    try:
        yield
    finally:
        _who.reset(before)


@contextmanager
def doing(
    action: str,
    about: str = "",
    *,
    player: str | None = None,
    reason: str | None = None,
    until: datetime | None = None,
) -> Iterator[None]:
    """`action` is named as in `dealt admin`. A refusal changed nothing, so it leaves no entry."""
    entry_id, ttl = _new_id(), clock.epoch(clock.now() + KEPT)
    about = about[:LONGEST_SUBJECT].encode("utf-8", "replace").decode()
    entry = LogEntry.key(entry_id).new(
        at=clock.epoch(), who=_who.get(), action=action, about=about, player=player, ttl=ttl
    )
    written = [store.put(entry)]
    staying = []
    if player:
        measure = Measure.key(player, entry_id).new(
            at=entry.at, action=action, reason=reason, until=until and clock.epoch(until), ttl=ttl
        )
        written.append(store.put(measure))
        staying.append(store.check(Profile.key(player), Profile.standing != AccountStatus.LEAVING))
    if not store.try_write(*written, *staying):
        raise Refusal(f"Player {player} is being deleted.")
    try:
        yield
    except Refusal:
        store.try_write(*(store.delete(write.key) for write in written))
        raise


def page(*, before: str | None = None, size: int = PAGE_SIZE) -> list[Row]:
    """Newest first. `before` is the `entry` of the last row of the page before."""
    if before and not (before.isascii() and before.isalnum() and len(before) < 40):
        raise Refusal(f"There is no entry {before} in the log.")
    entries, _ = store.page(LogEntry.key(), cursor=before, size=size)
    keys = {entry.id: Measure.key(entry.player, entry.id) for entry in entries if entry.player}
    found = store.read(*keys.values())
    return [_row(entry, found.get(keys[entry.id]) if entry.player else None) for entry in entries]


def on_player(player: str) -> list[Row]:
    measures, _ = store.page(Measure.key(player), cursor=None, size=PAGE_SIZE)
    found = store.read(*(LogEntry.key(measure.id) for measure in measures))
    pairs = ((found.get(LogEntry.key(measure.id)), measure) for measure in measures)
    rows = (_row(entry, measure) for entry, measure in pairs if entry)
    return [
        {part: row[part] for part in ("at", "who", "action", "until", "reason")} for row in rows
    ]


def _new_id() -> str:
    """It sorts after the newest entry, even within one millisecond or behind another's clock."""
    newest = next(store.query(LogEntry.key(), newest_first=True, batch=1), None)
    number = max(clock.millis(), int(newest.id[:13]) + 1 if newest else 0)
    return f"{number:013}{chance.new_id(6)}"


def _row(entry: LogEntry, measure: Measure | None) -> Row:
    return {
        "entry": entry.id,
        "at": time(entry.at),
        "who": entry.who,
        "action": entry.action,
        "about": entry.about or None,
        "player": entry.player,
        "until": time(measure.until) if measure else None,
        "reason": measure.reason if measure else None,
    }
