"""The filter for what players write. It refuses nothing: it masks, or says whom a text is for.

Its lists are the `filter` subject of every language at once, and the operator's own words. Only
whole words count, so that Penélope and Scunthorpe keep their names. Nothing is loaded until a text
is judged.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from dealt_core.platform.settings import env
from dealt_core.players import brake
from dealt_core.players.patterns import Patterns, Span
from dealt_core.players.words import disguised, words_of
from dealt_core.texts import Locale, catalogue

MASK = "•••"

_MASKED = ("insults", "obscene")
_ADULT = ("obscene", "sex", "undressing", "drink", "drugs")
_LINK = re.compile(
    r"(?:\b[a-z]{2,8}://|\bwww\.)\S+"
    r"|(?<![\w.@-])[\w.@-]+\.(?:[a-z]{2,}/\S*"
    r"|(?:com|net|org|info|biz|es|uk|mx|ru|io|co|ly|gg|tv|tk|xyz|app|dev|link|site|online|top)\b)",
    re.IGNORECASE,
)


def extra_words() -> tuple[str, ...]:
    """The operator's words and phrases, from the template and the brake. A star takes any ending.

    They are both masked and kept from children. Every cache here is keyed by them, so they can
    change at any time.
    """
    return (*env.filter_words, *brake.words())


def mask(text: str) -> str:
    """A name or a note without its insults, obscenities and links."""
    return _masked(text, extra_words())


def is_adult(text: str) -> bool:
    """Whether a dare or a note speaks of sex, drink or drugs, whatever its label."""
    return _is_adult(text, extra_words())


@lru_cache(maxsize=1024)
def _masked(text: str, extra: tuple[str, ...]) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("。", ".")
    if _LINK.search(plain):
        text = _LINK.sub(MASK, plain)
    hidden = {at for span in _found(text, _MASKED, extra) for at in range(*span)}
    runs = groupby(range(len(text)), key=hidden.__contains__)
    return "".join(MASK if masked else "".join(text[at] for at in run) for masked, run in runs)


@lru_cache(maxsize=2048)
def _is_adult(text: str, extra: tuple[str, ...]) -> bool:
    return any(_found(text, _ADULT, extra))


def _found(text: str, lists: tuple[str, ...], extra: tuple[str, ...]) -> Iterator[Span]:
    """What lies wholly within an innocent phrase does not count, unless the operator named it."""
    words = words_of(text)
    for reading in (words, *disguised(text, words)):
        yield from _operators(extra).spans(reading)
        if spans := set(_ours(lists).spans(reading)):
            innocent = set(_innocent().spans(reading))
            yield from (s for s in spans if not any(a <= s[0] and s[1] <= b for a, b in innocent))


@cache
def _ours(lists: tuple[str, ...]) -> Patterns:
    return Patterns((line for name in lists for line in _listed(name)), _listed("glue"))


@cache
def _innocent() -> Patterns:
    return Patterns(_listed("innocent"))


@lru_cache(maxsize=2)
def _operators(extra: tuple[str, ...]) -> Patterns:
    """Plain words, so that no slip of theirs can be a broken pattern."""
    plain = ((" ".join(w.folded for w in words_of(term) if w.folded), term) for term in extra)
    return Patterns((words + "*" * term.endswith("*") for words, term in plain if words))


def _listed(name: str) -> Iterator[str]:
    for locale in Locale:
        lists = catalogue.subject(locale, "filter")
        sets = {key: "|".join(words) for key, words in lists.get("sets", {}).items()}
        yield from (line.format_map(sets) for line in lists.get(name, ()))
