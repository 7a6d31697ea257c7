"""SNS: topics, and mobile push with a list of what the phones would have been sent."""

import json
import uuid

from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.journal import Row
from dealt_infra.runner.services.lambdas import Lambdas
from dealt_infra.runner.services.outgoing_mail import OutgoingMail, to_operator

ENDPOINTS, PUSHES, ALERTS = "endpoints", "pushes", "alerts"
MOST_PUSH_BYTES = 4096
MOST_MESSAGE_BYTES = 256 * 1024


class Sns:
    def __init__(self, stack_context: StackContext, lambdas: Lambdas, mail: OutgoingMail) -> None:
        self._stack_context, self._lambdas, self._mail = stack_context, lambdas, mail
        self._endpoints = stack_context.journal.shelf(ENDPOINTS)

    @property
    def endpoints(self) -> list[Json]:
        return self._stack_context.journal.values(ENDPOINTS)

    def disable(self, token: str) -> None:
        """As when Apple or Google says that the app is no longer on the phone."""
        with self._stack_context.journal.lock:
            found = [(arn, e) for arn, e in self._endpoints.items() if e["Token"] == token]
            off = (Row(ENDPOINTS, arn, endpoint | {"Enabled": "false"}) for arn, endpoint in found)
            self._stack_context.journal.commit(*off)

    def handle(self, call: Call) -> Json:
        request, journal = call.request, self._stack_context.journal
        with journal.lock:
            match call.operation, request:
                case "CreatePlatformEndpoint", _:
                    return {"EndpointArn": self._register(request)}
                case "GetEndpointAttributes", {"EndpointArn": arn}:
                    return {"Attributes": self._endpoint(arn)}
                case "SetEndpointAttributes", {"EndpointArn": arn, "Attributes": changed}:
                    journal.commit(Row(ENDPOINTS, arn, self._endpoint(arn) | changed))
                    return {}
                case "DeleteEndpoint", {"EndpointArn": arn}:
                    journal.commit(Row(ENDPOINTS, arn, None))
                    return {}
                case "Publish", {"TargetArn": arn} if ":endpoint/" in arn:
                    self._push(arn, request)
                    return {"MessageId": self._stack_context.uuid()}
                case "Publish", {"TopicArn": arn} | {"TargetArn": arn}:
                    return {"MessageId": self._to_topic(arn, request)}
        raise AwsError("InvalidAction", f"The runner has no such {call.operation}")

    def publish(self, topic: str, message: str, subject: str | None = None) -> str:
        """To the functions that subscribe to a topic."""
        blueprint, message_id = self._stack_context.blueprint, self._stack_context.uuid()
        for logical, subscription in blueprint.all("AWS::SNS::Subscription").items():
            if (subscription["TopicArn"], subscription["Protocol"]) != (topic, "lambda"):
                continue
            record = {
                "EventSource": "aws:sns",
                "EventVersion": "1.0",
                "EventSubscriptionArn": f"{topic}:{uuid.uuid5(uuid.NAMESPACE_URL, logical)}",
                "Sns": {
                    "Type": "Notification",
                    "MessageId": message_id,
                    "TopicArn": topic,
                    "Subject": subject,
                    "Message": message,
                    "Timestamp": self._stack_context.timestamp(),
                    "MessageAttributes": {},
                },
            }
            function = blueprint.require_function(subscription["Endpoint"])
            self._lambdas.queue(function, {"Records": [record]})
        return message_id

    def _to_topic(self, topic: str, request: Json) -> str:
        """What no function takes is for the operator."""
        message, subject = request.get("Message", ""), request.get("Subject")
        if topic not in self._stack_context.blueprint.names("AWS::SNS::Topic"):
            raise AwsError("NotFound", "Topic does not exist", 404)
        if not 0 < len(message.encode()) <= MOST_MESSAGE_BYTES:
            raise _invalid("Message is empty or too long")
        if subject is not None and not (0 < len(subject) < 100 and subject.isprintable()):
            raise _invalid("Subject")
        subscriptions = self._stack_context.blueprint.all("AWS::SNS::Subscription").values()
        if (topic, "lambda") not in ((s["TopicArn"], s["Protocol"]) for s in subscriptions):
            alert = {"subject": subject, "message": message, "at": self._stack_context.timestamp()}
            self._stack_context.journal.commit(self._stack_context.journal.appending(ALERTS, alert))
            if self._mail.is_real:
                mail = to_operator(self._stack_context, subject or "Dealt", message)
                self._mail.send_later(mail, {"message_id": "", "settings": None})
        return self.publish(topic, message, subject)

    def _register(self, request: Json) -> str:
        application, token = request.get("PlatformApplicationArn", ""), request.get("Token", "")
        if ":app/" not in application or application not in self._applications():
            raise AwsError("NotFound", "PlatformApplication does not exist", 404)
        if not token:
            raise _invalid("Token Reason: cannot be empty")
        # From the token, so that registering it again finds the endpoint with no search.
        name = uuid.uuid5(uuid.NAMESPACE_URL, token)
        arn = f"{application.replace(':app/', ':endpoint/')}/{name}"
        own = {key: request[key] for key in ("Token", "CustomUserData") if key in request}
        endpoint = {"Enabled": "true", **own, **request.get("Attributes", {})}
        if arn not in self._endpoints:
            self._stack_context.journal.commit(Row(ENDPOINTS, arn, endpoint))
        elif self._endpoints[arn].get("CustomUserData") != endpoint.get("CustomUserData"):
            raise _invalid(
                f"Token Reason: Endpoint {arn} already exists with the same Token, "
                "but different attributes."
            )
        return arn

    def _applications(self) -> list[str]:
        """They are made by hand, so the stack knows them only as parameters."""
        return list(self._stack_context.blueprint.parameters.values())

    def _endpoint(self, arn: str) -> Json:
        if arn not in self._endpoints:
            raise AwsError("NotFound", "Endpoint does not exist", 404)
        return dict(self._endpoints[arn])

    def _push(self, arn: str, request: Json) -> None:
        if arn not in self._endpoints:
            raise _invalid("TargetArn Reason: No endpoint found for the target arn specified")
        endpoint, platform = self._endpoints[arn], arn.split("/")[1]
        payload = _payload(platform, request)
        if endpoint["Enabled"].lower() != "true":
            raise AwsError("EndpointDisabled", "Endpoint is disabled")
        push = {
            "platform": "fcm" if platform == "GCM" else "apns",
            "token": endpoint["Token"],
            "payload": payload,
            "at": self._stack_context.timestamp(),
        }
        self._stack_context.journal.commit(self._stack_context.journal.appending(PUSHES, push))


def _payload(platform: str, request: Json) -> Json:
    """Stricter than SNS, which accepts some of these and then fails to deliver them."""
    try:
        versions = json.loads(request.get("Message", ""))
        payload: Json = json.loads(versions[platform])
    except (ValueError, KeyError, TypeError):
        raise _invalid(f"Message must be JSON whose {platform} is a string of JSON") from None
    if request.get("MessageStructure") != "json" or "default" not in versions:
        raise _invalid("Message Structure - No default entry in JSON message body")
    if not all(isinstance(version, str) for version in versions.values()):
        raise _invalid("Message Structure - every value must be a string")
    if len(versions[platform].encode()) > MOST_PUSH_BYTES:
        raise _invalid(f"Message Reason: Invalid notification for {platform}: too long")
    match platform, payload:
        case "GCM", {"fcmV1Message": {"message": dict(message)}}:
            if all(isinstance(value, str) for value in message.get("data", {}).values()):
                return payload
        case (("APNS" | "APNS_SANDBOX"), {"aps": dict()}):
            return payload
    raise _invalid(f"Message Reason: Invalid notification for protocol {platform}")


def _invalid(what: str) -> AwsError:
    return AwsError("InvalidParameter", f"Invalid parameter: {what}")
