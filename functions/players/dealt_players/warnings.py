"""A moderator's warning, which stays on the player's profile until they have read it."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.players import sanctions
from dealt_players.common import about

router = APIGatewayHttpRouter()


@router.delete(
    "/v1/me/warnings/<warning>",
    status_code=204,
    **about("dismiss_warning", "Say that you have read a warning"),
)
def dismiss(warning: str) -> None:
    def decide(caller: Caller) -> Decision:
        profile, unread = caller.profile, sanctions.warning(caller.profile)
        if unread is None or unread.id != warning:
            return Decision()  # another phone was first, and a newer one must still be read
        profile.warning = profile.warned_at = None
        return Decision(profile.saved())

    command(decide, no_content, budgeted=False)
