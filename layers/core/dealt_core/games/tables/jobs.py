"""The outbox jobs that keep a table's timers and pointers. Its news is in `news`."""

from dataclasses import dataclass

from dealt_core.platform.outbox import Payload


@dataclass(frozen=True)
class SetTimer(Payload):
    """A schedule that Scheduler did not take the first time."""

    KIND = "timer"

    table: str
    due: int


@dataclass(frozen=True)
class SettleTable(Payload):
    """For a table whose timer may have been lost."""

    KIND = "look"

    table: str


@dataclass(frozen=True)
class RememberTable(Payload):
    """Bring its players' memories and records up to date."""

    KIND = "remember"

    table: str


@dataclass(frozen=True)
class ClearTable(Payload):
    """A table is gone: delete what pointed to it."""

    KIND = "clear"

    table: str
    players: list[str]
    deck: str
    deck_version: int | None
