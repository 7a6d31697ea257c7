"""Registering a phone or a browser for pushes."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from botocore.exceptions import BotoCoreError, ClientError
from pydantic import Field, StrictStr

from dealt_core import clock
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.notifications import devices, subscriptions
from dealt_core.notifications.devices import Device, DeviceOwner, Platform
from dealt_core.platform import aws, store
from dealt_core.platform.logs import logger
from dealt_core.platform.problems import Problem, invalid
from dealt_core.players import reach
from dealt_players.common import about

router = APIGatewayHttpRouter()

EXPO_TOKENS = ("ExponentPushToken[", "ExpoPushToken[")  # only Expo's own service takes these


class SubscriptionKeys(Body):
    """As `PushSubscription.toJSON()` gives them, in base64url."""

    p256dh: StrictStr = Field(max_length=100)
    auth: StrictStr = Field(max_length=100)


class DeviceRequest(Body):
    platform: Platform
    token: StrictStr = Field(
        pattern="^[!-~]+$",
        max_length=1024,
        description="The token that APNs or FCM gave the app, or a web subscription's endpoint.",
    )
    keys: SubscriptionKeys | None = Field(None, description="For `web`, which needs them.")


@dataclass(frozen=True)
class RegisteredDevice:
    id: str
    platform: Platform
    push: bool  # false if this deployment sends no pushes to the platform


@router.post(
    "/v1/me/devices",
    status_code=201,
    **about("add_device", "Register this phone or browser for pushes, at each launch"),
)
def add_device(body: DeviceRequest) -> RegisteredDevice:
    on_the_web = body.platform is Platform.WEB
    digest = devices.digest(body.platform, body.token, player=current().player)
    owner_key = DeviceOwner.key(digest)

    def decide(caller: Caller) -> Decision:
        device = Device.key(caller.id, digest).new(
            platform=body.platform.value,
            token=caller.token,
            since=clock.epoch(),
            **(_browser(body) if on_the_web else _phone(body)),
        )
        writes = [store.put(device)]
        if caller.profile.unreachable:
            writes.append(reach.changed(caller.id))
        if on_the_web:
            return Decision(*writes)
        was = caller.found.get(owner_key)
        as_read = DeviceOwner.owner == was.owner if was else store.vacant()
        if was and was.owner != caller.id:
            writes += [store.delete(Device.key(was.owner, digest)), reach.changed(was.owner)]
        return Decision(*writes, store.put(owner_key.new(owner=caller.id), as_read))

    # After the write, so that the last of several at once sees them all.
    command(decide, lambda caller, _: devices.make_room(caller.id, digest), reads=[owner_key])
    pushed = devices.sns_arn(body.platform) is not None
    return RegisteredDevice(digest, body.platform, push=pushed)


@router.delete(
    "/v1/me/devices/<device>", status_code=204, **about("remove_device", "Stop pushes to a device")
)
def remove_device(device: str) -> None:
    key = Device.key(current().player, device)

    def decide(caller: Caller) -> Decision:
        if registered := caller.found.get(key):
            devices.drop(registered)
        return Decision()

    command(decide, no_content, reads=[key], budgeted=False)


def _browser(body: DeviceRequest) -> dict[str, str]:
    if subscriptions.origin(body.token) is None:
        raise invalid("token", "push_service")
    keys = body.keys
    if keys is None or not subscriptions.usable_keys(p256dh=keys.p256dh, auth=keys.auth):
        raise invalid("keys", "push_keys")
    return {"endpoint": body.token, "p256dh": keys.p256dh, "auth": keys.auth}


def _phone(body: DeviceRequest) -> dict[str, str]:
    if body.token.startswith(EXPO_TOKENS):
        raise invalid("token", "expo_token")
    application = devices.sns_arn(body.platform)
    if application is None:
        return {}
    try:
        endpoint = devices.new_endpoint(application, body.token)
        attributes = {"Token": body.token, "Enabled": "true"}
        aws.client("sns").set_endpoint_attributes(EndpointArn=endpoint, Attributes=attributes)
    except (ClientError, BotoCoreError) as error:
        code, words = devices.refusal(error)
        # SNS calls a wrong application an invalid parameter too.
        if code in devices.MISCONFIGURED or "PlatformApplication" in words:
            logger.error("SNS is not set up for pushes", cause=code, platform=body.platform)
        elif code == "InvalidParameter":
            raise invalid("token") from None
        else:
            logger.warning("SNS refused a device", cause=code)
        raise Problem("busy", retry_after=5) from None
    return {"endpoint": endpoint, "push_token": body.token}
