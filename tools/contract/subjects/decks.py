"""Decks: what the documents say of them, and their tour."""

from tools.contract.recorder import Recording
from tools.contract.subject import FILE, Subject, answer

_ADULT = (
    "The places, from 0, of the cards that seem to be about sex, drink or drugs. "
    "Whatever their intensity, they are kept from players who are not adults."
)

_AUDIENCE = {
    "audience": "Whom it is dealt to. Null until you say, which means only adults and you.",
    "overruled": (
        "It is for `adults` whatever you said: at least three of its dares, and a tenth of them "
        "all, seem to be about sex, drink or drugs. Mend its `adult_cards`, and your word counts."
    ),
}

_LINE = "A text's line, a sheet's row or a JSON list's item, from 1."
_ENCODING = (
    "The encoding in which the text was read; null for a workbook. If the letters are wrong, send "
    "the file again with `encoding`."
)

SUBJECT = Subject(
    tags={"Decks": "The decks that everyone has, and a player's own."},
    path_parameters={"deck": "An id from `GET /v1/decks`, such as `amigos`."},
    operations={
        "import_deck": (
            "Send the bytes of a spreadsheet, a CSV, a JSON or Markdown list, or plain text, as "
            "`application/octet-stream`. A file that leaves anything in doubt is `invalid`, with "
            "its `line` where it has one, and nothing is stored. Preview it, then send it again "
            "with the answers, or send the cards to `POST /v1/decks`."
        ),
        "give_deck": (
            "Whoever has the link can take a copy of the deck as it is then, for 7 days. Asking "
            "again gives the same link, and 7 more days."
        ),
        "accept_gift": (
            "The copy is your own deck, and its `audience` is yours to say. If you have taken it "
            "before, and the giver has not saved it since, the answer is the copy that you have. "
            "A player who is not an adult can take only a deck for `everyone`, and gets only the "
            "dares that a table would deal them."
        ),
    },
    answers={
        "POST /v1/decks/import": {
            "200": answer("A preview. Nothing was stored.", "ImportPreview"),
            "201": answer("Created", "ImportedDeck"),
        },
    },
    bodies={"POST /v1/decks/import": {"required": True, "content": FILE}},
    sample_facts={"deck_too_small": {"needed": 8, "found": 5, "limit": "suave"}},
    schemas={
        "DeckLine": {
            "": "A deck without its cards.",
            "about": "Whom a built-in deck is for. Null for your own.",
            **_AUDIENCE,
        },
        "DeckView": {
            "": "A deck with its cards.",
            "size": "It counts the cards above your limit too.",
            "cards": "Up to your limit. Of your own deck, all.",
            "adult_cards": _ADULT,
            **_AUDIENCE,
            "withdrawn": "The operator took this deck of yours out of play.",
            "gift": "The link that gives copies of this deck of yours, while one works.",
        },
        "DeckGift": {
            "": "A link that gives a copy of a deck.",
            "link": "It opens in the web client. An app can send it to `/v1/decks/gifts/accept`.",
        },
        "GiftPreview": {
            "": "What a deck's link gives you.",
            "size": "The dares that your copy would hold.",
            "left_out": "Those that it would not: withdrawn, or not for your age.",
            "giver": "Their id, with which you can block or report them.",
            "my_deck": "The copy that you have already, or the deck itself if you gave it.",
        },
        "ImportPreview": {
            "": "What was read in a file, and what it leaves open.",
            "unknown_levels": "The words to give a meaning in `levels`: the first 50.",
            "columns": "Empty for a list.",
            "column": "The dares' column. Null for a list, or if it is in doubt.",
            "sheets": "A workbook's visible sheets that hold anything.",
            "sheet": "The one that was read. Null if each sheet is a level.",
            "encoding": _ENCODING,
            "refusal": "Why the same request could not be stored. Null if it could.",
        },
        "PreviewCard": {
            "": "A dare, as it would be stored.",
            "intensity": "Null until `levels` or `intensity` gives it one.",
            "level": "The file's own word for it, from its cell, its text or a heading.",
            "line": _LINE,
            "adult": "It would be kept from players who are not adults.",
        },
        "SkippedLine": {
            "": "A line, a column or a sheet that gives no dare.",
            "line": _LINE,
            "text": "Its first 1,000 characters. Of a column or a sheet, its name.",
            "reason": "A `fault` may be a dare that cannot be read, so it stops an import.",
            "detail": "The reason, in your language.",
        },
        "PreviewColumn": {
            "": "A column that holds anything.",
            "number": "From 1.",
            "name": "Its header. Empty if it has none.",
            "sample": "The start of its first value.",
        },
        "ImportedDeck": {
            "": "A deck made from a file, with all that the file held besides.",
            "adult_cards": _ADULT,
            "skipped": "Whatever in the file is not in the deck, as a preview lists it.",
            "encoding": _ENCODING,
            **_AUDIENCE,
        },
        "SavedDeck": {
            "": "A deck of yours, as it was just stored.",
            "adult_cards": _ADULT,
            **_AUDIENCE,
        },
    },
)

CARDS = [
    {"text": "Greet the next dog by a made-up name", "intensity": "suave"},
    {"text": "Hum a tune until somebody names it", "intensity": "suave"},
    {"text": "Narrate breakfast like a cup final", "intensity": "suave"},
    {"text": "Name every plant in the house", "intensity": "suave"},
    {"text": "Draw the view with your other hand", "intensity": "suave"},
    {"text": "Read out your oldest diary entry", "intensity": "picante"},
    {"text": "Sing the shopping list in the square", "intensity": "infernal"},
]


def tour(recording: Recording) -> None:
    ana, bea = recording.cast[:2]
    ana("GET /v1/decks")
    deck = ana("POST /v1/decks", {"name": "Village weekend", "cards": CARDS})["id"]
    file = "dare,intensity\n" + "".join(f"{c['text']},{c['intensity']}\n" for c in CARDS)
    ana("POST /v1/decks/import", file, name="From a sheet", intensity="suave")
    ana("POST /v1/decks/import", file.replace("infernal", "hard"), preview="true")
    ana("GET /v1/decks/{deck}", deck=deck)
    ana("PUT /v1/decks/{deck}", {"name": "Village week", "cards": CARDS}, deck=deck)
    ana("PATCH /v1/decks/{deck}", {"audience": "everyone"}, deck=deck)
    link = ana("POST /v1/decks/{deck}/gift", deck=deck)["link"]
    bea("POST /v1/decks/gifts/preview", {"link": link})
    bea("POST /v1/decks/gifts/accept", {"link": link})
    ana("DELETE /v1/decks/{deck}/gift", deck=deck)
    ana("DELETE /v1/decks/{deck}", deck=deck)
