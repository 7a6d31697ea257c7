"""Which stack the commands act on. dealt_core learns it as a function does: from variables."""

import json
import os
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from dealt_core import clock
from dealt_core.admin.answers import Refusal
from dealt_core.platform import aws, logs
from dealt_infra.runner.clocks import RunningClock
from dealt_infra.runner.process import DUMMY_AWS
from dealt_infra.runner.template.resolver import STACK_NAME

LOCAL_URL = "http://127.0.0.1:8000"


@dataclass(frozen=True)
class Target:
    failures_url: str
    stack: str = STACK_NAME
    hosting: dict[str, Any] | None = None  # how it is served, if by `dealt serve`

    @staticmethod
    @cache
    def client(service: str) -> Any:
        return boto3.client(service)  # type: ignore[call-overload]


def local(url: str) -> Target:
    """Nothing of the operator's AWS set-up is left in reach, and every call goes to `url`."""
    host = _loopback(url)
    endpoint = f"http://{host}/_dev/aws"
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(DUMMY_AWS, AWS_ENDPOINT_URL=endpoint, NO_PROXY="*", no_proxy="*")
    try:
        outputs, leapt = _get(host, "/_dev/outputs"), RunningClock()
        leapt.move_to(datetime.fromisoformat(_get(host, "/_dev/health")["now"]))
        hosting = _get(host, "/_dev/hosting")
        stage = outputs["SocketEndpoint"].rpartition("/")[2]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        raise Refusal(
            f"`dealt serve` is not answering at {url}. Behind a proxy, give --url with its"
            " --dev-port. For a deployed stack, give --stack."
        ) from None
    clock.use(leapt)  # the runner's clock may be days ahead of ours
    return _using(outputs | {"SocketEndpoint": f"{endpoint}/{stage}"}, STACK_NAME, hosting)


def deployed(stack: str, *, region: str | None, profile: str | None) -> Target:
    if profile:
        os.environ["AWS_PROFILE"] = profile
        # Keys in the environment would win over a profile that is named there.
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"):
            os.environ.pop(name, None)
    region = region or os.environ.get("AWS_REGION") or boto3.Session().region_name
    if not region:
        raise Refusal("Which Region is the stack in? Give --region.")
    os.environ["AWS_REGION"] = os.environ["AWS_DEFAULT_REGION"] = region
    try:
        (described,) = boto3.client("cloudformation").describe_stacks(StackName=stack)["Stacks"]
    except (BotoCoreError, ClientError) as error:
        raise Refusal(f"Could not read the stack {stack} in {region}. {error}") from None
    outputs = {out["OutputKey"]: out["OutputValue"] for out in described.get("Outputs", [])}
    if not {"StoreName", "SocketEndpoint", "FailuresUrl"} <= outputs.keys():
        raise Refusal(f"{stack} is not a Dealt stack, or has not finished deploying.")
    return _using(outputs, stack)


def _loopback(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"http://{url}")
        host = parts.hostname or ""
        if parts.scheme == "http" and (host == "localhost" or ip_address(host).is_loopback):
            return f"{f'[{host}]' if ':' in host else host}:{parts.port or 80}"
    raise Refusal(
        f"--url is for `dealt serve` on this machine, such as {LOCAL_URL}."
        " For a deployed stack, give --stack."
    )


def _get(host: str, path: str) -> Any:
    with closing(HTTPConnection(host, timeout=10)) as connection:
        connection.request("GET", path)
        return json.load(connection.getresponse())


def _using(outputs: dict[str, str], stack: str, hosting: dict[str, Any] | None = None) -> Target:
    os.environ.update(STORE_NAME=outputs["StoreName"], SOCKET_ENDPOINT=outputs["SocketEndpoint"])
    # The functions' timeouts suit calls within a Region, and their log would mix with our answer.
    aws.CONNECT_SECONDS, aws.READ_SECONDS = 5, 20
    logs.logger.setLevel("CRITICAL")
    return Target(outputs["FailuresUrl"], stack, hosting)
