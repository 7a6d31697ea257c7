"""A table as it reaches a reader: in their language, and fit for a child unless they are an adult.

That goes by their profile, never by what the table stored: an old table may
not have heard that they took their age back.
"""

from dataclasses import replace
from typing import TypeVar

from dealt_core.games.tables import names
from dealt_core.players import moderation
from dealt_core.players.profiles import Profile
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Guest, Seat, Table

Person = TypeVar("Person", Seat, Guest)


def as_shown_to(table: Table, reader: Profile) -> Table:
    """For reading only. It is never stored."""
    table = replace(table, name=names.shown(table.name, reader.language))
    if reader.adult:
        return table

    def shown(each: Person) -> Person:
        if each.id == reader.player:
            return replace(each, limit=Intensity.SUAVE, adult=False)
        return replace(each, name=moderation.mask(each.name))

    return replace(
        table,
        name=moderation.mask(table.name),
        seats=tuple(map(shown, table.seats)),
        knocks=tuple(map(shown, table.knocks)),
        invited=tuple(map(shown, table.invited)),
    )
