"""Carrying out a frame about a match, and answering it."""

from dataclasses import replace
from functools import partial

from dealt_core import chance, clock
from dealt_core.games.matches import broadcast, evenings, pairing, probes, quick_play, repository
from dealt_core.games.matches.changes import Changed, Step, change
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.quick_play import Heard
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import sockets, store
from dealt_core.platform.problems import Problem
from dealt_crapette import echoes
from dealt_crapette.frames import Action, Frame
from dealt_crapette.sender import Sender
from dealt_rules.crapette import consent, moves, presence, seating, watching
from dealt_rules.crapette.moves import Refusal
from dealt_rules.crapette.state import Finish, Match, Millis, Watcher
from dealt_rules.crapette.timing import overdue
from dealt_rules.crapette.view import view_for
from dealt_rules.illegal import IllegalMove, Reason


def carry_out(frame: Frame, sender: Sender) -> None:
    quick = frame.action is Action.PLAY and quick_play.worth_trying(frame.moves)
    if quick or frame.action is Action.BEAT:
        _quickly(frame, sender, frame.match)
    elif frame.action is Action.AWAY:
        _look_away(frame, sender)
    else:
        _judge(frame, sender, repository.load(frame.match))


def _quickly(frame: Frame, sender: Sender, match_id: str) -> None:
    now, connection, plays = clock.millis(), sender.connection, frame.action is Action.PLAY
    heard = Heard(connection, now, frame.trip)
    try:
        if plays:
            item = quick_play.play(match_id, heard, frame.moves, round=frame.round)
        else:
            item = quick_play.beat(match_id, heard)
    except store.ConditionFailed as lost:
        old = store.load(MatchItem, lost.old) if lost.old else None
        if old and old.moved_to:
            _quickly(frame, sender, old.moved_to)
        else:
            _judge(frame, sender, repository.follow(old))
        return
    except store.TransientStoreError:
        _judge(frame, sender, repository.load(match_id), may_have_landed=plays)
        return
    stored = StoredMatch.of(item)
    match, seat = stored.match, stored.match.held_by(connection)
    assert seat is not None, "the condition required it"
    if plays:
        broadcast.tell(match, now, mover=match.players[seat])
        if overdue(match, now):
            broadcast.change_and_broadcast(stored)
    elif match.searching or overdue(match, now):
        _judge(frame, sender, stored)
    else:
        _answer_beat(frame, sender, match, now)


def _look_away(frame: Frame, sender: Sender) -> None:
    """Unlike any other frame it takes no seat: a tab that is hidden has no use for one."""

    def rule(match: Match, now: Millis) -> Step:
        if (at := match.held_by(sender.connection)) is None:
            return Step(watching.look_away(match, sender.connection, now))
        return Step(presence.step_away(match, at, now))

    stored = repository.load(frame.match)
    if stored and _attached(stored.match, sender):
        broadcast.change_and_broadcast(stored, rule)


def _judge(
    frame: Frame, sender: Sender, stored: StoredMatch | None, may_have_landed: bool = False
) -> None:
    changed = change(stored, partial(_step, frame, sender)) if stored else None
    if changed is None:
        raise repository.missing(frame.match)
    if frame.action in (Action.SYNC, Action.BEAT):
        changed = evenings.move_on(pairing.look(changed))
    if may_have_landed:
        # Once the piles are taken nothing shows whether it landed, so only the view is sent.
        taken = changed.match.round > frame.round or changed.match.reason is Finish.OUT
        changed = replace(changed, news=True, refusals=() if taken else changed.refusals)
    _answer(frame, sender, changed)
    if sender.sat_down or frame.action is Action.READY:
        echoes.probe_if_untimed(frame, sender.connection, changed.match)


def _step(frame: Frame, sender: Sender, match: Match, now: Millis) -> Step:
    step = sender.sit(match, now, frame)
    match, seat = step.match, step.match.held_by(sender.connection)
    if seat is None:
        if frame.action in (Action.SYNC, Action.BEAT) or not match.watcher(sender.player):
            return step
        each = (Refusal(Reason.ONLY_WATCHING, move) for move in frame.moves or (None,))
        return replace(step, refusals=tuple(each))
    if frame.pace:
        match = presence.state_pace(match, seat, frame.pace)
    match = seating.keep_searching(match, now)
    if frame.action is Action.PLAY:
        match, refusals = moves.play_all(match, seat, frame.moves, round=frame.round, now=now)
        return Step(match, refusals, step.also)
    try:
        return replace(step, match=_applied(frame.action, match, seat, now))
    except IllegalMove as illegal:
        return replace(step, refusals=(Refusal(illegal.reason),))


def _applied(action: Action, match: Match, seat: int, now: Millis) -> Match:
    if action is Action.READY:
        return moves.ready(match, seat, now, chance.rng())
    if action is Action.CLAIM:
        return moves.claim(match, seat, now, chance.rng())
    if action is Action.TAKE:
        return moves.take(match, seat)
    if action is Action.RESIGN:
        return moves.resign(match, seat)
    if action is Action.DECLINE:
        return consent.decline(match, seat)
    return match


def _attached(match: Match, sender: Sender) -> bool:
    watches = match.watched_through(sender.connection) is not None
    return watches or match.held_by(sender.connection) is not None


def _answer(frame: Frame, sender: Sender, changed: Changed) -> None:
    match, now = changed.match, changed.now
    me = match.watcher(sender.player) or match.seats[match.seat_of(sender.player)]
    attached = _attached(match, sender)
    if changed.news:
        broadcast.tell(match, now, mover=sender.player)
    elif attached and frame.action is Action.BEAT and sender.player in match.players:
        _answer_beat(frame, sender, match, now)
    elif attached and frame.action is not Action.PLAY and not changed.refusals:
        broadcast.post_views(match, now, (me,))
    if changed.opened:
        broadcast.tell(changed.opened, now)
    if attached:
        sender.tell_displaced(frame.match if isinstance(me, Watcher) else me.knows_as or match.id)
    else:
        if frame.action is Action.SYNC:
            view = broadcast.view(match, sender.player, now)
            sockets.post(sender.connection, {"type": "match", "match": view})
        for move in frame.moves or (None,):
            sender.refuse(Problem("replaced"), match=frame.match, move=move)
    for refusal in changed.refusals:
        sender.refuse(Problem(refusal.reason.value), match=frame.match, move=refusal.move)


def _answer_beat(frame: Frame, sender: Sender, match: Match, now: Millis) -> None:
    """So that a client hears something every few seconds, and can tell when it is cut off."""
    seat = match.held_by(sender.connection)
    assert seat is not None, "only a seat's beat is answered so"
    seen = view_for(match, match.players[seat], now)
    heard = {
        "type": "heard",
        "match": frame.match,
        "version": seen.version,
        "now": seen.now,
        "wake_at": seen.wake_at,
        "round_trips_ms": [player.round_trip_ms for player in seen.players],
        "probe": probes.probe(),
    }
    sockets.post(sender.connection, heard)
