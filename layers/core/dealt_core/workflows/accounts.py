"""Changes to an account that must reach its games.

Each is committed with an outbox job, and then done twice: by the request and by the outbox. So
each is safe to repeat and to run beside itself, and goes by the profile as it is now. Its rule
reads the profile after the table, so whatever a later change allowed makes that write lose.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import islice

from dealt_core import clock
from dealt_core.games.decks import takedowns
from dealt_core.games.matches import maintenance as matches
from dealt_core.games.tables import maintenance as tables
from dealt_core.games.tables import personal, repository
from dealt_core.games.tables.items import TablePointer
from dealt_core.games.tables.open_tables import OpenTables
from dealt_core.games.tables.writes import TableChange
from dealt_core.notifications import devices
from dealt_core.notifications.account_news import AccountNoticeKind, telling
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload, RetryLater
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.platform.store import Write
from dealt_core.platform.time_budget import batches, run_inline, within_budget
from dealt_core.players import emails, reach
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.profiles import AccountStatus, Profile, unless_leaving
from dealt_core.workflows import erasure, sockets
from dealt_core.workflows.erasure import erase
from dealt_core.workflows.jobs import Banned, ProfileChanged
from dealt_rules.dealt import limits
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table

TABLES_AT_ONCE = 50
LATEST_TABLES = 100  # an older table that has ended keeps the name that it was played under

ProfileRule = Callable[[Table, Profile, datetime], Outcome]


def following(profile: Profile, payload: Payload) -> Write:
    """The job that goes with a write of this profile, whose revision makes its name unique."""
    return outbox.enqueue(profile.pk, str(int(profile.revision)), payload)


def warn(player: str, *, reason: str) -> bool:
    def warning(profile: Profile) -> list[Write]:
        if profile.warning == reason:
            return []
        profile.warning, profile.warned_at = reason, clock.epoch()
        return [profile.saved(), telling(AccountNoticeKind.WARNED, to=player)]

    return _change(player, warning)


def ban(player: str, *, reason: str | None = None, until: datetime | None = None) -> bool:
    """Stop a player from playing; they can still export and delete. False if there is none."""

    def banning(profile: Profile) -> list[Write]:
        profile.standing, profile.ban_reason = AccountStatus.BANNED.value, reason
        profile.ban_until = clock.epoch(until) if until else None
        return [profile.saved(), following(profile, Banned(player))]

    if known := _change(player, banning):
        run_inline(propagate_ban, player=player)
    return known


def unban(player: str) -> bool:
    if known := _change(player, _lifting):
        run_inline(propagate_ban, player=player)
    return known


def settle_ban(player: str) -> None:
    """Lift a ban whose term is over."""
    _change(player, lambda profile: _lifting(profile) if profile.ban_has_lapsed else [])
    run_inline(takedowns.restore_decks_of, player)


def _lifting(profile: Profile) -> list[Write]:
    profile.standing = AccountStatus.ACTIVE.value
    profile.ban_reason = profile.ban_until = None
    player = profile.player  # whose reach was not kept up during the ban
    return [profile.saved(), following(profile, Banned(player)), reach.changed(player)]


def reset_name(player: str) -> bool:
    """For the operator: a neutral name, until the player picks another."""

    def resetting(profile: Profile) -> list[Write]:
        profile.name = profile.language.text("core.reset_name", tag=player[:4].upper())
        return [profile.saved(), following(profile, ProfileChanged(player))]

    if known := _change(player, resetting):
        run_inline(propagate_profile, player=player)
    return known


def delete_account(player: str) -> bool:
    """One write ends the tokens and frees the address; `erase` does the rest."""

    def leaving(profile: Profile) -> list[Write]:
        writes = [*erasure.beginning(player), store.delete(MailCode.to_confirm(player))]
        if email := profile.email:
            writes += [emails.freeing(email, player)]
            writes += [store.delete(c.primary_key) for c in store.query(MailCode.to_sign_in(email))]
        profile.standing, profile.name, profile.email = AccountStatus.LEAVING.value, "", None
        return [profile.saved(), *writes]

    if store.get(Profile.key(player)) is None:
        return False
    _change(player, leaving)
    run_inline(erase, player=player)
    return True


def propagate_profile(player: str) -> None:
    """Bring the player's games into line with their name and their statement of age."""
    # A later rename's job may have passed already, finding nothing to do: so look again.
    carried = None
    while (profile := _present(player)) and profile.name != carried:
        carried = profile.name
        _change_tables(player, _current_tables(player), personal.following)
        matches.rename(player, carried)


def propagate_block(player: str, other: str) -> None:
    def rule(table: Table, profile: Profile, now: datetime) -> Outcome:
        if other not in profile.avoids:
            return Outcome(table)
        return limits.block(table, between=(player, other), now=now)

    matches.block(player, other)
    _change_tables(player, _current_tables(player), rule)


def propagate_ban(player: str) -> None:
    """Bring the player's games and decks into line with their ban, or with its end."""

    def rule(table: Table, profile: Profile, now: datetime) -> Outcome:
        return personal.ban(table, profile, now) if profile.banned else Outcome(table)

    # The ban may have come or gone meanwhile, and its own job have passed: so look again.
    carried = None
    while (profile := _present(player)) and profile.banned != carried:
        if carried := profile.banned:
            matches.withdraw(player)
            sockets.close_all(player)
            _change_tables(player, tables.tables_of(player), rule)
            takedowns.withdraw_decks_of(player)
        else:
            takedowns.restore_decks_of(player)
    if profile and profile.ban_has_lapsed:
        settle_ban(player)
    elif profile and profile.banned and profile.ban_until:
        until = clock.from_epoch(profile.ban_until + outbox.EARLY_SECONDS)
        raise RetryLater("the ban has a term", until=until)


def _current_tables(player: str) -> list[str]:
    pointers = store.query(TablePointer.key(player), newest_first=True, batch=LATEST_TABLES + 1)
    latest = {pointer.table for pointer in islice(pointers, LATEST_TABLES + 1)}
    still_open = store.get(OpenTables.key(player)) if len(latest) > LATEST_TABLES else None
    return sorted(latest.union(still_open.tables if still_open else ()))


def _change_tables(player: str, table_ids: list[str], rule: ProfileRule) -> None:
    """Newest first, read in batches. A later run passes over what is done at no cost."""

    def by(profile: Profile | None, table: Table, now: datetime) -> Outcome:
        return rule(table, profile, now) if profile else Outcome(table)

    def undone() -> Iterator[TableChange]:
        for batch in batches(reversed(table_ids), TABLES_AT_ONCE):
            found = store.read(*(key for table in batch for key in repository.keys(table)))
            as_now = partial(by, _present(player))
            for loaded in filter(None, (repository.load(found, table) for table in batch)):
                if as_now(loaded.table, loaded.now).table != loaded.table:
                    yield loaded.applying(as_now)

    for change in within_budget(undone()):
        try:
            store.write(*change.writes)
        except RetryableError:
            tables.change(change.table.id, lambda table, now: by(_present(player), table, now))


def propagate_sign_out(player: str, token: str) -> None:
    """`token` is the digest of one that has just been ended."""
    sockets.close_all(player, token)
    devices.drop_all(player, token)


def _present(player: str) -> Profile | None:
    return unless_leaving(store.get(Profile.key(player)))


def _change(player: str, changing: Callable[[Profile], list[Write]]) -> bool:
    def attempt() -> bool:
        if profile := _present(player):
            store.write(*changing(profile))
        return profile is not None

    return retry_on_conflict(attempt)
