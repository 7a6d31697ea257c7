"""Changes to an account that must reach its games.

Each is committed with an errand, and then done twice: by the request and by the outbox. So a
chore is safe to repeat and to run beside itself, and goes by the profile as it is now.
"""

from datetime import datetime

from dealt_core import errands, store
from dealt_core.accounts.patience import in_time
from dealt_core.errands import Job
from dealt_core.players import Profile, Standing
from dealt_core.store import Write
from dealt_core.tables import upkeep as tables
from dealt_rules.dealt import limits, seating
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.state import Table


def following(profile: Profile, job: Job, **details: str) -> Write:
    """The errand that goes with a write of this profile, whose revision makes its name unique."""
    name = str(int(profile.revision))
    return store.put(errands.errand(profile.pk, job, name, {"player": profile.player, **details}))


def carry_profile(player: str) -> None:
    """Bring the player's games into line with their name and their statement of age."""

    def rule(table: Table, now: datetime) -> Outcome:
        profile = _present(player)
        if profile is None:
            return Outcome(table)
        renamed = seating.rename(table, player=player, name=profile.name)
        if profile.adult:
            return renamed
        return limits.no_longer_adult(renamed.table, player=player, now=now)

    for table in in_time(tables.tables_of(player)):
        tables.change(table, rule)


def _present(player: str) -> Profile | None:
    profile = store.get(Profile.key(player))
    return profile if profile and profile.standing != Standing.LEAVING else None
