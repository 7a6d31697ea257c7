"""Players, by id or by confirmed address."""

from datetime import timedelta
from itertools import islice

from dealt_core import clock
from dealt_core.admin import log
from dealt_core.admin.answers import Refusal, Row, cleaned, time
from dealt_core.platform import store
from dealt_core.players import emails
from dealt_core.players.profiles import AccountStatus, Profile
from dealt_core.players.reports import Mention, Report
from dealt_core.players.user_text import TextKind
from dealt_core.texts import catalogue
from dealt_core.workflows import accounts
from dealt_core.workflows.export import export as everything_on

OWN_REASON = TextKind(300, lines=True)
MOST_DAYS = 3650
MOST_REPORTS = 20
REPEAT_SECONDS = 60  # within which the same ban is a second tap, and not a longer term


def show(who: str) -> Row:
    profile = _find(who)
    standing = AccountStatus.ACTIVE.value if profile.active else profile.standing
    return {
        "player": profile.player,
        "name": profile.name,
        "email": profile.email,
        "standing": standing,
        "since": time(profile.created_at),
        "language": profile.language.value,
        "adult": profile.adult,
        "banned_until": time(profile.ban_until) if profile.banned else None,
        "ban_reason": profile.ban_reason if profile.banned else None,
        "unread_warning": profile.warning,
        "reports": reports_on(profile.player),
        "history": log.on_player(profile.player),
    }


def reports_on(player: str) -> list[Row]:
    """The latest, newest first."""
    mentions = store.query(Mention.against(player), newest_first=True, batch=MOST_REPORTS)
    keys = [Report.key(mention.report) for mention in islice(mentions, MOST_REPORTS)]
    return [
        {"report": report.id, "at": time(report.at), "reason": report.reason}
        for report in filter(None, map(store.read(*keys).get, keys))
    ]


def rules() -> list[str]:
    """The stock reasons, which each player reads in their own language."""
    return list(catalogue.section("rules"))


def reset_name(who: str) -> Row:
    player = _present(who).player
    with log.doing("reset-name", player=player):
        accounts.reset_name(player)
    return show(player)


def warn(who: str, *, rule: str | None = None, reason: str | None = None) -> Row:
    profile = _present(who)
    told = _reason(profile, rule, reason)
    if profile.warning != told:
        with log.doing("warn", player=profile.player, reason=told):
            accounts.warn(profile.player, reason=told)
    return show(profile.player)


def ban(
    who: str, *, rule: str | None = None, reason: str | None = None, days: int | None = None
) -> Row:
    """For good, unless `days` says otherwise. It replaces any ban that they are under."""
    if days is not None and not 1 <= days <= MOST_DAYS:
        raise Refusal(f"A ban lasts from 1 to {MOST_DAYS:,} days, or for good.")
    profile = _present(who)
    told, until = _reason(profile, rule, reason), days and clock.now() + timedelta(days=days)
    if not _is_repeat(profile, told, clock.epoch(until) if until else None):
        with log.doing("ban", player=profile.player, reason=told, until=until or None):
            accounts.ban(profile.player, reason=told, until=until or None)
    return show(profile.player)


def unban(who: str) -> Row:
    player = _present(who).player
    with log.doing("unban", player=player):
        accounts.unban(player)
    return show(player)


def export(who: str) -> Row:
    player = _present(who).player
    with log.doing("export", player=player):
        return everything_on(player)


def delete(who: str) -> Row:
    player = _find(who).player
    with log.doing("delete", "a player"):  # nothing may name them afterwards
        accounts.delete_account(player)
    done = store.get(Profile.key(player)) is None
    return {"player": player, "deletion": "done" if done else "begun; the stack will finish it"}


def named(player: str | None) -> Row | None:
    if player is None:
        return None
    profile = store.get(Profile.key(player))
    return {"id": player, "name": profile.name if profile else None}


def _reason(profile: Profile, rule: str | None, own: str | None) -> str:
    if rule and rule not in rules():
        raise Refusal(f"There is no rule {rule}. There are: {', '.join(rules())}.")
    stock = [profile.language.text(f"operator.rules.{rule or 'terms'}")] if rule or not own else []
    return " ".join([*stock, *([cleaned(own, OWN_REASON, "A reason")] if own else [])])


def _is_repeat(profile: Profile, reason: str, until: int | None) -> bool:
    same_term = abs((until or 0) - (profile.ban_until or 0)) < REPEAT_SECONDS
    return profile.banned and profile.ban_reason == reason and same_term


def _find(who: str) -> Profile:
    player = emails.owner_of(who) if "@" in who else who.strip().lower()
    profile = store.get(Profile.key(player)) if player else None
    if profile is None:
        raise Refusal(f"No player has the {'confirmed address' if '@' in who else 'id'} {who}.")
    return profile


def _present(who: str) -> Profile:
    profile = _find(who)
    if profile.standing == AccountStatus.LEAVING:
        raise Refusal(f"Player {profile.player} is being deleted.")
    return profile
