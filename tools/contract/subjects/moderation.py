"""Warnings, bans and the banner: what the documents say of them, and their tour."""

from dealt_core.admin import players
from tools.contract.recorder import Client, Recording
from tools.contract.subject import Subject

SUBJECT = Subject(
    path_parameters={"warning": "The `id` of your profile's `warning`."},
    schemas={
        "PlayerWarning": {
            "": "A moderator's warning. Show it until the player has dismissed it.",
            "reason": "Why it was given.",
            "appeal": "How to appeal. Show it with a link to the config's `support_url`.",
        },
        "AccountNotice": {"": "Word from a moderator. On `warned`, read your profile again."},
        "ExportedMeasure": {
            "": "Something that a moderator did to your account in the last year.",
            "action": "`warn`, `ban`, `unban`, `reset-name` or `export`.",
            "until": "The end of a ban that had a term.",
        },
    },
)


def tour(recording: Recording) -> None:
    eli = Client(recording).sign_up("Eli")
    line = recording.stack.connect(eli("POST /v1/tickets")["url"])
    with recording.stack.acting_as():
        players.warn(eli.id, rule="abuse")
    eli("DELETE /v1/me/warnings/{warning}", warning=eli("GET /v1/me")["warning"]["id"])
    line.close()
    recording.frames += line.received
