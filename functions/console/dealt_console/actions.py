"""What a moderator can do. Each is named as the command of `dealt admin` that does the same."""

from collections.abc import Callable
from typing import NamedTuple

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_console import replies
from dealt_console.forms import HOME, Fields, form, within_console
from dealt_console.replies import Reply
from dealt_core.admin import brake, dares, decks, players, reports, tables
from dealt_core.admin.answers import Refusal
from dealt_core.texts import Locale

TERMS = {"1 day": 1, "7 days": 7, "30 days": 30, "For good": None}

router = APIGatewayHttpRouter()


class Action(NamedTuple):
    outcome: str
    run: Callable[[Fields], object]


def _ban(given: Fields) -> object:
    if given["term"] not in TERMS:
        raise Refusal("Choose how long the ban lasts.")
    return players.ban(
        given["player"], rule=given["rule"], reason=given["reason"], days=TERMS[given["term"]]
    )


ACTIONS = {
    # `act` closes it, unless another moderator was first: their note must stand.
    "close": Action("Dismissed.", lambda f: reports.is_open(f["report"])),
    "withdraw": Action("The dare is withdrawn.", lambda f: dares.withdraw(f["dare"])),
    "restore": Action("The dare is back in play.", lambda f: dares.restore(f["dare"])),
    "withdraw-deck": Action("The deck is withdrawn.", lambda f: decks.withdraw(f["deck"])),
    "remove-dare": Action(
        "The dare is removed.", lambda f: tables.remove_dare(f["table"], f["dare"])
    ),
    "remove-note": Action(
        "The note is removed.", lambda f: tables.remove_note(f["table"], f["note"])
    ),
    "close-table": Action("The table is closed.", lambda f: tables.close(f["table"])),
    "reset-name": Action("Their name is reset.", lambda f: players.reset_name(f["player"])),
    "warn": Action(
        "They are warned.", lambda f: players.warn(f["player"], rule=f["rule"], reason=f["reason"])
    ),
    "ban": Action("They are banned.", _ban),
    "unban": Action("The ban is lifted.", lambda f: players.unban(f["player"])),
    "pause-sign-ups": Action("Sign-ups are paused.", lambda _: brake.pause_sign_ups()),
    "resume-sign-ups": Action("Sign-ups are open.", lambda _: brake.resume_sign_ups()),
    "banner": Action(
        "The banner is up.", lambda f: brake.set_banner({tag.value: f[tag] for tag in Locale})
    ),
    "clear-banner": Action("The banner is down.", lambda _: brake.clear_banner()),
    "add-words": Action("Added to the filter.", lambda f: brake.add_words([f["words"]])),
    "remove-words": Action("Taken off the filter.", lambda f: brake.remove_words([f["words"]])),
}


@router.post(f"{HOME}/actions/<name>")
def act(name: str) -> Reply:
    """An action on a report's page also closes that report, so that none is left half done."""
    if name not in ACTIONS:
        raise Refusal("The console has no such action.")
    given, action = form(), ACTIONS[name]
    still_open = given["report"] and reports.is_open(given["report"])
    action.run(given)
    if still_open:
        reports.close([given["report"]], note=action.outcome)
    return replies.redirect(f"{within_console(given['back'])}?done={name}")
