"""Reading a deck from a file as people save it. What is in doubt is asked, never guessed.

Each format's module turns a file into `entries`, and `dares` judges those.
"""

from dealt_decks.importing.choices import Choices
from dealt_decks.importing.dares import Reading
from dealt_decks.importing.formats import read_file

__all__ = ["Choices", "Reading", "read_file"]
