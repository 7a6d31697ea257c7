"""The filter for what players write. It refuses nothing: it masks, or says whom a text is for.

Its words are the `filter` subject of every language at once, and the operator's own. Only whole
words count, so that Penélope and Scunthorpe keep their names.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from dealt_core.platform.settings import env
from dealt_core.texts import Locale, catalogue

MASK = "•••"

_LINK = re.compile(
    r"(?:\b[a-z]{2,8}://|\bwww\.)\S+"
    r"|(?<![\w.@-])[\w.@-]+\.(?:[a-z]{2,}/\S*"
    r"|(?:com|net|org|info|biz|es|uk|mx|ru|io|co|ly|gg|tv|tk|xyz|app|dev|link|site|online|top)\b)",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?:[^\W_]|[@$\u00ad\u0300-\u036f\u200b-\u200d\u2060])+")
_CAPITALISED = re.compile(r"[A-ZÁÉÍÓÚÑ]?[^A-ZÁÉÍÓÚÑ\d]+|[A-ZÁÉÍÓÚÑ]+")
_THRICE = re.compile(r"(.)\1{2,}")
_LOOK_ALIKES = str.maketrans("013457@$аеіорсух", "oieastasaeiopcyx")


class Word(NamedTuple):
    folded: str
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Terms:
    whole: frozenset[str]
    stems: tuple[str, ...]
    openers: frozenset[str]  # the first words of the phrases
    longest: int  # in words

    def has(self, phrase: str) -> bool:
        if _THRICE.search(phrase):  # drawn out, as in «idiooota»
            return self._has(_THRICE.sub(r"\1", phrase)) or self._has(_THRICE.sub(r"\1\1", phrase))
        return self._has(phrase)

    def _has(self, phrase: str) -> bool:
        return phrase in self.whole or phrase.startswith(self.stems)


def mask(text: str) -> str:
    """A name or a note without its insults and links, for a lock screen, a mail or a stranger."""
    return _masked(text, _terms("insults", *env.filter_words))


def is_adult(text: str) -> bool:
    """Whether a dare or a note speaks of sex, drink or drugs, whatever its label."""
    return any(_found(text, _terms("adult", *env.filter_words)))


@lru_cache(maxsize=1024)
def _masked(text: str, terms: Terms) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("。", ".")
    if _LINK.search(plain):
        text = _LINK.sub(MASK, plain)
    hidden = {at for start, end in _found(text, terms) for at in range(start, end)}
    runs = groupby(range(len(text)), key=hidden.__contains__)
    return "".join(MASK if masked else "".join(text[at] for at in run) for masked, run in runs)


@cache
def _terms(kind: str, *extra: str) -> Terms:
    ours = (term for locale in Locale for term in catalogue.subject(locale, "filter").get(kind, ()))
    spelt = {
        " ".join(word.folded for word in _words(term)): term.endswith("*")
        for term in (*ours, *extra)
        if _words(term)
    }
    return Terms(
        whole=frozenset(spelt),
        stems=tuple(term for term, any_ending in spelt.items() if any_ending),
        openers=frozenset(term.split()[0] for term in spelt if " " in term),
        longest=max(len(term.split()) for term in spelt),
    )


def _found(text: str, terms: Terms) -> Iterator[tuple[int, int]]:
    """Where the terms stand in the text."""
    words = _words(text)
    for at, word in enumerate(words):
        if terms.has(word.folded):
            yield word.start, word.end
        for length in range(2, terms.longest + 1) if word.folded in terms.openers else ():
            phrase = words[at : at + length]
            if terms.has(" ".join(each.folded for each in phrase)):
                yield word.start, phrase[-1].end
    for word in (*_run_together(text, words), *_spelt_out(words)):
        if terms.has(word.folded):
            yield word.start, word.end


def _words(text: str) -> list[Word]:
    return [Word(_fold(found[0]), *found.span()) for found in _WORD.finditer(text)]


def _run_together(text: str, words: list[Word]) -> Iterator[Word]:
    """The parts of `AnaIdiota` and `idiot99`."""
    for word in words:
        rest = text[word.start + 1 : word.end]
        if rest and (not rest.islower() or rest[-1].isdigit()):
            parts = _CAPITALISED.finditer(text, word.start, word.end)
            yield from (Word(_fold(part[0]), *part.span()) for part in parts)


def _spelt_out(words: list[Word]) -> Iterator[Word]:
    """`i.d.i.o.t`"""
    for single, run in groupby(words, key=lambda word: len(word.folded) == 1):
        if single:
            letters = list(run)
            yield Word("".join(each.folded for each in letters), letters[0].start, letters[-1].end)


@lru_cache(maxsize=8192)
def _fold(word: str) -> str:
    """The tilde of ñ stays: «cono» and «año» are innocent."""
    parts = unicodedata.normalize("NFKD", word.casefold()).replace("n\u0303", "ñ")
    letters = "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))
    return letters if letters.isdigit() else letters.translate(_LOOK_ALIKES)
