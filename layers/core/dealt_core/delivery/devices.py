"""Phones that get pushes. Who owns one is kept in the store; SNS only holds its endpoint."""

from enum import StrEnum

from botocore.exceptions import BotoCoreError, ClientError
from pynamodb.attributes import UnicodeAttribute

from dealt_core.delivery.channels import Device
from dealt_core.platform import aws, chance, store
from dealt_core.platform.logs import logger
from dealt_core.platform.settings import env
from dealt_core.platform.store import Item, Key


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


def application(platform: Platform) -> str | None:
    """SNS's ARN for the platform's application, or None while its pushes are off."""
    return env.apns_application_arn if platform is Platform.APNS else env.fcm_application_arn


def new_endpoint(application: str, token: str) -> str:
    """For a token that it knows, SNS gives the old endpoint back, still disabled if it was."""
    made = aws.client("sns").create_platform_endpoint(
        PlatformApplicationArn=application, Token=token
    )
    return str(made["EndpointArn"])


def mend(device: Device) -> bool:
    """Give a device whose endpoint is missing a new one, and say whether it is still wanted.

    SNS keeps one endpoint for a token, so the deletion that follows a sign-out can land after
    the same phone has registered again.
    """
    now, app = store.get(device.primary_key), application(Platform(device.platform))
    if now is None or app is None or now.push_token is None:
        return False
    mended = Device.endpoint.set(new_endpoint(app, now.push_token))
    return store.try_write(store.update(now.primary_key, mended, only_if=Device.pk.exists()))


def drop(device: Device) -> None:
    """Forget a device, unless it has been registered again since it was read."""
    now = store.get(device.primary_key)
    if now is None or (now.token, now.since) != (device.token, device.since):
        return
    # SNS goes first: a run that dies in between must still find the endpoint, which has the token.
    if device.endpoint:
        try:
            aws.client("sns").delete_endpoint(EndpointArn=device.endpoint)
        except (ClientError, BotoCoreError) as error:
            logger.warning("endpoint left in SNS", cause=type(error).__name__)
    owner = DeviceOwner.key(device.sk.removeprefix(Device.key("").sk))
    store.try_write(
        store.delete(device.primary_key, (Device.token == now.token) & (Device.since == now.since)),
        store.delete(owner, DeviceOwner.owner == device.player),
    )


def drop_all(player: str, token: str | None = None) -> None:
    """All of a player's devices, or those registered with the token that has this digest."""
    for device in list(store.query(Device.key(player))):
        if token in (None, device.token):
            drop(device)
