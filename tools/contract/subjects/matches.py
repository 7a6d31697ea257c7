"""Quick Crapette and the socket: what the documents say of them, and their tour."""

from dealt_rules.crapette.cards import fits
from tools.contract.recorder import RecordedSocket, Recording
from tools.contract.subject import INVITE, NOW, VERSION, Json, Subject

SOCKET_API = """\
Quick Crapette is played here, and Dealt's notices arrive here at once. Get a URL from \
`POST /v1/tickets`, and connect within 60 seconds. Each frame is one JSON object, as text.

Frames can overtake each other, both ways, and none is replayed after a drop. So keep the view \
with the highest `version`, repeat the moves that no view has confirmed, and send `sync` on \
connecting and at `wake_at`. The gateway closes a socket after 10 idle minutes, and after 2 hours.

A seat owes a frame about its match every `pace_ms`, which is 4 seconds unless `sync` states less. \
A longer silence pauses the match. For a fair race, send each `probe` back with your next frame, \
and show each view `hold_ms` after it came.

A watcher sends `sync` and `away` alone, and owes no frames.\
"""

FRAMES: dict[str, tuple[str, ...]] = {
    "sync": (
        "Take my seat, or my place as a watcher, and send me the view",
        "Send it on connecting, and at `wake_at`.",
    ),
    "beat": (
        "I am still here",
        "Send it when you have sent nothing about the match for the view's `pace_ms`."
        " Four sent back to back before the first flip start the instances that a match needs.",
    ),
    "echo": ("The answer to `probe`", "Send it at once."),
    "away": ("I have stopped looking", "It counts as silence, until your next frame."),
    "decline": ("Call the match off before its first flip, with no winner",),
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
        "After `replaced`, another connection of yours holds the seat. A `sync` takes it back once"
        " that one has gone, or at once with `retake`. A watcher who is taken out of a match is"
        " sent `sent_away` or `not_found` unasked, and no more views.",
    ),
    "notice": ("Something happened at one of your tables",),
    "account_notice": ("Word from a moderator",),
    "match_notice": ("Something happened in a match of yours",),
    "table": ("A table of yours changed", "Fetch it again if `version` is higher than yours."),
    "heard": (
        "The answer to a `beat` that changed nothing",
        "Send `sync` if `version` is higher than yours.",
    ),
    "probe": ("The server is timing your round trip",),
    "pong": ("The answer to `ping`",),
}

SUBJECT = Subject(
    tags={"Quick Crapette": "Making and joining matches. They are played on the socket."},
    path_parameters={"match": "A match's id."},
    without_a_key={"POST /v1/tickets"},
    renamed={
        "Phase": "MatchPhase",
        "Finish": "MatchFinish",
        "Why": "MatchWhy",
        "Offer": "MatchOffer",
        "MatchRecord": "Races",
        "MatchScore": "RaceScore",
    },
    schemas={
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
            "connected": "False while they are away or silent.",
            "round_trip_ms": "The median of their latest five. Null if it has not.",
            "awaited": "They have not come to this match, or have not accepted it.",
            "grace_ms": "How long they may be away before they forfeit. Null against a bot.",
        },
        "LastRound": {
            "": "How the round before ended. It is there until this round's first flip.",
            "how": "With `held_back`, the player who took the larger pile sat on a play.",
            "smaller_to": "Who took the smaller pile. Null if each took their own.",
        },
        "MatchPreview": {
            "name": "Of the player who invites.",
            "seated": "Whether you sit there. It needs your token.",
            "match": "Its id, if you sit there or watch it.",
            "players": "The names in its seats. A link leads to its evening's latest match.",
            "can_watch": "Whether its evening is going on, and has room for a watcher.",
            "watching": "Whether you watch it. It needs your token.",
        },
        "RaceScore": {"last_match": "The latest that is counted. A result takes a moment to be."},
        "Evening": {
            "": "The matches that follow each other under one link.",
            "line": "Who has asked to play next, in order. Whoever is not connected is skipped.",
            "wins": "Of those who are here and have won any, the most first.",
            "up_next": "The two who will be seated at `next_at`, as things stand.",
            "next_at": "When the next match is made. Send `sync` at `wake_at`.",
        },
        "EveningInvite": {"code": "Null a day after the evening began."},
        "MatchView": {
            "": "A match as you may see it.",
            "version": VERSION,
            "seat": "Your place in `players`: 0 or 1. Null if you are watching.",
            "now": NOW,
            "wake_at": "When something next falls due. Send `sync` then.",
            "invite": INVITE,
            "players": "Only one while the phase is `waiting`.",
            "winner": "A player's id. Null until the end, and if the match was abandoned.",
            "rematch": "The id of the rematch that has been offered.",
            "started": "Whether the first flip has been made.",
            "hold_ms": "Show this view, and any refusal of a move, so much later than it came.",
            "ends_at": "When the wait for an opponent, a flip, a call or a return runs out.",
            "resume_at": "When a pause ends, once both are back.",
            "offer_bot": "The search has found nobody in 20 seconds.",
            "held_until": "After repeated no-shows, the search is not paired before this.",
            "offered_by": "Who asked for this challenge or rematch. Null from its first flip.",
            "offer": "How it came about, if not by invite or search. Null from its first flip.",
            "evening": "Null unless it is between friends.",
            "next": "The match to move to: the evening's next, or a rematch that you watch.",
            "can_rematch": "Whether you may ask for one now.",
            "why": "Why it finished with no winner.",
            "ended_by": "Who declined or withdrew.",
            "began_at": "Its opening, then its first flip, moved on by each pause.",
            "pace_ms": "Send a frame about the match at least this often. Null if none is owed.",
            "paused_at": "When play stopped.",
            "paused_by": "Who has been away during this pause. They stay listed until it ends.",
            "took_ms": "The playing time, once somebody is out of cards.",
        },
    },
)


def tour(recording: Recording) -> None:
    ana, bea, cai, *_ = recording.cast
    waiting = ana("POST /v1/matches", {"opponent": "friend"})
    match = waiting["id"]
    bea("POST /v1/invites/preview", {"invite": waiting["invite"]["link"]})
    bea("POST /v1/matches/join", {"code": waiting["invite"]["code"]})
    notified = recording.stack.connect(bea("POST /v1/tickets")["url"])
    mine, theirs = RecordedSocket(ana), RecordedSocket(bea)
    mine.send("ping")
    while True:
        for action in ("sync", "ready"):
            for line in (mine, theirs):
                line.send(action, match=match)
        if move := _playable(mine.view):
            break
        for line in (mine, theirs) * 3:
            recording.stack.advance(2.5)
            line.send("beat", match=match)
    for line in (mine, theirs):  # the second is too late
        line.send("play", match=match, round=line.view["round"], moves=[move])
    mine.send("sync", match=match, pace_ms=4000)
    mine.send("echo", match=match, probe=f"{int(recording.stack.now.timestamp() * 1000) - 40}")
    for action in ("beat", "away", "sync"):
        mine.send(action, match=match)
    ana("GET /v1/matches/{match}", match=match)
    ana("GET /v1/matches")
    link = ana("GET /v1/matches/{match}/invite", match=match)["link"]
    cai("POST /v1/matches/watch", {"link": link})
    cai("PUT /v1/matches/{match}/line", match=match)
    cai("DELETE /v1/matches/{match}/line", match=match)
    ana("DELETE /v1/matches/{match}/watchers/{player}", match=match, player=cai.id)
    for action in ("take", "claim", "resign"):
        mine.send(action, match=match)
    ana("POST /v1/matches/{match}/resign", match=match)
    offered = ana("POST /v1/matches/{match}/rematch", match=match)["id"]
    bea("POST /v1/matches/{match}/accept", match=offered)
    bea("POST /v1/matches/{match}/decline", match=offered)
    mine.send("decline", match=offered)
    bea("GET /v1/me/races")
    bea("GET /v1/me/races/{player}", player=ana.id)
    unwanted = ana("POST /v1/matches", {"opponent": "friend"})
    bea("POST /v1/matches/decline", {"link": unwanted["invite"]["link"]})
    recording.frames += notified.received
    notified.close()
    theirs.close()
    mine.close()


def _playable(view: Json) -> Json | None:
    cards = [row["top"] for row in view["players"][view["seat"]]["rows"]]
    pairs = ((card, pile["top"]) for card in cards for pile in view["piles"] if pile["top"])
    for card, on in pairs:
        if fits(card, on=on):
            return {"card": card, "on": on}
    return None
