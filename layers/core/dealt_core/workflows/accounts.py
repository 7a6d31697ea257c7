"""Changes to an account that must reach its games.

Each is committed with an outbox job, and then done twice: by the request and by the outbox. So
each is safe to repeat and to run beside itself, and goes by the profile as it is now. Its rule
reads the profile after the table, so whatever a later change allowed makes that write lose.
"""

from collections.abc import Callable
from datetime import datetime

from dealt_core.delivery import devices
from dealt_core.games.decks import withdrawing
from dealt_core.games.matches import maintenance as matches
from dealt_core.games.tables import maintenance as tables
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Write
from dealt_core.platform.time_budget import run_inline, within_budget
from dealt_core.players import emails
from dealt_core.players.mail_codes import MailCode
from dealt_core.players.profiles import Profile, Standing, unless_leaving
from dealt_core.workflows import erasure, sockets
from dealt_core.workflows.erasure import erase
from dealt_core.workflows.jobs import Banned, ProfileChanged
from dealt_rules.dealt import limits, seating
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table


def following(profile: Profile, payload: Payload) -> Write:
    """The job that goes with a write of this profile, whose revision makes its name unique."""
    return outbox.enqueue(profile.pk, str(int(profile.revision)), payload)


def ban(player: str) -> bool:
    """Stop a player from playing; they can still export and delete. False if there is none."""

    def banning(profile: Profile) -> list[Write]:
        profile.standing = Standing.BANNED.value
        return [profile.saved(), following(profile, Banned(player))]

    if known := _change(player, banning):
        run_inline(propagate_ban, player=player)
    return known


def unban(player: str) -> bool:
    def unbanning(profile: Profile) -> list[Write]:
        profile.standing = Standing.ACTIVE.value
        return [profile.saved()]

    if known := _change(player, unbanning):
        withdrawing.restore_decks_of(player)
    return known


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
        writes = [store.put(erasure.job(player)), store.delete(MailCode.to_confirm(player))]
        if email := profile.email:
            writes += [emails.freeing(email, player), store.delete(MailCode.to_sign_in(email))]
        profile.standing, profile.name, profile.email = Standing.LEAVING.value, "", None
        return [profile.saved(), *writes]

    if store.get(Profile.key(player)) is None:
        return False
    _change(player, leaving)
    run_inline(erase, player=player)
    return True


def propagate_profile(player: str) -> None:
    """Bring the player's games into line with their name and their statement of age."""

    def rule(table: Table, now: datetime) -> Outcome:
        profile = _present(player)
        if profile is None:
            return Outcome(table)
        renamed = seating.rename(table, player=player, name=profile.name)
        if profile.adult:
            return renamed
        return limits.no_longer_adult(renamed.table, player=player, now=now)

    # A later rename's job may have passed already, finding nothing to do: so look again.
    carried = None
    while (profile := _present(player)) and profile.name != carried:
        carried = profile.name
        for table in within_budget(tables.tables_of(player)):
            tables.change(table, rule)
        matches.rename(player, carried)


def propagate_block(player: str, other: str) -> None:
    def rule(table: Table, now: datetime) -> Outcome:
        profile = _present(player)
        if profile is None or other not in profile.avoids:
            return Outcome(table)
        return limits.block(table, between=(player, other), now=now)

    shared = set(tables.tables_of(player)) & set(tables.tables_of(other))
    for table in within_budget(sorted(shared, reverse=True)):
        tables.change(table, rule)


def propagate_ban(player: str) -> None:
    def banned() -> bool:
        profile = _present(player)
        return profile is not None and profile.standing == Standing.BANNED

    def rule(table: Table, now: datetime) -> Outcome:
        if not banned():
            return Outcome(table)
        return seating.withdraw_player(table, player=player, now=now)

    if banned():
        withdrawing.withdraw_decks_of(player)
        if not banned():  # it was lifted meanwhile, perhaps before the decks were marked
            withdrawing.restore_decks_of(player)
            return
        matches.withdraw(player)
        sockets.close_all(player)
        for table in within_budget(tables.tables_of(player)):
            tables.change(table, rule)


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
