"""A moderator who signs in, looks at a failure, and bans somebody in mid-match."""

from tests.support.console import Console
from tests.support.crapette import playing


def walk(stack):
    console = Console(stack).sign_in()
    outbox = stack.blueprint.functions["OutboxFunction"]
    failed = stack.queues.sending(outbox, stack.blueprint.attribute("Failures", "Arn"), {})
    stack.troubles.pop()  # that failure
    stack.stack_context.journal.commit(*failed)
    console.read("/operator/failures")
    pest, _ = playing(stack)
    console.tap(f"/operator/players/{pest.player.id}", "Ban: 1 day")
