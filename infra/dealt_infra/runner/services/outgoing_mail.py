"""Mail on its way to the `--smtp` server, and the copies of what has been sent.

SES takes a mail at once and delivers it later. So does this, so that a slow mail server holds up
nothing else.
"""

from collections.abc import Callable
from functools import partial

from dealt_infra.runner.clocks import Agenda
from dealt_infra.runner.context import Json, StackContext
from dealt_infra.runner.journal import Row
from dealt_infra.runner.services.lambdas import Start
from dealt_infra.runner.services.smtp import Bounced, NotSent, Rejected, Relay

MAIL, UNSENT = "mail", "unsent-mail"
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 60, 3600
GIVEN_UP_AFTER_SECONDS = 3 * 86400
PROMPT_SECONDS = 20  # for a mail that somebody is waiting on, within their function's timeout


class OutgoingMail:
    def __init__(self, stack_context: StackContext, relay: Relay | None) -> None:
        self._stack_context, self._journal = stack_context, stack_context.journal
        self._relay = relay
        self.on_bounce: Callable[[Json, Json], None] = lambda mail, about: None
        self.waiting = Agenda()
        for name, unsent in self._journal.shelf(UNSENT).items() if relay else ():
            self.waiting.set(name, unsent["at"])

    @property
    def is_real(self) -> bool:
        return self._relay is not None

    def keep(self, mail: Json, *also: Row) -> None:
        with self._journal.lock:
            self._journal.commit(self._journal.appending(MAIL, mail), *also)

    def send_now(self, mail: Json, about: Json | None) -> None:
        """Raises NotSent. `about` comes back with a bounce; without it, Bounced is raised."""
        assert self._relay
        try:
            self._relay.send(mail, seconds=PROMPT_SECONDS)
        except Bounced as cause:
            if about is None:
                raise
            self._bounced(cause, mail, about)
        except NotSent as cause:
            self._report(cause)
            raise
        self.keep(mail)

    def send_later(self, mail: Json, about: Json) -> None:
        now = self._stack_context.epoch()
        unsent = {"mail": mail, "about": about, "since": now, "at": now, "failures": 0}
        self._queue(self._stack_context.uuid(), unsent)

    def send_next(self, start: Start | None = None) -> bool:
        """One attempt at the mail that is most overdue, if any is."""
        with self._journal.lock:
            name = self.waiting.due(self._stack_context.epoch())
            if name is None:
                return False
            self.waiting.set(name, None)
            attempt = partial(self._attempt, name, self._journal.shelf(UNSENT)[name])
        if start:
            start("mail", attempt)
        else:
            attempt()
        return True

    def _attempt(self, name: str, unsent: Json) -> None:
        assert self._relay
        mail, done = unsent["mail"], Row(UNSENT, name, None)
        try:
            self._relay.send(mail)
        except Bounced as cause:
            self._bounced(cause, mail, unsent["about"])
        except NotSent as cause:
            now, failures = self._stack_context.epoch(), unsent["failures"]
            if isinstance(cause, Rejected) or now > unsent["since"] + GIVEN_UP_AFTER_SECONDS:
                self._report(cause, "It will not be tried again.")
                self._journal.commit(done)
            else:
                self._report(cause, "It will be tried again.")
                wait = min(FIRST_WAIT_SECONDS * 2**failures, LONGEST_WAIT_SECONDS)
                self._queue(name, unsent | {"at": now + wait, "failures": failures + 1})
            return
        self.keep(mail, done)

    def _queue(self, name: str, unsent: Json) -> None:
        with self._journal.lock:
            self._journal.commit(Row(UNSENT, name, unsent))
            self.waiting.set(name, unsent["at"])
        self._stack_context.stirred.set()

    def _bounced(self, cause: Bounced, mail: Json, about: Json) -> None:
        if mail["to"].lower() == _operator(self._stack_context).lower():
            self._report(cause, "It was for the operator, who is missing reports and codes.")
        self.on_bounce(mail, about)

    def _report(self, cause: NotSent | Bounced, then: str = "") -> None:
        self._stack_context.report(f"The SMTP server did not take a mail ({cause}). {then}".strip())


def to_operator(stack_context: StackContext, subject: str, text: str) -> Json:
    """A mail to whoever the template subscribes to its alerts."""
    return {
        "to": _operator(stack_context),
        "from": f"Dealt <{stack_context.blueprint.parameters['SenderAddress']}>",
        "subject": subject,
        "text": text,
        "html": None,
        "headers": {"Auto-Submitted": "auto-generated"},
        "at": stack_context.timestamp(),
    }


def _operator(stack_context: StackContext) -> str:
    subscriptions = stack_context.blueprint.all("AWS::SNS::Subscription").values()
    return str(next(one["Endpoint"] for one in subscriptions if one["Protocol"] == "email"))
