"""Finding the match that a code or a link invites to."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from dealt_core.games import invites
from dealt_core.games.invites import Game, Guesses
from dealt_core.games.matches import repository
from dealt_core.games.matches.items import Attendance, MatchItem, OpenMatches
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.fields import InviteRequest
from dealt_core.http.request import current
from dealt_core.platform.store import ReadItems
from dealt_core.players.rate_limits import Quota

T = TypeVar("T")


def following(
    body: InviteRequest,
    act: Callable[[Caller, StoredMatch], Decision],
    answer: Callable[[Caller, str], T],
    quotas: Sequence[Quota] = (),
    *,
    budgeted: bool = True,
) -> T:
    request = current()
    counted = OpenMatches.key(request.player)
    text = body.code or body.link or ""
    pasted = invites.read(text)
    if pasted.game or (body.code is None and not pasted.code):
        match_id, secret = invites.read_link(text, Game.MATCH)
        return command(
            lambda caller: act(caller, _opened(match_id, secret, caller.found)),
            answer,
            reads=[MatchItem.key(match_id), Attendance.key(request.player, match_id), counted],
            quotas=quotas,
            budgeted=budgeted,
        )
    guesses, code_key = Guesses(player=request.player, ip=request.ip), invites.typed_key(text)

    def decide(caller: Caller) -> Decision:
        guesses.require_left(caller.found)
        code = caller.found.get(code_key)
        if code is None or code.game != Game.MATCH:
            raise guesses.wrong()
        caller.found.fetch(MatchItem.key(code.target), Attendance.key(caller.id, code.target))
        stored = repository.load(code.target, caller.found)
        if stored is None:
            raise guesses.wrong()
        with guesses.hiding_blocks():
            decision = act(caller, stored)
        decision.writes += tuple(guesses.checks())
        return decision

    reads = [code_key, counted, *guesses.keys]
    return command(decide, answer, reads=reads, quotas=quotas, budgeted=budgeted)


def _opened(match_id: str, secret: str, found: ReadItems) -> StoredMatch:
    stored = repository.load(match_id, found)
    if not (
        stored and stored.match.invite and invites.opens(secret, kept=stored.match.invite.secret)
    ):
        raise repository.missing(match_id)
    return stored
