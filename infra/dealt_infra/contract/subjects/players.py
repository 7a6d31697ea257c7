"""Accounts, phones, notices and safety: what the documents say of them, and their tour."""

from dealt_infra.contract.recorder import Client, Recording
from dealt_infra.contract.subject import PAGE, Subject

SIX_DIGITS = r"\b(\d{6})\b"

SUBJECT = Subject(
    tags={"Players": "Accounts, phones, notices and safety."},
    path_parameters={"player": "A player's id.", "token": "From the link in an email."},
    operations={
        "unsubscribe": "Mail providers call this (RFC 8058). Apps set `summaries` on the profile.",
    },
    answers={
        "GET /v1/unsubscribe/{token}": {"200": PAGE, "404": PAGE},
        "POST /v1/unsubscribe/{token}": {"200": PAGE, "404": PAGE},
    },
    without_a_key={"DELETE /v1/me"},
    even_if_banned={"GET /v1/me/export", "DELETE /v1/me", "POST /v1/sign-out"},
    renamed={"Export": "PlayerExport"},
    sample_facts={"too_large": {"most": 1048576}, "too_many": {"most": 100}},
    schemas={
        "Player": {
            "": "Your own profile.",
            "limit": "The limit that you sit down with.",
            "email": "Only ever a confirmed address.",
            "summaries": "Whether each table's summary is mailed to you.",
        },
        "SignedIn": {"token": "Send it as `Authorization: Bearer …`. It is shown only this once."},
        "CodeRequested": {"expires_in": "Seconds for which the code is good."},
        "RegisteredDevice": {"push": "False if this deployment sends no pushes to the platform."},
        "PlayerExport": {"": "Everything held on you. Follow `cursor`, and join the pages' lists."},
        "Notice": {
            "": "Something that happened at a table. It holds ids alone.",
            "id": "The same in the inbox, on the socket and in a push.",
            "table": "For `rematch`, the new table.",
            "actor": "The player who did it. Null if the clock did.",
            "stolen": "For `refused`, the card that you stole, if there was one to steal.",
        },
    },
)


def arrive(recording: Recording) -> None:
    """The tour's first part, which signs up the players that the other parts use."""
    recording.cast.append(Client(recording).sign_up("Ana", time_zone="Europe/Madrid"))
    recording.cast += (Client(recording).sign_up(name) for name in ("Bea", "Cris", "Dani"))
    _account(recording.cast[0])


def _account(ana: Client) -> None:
    recording, email = ana.recording, {"email": "ana@example.com"}
    ana("GET /v1/me")
    ana("PATCH /v1/me", {"limit": "picante", "adult": True})
    ana("POST /v1/me/email", email)
    ana("POST /v1/me/email/confirm", {"code": recording.mailed(SIX_DIGITS)})
    phone = Client(recording)
    phone("POST /v1/sign-in", email)
    signed_in = phone("POST /v1/sign-in/confirm", email | {"code": recording.mailed(SIX_DIGITS)})
    phone.token = signed_in["token"]
    phone("POST /v1/sign-out")
    ana("POST /v1/me/devices", {"platform": "apns", "token": "0f" * 32})
    ana("GET /v1/me/export")


def leave(recording: Recording) -> None:
    """The tour's last part, once a table has ended and its summary is mailed."""
    ana, _, _, dani = recording.cast
    ana("PUT /v1/me/blocks/{player}", player=dani.id)
    ana("GET /v1/me/blocks")
    ana("DELETE /v1/me/blocks/{player}", player=dani.id)
    ana("POST /v1/players/{player}/report", {"reason": "An insulting name."}, player=dani.id)
    token, scanner = recording.mailed(r"/v1/unsubscribe/([\w.-]+)"), Client(recording)
    scanner("GET /v1/unsubscribe/{token}", token=token)
    scanner("POST /v1/unsubscribe/{token}", token=token)
    ana("DELETE /v1/me/email")
    dani("DELETE /v1/me")
