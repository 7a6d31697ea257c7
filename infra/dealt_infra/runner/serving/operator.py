"""/_dev/aws: an endpoint for boto3, with the operator's rights."""

import re
from collections.abc import Mapping

from dealt_infra.runner import wire
from dealt_infra.runner.cloud import OPERATOR
from dealt_infra.runner.context import Call
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template.blueprint import gateway_host

# Signatures name some services otherwise than boto3 does.
_SERVICES = {"execute-api": "apigatewaymanagementapi", "ses": "sesv2"}
# The services that tell their operations by method and path.
_PATHS = {
    r"POST .*/@connections/.+": "PostToConnection",
    r"GET .*/@connections/.+": "GetConnection",
    r"DELETE .*/@connections/.+": "DeleteConnection",
    r"POST /schedules/.+": "CreateSchedule",
    r"DELETE /schedules/.+": "DeleteSchedule",
    r"POST /v2/email/outbound-emails": "SendEmail",
    r"POST /2015-03-31/functions/.+/invocations.*": "Invoke",
}


def answer(
    stack: Stack, method: str, target: str, headers: Mapping[str, str], body: bytes
) -> wire.Answer:
    """`target` is what follows /_dev/aws. The signature is read for its service, and no more."""
    signed = re.search(r"/([\w-]+)/aws4_request", headers.get("Authorization", ""))
    service = _SERVICES.get(signed[1], signed[1]) if signed else ""
    family, _, operation = headers.get("X-Amz-Target", "").rpartition(".")
    if family.startswith("DynamoDBStreams"):
        service = "dynamodbstreams"
    if service in wire.QUERY_SERVICES and (action := re.search(rb"(?:^|&)Action=(\w+)", body)):
        operation = action[1].decode()
    by_path = (name for path, name in _PATHS.items() if re.fullmatch(path, f"{method} {target}"))
    operation = operation or next(by_path, "")
    if not service or not operation:
        return wire.refusal(service, AwsError("UnknownOperationException", "No such operation"))
    url = f"https://{gateway_host(stack.blueprint.socket_api)}{target}"
    try:
        request = wire.read(service, url, headers, body)
        return stack.cloud.answer(Call(OPERATOR, service, operation, request))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        return wire.refusal(service, AwsError("SerializationException", repr(error)))
