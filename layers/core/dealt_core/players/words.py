"""A text as the filter reads it: its words, without case, accents or disguises."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

_WORD = re.compile(
    r"(?:[^\W_]|[@$\u00ad\u0300-\u036f\u200b-\u200d\u2060])+|[\U0001f300-\U0001faff]"
)
_PAUSE = re.compile(r"\s*(?:[.,;:!?¡¿…()\n]|$)")
_CAPITALISED = re.compile(r"[A-ZÁÉÍÓÚÑ]?[^A-ZÁÉÍÓÚÑ\d]+|[A-ZÁÉÍÓÚÑ]+|\d+")
_THRICE = re.compile(r"(.)\1{2,}")
_LOOK_ALIKES = str.maketrans("013457@$аеіорсух", "oieastasaeiopcyx")


class Word(NamedTuple):
    folded: str
    start: int
    end: int
    last: bool = True  # of its clause


def words_of(text: str) -> list[Word]:
    return [
        Word(fold(found[0]), *found.span(), last=bool(_PAUSE.match(text, found.end())))
        for found in _WORD.finditer(text)
    ]


def disguised(text: str, words: list[Word]) -> Iterator[list[Word]]:
    """Other readings: the parts of `AnaIdiota` and `2shots`, and the letters of `i.d.i.o.t`."""
    for word in words:
        written = text[word.start : word.end]
        if not (written.isalpha() and written[1:].islower()):
            parts = list(_CAPITALISED.finditer(text, word.start, word.end))
            if len(parts) > 1:
                yield [Word(fold(part[0]), *part.span(), part is parts[-1]) for part in parts]
    for single, run in groupby(words, key=lambda word: len(word.folded) == 1):
        if single and len(letters := list(run)) > 2:
            yield [
                Word("".join(each.folded for each in letters), letters[0].start, letters[-1].end)
            ]


@lru_cache(maxsize=8192)
def spellings(folded: str) -> frozenset[str]:
    """What a word may stand for: itself, «idiooota» less drawn out, and each one's singular."""
    if folded.isdigit():
        return frozenset((folded, "#"))
    plain = {folded, _THRICE.sub(r"\1", folded), _THRICE.sub(r"\1\1", folded)}
    singular = {word[:-1] for word in plain if word.endswith("s")}
    singular |= {word[:-2] for word in plain if word.endswith(("nes", "res", "les", "hes", "xes"))}
    return frozenset(plain | {word for word in singular if len(word) > 2})


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    """The tilde of ñ stays: «cono» and «año» are innocent."""
    if word.isascii():
        letters = word.lower()
    else:
        parts = unicodedata.normalize("NFKD", word.casefold()).replace("n\u0303", "ñ")
        letters = "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))
    return letters if letters.isdigit() else letters.translate(_LOOK_ALIKES)
