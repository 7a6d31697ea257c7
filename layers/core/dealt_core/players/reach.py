"""The job that follows any change to the ways in which a player can be reached."""

from dataclasses import dataclass

from dealt_core import chance
from dealt_core.platform import outbox
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Write
from dealt_core.players.profiles import partition


@dataclass(frozen=True)
class ReachChanged(Payload):
    KIND = "reach"

    player: str


def changed(player: str) -> Write:
    """To commit with a change to a device, an address or the switch for card mail."""
    return outbox.enqueue(partition(player), chance.new_id(), ReachChanged(player))
