"""What this function's routes have in common."""

from functools import partial

from dealt_core.games import invites
from dealt_core.http.auth import Caller
from dealt_core.http.contract import described
from dealt_core.platform.store import Found
from dealt_rules.dealt.limits import require_adult
from dealt_rules.dealt.state import Guest, Intensity, Invite

TABLE = "/v1/tables/<table>"

about = partial(described, tag="Dealt")


class NextInvite:
    """Some codes to choose from. Read `keys` along with the caller, then take a free one."""

    def __init__(self) -> None:
        self.keys = invites.candidates()

    def take(self, found: Found) -> Invite:
        return Invite(invites.free_code(found, self.keys), invites.new_link_secret())


def as_guest(caller: Caller, limit: Intensity | None) -> Guest:
    limit = limit or Intensity(caller.profile.limit)
    require_adult(limit, adult=caller.profile.adult)
    return Guest(caller.id, caller.profile.name, limit)
