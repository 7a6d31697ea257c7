"""The documents' prose. Under each schema, "" explains the whole and the other keys its fields."""

HTTP_API = """\
Two card games. Dealt is a game of dares that friends play over hours or weeks, through these \
routes. Quick Crapette is a race between two, played on the socket that `/asyncapi.json` describes.

Bodies are JSON in UTF-8, times are RFC 3339 in UTC, and ids are opaque strings. A list answers \
with `items` and a `cursor`, which is null on its last page. Ignore fields that you do not know.

An error is `application/problem+json`, with a stable `code` and a `detail` in the player's \
language. The gateway in front can also answer by itself, with `{"message": "…"}` and no `code`: \
404 for an unknown route, 413 for a huge body, 429 when it throttles, and 500, 503 or 504.\
"""
SOCKET_API = """\
Quick Crapette is played here, and Dealt's notices arrive here at once. Get a URL from \
`POST /v1/tickets`, and connect within 60 seconds. Each frame is one JSON object, as text.

Frames can overtake each other, both ways, and none is replayed after a drop. So keep the view \
with the highest `version`, repeat the moves that no view has confirmed, and send `sync` on \
connecting and at `wake_at`. The gateway closes a socket after 10 idle minutes, and after 2 hours.\
"""
TOKEN = "From signing up or signing in. It lasts until sign-out."
IDEMPOTENCY_KEY = (
    "A new random value for each action, and the same one for its retries. "
    "For 24 hours, a repeat of a success succeeds and does nothing more."
)

TAGS = {
    "Players": "Accounts, phones, notices and safety.",
    "Decks": "The four built-in decks, and a player's own.",
    "Dealt": "Tables and their cards. Most routes answer with the caller's view of the table.",
    "Quick Crapette": "Making and joining matches. They are played on the socket.",
}

PATH_PARAMETERS = {
    "table": "A table's id.",
    "card": "The id of one dealt copy of a dare. It stays the same when the card is stolen.",
    "player": "A player's id.",
    "deck": "`pareja`, `piso`, `familia`, `amigos`, or the id of a deck of yours.",
    "match": "A match's id.",
    "token": "From the link in an email.",
}

OPERATIONS = {
    "import_deck": (
        "Send the file's bytes as `application/octet-stream`: a dare and its intensity on each "
        "row, or one dare a line. A bad row is `invalid` with its `line`, and nothing is stored."
    ),
    "join_table": "A wrong code is `not_found`. The answer to a knock arrives as a notice.",
    "extend_table": "Up to 7 days after the end, and if there is no rematch, this reopens it.",
    "rematch_table": "However many ask, there is one rematch, and it starts at once.",
    "counter_card": "It spends your one counter, and the card waits a fresh 24 hours.",
    "veto_card": "For a card that waits for you, is pending for you, or is in your hand.",
    "unsubscribe": "Mail providers call this (RFC 8058). Apps set `summaries` on the profile.",
}

FRAMES: dict[str, tuple[str, ...]] = {
    "sync": ("Take my seat and send me the view", "Send it on connecting, and at `wake_at`."),
    "ready": ("I am ready for the announced flip",),
    "play": (
        "My moves that no view has confirmed yet, oldest first",
        "A move that already stands is skipped. Each other one stands, or is refused, by itself.",
    ),
    "claim": ("«¡Crapette!»: my rows are empty, and I take the smaller pile",),
    "take": ("Take my last cards in hand, once all are face up",),
    "resign": ("Give up, or cancel an invite or a search",),
    "ping": ("Keep the connection open", "Send it every few minutes."),
    "match": ("Your view of a match, after each change",),
    "error": (
        "A frame or a move of yours was refused",
        "After `replaced`, a newer connection of yours holds the seat: stop syncing this one.",
    ),
    "notice": ("Something happened at one of your tables",),
    "table": ("A table of yours changed", "Fetch it again if `version` is higher than yours."),
    "pong": ("The answer to `ping`",),
}

_TEXT = "Null if it is above your limit, or has been withdrawn."
_INVITE = "For the one who invites. Null for anybody else, and once nobody can join."
_NOW = "The server's clock. Measure deadlines against this, not against the phone's."
_VERSION = "It only grows. Of two views, keep the higher."

GLOSSARY: dict[str, dict[str, str]] = {
    "Intensity": {"": "From mildest to boldest. Above `suave` is for adults."},
    "Term": {"": "12 hours, 60 hours, 14 days or 30 days, with hands of 5, 8, 12 or 15 dares."},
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
    "DeckLine": {
        "": "A deck without its cards.",
        "about": "Whom a built-in deck is for. Null for your own.",
    },
    "DeckView": {
        "": "A deck with its cards.",
        "size": "It counts the cards above your limit too.",
        "cards": "Up to your limit. Of your own deck, all.",
    },
    "TableView": {
        "": "A table as you may see it.",
        "version": _VERSION,
        "host": "A player's id.",
        "me": "Your id.",
        "now": _NOW,
        "ends_at": "Null in the lobby.",
        "invite": _INVITE,
        "knocks": "Who is waiting to be let in. Only the host sees them.",
        "hand": "Yours alone.",
        "cards": "Every card served so far.",
        "summary": "Null until the end.",
        "rematch": "The id of the table that followed this one.",
    },
    "TablePlayer": {
        "": "A seat, with its line of the scoreboard.",
        "seated": "False once they have left.",
    },
    "HandCard": {"text": _TEXT},
    "TableCard": {
        "text": _TEXT,
        "served_by": "Who first served it.",
        "sender": "Who sent it last, by a serve or a counter.",
        "target": "Whom it waits for, or is pending for.",
        "answer_by": "Null unless it waits.",
        "on_silence": "What becomes of it if nobody answers. Null unless it waits.",
    },
    "TableSummary": {
        "": "Frozen at the end. It names all who tie, and nobody for a count of zero.",
        "most_served": "Players' ids, as are the next two.",
        "unfinished": "The ids of the cards left pending.",
        "unanswered": "The ids of the cards that expired unanswered.",
    },
    "TableLine": {
        "": "A table in your list.",
        "waiting_for_me": "How many cards wait for your answer.",
        "pending_for_me": "How many you have accepted and not yet done.",
    },
    "TablePreview": {"host": "The host's name.", "deck_name": "Null for a player's own deck."},
    "SocketTicket": {
        "url": "Use it as it is: `wss://` when deployed, `ws://` on the local runner."
    },
    "Move": {
        "": "A card is a rank (`A 2 3 4 5 6 7 8 9 T J Q K`) and a suit (`S H D C`): `TD`.",
        "card": "A face-up card of yours.",
        "on": "The pile's top card, which it is to cover.",
    },
    "Heap": {
        "": "A row or a pile.",
        "top": "Such as `TD`. Null if it is empty, or in the opponent's hand.",
        "size": "It counts the top card.",
    },
    "MatchPlayer": {
        "stock": "How many cards it holds.",
        "level": "A bot's level. Null for a person.",
        "rows": "Always five.",
    },
    "MatchView": {
        "": "A match as you may see it.",
        "version": _VERSION,
        "seat": "Your place in `players`: 0 or 1.",
        "now": _NOW,
        "wake_at": "When something next falls due. Send `sync` then.",
        "invite": _INVITE,
        "players": "Only one while the phase is `waiting`.",
        "winner": "A player's id. Null until the end, and if the match was abandoned.",
        "rematch": "The id of the match that followed this one.",
    },
}
