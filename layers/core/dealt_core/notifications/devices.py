"""Phones and browsers that get pushes. The store says whose each is; SNS holds no owner."""

from enum import StrEnum

from botocore.exceptions import BotoCoreError, ClientError
from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from dealt_core import chance
from dealt_core.platform import aws, store
from dealt_core.platform.logs import logger
from dealt_core.platform.settings import Optional, env
from dealt_core.platform.store import Item, Key
from dealt_core.players import reach
from dealt_core.players.connections import Channel
from dealt_core.players.profiles import partition

MOST_DEVICES = 10  # past these, the oldest gives way
# No player can cause these, and they last until the operator mends something.
MISCONFIGURED = ("AuthorizationError", "PlatformApplicationDisabled")


class _Settings:
    web_push_topic_arn = Optional()


class Platform(StrEnum):
    APNS = "apns"
    FCM = "fcm"
    WEB = "web"


class Device(Channel, discriminator="device"):
    platform = UnicodeAttribute()
    # SNS's ARN for a phone, which it lacks while its platform is off; or a browser's URL.
    endpoint = UnicodeAttribute(null=True)
    push_token = UnicodeAttribute(null=True)  # from which a phone's lost endpoint is made again
    p256dh = UnicodeAttribute(null=True)  # a browser's two keys
    auth = UnicodeAttribute(null=True)
    failing = BooleanAttribute(null=True)  # its last push did not go

    @staticmethod
    def key(player: str, digest: str = "") -> "Key[Device]":
        return Key(Device, partition(player), f"REACH#DEVICE#{digest}")

    @property
    def id(self) -> str:
        return self.sk.removeprefix(Device.key("").sk)

    @property
    def native(self) -> bool:
        return self.platform != Platform.WEB

    @property
    def usable(self) -> bool:
        """Whether this deployment can push to it."""
        return self.endpoint is not None and sns_arn(Platform(self.platform)) is not None

    @property
    def working(self) -> bool:
        return self.usable and not self.failing


class DeviceOwner(Item, discriminator="device_owner"):
    """An app's token has one owner: whoever registered it last. A browser can serve several."""

    owner = UnicodeAttribute()

    @staticmethod
    def key(digest: str) -> "Key[DeviceOwner]":
        return Key(DeviceOwner, f"DEVICE#{digest}", "OWNER")


def digest(platform: Platform, token: str, *, player: str) -> str:
    """A device's id. Each account that shares a browser has one of its own for it."""
    # An APNs token is hexadecimal, and libraries print it in either case.
    named = f"{platform}:{token.lower() if platform is Platform.APNS else token}"
    return chance.digest(f"{named} {player}" if platform is Platform.WEB else named)[:32]


def sns_arn(platform: Platform) -> str | None:
    """The application or the topic that carries its pushes, or None while they are off."""
    if platform is Platform.WEB:
        return _Settings().web_push_topic_arn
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
    now, app = store.get(device.primary_key), sns_arn(Platform(device.platform))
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
    if device.endpoint and device.native:
        try:
            aws.client("sns").delete_endpoint(EndpointArn=device.endpoint)
        except (ClientError, BotoCoreError) as error:
            logger.warning("endpoint left in SNS", cause=type(error).__name__)
    owner = DeviceOwner.key(device.id)
    store.try_write(
        store.delete(device.primary_key, (Device.token == now.token) & (Device.since == now.since)),
        store.delete(owner, store.vacant() | (DeviceOwner.owner == device.player)),
        reach.changed(device.player),
    )


def mark(device: Device, *, failing: bool) -> None:
    if bool(device.failing) != failing:
        change = Device.failing.set(True) if failing else Device.failing.remove()
        marked = store.update(device.primary_key, change, only_if=Device.pk.exists())
        store.try_write(marked, reach.changed(device.player))


def make_room(player: str, newest: str) -> None:
    """Drop those registered longest ago. `newest` is the id of one that has just been."""
    registered = sorted(store.query(Device.key(player)), key=lambda d: (d.since, d.id == newest))
    # Before format 3 a browser could have another id, and would now be pushed everything twice.
    latest = {device.endpoint or device.id: device for device in registered}
    kept = [device for device in registered if device in latest.values()][-MOST_DEVICES:]
    for device in registered:
        if device not in kept:
            drop(device)


def refusal(error: BaseException | None) -> tuple[str, str]:
    """SNS's code and its message."""
    if isinstance(error, ClientError):
        return error.response["Error"].get("Code", ""), error.response["Error"].get("Message", "")
    return type(error).__name__, ""


def drop_all(player: str, token: str | None = None) -> None:
    """All of a player's devices, or those registered with the token that has this digest."""
    for device in list(store.query(Device.key(player))):
        if token in (None, device.token):
            drop(device)
