"""The words that a file may use for its columns, headings and levels, in any of our languages."""

import re
import unicodedata
from functools import cache, lru_cache

import regex

from dealt_core.texts import Locale
from dealt_rules.dealt.cards import Intensity

LONGEST = 80  # nothing longer is a header, a heading or a level

_WORD = re.compile(r"[^\W_]+")
_LETTER = re.compile(r"[^\W\d_]")
_UNSEEN = regex.compile(r"[\p{Mn}\p{Cf}]")
_PUNCTUATION = regex.compile(r"\p{P}")
_INTENSITY = re.compile(rf"[\W_]*+({'|'.join(Intensity)})[\W_]*+")


@cache
def known(*groups: str) -> frozenset[str]:
    """From the catalogues' `importing.words`. The file need not be in its reader's language."""
    lists = (locale.words(f"importing.words.{group}") for locale in Locale for group in groups)
    return frozenset(folded(word) for words in lists for word in words)


def folded(text: str) -> str:
    return _folded(text) if len(text) <= LONGEST else ""


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    """Without case, accents, width or punctuation."""
    bare = _UNSEEN.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(_PUNCTUATION.sub(" ", bare).split())


def of(text: str) -> list[str]:
    """«Texto del reto (máx. 280):» gives texto and reto."""
    found = _WORD.findall(folded(text.lstrip("(").partition("(")[0]))
    return [word for word in found if word not in known("fillers")]


def telling(text: str) -> list[str]:
    """«Retos de nivel fácil» gives facil."""
    nouns = known("dare", "dare_maybe", "kinds", "intensity", "level")
    return [word for word in of(text) if word not in nouns]


def intensity_in(cell: str) -> Intensity | None:
    """A cell that holds one of the four words, and no other."""
    found = _INTENSITY.fullmatch(folded(cell))
    return Intensity(found[1]) if found else None


def intensity_of_heading(heading: str) -> Intensity | None:
    """«Nivel 2: retos picantes» is picante. «Poco picante» must be asked."""
    found = [word for word in telling(heading) if not word.isdigit()]
    forms = (level for level in Intensity if len(found) == 1 and found[0] in known(level))
    return next(forms, None)


def names_a_level(text: str) -> bool:
    """Ours or another: «Retos suaves», «Very hard», «Level 2»."""
    found = [word for word in telling(text) if not word.isdigit()]
    if not found:
        named = of(text)
        return any(map(str.isdigit, named)) and not known("level").isdisjoint(named)
    return set(found) <= _levels() | known("degrees") and not _levels().isdisjoint(found)


def mentions_a_level(text: str) -> bool:
    found = _WORD.findall(folded(text[:LONGEST]))
    return names_a_level(text) or not _levels().isdisjoint(found)


def names_a_kind(text: str) -> bool:
    """«Verdad» or «Dares», which say nothing of how strong one is."""
    found = [] if "(" in text else of(text)  # «Reto (a ciegas)» is a dare
    return bool(found) and set(found) <= known("dare", "dare_maybe", "kinds")


def has_letters(text: str) -> bool:
    return bool(_LETTER.search(text))


@cache
def _levels() -> frozenset[str]:
    return known(*Intensity, "other_levels")
