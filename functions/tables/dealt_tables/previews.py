"""Looking at an invite before using it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.games import invites
from dealt_core.games.invites import Game, Guesses, Pasted
from dealt_core.games.tables import previews, repository
from dealt_core.games.tables.previews import InviteState, TablePreview
from dealt_core.games.tables.repository import StoredTable
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import Body, LinkRequest
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_rules import codes
from dealt_rules.dealt import seating
from dealt_rules.dealt.state import Intensity, Status, Table
from dealt_rules.illegal import IllegalMove, Reason
from dealt_tables.common import about

router = APIGatewayHttpRouter()

PUBLIC = {"POST /v1/tables/preview", "POST /v1/invites/preview"}


class AnyInvite(Body):
    invite: StrictStr = Field(description="A code or a link of either game, however it was pasted.")


@dataclass(frozen=True)
class InvitePreview:
    game: Literal["table", "match"]
    code: str | None = None
    link: str | None = None
    state: InviteState | None = None
    knocks: bool = False
    my_table: str | None = None
    my_limit: Intensity | None = None
    table: TablePreview | None = None


@router.post(
    "/v1/tables/preview", **about("preview_table", "See what a link invites to", "not_found")
)
def preview_table(body: LinkRequest) -> TablePreview:
    loaded, viewer = _linked(invites.read(body.link))
    if preview := previews.of(loaded, viewer.id if viewer else "", current().locale):
        return preview
    raise Problem("not_found")


@router.post(
    "/v1/invites/preview",
    **about(
        "preview_invite",
        "See what a code or a link of either game invites to",
        "not_found",
        "unauthorized",
        "banned",
        "removed",
        "rate_limited",
    ),
)
def preview_invite(body: AnyInvite) -> InvitePreview:
    pasted = invites.read(body.invite)
    if pasted.game is None:
        return _by_code(pasted)
    link = invites.link(current().base_url, pasted.game, pasted.target, pasted.secret)
    if pasted.game is Game.MATCH:
        return InvitePreview("match", link=link)
    return _of_table(*_linked(pasted), link=link)


def _linked(link: Pasted) -> tuple[StoredTable, Caller | None]:
    viewer = None
    if link.game is not Game.TABLE:
        raise Problem("not_found")
    if current().player:
        with suppress(Problem):  # a link needs no token, so a dead one is as none
            viewer = authenticate(*repository.keys(link.target))
    loaded = previews.opened(viewer.found if viewer else store.read(), link)
    if loaded is None:
        raise Problem("not_found")
    if viewer:
        loaded = previews.followed(loaded, viewer.id)
        _require_no_block(loaded.table, viewer)
    return loaded, viewer


def _by_code(pasted: Pasted) -> InvitePreview:
    if not pasted.code:
        raise Problem("not_found")
    request, key = current(), invites.Code.key(pasted.code)
    guesses = Guesses(player=request.player, ip=request.ip)
    viewer = authenticate(key, *guesses.keys)
    guesses.require_left(viewer.found)
    code, written = viewer.found.get(key), codes.written(pasted.code)
    if code and code.game == Game.MATCH:
        preview = InvitePreview("match", code=written)
    elif code and (loaded := previews.with_code(viewer.found, code)):
        with guesses.hiding_blocks():
            _require_no_block(loaded.table, viewer)
            preview = _of_table(loaded, viewer, code=written)
    else:
        raise guesses.wrong()
    store.write(*guesses.checks())
    return preview


def _require_no_block(table: Table, viewer: Caller) -> None:
    if viewer.id not in table.everyone and not viewer.profile.avoids.isdisjoint(table.everyone):
        raise IllegalMove(Reason.NOT_FOUND)


def _of_table(
    loaded: StoredTable, viewer: Caller | None, *, code: str | None = None, link: str | None = None
) -> InvitePreview:
    table, me = loaded.table, viewer.id if viewer else ""
    if seating.is_removed(table, me):
        raise IllegalMove(Reason.REMOVED)
    seated = me in table.everyone
    outside = not seated and seating.must_knock(table, me, by_link=link is not None)
    return InvitePreview(
        "table",
        code=code,
        link=link,
        state=previews.state(table, me),
        knocks=outside and table.status is Status.RUNNING,
        my_table=table.id if seated else None,
        my_limit=previews.limit_of(table, me),
        table=None if outside else previews.of(loaded, me, current().locale),
    )
