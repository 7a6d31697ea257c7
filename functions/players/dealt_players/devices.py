"""Registering a phone for pushes."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from botocore.exceptions import BotoCoreError, ClientError
from pydantic import Field, StrictStr

from dealt_core.delivery import devices
from dealt_core.delivery.channels import Device
from dealt_core.delivery.devices import DeviceOwner, Platform
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.contract import described
from dealt_core.http.fields import Body
from dealt_core.platform import aws, clock, store
from dealt_core.platform.logs import logger
from dealt_core.platform.problems import Problem, invalid

router = APIGatewayHttpRouter()

MOST_DEVICES = 10  # past that, the one registered longest ago makes way


class DeviceRequest(Body):
    platform: Platform
    token: StrictStr = Field(
        pattern="^[!-~]+$", max_length=1024, description="The token that APNs or FCM gave the app."
    )


@dataclass(frozen=True)
class RegisteredDevice:
    platform: Platform
    push: bool  # false if this deployment sends no pushes to the platform


@router.post(
    "/v1/me/devices",
    status_code=201,
    **described("add_device", "Register this phone for pushes, at each launch", tag="Players"),
)
def add_device(body: DeviceRequest) -> RegisteredDevice:
    digest = devices.digest(body.platform, body.token)
    owner_key = DeviceOwner.key(digest)
    application = devices.application(body.platform)

    def decide(caller: Caller) -> Decision:
        device = Device.key(caller.id, digest).new(
            platform=body.platform.value,
            endpoint=_endpoint(application, body.token) if application else None,
            push_token=body.token if application else None,
            token=caller.token,
            since=clock.epoch(),
        )
        others = [d for d in store.query(Device.key(caller.id)) if d.sk != device.sk]
        for oldest in sorted(others, key=lambda d: -d.since)[MOST_DEVICES - 1 :]:
            devices.drop(oldest)

        was = caller.found.get(owner_key)
        as_read = DeviceOwner.owner == was.owner if was else store.vacant()
        taken_over = was is not None and was.owner != caller.id
        return Decision(
            store.put(device),
            store.put(owner_key.new(owner=caller.id), as_read),
            *([store.delete(Device.key(was.owner, digest))] if was and taken_over else []),
        )

    command(decide, no_content, reads=[owner_key])
    return RegisteredDevice(body.platform, push=application is not None)


def _endpoint(application: str, token: str) -> str:
    try:
        endpoint = devices.new_endpoint(application, token)
        attributes = {"Token": token, "Enabled": "true"}
        aws.client("sns").set_endpoint_attributes(EndpointArn=endpoint, Attributes=attributes)
    except (ClientError, BotoCoreError) as error:
        code = error.response["Error"].get("Code") if isinstance(error, ClientError) else None
        if code == "InvalidParameter":
            raise invalid("token") from None
        logger.warning("SNS refused a device", cause=code or type(error).__name__)
        raise Problem("busy", retry_after=5) from None
    return endpoint
