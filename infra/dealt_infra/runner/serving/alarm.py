"""What CloudWatch's alarms do on AWS: mailing the operator when something goes wrong."""

import threading
import time
from contextlib import suppress

from dealt_infra.runner.context import StackContext
from dealt_infra.runner.services.outgoing_mail import to_operator
from dealt_infra.runner.services.smtp import NotSent, Relay

QUIET_SECONDS = 3600


class Alarm:
    def __init__(self, stack_context: StackContext, relay: Relay) -> None:
        self._stack_context, self._relay = stack_context, relay
        self._report, self._quiet_until = stack_context.report, time.monotonic()

    def report(self, trouble: str) -> None:
        self._report(trouble)
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            # Not through the data folder, since the trouble may be that its disk is full.
            self.sending = threading.Thread(target=self._send, args=[trouble], daemon=True)
            self.sending.start()

    def _send(self, trouble: str) -> None:
        first_line = trouble.partition("\n")[0]
        text = (
            f"{first_line}\n\nThe log of the server at {self._stack_context.url} has more."
            " You get at most one of these mails in an hour."
        )
        with suppress(NotSent):
            self._relay.send(to_operator(self._stack_context, "Dealt: something failed", text))
