"""Phones that get pushes. Who owns one is kept in the store; SNS only holds its endpoint."""

from enum import StrEnum

from botocore.exceptions import BotoCoreError, ClientError
from pynamodb.attributes import UnicodeAttribute

from dealt_core import aws, chance, store
from dealt_core.logs import logger
from dealt_core.players import Device
from dealt_core.store import Item, Key


class Platform(StrEnum):
    APNS = "apns"
    FCM = "fcm"


class DeviceOwner(Item, discriminator="device_owner"):
    """A device has one owner: whoever registered it last."""

    owner = UnicodeAttribute()

    @staticmethod
    def key(digest: str) -> "Key[DeviceOwner]":
        return Key(DeviceOwner, f"DEVICE#{digest}", "OWNER")


def digest(platform: Platform, token: str) -> str:
    # An APNs token is hexadecimal, and libraries print it in either case.
    return chance.digest(f"{platform}:{token.lower() if platform is Platform.APNS else token}")[:32]


def drop(device: Device) -> None:
    """Forget a device, unless it has been registered again since it was read."""
    owner = DeviceOwner.key(device.sk.removeprefix(Device.key("").sk))
    as_read = Device.pk.does_not_exist() | (
        (Device.token == device.token) & (Device.since == device.since)
    )
    ours = DeviceOwner.pk.does_not_exist() | (DeviceOwner.owner == device.player)
    dropped = store.write_once(store.delete(device.address, as_read), store.delete(owner, ours))
    if dropped and device.endpoint:
        try:
            aws.client("sns").delete_endpoint(EndpointArn=device.endpoint)
        except (ClientError, BotoCoreError) as error:
            # Nothing points to the endpoint any more, so nothing will be sent to it.
            logger.warning("endpoint left in SNS", cause=type(error).__name__)


def drop_all(player: str, token: str | None = None) -> None:
    """All of a player's devices, or those registered with the token that has this digest."""
    for device in list(store.query(Device.key(player))):
        if token in (None, device.token):
            drop(device)
