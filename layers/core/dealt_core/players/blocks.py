"""Blocks (D25), which are kept on both profiles.

Each write moves both revisions on. So a join or a serve by either player that was judged
without the block cannot land after it, and one that landed before it is seen by its outbox job.
"""

from pynamodb.expressions.update import Action

from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Write
from dealt_core.players.profiles import Profile, Standing
from dealt_core.texts import Text

# Every request reads its caller's profile, so neither side may grow without end.
MOST_BLOCKS = 500
MOST_BLOCKED_BY = 5000


def blocking(me: Profile, other: Profile) -> list[Write]:
    if len(me.blocks or ()) >= MOST_BLOCKS:
        raise Problem("too_many", facts={"most": MOST_BLOCKS})
    if len(other.blocked_by or ()) >= MOST_BLOCKED_BY:
        raise Problem("too_many", detail=Text("blocks.crowded"))
    me.blocks = {*(me.blocks or ()), other.player}
    staying = Profile.pk.exists() & (Profile.standing != Standing.LEAVING.value)
    blocked = Profile.blocked_by.add({me.player})
    return [me.saved(), store.update(other.primary_key, blocked, _revised(), only_if=staying)]


def unblocking(me: Profile, other: Profile) -> list[Write]:
    me.blocks = set(me.blocks or ()) - {other.player} or None
    return [me.saved(), _changing(other.player, Profile.blocked_by.delete({me.player}))]


def forgetting(player: str, *, on: str) -> Write:
    """Take a deleted player off another's profile, whichever of them did the blocking."""
    return _changing(on, Profile.blocks.delete({player}), Profile.blocked_by.delete({player}))


def _changing(player: str, *actions: Action) -> Write:
    return store.update(Profile.key(player), *actions, _revised(), only_if=Profile.pk.exists())


def _revised() -> Action:
    return Profile.revision.add(1)
