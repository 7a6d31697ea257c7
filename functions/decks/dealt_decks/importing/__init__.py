"""Reading a deck from a file as people save it. What is in doubt is asked, never guessed.

`formats` finds the format that the whole file fits. That format's module turns the file into
`entries`, and `dares` makes each entry a card or lists it as skipped.
"""

from dealt_decks.importing.choices import Choices
from dealt_decks.importing.dares import Reading
from dealt_decks.importing.formats import read_file

__all__ = ["Choices", "Reading", "read_file"]
