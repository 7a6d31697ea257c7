"""What changes when real players use the runner, and not only a developer at /_dev."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from dealt_infra.runner.context import Json
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.journal import Journal, Row
from dealt_infra.runner.loopback import is_loopback
from dealt_infra.runner.services import sqs, stream
from dealt_infra.runner.services.outgoing_mail import MAIL
from dealt_infra.runner.services.smtp import Relay
from dealt_infra.runner.services.sns import ALERTS, PUSHES


def _sent(copy: Json) -> float:
    return datetime.fromisoformat(copy["at"]).timestamp()


# By shelf: for how long, and from when. The privacy page states the first two; the last are AWS's.
KEPT: dict[str, tuple[timedelta, Callable[[Json], float]]] = {
    MAIL: (timedelta(days=1), _sent),
    PUSHES: (timedelta(days=1), _sent),
    ALERTS: (timedelta(days=14), _sent),
    stream.GIVEN_UP: (timedelta(seconds=stream.KEPT_SECONDS), stream.created),
    sqs.MESSAGES: (timedelta(days=14), sqs.queued),
}

_NATIVE_PUSH = ("ApnsApplicationArn", "FcmApplicationArn")


@dataclass(frozen=True)
class Hosting:
    public: bool = False
    relay: Relay | None = None
    send_web_push: bool = False

    @property
    def for_real(self) -> bool:
        return self.public or self.relay is not None

    def parameters(self, given: Mapping[str, str]) -> dict[str, str]:
        """A push that was only kept would count as delivered, and stop the mail about its card."""
        if not self.for_real:
            return dict(given)
        if native := [name for name in _NATIVE_PUSH if given.get(name)]:
            raise RunnerError(f"Only AWS can push to native apps. Leave out {native[0]}.")
        return {**self._sender(given), **given, **dict.fromkeys(_NATIVE_PUSH, "")}

    def variables(self) -> dict[str, str]:
        """In place of the template's values, in the functions that have them."""
        variables: dict[str, str] = {}
        if self.public:  # for the privacy page
            host = self.relay.host if self.relay and not is_loopback(self.relay.host) else ""
            variables |= {"HOSTING_PROVIDER": "", "MAIL_PROVIDER": host}
        if self.for_real and not self.send_web_push:
            variables["WEB_PUSH_TOPIC_ARN"] = ""
        return variables

    def _sender(self, given: Mapping[str, str]) -> dict[str, str]:
        if self.relay is None or "SenderAddress" in given:
            return {}
        if "@" in self.relay.user:
            return {"SenderAddress": self.relay.user}
        if is_loopback(self.relay.host):
            return {}
        raise RunnerError("--smtp needs an address to send from: add --parameter SenderAddress=...")


def prune(journal: Journal, now: datetime) -> None:
    """Deletes old copies of what was sent or failed. They would outlive a deleted account."""
    old = []
    with journal.lock:
        for shelf, (kept, since) in KEPT.items():
            for key, copy in journal.shelf(shelf).items():
                if since(copy) > (now - kept).timestamp():
                    break
                old.append(Row(shelf, key, None))
        if old:
            journal.commit(*old)
