"""Looking at an invite before using it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictStr

from dealt_core.games import invites
from dealt_core.games.invites import Game, Guesses, InviteState, Pasted
from dealt_core.games.matches import evenings
from dealt_core.games.matches import previews as matches
from dealt_core.games.matches import repository as stored_matches
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.previews import MatchPreview
from dealt_core.games.tables import previews, repository
from dealt_core.games.tables.previews import TablePreview
from dealt_core.games.tables.repository import StoredTable
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, Key
from dealt_rules import codes
from dealt_rules.crapette.state import Match
from dealt_rules.dealt import seating
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Status
from dealt_rules.illegal import IllegalMove, Reason
from dealt_tables.common import about

router = APIGatewayHttpRouter()


class AnyInvite(Body):
    invite: StrictStr = Field(description="A code or a link of either game, however it was pasted.")


@dataclass(frozen=True)
class InvitePreview:
    game: Literal["table", "match"]
    state: InviteState
    code: str | None = None
    link: str | None = None
    knocks: bool = False
    knocks_left: int | None = None
    my_table: str | None = None
    my_limit: Intensity | None = None
    table: TablePreview | None = None
    match: MatchPreview | None = None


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
    preview = _table_by_link(pasted) if pasted.game is Game.TABLE else _match_by_link(pasted)
    link = invites.link(current().base_url, pasted.game, pasted.target, pasted.secret)
    return replace(preview, link=link)


def _table_by_link(link: Pasted) -> InvitePreview:
    viewer = _viewer(*repository.keys(link.target))
    loaded = previews.opened(viewer.found if viewer else store.read(), link)
    if loaded is None:
        raise Problem("not_found")
    return _of_table(
        previews.followed(loaded, viewer.id) if viewer else loaded, viewer, by_link=True
    )


def _match_by_link(link: Pasted) -> InvitePreview:
    viewer = _viewer(MatchItem.key(link.target))
    match = matches.opened(viewer.found if viewer else store.read(), link)
    if match is None:
        raise stored_matches.missing(link.target)
    return _of_match(match, viewer)


def _viewer(*also: Key[Item]) -> Caller | None:
    """A link needs no token, so a dead one is as good as none."""
    if current().player:
        with suppress(Problem):
            return authenticate(*also)
    return None


def _by_code(pasted: Pasted) -> InvitePreview:
    if not pasted.code:
        raise Problem("not_found")
    request, key = current(), invites.Code.key(pasted.code)
    guesses = Guesses(player=request.player, ip=request.ip)
    viewer = authenticate(key, *guesses.keys)
    guesses.require_left(viewer.found)
    with guesses.hiding_blocks():
        preview = _with_code(viewer.found.get(key), viewer)
    store.write(*guesses.checks())
    return replace(preview, code=codes.written(pasted.code))


def _with_code(code: invites.Code | None, viewer: Caller) -> InvitePreview:
    if code and code.game == Game.MATCH:
        if stored := stored_matches.load(code.target, viewer.found):
            return _of_match(evenings.latest(stored, viewer.found).match, viewer)
    elif code and (loaded := previews.with_code(viewer.found, code)):
        return _of_table(loaded, viewer, by_link=False)
    raise IllegalMove(Reason.NOT_FOUND)


def _require_no_block(players: Collection[str], viewer: Caller | None) -> None:
    if viewer and viewer.id not in players and not viewer.profile.avoids.isdisjoint(players):
        raise IllegalMove(Reason.NOT_FOUND)


def _of_match(match: Match, viewer: Caller | None) -> InvitePreview:
    _require_no_block(match.everyone, viewer)
    nameless = current().locale.text("core.nameless")
    preview = matches.of(match, viewer.id if viewer else "", nameless=nameless)
    return InvitePreview("match", preview.state, match=preview)


def _of_table(loaded: StoredTable, viewer: Caller | None, *, by_link: bool) -> InvitePreview:
    table, me = loaded.table, viewer.id if viewer else ""
    _require_no_block(table.everyone, viewer)
    if seating.is_removed(table, me):
        raise IllegalMove(Reason.REMOVED)
    seated = me in table.everyone
    outside = not seated and seating.must_knock(table, me, by_link=by_link)
    knocks = outside and table.status is Status.RUNNING
    return InvitePreview(
        "table",
        previews.state(table, me),
        knocks=knocks,
        knocks_left=seating.knocks_left(table, me) if knocks else None,
        my_table=table.id if seated else None,
        my_limit=previews.limit_of(table, me),
        table=None if outside else previews.of(loaded, me, current().locale),
    )
