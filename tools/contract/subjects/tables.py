"""Dealt's tables and cards: what the documents say of them, and their tour."""

from tools.contract.recorder import Client, RecordedSocket, Recording
from tools.contract.subject import INVITE, NOW, VERSION, Json, Subject, answer

TABLE = "/v1/tables/{table}"
CARD = TABLE + "/cards/{card}"

_TEXT = "Null if it is above your limit, or has been withdrawn."
_MY_TABLE = "The table's id if you sit there. For an old link, that of its rematch or sequel."
_MY_LIMIT = "The limit that you last had there, which joining keeps unless you send another."
_ACTIONS = "What you can do to it now. An action that would change nothing is left out."
_WHY_NOT = "For each other action, the error code that it would get."

SUBJECT = Subject(
    tags={
        "Dealt": "Tables and their cards. Most routes answer with the caller's view of the table."
    },
    path_parameters={
        "table": "A table's id.",
        "card": "The id of one dealt copy of a dare. It stays the same when the card is stolen.",
        "dare": "The id of one of your `my_dares`.",
        "note": "The id of a story's entry of the kind `note`.",
    },
    operations={
        "join_table": (
            "Either field takes a code or a link, however it was pasted. A wrong one is "
            "`not_found`. The answer to a knock arrives as a notice. An old link seats its "
            "players at the rematch or sequel. Once 30 have been dealt in, a link too only knocks."
        ),
        "preview_invite": (
            "A link needs no token, and with one the answer says whether you sit there. "
            "A code needs a token, and a wrong one counts as a guess."
        ),
        "create_practice": "It starts at once. Look at it again at `bot_moves_at`.",
        "open_sequel": (
            "You host it. But if a friend asked for the very same within the last minute, "
            "this seats you in their lobby."
        ),
        "take_seat": "You can still take it after saying no.",
        "add_note": "It raises the table's version, as does deleting one, so sockets hear of it.",
        "get_timeline": "Notes that are hidden from you are passed over, 5,000 at most to a page.",
        "list_notes": "It is empty for a card that you cannot read.",
        "write_dare": (
            "Each player can add five, in the lobby. They are dealt before the deck's, and nobody "
            "else sees them until then. A served one names its author."
        ),
        "get_table": "Looking at a lobby whose host has been away for a day makes you its host.",
        "extend_table": "Up to 7 days after the end, and if there is no rematch, this reopens it.",
        "rematch_table": "However many ask, there is one rematch, and it starts at once.",
        "counter_card": "It spends your one counter, and the card waits a fresh 24 hours.",
        "veto_card": "For a card that waits for you, is pending for you, or is in your hand.",
    },
    answers={
        "POST /v1/tables/join": {
            "200": answer("You are seated.", "TableView"),
            "202": answer("You have knocked.", "Knocked"),
        },
    },
    renamed={
        "Status": "TableStatus",
        "Extension": "TableExtension",
        "StoryEntry": "TimelineEntry",
        "StoryEntryPage": "TimelineEntryPage",
    },
    schemas={
        "Intensity": {"": "From mildest to boldest. Above `suave` is for adults."},
        "Term": {"": "12 hours, 60 hours, 14 days or 30 days, with hands of 5, 8, 12 or 15 dares."},
        "TableView": {
            "": "A table as you may see it.",
            "version": VERSION,
            "host": "A player's id.",
            "me": "Your id.",
            "now": NOW,
            "ends_at": "Null in the lobby.",
            "invite": INVITE,
            "knocks": "Who is waiting to be let in. Only the host sees them.",
            "hand": "Yours alone.",
            "cards": "Every card served so far.",
            "summary": "Null until the end.",
            "rematch": "The id of the table that followed this one.",
            "sequel": "The id of the latest lobby that invited this table's players.",
            "earlier_sequels": "The ids of those before it, newest first. Their invitations stand.",
            "invited": "Who has yet to answer an invitation. Only the host sees them.",
            "deck_name": "Null unless the deck is built in.",
            "shared_invite": "Whether every player, and not only the host, gets `invite`.",
            "bot_moves_at": "At a practice table, when to look again: looking makes the bot move.",
            "closed": "The operator ended it: it takes no note, extension, rematch or sequel.",
            "own_dares": "Whether the players may add dares of their own.",
            "my_dares": "Those that you wrote here.",
            "dares_written": "How many all the players have written. 0 after the deal.",
            "mixed_limits": "Null unless, in the lobby, the limits are far apart.",
            "actions": f"{_ACTIONS} A deal can still fail because of its deck.",
            "why_not": _WHY_NOT,
        },
        "TableAction": {
            "": (
                "`arrange` changes what is dealt, and `rename` the name and who may invite. "
                "`note` writes on a served card that you can read. `sequel` is the route `again`."
            )
        },
        "MixedLimits": {
            "": "Much of a deal would be above somebody's limit, and so hidden from them.",
            "percent": "About how much, if the deck has as many dares of each intensity.",
            "common": "The lowest limit: dares up to it can be served to anybody.",
            "players": "Who would be dealt bolder ones.",
        },
        "EmojiCount": {"mine": "One of them is yours."},
        "MomentKind": {"": "What the player did with the card."},
        "Knock": {"actions": _ACTIONS, "why_not": _WHY_NOT},
        "TablePlayer": {
            "": "A seat, with its line of the scoreboard.",
            "seated": "False once they have left.",
            "deleted": "Their account is gone, and `name` is a stand-in.",
            "removed": "The host has removed them for good.",
            "unreachable": "No push or mail can reach them, so tell them some other way.",
            "actions": _ACTIONS,
            "why_not": _WHY_NOT,
        },
        "HandCard": {
            "text": _TEXT,
            "actions": "What you can do to it other than serve it.",
            "targets": "Whom you can serve it to. One who has blocked you is listed, and refuses.",
            "why_not": "By each other seated player's id, the error code that serving would get.",
        },
        "TableCard": {
            "text": _TEXT,
            "served_by": "Who first served it.",
            "sender": "Who sent it last, by a serve or a counter.",
            "target": "Whom it waits for, or is pending for.",
            "answer_by": "Null unless it waits.",
            "on_silence": "What becomes of it if nobody answers. Null unless it waits.",
            "answered_at": "When it stopped waiting.",
            "closed_at": "When it stopped being pending.",
            "nudge_at": "From when you can nudge it. Null unless you sent it and it is pending.",
            "undo_until": "Until then you can `unfulfil` it. Null if you cannot.",
            "counters": "How often it has been countered.",
            "author": "The player who wrote it. Null for a deck's dare, and whenever `text` is.",
            "notes": "How many written notes on it you may read.",
            "emoji": "Those on it that you may see, the commonest first.",
            "actions": _ACTIONS,
            "why_not": f"{_WHY_NOT} Empty for a card between two other players.",
        },
        "TableSummary": {
            "": (
                "Its counts are frozen at the end. They name all who tie, and nobody for a zero. "
                "Its highlights are of the cards that you can read, and follow their emoji."
            ),
            "dare_of_the_table": "The id of the card to which most players gave an emoji.",
            "longest_chain": "The card that was countered most. Null if none was.",
            "most_served": "Players' ids, as are the next two.",
            "unfinished": "The ids of the cards left pending.",
            "unanswered": "The ids of the cards that expired unanswered.",
        },
        "MyKnock": {"knocks_left": "How often you can knock again if this comes to nothing."},
        "TablePage": {"unreadable": "The ids of your tables that this server cannot open."},
        "TableLine": {
            "": "A table in your list.",
            "waiting_for_me": "How many cards wait for your answer.",
            "pending_for_me": "How many you have accepted and not yet done. 0 once it has ended.",
            "owed_to_me": "How many that you sent are accepted and not yet done.",
            "players": "Those who are seated.",
            "limit": "Yours.",
        },
        "TimelineEntry": {
            "": "Something that happened, or a note. Ids sort by time.",
            "kind": (
                "`started`, `served`, `countered`, `accepted`, `auto_accepted`, `shielded`, "
                "`refused`, `vetoed`, `fulfilled`, `expired`, `joined`, `left`, `extended`, "
                "`ended` or `note`. Skip any other."
            ),
            "actor": "Who did or said it. For whatever becomes of a card, that is its target.",
            "target": "The card's other player.",
        },
        "InvitePreview": {
            "": "Send `code` or `link` to the routes of its `game`.",
            "knocks": "This code only knocks, so `table` is null.",
            "knocks_left": "How often you can still knock there. Null unless it only knocks.",
            "match": "Null unless `game` is `match`.",
            "my_table": _MY_TABLE,
            "my_limit": _MY_LIMIT,
        },
        "TablePreview": {
            "host": "The host's name.",
            "levels": "How many of those seated have each limit, from the mildest.",
            "deck_name": "Null for a player's own deck.",
            "my_table": _MY_TABLE,
            "my_limit": _MY_LIMIT,
        },
    },
)


def tour(recording: Recording) -> None:
    ana, bea, cris, dani = recording.cast
    lobby = ana("POST /v1/tables", {"deck": "piso", "term": "weekend", "name": "Flat 3B"})
    table, link = lobby["id"], {"link": lobby["invite"]["link"]}
    bea("POST /v1/invites/preview", {"invite": f"Come and play! {link['link']}"})
    bea("POST /v1/tables/join", link)
    ana(f"PATCH {TABLE}", {"term": "night"}, table=table)
    dare = {"text": "Sing our fridge's song.", "intensity": "suave", "audience": "everyone"}
    (written,) = bea(f"POST {TABLE}/dares", dare, table=table)["my_dares"]
    bea(f"DELETE {TABLE}/dares/{{dare}}", table=table, dare=written["id"])
    hand = ana(f"POST {TABLE}/start", table=table)["hand"]
    socket = RecordedSocket(bea)
    _cards(table, hand, ana, bea)
    bea("POST /v1/me/notices/read", {"up_to": bea("GET /v1/me/notices")["items"][0]["id"]})
    socket.close()

    ana(f"PUT {TABLE}/limit", {"limit": "suave"}, table=table)
    code = {"code": ana(f"POST {TABLE}/invite", table=table)["invite"]["code"]}
    for knocker, verdict in ((cris, "admit"), (dani, "decline")):
        knocker("POST /v1/tables/join", code)
        ana(f"POST {TABLE}/players/{{player}}/{verdict}", table=table, player=knocker.id)
    dani("POST /v1/tables/join", code)
    dani(f"DELETE {TABLE}/knock", table=table)
    ana(f"POST {TABLE}/players/{{player}}/remove", table=table, player=cris.id)
    ana(f"POST {TABLE}/extend", {"by": "day"}, table=table)
    for host, heir in ((ana, bea), (bea, ana)):
        host(f"POST {TABLE}/players/{{player}}/host", table=table, player=heir.id)
    ana("GET /v1/tables")
    recording.stack.advance(37 * 3600)
    ana(f"GET {TABLE}", table=table)
    bea(f"POST {TABLE}/leave", table=bea(f"POST {TABLE}/rematch", table=table)["id"])
    ana("GET /v1/me/record")

    sequel = ana(f"POST {TABLE}/again", {"term": "weekend"}, table=table)["id"]
    bea(f"POST {TABLE}/join", {"limit": "suave"}, table=sequel)
    bea(f"DELETE {TABLE}/invitation", table=sequel)
    cris(f"POST {TABLE}/end", table=cris("POST /v1/tables/practice", {"deck": "piso"})["id"])


def _cards(table: str, hand: list[Json], ana: Client, bea: Client) -> None:
    first, second, third, fourth, fifth = (card["id"] for card in hand)

    def play(player: Client, move: str, card: str, body: Json | None = None) -> None:
        player(f"POST {CARD}/{move}", body, table=table, card=card)

    for card, answers in (
        (
            first,
            [(bea, "accept"), (ana, "nudge"), (bea, "fulfil"), (bea, "unfulfil"), (ana, "fulfil")],
        ),
        (second, [(bea, "counter"), (ana, "shield")]),
        (third, [(bea, "refuse")]),
    ):
        play(ana, "serve", card, {"to": bea.id})
        for player, move in answers:
            play(player, move, card)
    play(ana, "veto", fourth, {"report": "It names a real neighbour."})
    play(ana, "report", fifth, {"reason": "This one could get somebody hurt."})

    said = bea(f"POST {CARD}/notes", {"text": "Never again!"}, table=table, card=first)["id"]
    ana(f"POST {CARD}/notes", {"emoji": "👏"}, table=table, card=first)
    ana(f"GET {CARD}", table=table, card=first)
    ana(f"GET {CARD}/notes", table=table, card=first)
    ana(f"GET {TABLE}/timeline", table=table)
    ana(f"POST {TABLE}/notes/{{note}}/report", {"reason": "Unkind."}, table=table, note=said)
    bea(f"DELETE {TABLE}/notes/{{note}}", table=table, note=said)
