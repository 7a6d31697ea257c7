"""Bugs to plant in the product, one at a time, to show that the simulation can fail."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from dealt_core.games.tables import records
from dealt_core.platform import store


@dataclass(frozen=True)
class Bug:
    what: str
    target: str
    spoil: Callable[[Any], Any]  # given what the target names, gives what takes its place
    shows_in: str = ""  # the one kind of match to play, so that few seeds are needed to meet it

    def plant(self) -> AbstractContextManager[object]:
        return patch(self.target, self.spoil(resolve_name(self.target)))


def _nothing(_: Any) -> Any:
    return lambda *arguments, **named: ()


def _unconditional(put: Any) -> Any:
    return lambda item, only_if=None: put(item, None if item.sk == "TABLE" else only_if)


def _per_attempt(key: Any) -> Any:
    return lambda request: key(replace(request, headers={}))


def _eventually(dispatch: Any) -> Any:
    def spoilt(connection: Any, operation: str, request: dict[str, Any]) -> Any:
        for wanted in (request, *request.get("RequestItems", {}).values()):
            wanted.pop("ConsistentRead", None)
        return dispatch(connection, operation, request)

    return spoilt


def _unmarked(get: Any) -> Any:
    def spoilt(found: Any, key: Any) -> Any:
        if (item := get(found, key)) and key.sk.startswith("NOTICE#"):
            item.mailed = None
        return item

    return spoilt


def _friends_uncounted(get: Any) -> Any:
    def spoilt(found: Any, key: Any) -> Any:
        if (item := get(found, key)) and key.sk.startswith("COUNTED#"):
            item.tallies = {records.ALL: item.tallies[records.ALL]}
        return item

    return spoilt


def _unchecked(commit: Any) -> Any:
    def spoilt(caller: Any, *arguments: Any) -> Any:
        harmless = store.check(store.Key(store.Item, "NOTHING", "NOTHING"), store.vacant())
        caller.profile.unchanged = lambda: harmless
        return commit(caller, *arguments)

    return spoilt


def _showing_the_stocks(view_for: Any) -> Any:
    def spoilt(match: Any, reader: str, now: int, **named: str) -> Any:
        view = view_for(match, reader, now, **named)
        flips = [card for seat in match.seats for card in seat.layout.stock[:1]]
        piles = [replace(pile, top=card) for pile, card in zip(view.piles, flips, strict=False)]
        return view if view.seat is not None else replace(view, piles=piles)

    return spoilt


def _won_by_the_absent(give_up: Any) -> Any:
    def spoilt(match: Any, at: int, now: int) -> Any:
        over = give_up(match, at, now)
        return over if over.winner is None else replace(over, winner=at)

    return spoilt


BUGS = {
    "no-profile-check": Bug(
        "A commit does not check the caller's profile",
        "dealt_core.http.commands._commit",
        _unchecked,
    ),
    "no-hold": Bug(
        "A rematch takes no hold on its deck",
        "dealt_core.games.tables.claims.of_deck",
        lambda hold: (
            lambda before, table, **how: (
                hold(before, table, **how) if before or table.practice else ()
            )
        ),
    ),
    "lost-update": Bug(
        "A table is written without checking its version",
        "dealt_core.platform.store.put",
        _unconditional,
    ),
    "no-receipt": Bug(
        "The `Idempotency-Key` is ignored", "dealt_core.http.commands.receipt_key", _per_attempt
    ),
    "stale-reads": Bug(
        "Reads are eventually consistent",
        "pynamodb.connection.base.Connection.dispatch",
        _eventually,
    ),
    "covered-card": Bug(
        "A quick play does not check that the card it covers is on top",
        "dealt_core.games.matches.quick_play._condition",
        lambda condition: lambda n: condition(n).replace("attribute_exists(tops.#on) AND", ""),
        shows_in="friend",
    ),
    "open-hand": Bug(
        "Cards taken in hand are still shown to the opponent",
        "dealt_rules.crapette.view._player",
        lambda player: lambda seat, nameless, own: player(seat, nameless, own=True),
        shows_in="friend",
    ),
    "watched-stock": Bug(
        "Watchers are shown the cards that will be flipped next",
        "dealt_core.games.matches.broadcast.view_for",
        _showing_the_stocks,
        shows_in="evening",
    ),
    "line-kept": Bug(
        "Whoever is seated from the line stays in it",
        "dealt_rules.crapette.evening._followed",
        lambda followed: lambda old, *rest: replace(followed(old, *rest), line=old.line),
        shows_in="evening",
    ),
    "no-backstop": Bug(
        "A table's deadlines rest on Scheduler alone",
        "dealt_core.games.tables.jobs.backstop",
        _nothing,
    ),
    "no-revival": Bug(
        "An outbox job that the stream dropped is not tried again",
        "dealt_outbox.handler._revive",
        lambda revive: lambda job: revive(job) if job.kind_of_job == "look" else None,
    ),
    "mailed-again": Bug(
        "The mark on a mailed summary is not read",
        "dealt_core.platform.store.ReadItems.get",
        _unmarked,
    ),
    "failing-device-counts": Bug(
        "A device whose pushes fail still stops card mail",
        "dealt_core.notifications.devices.Device.working",
        lambda _: property(lambda device: device.usable),
    ),
    "friend-doubled": Bug(
        "A table that reopens is added to the record with each friend again",
        "dealt_core.platform.store.ReadItems.get",
        _friends_uncounted,
    ),
    "absent-wins": Bug(
        "A forfeit is won by the player who is away",
        "dealt_rules.crapette.presence._give_up_on",
        _won_by_the_absent,
    ),
    "no-consent": Bug(
        "A rematch is offered to a player who never came",
        "dealt_rules.crapette.consent.may_ask_for_rematch",
        lambda _: lambda match, at: len(match.seats) == 2,
        shows_in="anyone",
    ),
    "drink-for-a-minor": Bug(
        "The filter's verdict on a dare is not heeded",
        "dealt_core.players.moderation.is_adult",
        lambda _: lambda text: False,
    ),
    "any-audience": Bug(
        "A deck for adults is dealt to anybody",
        "dealt_rules.dealt.dealing._may_be_dealt",
        lambda _: lambda seat, deck: True,
    ),
    "name-kept": Bug(
        "A deletion skips the player's matches",
        "dealt_core.games.matches.maintenance.forget",
        _nothing,
    ),
}
