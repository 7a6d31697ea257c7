"""Blocks (D25), which are kept on both profiles.

Each write moves both revisions on. So a join or a serve by either player that was judged
without the block cannot land after it, and one that landed before it is seen by its outbox job.
"""

from itertools import chain

from pynamodb.expressions.update import Action

from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Write
from dealt_core.platform.time_budget import within_budget
from dealt_core.players.blockers import Blocker
from dealt_core.players.profiles import AccountStatus, Profile

# Every request reads its caller's profile, so neither side may grow without end.
MOST_BLOCKS = 500
MOST_ON_A_PROFILE = 200  # of those who have blocked one player


def blocking(me: Profile, other: Profile) -> list[Write]:
    """However many have blocked `other`, one more can."""
    if len(me.blocks or ()) >= MOST_BLOCKS:
        raise Problem("too_many", facts={"most": MOST_BLOCKS})
    me.blocks = {*(me.blocks or ()), other.player}
    staying = Profile.pk.exists() & (Profile.standing != AccountStatus.LEAVING.value)
    listed: Action = Profile.blocked_by.add({me.player})
    beside = []
    if len(other.blocked_by or ()) >= MOST_ON_A_PROFILE:
        listed = Profile.widely_blocked.set(True)
        beside.append(store.put(Blocker.key(other.player, me.player).new()))
    return [
        me.saved(),
        store.update(other.primary_key, listed, _revised(), only_if=staying),
        *beside,
    ]


def unblocking(me: Profile, other: Profile) -> list[Write]:
    me.blocks = set(me.blocks or ()) - {other.player} or None
    unlisted = _changing(other.player, Profile.blocked_by.delete({me.player}))
    return [me.saved(), unlisted, store.delete(Blocker.key(other.player, me.player))]


def forget(leaver: Profile) -> None:
    """Take a deleted player off others' profiles, whichever of them did the blocking."""
    me = leaver.player
    beside = (
        (item.blocker for item in store.query(Blocker.key(me))) if leaver.widely_blocked else ()
    )
    for other in within_budget(chain(sorted(leaver.avoids), beside)):
        store.try_write(forgetting(me, on=other), store.delete(Blocker.key(other, me)))
        # Last, and on both sides, so that a later run goes on from here.
        store.try_write(forgetting(other, on=me), store.delete(Blocker.key(me, other)))


def forgetting(player: str, *, on: str) -> Write:
    return _changing(on, Profile.blocks.delete({player}), Profile.blocked_by.delete({player}))


def _changing(player: str, *actions: Action) -> Write:
    return store.update(Profile.key(player), *actions, _revised(), only_if=Profile.pk.exists())


def _revised() -> Action:
    return Profile.revision.add(1)
