"""The browsers' push services. Each push is kept, and is also sent if the runner was told to."""

import base64
import re
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from botocore.exceptions import BotoCoreError

from dealt_core.platform.outbound import Answer, Transport, Unreachable
from dealt_infra.runner import process
from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.services.sns import MOST_PUSH_BYTES, PUSHES

SERVICE = "webpush"

_REQUIRED_HEADERS = {
    "authorization": r"vapid t=[\w-]+\.[\w-]+\.[\w-]+, ?k=[\w-]{87}",
    "content-encoding": "aes128gcm",
    "ttl": r"\d+",
}


class WebPush:
    def __init__(self, stack_context: StackContext, network: Transport | None) -> None:
        self._stack_context, self._network = stack_context, network
        # For tests: what an endpoint answers. It may raise Unreachable.
        self.answer: Callable[[str], int | Answer] = lambda url: HTTPStatus.CREATED

    def handle(self, call: Call) -> Json:
        url, headers, body = (call.request[part] for part in ("Url", "Headers", "Body"))
        if fault := _fault(headers, body):
            self._stack_context.report(f"{call.function} sent a web push with {fault}")
            return {"Answer": Answer(HTTPStatus.BAD_REQUEST)}
        given = self._sent(url, headers, body) if self._network else self.answer(url)
        answer = given if isinstance(given, Answer) else Answer(int(given))
        if answer.status < HTTPStatus.MULTIPLE_CHOICES:
            push = {
                "platform": "web",
                "token": url,
                "headers": headers,
                "body": base64.b64encode(body).decode(),
                "at": self._stack_context.timestamp(),
            }
            journal = self._stack_context.journal
            with journal.lock:
                journal.commit(journal.appending(PUSHES, push))
        return {"Answer": answer}

    def _sent(self, url: str, headers: dict[str, str], body: bytes) -> Answer:
        assert self._network
        try:
            return self._network.post(url, headers, body)
        except Unreachable as error:
            self._stack_context.say(f"No answer to a push from {urlsplit(url).hostname}: {error}")
            raise


class ThroughTheCloud:
    """The functions' transport. A post is a call like any other, to be counted or broken."""

    def post(self, url: str, headers: dict[str, str], body: bytes) -> Answer:
        try:
            made = process.call(SERVICE, "Post", {"Url": url, "Headers": headers, "Body": body})
        except AwsError as refusal:
            return Answer(refusal.status)
        except BotoCoreError as error:  # an interceptor's timeout
            raise Unreachable(type(error).__name__) from None
        answer: Answer = made["Answer"]
        return answer


def _fault(headers: dict[str, str], body: bytes) -> str | None:
    given = {name.lower(): value for name, value in headers.items()}
    for name, pattern in _REQUIRED_HEADERS.items():
        if not re.fullmatch(pattern, given.get(name, "")):
            return f"a missing or malformed {name} header"
    return f"a body of {len(body)} bytes" if len(body) > MOST_PUSH_BYTES else None
