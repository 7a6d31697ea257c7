"""What a guest does: look at an invite, sit down, set a limit, and get up."""

from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Literal

from aws_lambda_powertools.event_handler import Response, content_types
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from dealt_core.games import invites, versioned
from dealt_core.games.decks import builtin, catalogue
from dealt_core.games.invites import Game, Guesses
from dealt_core.games.tables import repository
from dealt_core.games.tables.repository import StoredTable
from dealt_core.http.auth import Caller
from dealt_core.http.commands import (
    Decision,
    command,
    no_content,
)
from dealt_core.http.fields import Body, InviteRequest, LinkRequest
from dealt_core.http.request import current
from dealt_core.http.table_commands import Visit, table_answer, table_command
from dealt_core.platform import chance, store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Found, Write
from dealt_rules.dealt import limits, seating
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Intensity, Status, Table, Term
from dealt_rules.dealt.view import TableView
from dealt_tables.common import TABLE, about, as_guest

router = APIGatewayHttpRouter()

KNOCKED = "knocked"


class JoinTableRequest(InviteRequest):
    limit: Intensity | None = Field(None, description="Your limit at this table.")


class LimitRequest(Body):
    limit: Intensity


@dataclass(frozen=True)
class Knocked:
    status: Literal["knocked"]


@dataclass(frozen=True)
class TablePreview:
    name: str
    deck: str
    deck_name: str | None  # null for a player's own deck
    term: Term
    host: str  # the host's name
    host_name: str
    status: Status
    seated: int


@router.post(
    "/v1/tables/preview", **about("preview_table", "See what a link invites to", "not_found")
)
def preview(body: LinkRequest) -> TablePreview:
    table_id, secret = invites.read_link(body.link, Game.TABLE)
    table = _opened(store.read(*repository.keys(table_id)), table_id, secret).table
    if not table.seated:
        raise Problem("not_found")
    deck_name = builtin.current(table.deck).name if catalogue.is_built_in(table.deck) else None
    host = table.seat(table.host).name
    return TablePreview(
        name=table.name,
        deck=table.deck,
        deck_name=current().locale.choose(deck_name) if deck_name else None,
        term=table.term,
        host=host,
        host_name=host,
        status=table.status,
        seated=len(table.seated),
    )


@router.post(
    "/v1/tables/join",
    **about(
        "join_table",
        "Sit down, or with a typed code at a running table, knock",
        "not_found",
        "removed",
        "adults_only",
        "table_ended",
        "table_full",
        "deck_too_small",
        "rate_limited",
    ),
)
def join(body: JoinTableRequest) -> Response[TableView | Knocked]:
    view = _join_by_link(body) if body.code is None else _join_by_code(body, body.code)
    if view is None:
        return Response(HTTPStatus.ACCEPTED, content_types.APPLICATION_JSON, Knocked("knocked"))
    return Response(HTTPStatus.OK, content_types.APPLICATION_JSON, view)


@router.put(f"{TABLE}/limit", **about("set_limit", "Change your limit", "not_found", "adults_only"))
def set_limit(table: str, body: LimitRequest) -> TableView:
    def rule(here: Visit) -> Outcome:
        me, now = here.caller.profile, here.now
        return limits.set_limit(here.table, by=me.player, limit=body.limit, adult=me.adult, now=now)

    return table_command(table, rule)


@router.post(f"{TABLE}/leave", status_code=204, **about("leave_table", "Get up", "not_found"))
def leave(table: str) -> None:
    def rule(here: Visit) -> Outcome:
        return seating.leave(here.table, player=here.caller.id, now=here.now)

    def decide(caller: Caller) -> Decision:
        return Decision(*Visit.to(caller, table).writes(rule))

    command(decide, no_content, reads=repository.keys(table))


def _join_by_link(body: JoinTableRequest) -> TableView | None:
    table_id, secret = invites.read_link(body.link or "", Game.TABLE)

    def decide(caller: Caller) -> Decision:
        return _sit_or_knock(Visit(caller, _opened(caller.found, table_id, secret)), body)

    return command(decide, _seated_view, reads=repository.keys(table_id))


def _join_by_code(body: JoinTableRequest, typed: str) -> TableView | None:
    request = current()
    guesses, code_key = Guesses(player=request.player, ip=request.ip), invites.typed_key(typed)

    def decide(caller: Caller) -> Decision:
        guesses.require_left(caller.found)
        as_guest(caller, body.limit)  # told before the code is judged, or it would be a free guess
        code = caller.found.get(code_key)
        if code is None or code.game != Game.TABLE:
            raise guesses.wrong()
        caller.found.fetch(*repository.keys(code.target))
        loaded = repository.load(caller.found, code.target)
        if loaded is None or invites.Code.key(loaded.table.invite.code) != code_key:
            raise guesses.wrong()
        with guesses.hiding_blocks():
            return _sit_or_knock(Visit(caller, loaded), body, guesses.still_left())

    return command(decide, _seated_view, reads=[code_key, *guesses.keys])


def _sit_or_knock(here: Visit, body: JoinTableRequest, *also: Write) -> Decision:
    caller, by_link = here.caller, body.code is None
    deals = by_link and here.table.status is Status.RUNNING  # a typed code only knocks there

    def rule(table: Table, now: datetime) -> Outcome:
        return seating.join(
            table,
            as_guest(caller, body.limit),
            by_link=by_link,
            avoids=caller.profile.avoids,
            deck=here.loaded.deck() if deals else None,
            now=now,
            rng=chance.rng(),
        )

    joined = versioned.prepare(here.loaded, rule)
    seated = caller.id in joined.table.everyone
    return Decision(*joined.writes, *also, result=joined.table.id if seated else KNOCKED)


def _seated_view(caller: Caller, result: str) -> TableView | None:
    return None if result == KNOCKED else table_answer(caller, result)


def _opened(found: Found, table_id: str, secret: str) -> StoredTable:
    loaded = repository.load(found, table_id)
    if loaded is None or not invites.opens(secret, kept=loaded.table.invite.secret):
        raise Problem("not_found")
    return loaded
