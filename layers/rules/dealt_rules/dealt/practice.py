"""A table to try alone (D44)."""

from dataclasses import replace
from datetime import datetime
from random import Random

from dealt_rules.dealt import hosting, timing
from dealt_rules.dealt.cards import Deck, Intensity
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import BOT, Seat, Table
from dealt_rules.illegal import IllegalMove, Reason


def start(lobby: Table, *, bot_name: str, deck: Deck, now: datetime, rng: Random) -> Outcome:
    """Seat the bot at a lobby that has just been opened, and deal."""
    bot = Seat(BOT, bot_name, Intensity.INFERNAL, sat=1)
    table = replace(lobby.with_seat(bot), practice=True)
    return hosting.start(table, by=table.host, deck=deck, now=now, rng=rng)


def finish(table: Table, *, by: str, now: datetime) -> Outcome:
    table.seat(by)
    if not table.practice:
        raise IllegalMove(Reason.NOT_PRACTICE)
    table.require_running()
    return timing.end(table, at=now)
