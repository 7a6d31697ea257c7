"""What this function's routes have in common."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, StrictStr

from dealt_core import chance
from dealt_core.games import invites
from dealt_core.games.decks import catalogue, own, withdrawn
from dealt_core.games.tables import memories, names, open_tables, repository
from dealt_core.games.tables.open_tables import OpenTables
from dealt_core.games.tables.writes import saving
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision
from dealt_core.http.contract import described
from dealt_core.http.request import current
from dealt_core.http.table_commands import TableRequest
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import Item, Key, ReadItems, Write
from dealt_core.players import user_text
from dealt_rules.dealt import hosting
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.limits import require_adult
from dealt_rules.dealt.memory import Memory
from dealt_rules.dealt.state import Guest, Invite, Table, Term

TABLE = "/v1/tables/<table>"
SITTING = ("adults_only", "too_many", "rate_limited")
OPENING = (*SITTING, "deck_withdrawn")
DECK = "The id of a deck in your list of decks."
LIMIT = "Your own limit at this table."
REMOTE = "Deal only the dares that work from afar."
OWN_DARES = "Let the players add dares of their own."
NAME = "Empty, its name follows its deck."

NameOrEmpty = Annotated[StrictStr, AfterValidator(lambda name: name and user_text.NAME.clean(name))]

about = partial(described, tag="Dealt")


class NextInvite:
    """Some codes to choose from. Read `keys` along with the caller, then take a free one."""

    def __init__(self) -> None:
        self.keys = invites.candidates()

    def take(self, found: ReadItems) -> Invite:
        return Invite(invites.free_code(found, self.keys), invites.new_link_secret())


class Sitting:
    """What a command reads and spends in order to take one more seat."""

    def __init__(self) -> None:
        player = current().player
        self.keys: list[Key[Item]] = [OpenTables.key(player)]
        self.quotas = [open_tables.SITTINGS.for_player(player)]


class Opening(Sitting):
    """A table that the caller is about to open."""

    def __init__(self, deck: str | None) -> None:
        super().__init__()
        self.id, self._invite = chance.new_dated_id(), NextInvite()
        self.keys += [*self._invite.keys, *deck_keys(deck), withdrawn.key(self.id)]

    def lobby(
        self,
        caller: Caller,
        host: Guest,
        *,
        deck: str,
        term: Term,
        name: str | None,
        remote: bool = False,
        own_dares: bool = True,
        shared_invite: bool = False,
    ) -> Table:
        require_deck(caller, deck, self.id)
        lobby = hosting.open_table(
            table_id=self.id,
            name=name or names.default(deck, caller.locale),
            deck=deck,
            term=term,
            host=host,
            invite=self._invite.take(caller.found),
            now=repository.this_second(),
        )
        return replace(lobby, remote=remote, own_dares=own_dares, shared_invite=shared_invite)

    def decision(self, caller: Caller, table: Table, *also: Write) -> Decision:
        return Decision(
            *saving(None, Outcome(table), table.changed_at).writes,
            *open_tables.adding(caller.found, caller.id, self.id),
            *also,
            result=self.id,
        )


def as_guest(caller: Caller, limit: Intensity | None, kept: Intensity | None = None) -> Guest:
    """Without a `limit`, the one `kept` from before serves, and then their usual one."""
    profile = caller.profile
    limit = limit or (kept if profile.adult else None) or Intensity(profile.limit)
    require_adult(limit, adult=profile.adult)
    return Guest(
        caller.id, profile.name, limit, adult=profile.adult, unreachable=profile.shown_unreachable
    )


def deck_keys(deck: str | None) -> list[Key[own.Owned]]:
    if deck is None or catalogue.is_shared(deck):
        return []
    return [own.Owned.key(current().player, deck)]


def require_deck(caller: Caller, deck: str, table_id: str) -> None:
    if catalogue.offers(deck, caller.found, table_id):
        return
    mine = None if catalogue.is_shared(deck) else caller.found.get(own.Owned.key(caller.id, deck))
    if mine.withdrawn if mine else withdrawn.whole(caller.found, table_id, deck):
        raise Problem("deck_withdrawn")
    if mine is None:
        raise invalid("deck", "deck")


def memories_at(here: TableRequest, players: Iterable[str], *also: Key[Item]) -> dict[str, Memory]:
    """What these players remember of the table's deck.

    `also`, and all else that a deal needs, is read in the same call.
    """
    players, deck = list(players), here.table.deck
    keys = (*memories.keys(players, deck), *catalogue.keys(here.table), *also)
    found = here.caller.found.fetch(*keys)
    return {player: memories.load(found, player, deck) for player in players}
