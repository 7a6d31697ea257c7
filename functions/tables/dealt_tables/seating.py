"""What a guest does: sit down or knock, set a limit, and get up."""

from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Literal

from aws_lambda_powertools.event_handler import Response, content_types
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from dealt_core import chance
from dealt_core.games import invites, versioned
from dealt_core.games.invites import Game, Guesses, Pasted
from dealt_core.games.tables import open_tables, previews, reading, repository
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import Body, InviteRequest
from dealt_core.http.request import current
from dealt_core.http.table_commands import TableRequest, table_answer, table_command
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Write
from dealt_rules.dealt import leaving, limits, seating
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Status, Table
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import SITTING, TABLE, Sitting, about, as_guest, memories_at

router = APIGatewayHttpRouter()

KNOCKED = "knocked"
JOINING = ("not_found", "table_full", "deck_too_small", "deck_for_adults", *SITTING)
_LIMIT = "Your limit at this table. Without it, the one that you had there, or your usual one."


class JoinTableRequest(InviteRequest):
    limit: Intensity | None = Field(None, description=_LIMIT)


class TakeSeatRequest(Body):
    limit: Intensity | None = Field(None, description=_LIMIT)


class LimitRequest(Body):
    limit: Intensity


@dataclass(frozen=True)
class Knocked:
    status: Literal["knocked"]


@router.post(
    "/v1/tables/join",
    **about(
        "join_table",
        "Sit down, or with a typed code at a running table, knock",
        *JOINING,
        "removed",
        "too_many_knocks",
        "table_ended",
    ),
)
def join(body: JoinTableRequest) -> Response[TableView | Knocked]:
    pasted = invites.read(body.code or body.link or "")
    is_code = pasted.code or (body.code is not None and pasted.game is None)
    view = (_join_by_code if is_code else _join_by_link)(pasted, body.limit)
    if view is None:
        return Response(HTTPStatus.ACCEPTED, content_types.APPLICATION_JSON, Knocked("knocked"))
    return Response(HTTPStatus.OK, content_types.APPLICATION_JSON, view)


@router.post(
    f"{TABLE}/join",
    **about(
        "take_seat", "Take the seat that you are invited to", *JOINING, "removed", "table_ended"
    ),
)
def take_seat(table: str, body: TakeSeatRequest) -> TableView:
    def decide(caller: Caller) -> Decision:
        here = TableRequest.of(caller, table)
        if not (previews.has_seat_for(here.table, caller.id) or caller.id in here.table.said_no):
            raise Problem("not_found")
        return sit_or_knock(here, body.limit, by_link=True)

    sitting = Sitting()
    reads = [*reading.keys(table), *sitting.keys]
    return command(decide, table_answer, reads=reads, quotas=sitting.quotas)


@router.delete(
    f"{TABLE}/invitation", status_code=204, **about("decline_invitation", "Say no to an invitation")
)
def decline_invitation(table: str) -> None:
    _step_back(table)


@router.delete(f"{TABLE}/knock", status_code=204, **about("withdraw_knock", "Take back your knock"))
def withdraw_knock(table: str) -> None:
    _step_back(table)


@router.put(f"{TABLE}/limit", **about("set_limit", "Change your limit", "not_found", "adults_only"))
def set_limit(table: str, body: LimitRequest) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        me, now = here.caller.profile, here.now
        return limits.set_limit(here.table, by=me.player, limit=body.limit, adult=me.adult, now=now)

    def not_lower(caller: Caller) -> bool:
        return not TableRequest.of(caller, table).table.seat(caller.id).limit.above(body.limit)

    return table_command(table, rule, budgeted=not_lower)


@router.post(f"{TABLE}/leave", status_code=204, **about("leave_table", "Get up", "not_found"))
def leave(table: str) -> None:
    def rule(here: TableRequest) -> Outcome:
        return leaving.leave(here.table, player=here.caller.id, now=here.now)

    def decide(caller: Caller) -> Decision:
        return Decision(*TableRequest.of(caller, table).writes(rule))

    command(decide, no_content, reads=repository.keys(table), budgeted=False)


def sit_or_knock(
    here: TableRequest, limit: Intensity | None, *also: Write, by_link: bool
) -> Decision:
    """The command must have read a `Sitting`'s keys."""
    caller, me = here.caller, here.caller.id
    arriving = me not in here.table.everyone

    def rule(table: Table, now: datetime) -> Outcome:
        sits = arriving and not seating.must_knock(table, me, by_link=by_link)
        deals = sits and table.status is Status.RUNNING
        memories = memories_at(here, (*table.everyone, me)).values() if deals else ()
        return seating.join(
            table,
            as_guest(caller, limit, previews.limit_of(table, me)),
            by_link=by_link,
            avoids=caller.profile.avoids,
            deck=here.loaded.deck() if deals else None,
            now=now,
            rng=chance.rng(),
            memories=memories,
        )

    joined = versioned.prepare(here.loaded, rule)
    counted = open_tables.adding(caller.found, me, here.table.id) if arriving else []
    seated = me in joined.table.everyone
    return Decision(*joined.writes, *counted, *also, result=joined.table.id if seated else KNOCKED)


def _join_by_link(link: Pasted, limit: Intensity | None) -> TableView | None:
    def decide(caller: Caller) -> Decision:
        loaded = previews.opened(caller.found, link) if link.game is Game.TABLE else None
        if loaded is None:
            raise Problem("not_found")
        return sit_or_knock(
            TableRequest(caller, previews.followed(loaded, caller.id)), limit, by_link=True
        )

    sitting = Sitting()
    reads = [*reading.keys(link.target), *sitting.keys]
    return command(decide, _seated_view, reads=reads, quotas=sitting.quotas)


def _join_by_code(typed: Pasted, limit: Intensity | None) -> TableView | None:
    request, sitting = current(), Sitting()
    guesses, code_key = Guesses(player=request.player, ip=request.ip), invites.Code.key(typed.code)

    def decide(caller: Caller) -> Decision:
        # Told before the code is judged, or each would be a free guess.
        guesses.require_left(caller.found)
        for quota in sitting.quotas:
            quota.require_left(caller.found)
        as_guest(caller, limit)
        code = caller.found.get(code_key)
        loaded = (
            previews.with_code(caller.found, code) if code and code.game == Game.TABLE else None
        )
        if loaded is None:
            raise guesses.wrong()
        with guesses.hiding_blocks():
            return sit_or_knock(
                TableRequest(caller, loaded), limit, *guesses.checks(), by_link=False
            )

    reads = [code_key, *guesses.keys, *sitting.keys]
    return command(decide, _seated_view, reads=reads, quotas=sitting.quotas)


def _seated_view(caller: Caller, result: str) -> TableView | None:
    return None if result == KNOCKED else table_answer(caller, result)


def _step_back(table_id: str) -> None:
    """It answers alike whether or not there is such a table."""

    def decide(caller: Caller) -> Decision:
        loaded = repository.load(caller.found, table_id)
        if loaded is None:
            return Decision()
        return Decision(
            *loaded.applying(lambda t, _: seating.step_back(t, player=caller.id)).writes
        )

    command(decide, no_content, reads=repository.keys(table_id), budgeted=False)
