"""Those who watch a match between friends (C26)."""

from dataclasses import replace

from dealt_rules.crapette.state import SECOND, Attachment, Match, Millis, Phase, Watcher
from dealt_rules.illegal import IllegalMove, Reason

MOST_WATCHERS = 8
PLACE_KEPT = 60 * SECOND  # for a watcher who has gone, though another wants it
EVENING_LASTS = 12 * 3600 * SECOND  # from the start of its latest match


def evening_is_over(match: Match, now: Millis) -> bool:
    """Of the latest match of an evening."""
    if match.phase is not Phase.FINISHED:
        return not match.evening
    nobody_came = len(match.seats) < 2
    return not match.evening or nobody_came or now >= (match.began or match.due) + EVENING_LASTS


def watch(match: Match, watcher: Watcher, *, avoids: frozenset[str], now: Millis) -> Match:
    """Asking twice changes nothing. Across a block it fails as a wrong link does."""
    if watcher.player in match.everyone:
        return match
    if evening_is_over(match, now) or not avoids.isdisjoint(match.everyone):
        raise IllegalMove(Reason.NOT_FOUND)
    if len(match.watchers) == MOST_WATCHERS:
        match = leave(match, _longest_gone(match, now).player)
    return replace(match, watchers=(*match.watchers, watcher))


def has_room(match: Match, now: Millis) -> bool:
    return len(match.watchers) < MOST_WATCHERS or bool(_gone(match, now))


def leave(match: Match, player: str) -> Match:
    return replace(
        match,
        watchers=tuple(each for each in match.watchers if each.player != player),
        line=tuple(each for each in match.line if each != player),
    )


def send_away(match: Match, *, by: str, watcher: str) -> Match:
    """Either player may. A watcher may only go themselves."""
    if by != watcher:
        match.seat_of(by)
    return leave(match, watcher) if match.watcher(watcher) else match


def look(match: Match, watcher: Watcher, attachment: Attachment) -> Match:
    return match.with_watcher(replace(watcher, attachment=attachment))


def look_away(match: Match, connection: str, now: Millis) -> Match:
    watcher = match.watched_through(connection)
    return match.with_watcher(replace(watcher, attachment=None, seen=now)) if watcher else match


def _gone(match: Match, now: Millis) -> list[Watcher]:
    """A newcomer's socket needs a moment to open, and a page a moment to reload."""
    return [w for w in match.watchers if not w.attachment and now - w.seen >= PLACE_KEPT]


def _longest_gone(match: Match, now: Millis) -> Watcher:
    if not (gone := _gone(match, now)):
        raise IllegalMove(Reason.TOO_MANY_WATCHERS)
    return min(gone, key=lambda watcher: watcher.seen)
