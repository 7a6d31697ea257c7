"""Accounts, phones, notices and safety: what the documents say of them, and their tour."""

from tools.contract.recorder import Client, Recording
from tools.contract.subject import PAGE, Subject

SIX_DIGITS = r"\b(\d{6})\b"

SUBJECT = Subject(
    tags={"Players": "Accounts, phones, notices and safety."},
    path_parameters={
        "player": "A player's id.",
        "token": "From the link in an email.",
        "device": "The `id` that registering it gave.",
        "session": "An `id` from the list of your sessions.",
    },
    operations={
        "unsubscribe": "Mail providers call this (RFC 8058). Apps change the profile instead.",
        "add_device": (
            "A push has a title and a line in the reader's language, and never a dare. It carries "
            "the notice's `id` and `kind`, the `player` whom it is for, and its `table`, `card` or "
            "`match` if it has them. On iOS these are beside `aps`, and again under `body`. On "
            "Android they are in `data`, with `tag` and `group`. Its badge is the sum of "
            "`waiting_for_me`. Its iOS category, and its Android channel, is `cards` for a card "
            "to answer, and otherwise `tables` or `matches`. In quiet hours it has no sound, and "
            "on Android its channel is `quiet`, which the app should make silent. When a card "
            "stops waiting with no notice, an app gets a push of kind `badge`, which shows "
            "nothing. A web push is JSON with the same ids, and `title`, `body`, `lang`, `url`, "
            "`badge` and `silent`. A web endpoint must be at a browser's push service, or at one "
            "of `WebPushHosts`. A browser can serve several accounts. An app's token belongs to "
            "whoever registered it last, and must be the phone's own, not Expo's."
        ),
        "keep_in_cookie": (
            "The cookie is `HttpOnly` and `SameSite=Strict`, and there is one for each account. "
            "It authenticates no request. Signing up or in from the stack's own page sets it too."
        ),
        "sign_in_by_cookie": "Newest first. A request from any other site gets an empty list.",
        "create_link": "It works once, for 10 minutes, and only while this session lasts.",
        "sign_up": (
            "This and every sign-in can be repeated for 10 minutes, with the same body and a "
            "random `Idempotency-Key` of at least 24 characters. The repeat gives the same token, "
            "so keep that key as secret as the token."
        ),
        "sign_in": (
            "Each request mails a new code, and earlier ones stay good. The mail also holds a "
            "link for `POST /v1/sign-in/link`, which lasts a day."
        ),
        "end_links": "Call it when a link is opened where its account is signed in already.",
        "preview_link": "It spends nothing. Show the name before you sign in.",
        "mute_table": "Its notices are still kept and sent to sockets, but not pushed or mailed.",
    },
    answers={
        "GET /v1/unsubscribe/{token}": {"200": PAGE, "404": PAGE},
        "POST /v1/unsubscribe/{token}": {"200": PAGE, "404": PAGE},
    },
    without_a_key={"DELETE /v1/me", "POST /v1/me/link", "DELETE /v1/me/link", "PUT /v1/me/cookie"},
    signing_in={"POST /v1/players", "POST /v1/sign-in/confirm", "POST /v1/sign-in/link"},
    even_if_banned={
        "GET /v1/me/export",
        "DELETE /v1/me",
        "POST /v1/sign-out",
        "DELETE /v1/me/link",
        "PUT /v1/me/cookie",
        "GET /v1/me/sessions",
        "DELETE /v1/me/sessions/{session}",
    },
    renamed={"Export": "PlayerExport"},
    sample_facts={"too_large": {"most": 1048576}, "too_many": {"most": 100}},
    schemas={
        "Player": {
            "warning": "A moderator's warning that you have yet to dismiss.",
            "banner": "A line from the operator to all players. Show it on the first screen.",
            "": "Your own profile.",
            "limit": "The limit that you sit down with.",
            "email": "Only ever a confirmed address.",
            "summaries": "Whether each table's summary is mailed to you.",
            "card_mail": "Whether a card or a deal is mailed to you when no push can reach you.",
            "show_unreachable": "Whether your tables are told when no push or mail can reach you.",
            "quiet_hours": "Pushes make no sound in them. In UTC, none until you set them.",
            "terms_version": "The last that you accepted.",
        },
        "Config": {
            "push_platforms": "Those that this deployment can push to. Offer no other.",
            "web_push_key": "For `pushManager.subscribe`, in base64url. Null if `web` is off.",
            "terms_version": "Send it with a sign-up, or a change of profile, to record consent.",
            "minimum_age": "State it beside the terms: a player must be at least this old.",
            "passkey_host": "Offer passkeys only to a page at this host, or an app tied to it.",
            "oldest_app_version": "Ask the player to update an app that is older.",
        },
        "SignInLink": {"expires_in": "Seconds for which the code is good."},
        "Reach": {
            "reachable": "A device is working, or an address is and `card_mail` is on.",
            "email": "`suppressed` once it has bounced or complained: it gets no more mail.",
        },
        "OwnDevice": {"working": "False if its last push failed, or its platform is off."},
        "NoticePage": {
            "account_notices": "The moderators'. Their ids sort among those of `items` too.",
            "match_notices": "Crapette's. Their ids sort among those of `items`.",
            "unread": "In the whole inbox. The count stops at 500.",
        },
        "MatchNotice": {"": "Something that happened in a match of Crapette."},
        "SignedIn": {"token": "Send it as `Authorization: Bearer …`. It is shown only this once."},
        "CodeRequested": {"expires_in": "Seconds for which the code is good."},
        "RegisteredDevice": {"push": "False if this deployment sends no pushes to the platform."},
        "PlayerExport": {"": "Everything held on you. Follow `cursor`, and join the pages' lists."},
        "Notice": {
            "": "Something that happened at a table.",
            "id": "The same in the inbox, on the socket and in a push.",
            "text": "One line in your language. It never holds a dare.",
            "table_name": "Null if the table is gone, or you do not sit there.",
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
    phone = Client(recording)
    phone("GET /v1/config")
    link = {"code": ana("POST /v1/me/link")["code"]}
    phone("POST /v1/sign-in/link/preview", link)
    phone("POST /v1/sign-in/link", link)
    ana("DELETE /v1/me/link")
    ana("PUT /v1/me/cookie")
    phone("POST /v1/sign-in/cookie")
    other = next(s for s in ana("GET /v1/me/sessions")["items"] if not s["current"])
    ana("DELETE /v1/me/sessions/{session}", session=other["id"])
    old = ana("POST /v1/me/devices", {"platform": "fcm", "token": "an-old-phone"})
    ana("GET /v1/me/reach")
    ana("DELETE /v1/me/devices/{device}", device=old["id"])
    ana("POST /v1/me/devices", {"platform": "apns", "token": "0f" * 32})
    ana("GET /v1/me/export")


def leave(recording: Recording) -> None:
    """The tour's last part, once a table has ended and its summary is mailed."""
    ana, _, _, dani = recording.cast
    ana("PUT /v1/me/blocks/{player}", player=dani.id)
    ana("GET /v1/me/blocks")
    table = ana("GET /v1/tables")["items"][0]["id"]
    ana("PUT /v1/me/mutes/{table}", table=table)
    ana("DELETE /v1/me/mutes/{table}", table=table)
    ana("DELETE /v1/me/blocks/{player}", player=dani.id)
    ana("POST /v1/players/{player}/report", {"reason": "An insulting name."}, player=dani.id)
    token, scanner = recording.mailed(r"/v1/unsubscribe/([\w.-]+)"), Client(recording)
    scanner("GET /v1/unsubscribe/{token}", token=token)
    scanner("POST /v1/unsubscribe/{token}", token=token)
    ana("DELETE /v1/me/email")
    dani("DELETE /v1/me")
