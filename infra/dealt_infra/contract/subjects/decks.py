"""Decks: what the documents say of them, and their tour."""

from dealt_infra.contract.recorder import Recording
from dealt_infra.contract.subject import FILE, Subject

_ADULT = (
    "The places, from 0, of the cards that seem to be about sex, drink or drugs. "
    "Whatever their intensity, they are kept from players who are not adults."
)

SUBJECT = Subject(
    tags={"Decks": "The decks that everyone has, and a player's own."},
    path_parameters={"deck": "An id from `GET /v1/decks`, such as `amigos`."},
    operations={
        "import_deck": (
            "Send the file's bytes as `application/octet-stream`: a dare and its intensity on "
            "each row, or one dare a line. A bad row is `invalid` with its `line`, and nothing is "
            "stored."
        ),
    },
    bodies={"POST /v1/decks/import": {"required": True, "content": FILE}},
    sample_facts={"deck_too_small": {"needed": 8, "found": 5, "limit": "suave"}},
    schemas={
        "DeckLine": {
            "": "A deck without its cards.",
            "about": "Whom a built-in deck is for. Null for your own.",
        },
        "DeckView": {
            "": "A deck with its cards.",
            "size": "It counts the cards above your limit too.",
            "cards": "Up to your limit. Of your own deck, all.",
            "adult_cards": _ADULT,
            "withdrawn": "The operator took this deck of yours out of play.",
        },
        "SavedDeck": {"": "A deck of yours, as it was just stored.", "adult_cards": _ADULT},
    },
)

CARDS = [
    {"text": "Narrate breakfast like a cup final", "intensity": "suave"},
    {"text": "Name every plant in the house", "intensity": "suave"},
    {"text": "Draw the view with your other hand", "intensity": "suave"},
    {"text": "Read out your oldest diary entry", "intensity": "picante"},
    {"text": "Sing the shopping list in the square", "intensity": "infernal"},
]


def tour(recording: Recording) -> None:
    ana = recording.cast[0]
    ana("GET /v1/decks")
    deck = ana("POST /v1/decks", {"name": "Village weekend", "cards": CARDS})["id"]
    file = "dare,intensity\n" + "".join(f"{c['text']},{c['intensity']}\n" for c in CARDS)
    ana("POST /v1/decks/import", file, name="From a sheet", intensity="suave")
    ana("GET /v1/decks/{deck}", deck=deck)
    ana("PUT /v1/decks/{deck}", {"name": "Village week", "cards": CARDS}, deck=deck)
    ana("DELETE /v1/decks/{deck}", deck=deck)
