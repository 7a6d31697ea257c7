"""Whether a card would reach a player, and how."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core import clock
from dealt_core.http.auth import authenticate
from dealt_core.notifications.devices import Device, Platform
from dealt_core.platform import store
from dealt_core.players.addresses import Suppressed
from dealt_players.common import about

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class OwnDevice:
    id: str
    platform: Platform
    since: datetime
    working: bool
    this_session: bool


class AddressState(StrEnum):
    NONE = "none"
    WORKING = "working"
    SUPPRESSED = "suppressed"


@dataclass(frozen=True)
class Reach:
    reachable: bool
    email: AddressState
    devices: list[OwnDevice]


@router.get("/v1/me/reach", **about("get_reach", "Whether a card would reach you, and how"))
def get_reach() -> Reach:
    caller = authenticate()
    profile, email = caller.profile, AddressState.NONE
    if profile.email:
        suppressed = store.get(Suppressed.key(profile.email))
        email = AddressState.SUPPRESSED if suppressed else AddressState.WORKING
    devices = [
        OwnDevice(
            d.id,
            Platform(d.platform),
            clock.from_epoch(d.since),
            d.working,
            d.token == caller.token,
        )
        for d in store.query(Device.key(caller.id))
    ]
    by_mail = email is AddressState.WORKING and profile.card_mail
    return Reach(by_mail or any(device.working for device in devices), email, devices)
