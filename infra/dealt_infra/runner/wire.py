"""AWS's protocols, as far as the stack uses them: HTTP requests to calls, answers to HTTP."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.errors import AwsError

QUERY_SERVICES = ("sns", "cloudformation")


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


def read(service: str, url: str, headers: Mapping[str, Any], body: bytes) -> Json:
    """A request's parameters, by botocore's names."""
    if service in QUERY_SERVICES:
        return _unflattened(dict(parse_qsl(body.decode(), keep_blank_values=True)))
    if service == "apigatewaymanagementapi":
        parts = urlsplit(url)
        stage, _, connection = parts.path.partition("/@connections/")
        where = {"ApiId": parts.netloc.partition(".")[0], "Stage": stage.strip("/")}
        return {**where, "ConnectionId": unquote(connection), "Data": body}
    request: Json = json.loads(body or b"{}")
    if service == "scheduler":
        parts = urlsplit(url)
        request["Name"] = unquote(parts.path.removeprefix("/schedules/"))
        if group := dict(parse_qsl(parts.query)).get("groupName"):
            request["GroupName"] = group
    if service == "lambda":
        return {
            "FunctionName": unquote(urlsplit(url).path.split("/")[-2]),
            "InvocationType": _text(headers.get("X-Amz-Invocation-Type", "RequestResponse")),
            "Payload": request,
        }
    return request


def answer(call: Call, result: Json) -> Answer:
    if call.service in QUERY_SERVICES:
        return Answer(
            200, {}, _xml(f"{call.operation}Response", {f"{call.operation}Result": result})
        )
    if call.service == "lambda":
        raised = {"X-Amz-Function-Error": "Unhandled"} if "FunctionError" in result else {}
        payload = json.dumps(result["Payload"]).encode() if "Payload" in result else b""
        return Answer(result["StatusCode"], raised, payload)
    return Answer(200, {}, json.dumps(result).encode())


def refusal(service: str, error: AwsError) -> Answer:
    if service in QUERY_SERVICES:
        fault = {"Type": "Sender", "Code": error.code, "Message": error.message}
        return Answer(error.status, {}, _xml("ErrorResponse", {"Error": fault}))
    body = {"__type": error.code, "message": error.message, **error.extra}
    return Answer(error.status, {"x-amzn-errortype": error.code}, json.dumps(body).encode())


def _text(header: str | bytes) -> str:
    return header if isinstance(header, str) else header.decode()


def _unflattened(form: dict[str, str]) -> Json:
    """`Attributes.entry.1.key=K&Attributes.entry.1.value=V` is `{"Attributes": {K: V}}`."""
    request: Json = {}
    for path, value in form.items():
        name, _, rest = path.partition(".entry.")
        if not rest:
            request[name] = value
            continue
        number, _, part = rest.partition(".")
        entry = f"{name}.entry.{number}"
        key, entries = (
            form.get(f"{entry}.key") or form[f"{entry}.Name"],
            request.setdefault(name, {}),
        )
        if part == "value":
            entries[key] = value
        elif part.startswith("Value."):
            entries.setdefault(key, {})[part.removeprefix("Value.")] = value
    return {name: value for name, value in request.items() if name not in ("Action", "Version")}


def _xml(name: str, value: Any) -> bytes:
    if isinstance(value, list):
        inner = b"".join(_xml("member", member) for member in value)
    elif name == "Attributes":
        inner = b"".join(_xml("entry", {"key": k, "value": v}) for k, v in value.items())
    elif isinstance(value, dict):
        inner = b"".join(_xml(*child) for child in value.items())
    else:
        inner = escape(str(value)).encode()
    return b"<%s>%s</%s>" % (name.encode(), inner, name.encode())
