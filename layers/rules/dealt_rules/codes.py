"""The short codes that people read out to each other, and ids in the same alphabet (D2, D5)."""

import unicodedata
from random import Random

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
SHORT, LONG = 4, 5
LONGEST_TYPED = 64

_PREFIX = "D1T"  # "DLT", once L has been read as 1
_LOOK_ALIKES = str.maketrans("OIL", "011")
# Marks that keyboards offer as a dot or a dash, but that Unicode files under symbols or letters.
_OTHER_SEPARATORS = "\u2212\u2219\u22c5\u30fc\u25cf"


def draw(rng: Random, length: int) -> str:
    return "".join(rng.choices(ALPHABET, k=length))


def new_code(rng: Random, length: int = SHORT) -> str:
    while (code := draw(rng, length)).startswith(_PREFIX):
        pass
    return code


def written(code: str) -> str:
    return f"DLT·{code}"


def read_code(typed: str) -> str | None:
    """The code that somebody meant, or None if what they typed cannot be one."""
    if len(typed) > LONGEST_TYPED:
        return None
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    code = "".join(char for char in plain if not _separates(char)).removeprefix(_PREFIX)
    well_formed = len(code) in (SHORT, LONG) and all(char in ALPHABET for char in code)
    return code if well_formed and not code.startswith(_PREFIX) else None


def _separates(char: str) -> bool:
    category = unicodedata.category(char)
    return char.isspace() or category[0] == "P" or category == "Cf" or char in _OTHER_SEPARATORS
