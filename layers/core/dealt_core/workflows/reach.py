"""Keeping `Profile.unreachable` true, so that a table can mark a player with no read of its own."""

from dealt_core.notifications.devices import Device
from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.players.addresses import Suppressed
from dealt_core.players.profiles import Profile
from dealt_core.players.reach import ReachChanged
from dealt_core.workflows.accounts import following
from dealt_core.workflows.jobs import ProfileChanged


def refresh(job: ReachChanged) -> None:
    def attempt() -> bool:
        profile = store.get(Profile.key(job.player))
        if profile is None or not profile.active:
            return False
        unreachable = not _is_reachable(profile)
        if unreachable == bool(profile.unreachable):
            return False
        profile.unreachable = unreachable
        store.write(profile.saved(), following(profile, ProfileChanged(job.player)))
        return True

    # A later change's job may have passed meanwhile, finding nothing to do: so look again.
    while retry_on_conflict(attempt):
        pass


def _is_reachable(profile: Profile) -> bool:
    if profile.gets_card_mail and not store.get(Suppressed.key(profile.email)):
        return True
    return any(device.working for device in store.query(Device.key(profile.player)))
