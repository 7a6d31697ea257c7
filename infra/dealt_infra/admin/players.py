"""Players, by id or by confirmed address."""

from dealt_core import clock
from dealt_core.platform import store
from dealt_core.players import emails
from dealt_core.players.profiles import AccountStatus, Profile
from dealt_core.workflows import accounts
from dealt_core.workflows.export import export as everything_on
from dealt_infra.admin.terminal import Refusal, Row, confirm


def show(who: str) -> Row:
    profile = _find(who)
    return {
        "player": profile.player,
        "name": profile.name,
        "email": profile.email,
        "standing": profile.standing,
        "since": clock.rfc3339(clock.from_epoch(profile.created_at)),
    }


def reset_name(who: str) -> Row:
    player = _present(who)
    accounts.reset_name(player)
    return show(player)


def ban(who: str) -> Row:
    player = _present(who)
    accounts.ban(player)
    return show(player)


def unban(who: str) -> Row:
    player = _present(who)
    accounts.unban(player)
    return show(player)


def export(who: str) -> Row:
    return everything_on(_present(who))


def delete(who: str, *, yes: bool) -> Row:
    about = show(who)
    if not yes:
        confirm(about, "Delete this player for good?")
    player = about["player"]
    accounts.delete_account(player)
    done = store.get(Profile.key(player)) is None
    return {"player": player, "deletion": "done" if done else "begun; the stack will finish it"}


def named(player: str | None) -> Row | None:
    if player is None:
        return None
    profile = store.get(Profile.key(player))
    return {"id": player, "name": profile.name if profile else None}


def _find(who: str) -> Profile:
    player = emails.owner_of(who) if "@" in who else who.strip()
    profile = store.get(Profile.key(player)) if player else None
    if profile is None:
        raise Refusal(f"No player has the {'confirmed address' if '@' in who else 'id'} {who}.")
    return profile


def _present(who: str) -> str:
    profile = _find(who)
    if profile.standing == AccountStatus.LEAVING:
        raise Refusal(f"Player {profile.player} is being deleted.")
    return profile.player
