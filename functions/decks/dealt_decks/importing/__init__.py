"""Reading a deck from a file as people save it. What is in doubt is refused, never guessed."""

from dealt_decks.importing.dares import read_deck

__all__ = ["read_deck"]
