"""The patterns in which the filter's lists are written. Each is a row of these:

    beer        a word in any case, with or without accents, or its plural
    drunk*      any word that starts so
    sip|gulp    either word
    {garment}   any word of that set in the same catalogue, which puts them in its place
    #           a number in digits
    the?        something that may be missing
    ...         up to three words of the same clause
    ^  .        the start of a clause, and its end

They are looked up by their first word. As regular expressions they would take longer to compile
than the request that first needs them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from dealt_core.players.words import Word, fold, spellings

GAP, START, END = "...", "^", "."
LONGEST_GAP = 3
LONGEST_COMPOUND = 30  # letters

Span = tuple[int, int]


class Choice(NamedTuple):
    whole: frozenset[str]
    stems: tuple[str, ...]
    optional: bool

    def takes(self, word: str) -> bool:
        forms = spellings(word)
        return not self.whole.isdisjoint(forms) or any(f.startswith(self.stems) for f in forms)


Pattern = tuple[Choice | str, ...]


class Patterns:
    def __init__(self, written: Iterable[str], glue: Iterable[str] = ()) -> None:
        """`glue` are harmless words that get run together with the others, as in `shitface`."""
        self._glue = frozenset(map(fold, glue))
        self._by_word: dict[str, list[Pattern]] = defaultdict(list)
        self._by_stem: dict[str, list[Pattern]] = defaultdict(list)
        for line in written:
            pattern = tuple(p if p in (GAP, START, END) else _choice(p) for p in line.split())
            first = pattern[pattern[0] == START]
            assert isinstance(first, Choice), line
            assert not first.optional, line
            for word in first.whole:
                self._by_word[word].append(pattern)
            for stem in first.stems:
                self._by_stem[stem].append(pattern)
        self._stems = tuple(self._by_stem)
        self._opened_by = lru_cache(maxsize=4096)(self._look_up)
        self._is_compound = lru_cache(maxsize=4096)(self._splits)

    def spans(self, words: Sequence[Word]) -> Iterator[Span]:
        """Where the patterns stand in the text of these words."""
        for at, word in enumerate(words):
            for pattern in self._opened_by(word.folded):
                yield from ((word.start, words[end - 1].end) for end in _ends(pattern, words, at))
            if self._glue and self._is_compound(word.folded):
                yield word.start, word.end

    def _look_up(self, word: str) -> list[Pattern]:
        found: list[Pattern] = []
        for form in spellings(word):
            found += self._by_word.get(form, ())
            if form.startswith(self._stems):
                found += (p for s in self._stems if form.startswith(s) for p in self._by_stem[s])
        return found

    def _splits(self, word: str) -> bool:
        """Whether it is a listed word with nothing but glue, or more such words, around it."""
        if len(word) > LONGEST_COMPOUND:
            return False
        reached = {0: False}  # where a part can end, and whether any so far was listed
        for start in range(len(word)):
            for end in range(start + 2, len(word) + 1) if start in reached else ():
                part = word[start:end]
                listed = any(len(p) == 1 for p in self._by_word.get(part, ()))
                if start and end == len(word):
                    listed = any(len(p) == 1 for p in self._look_up(part))
                if listed or part in self._glue:
                    reached[end] = reached.get(end, False) or reached[start] or listed
        return reached.get(len(word), False)


@cache
def _choice(part: str) -> Choice:
    words = part.removesuffix("?").split("|")
    whole = frozenset(fold(word) for word in words if not word.endswith("*"))
    stems = tuple(fold(word[:-1]) for word in words if word.endswith("*"))
    return Choice(whole, stems, optional=part.endswith("?"))


def _ends(pattern: Pattern, words: Sequence[Word], at: int) -> set[int]:
    """Each place at which the pattern can end, if it starts here."""
    places = {at}
    for part in pattern:
        if isinstance(part, Choice):
            taken = {
                place + 1
                for place in places
                if place < len(words) and part.takes(words[place].folded)
            }
            places = taken | places if part.optional else taken
        elif part == GAP:
            places = {place for place in places if not words[place - 1].last}
            for _ in range(LONGEST_GAP):
                places |= {p + 1 for p in places if p < len(words) and not words[p].last}
        else:
            places = {place for place in places if place == 0 or words[place - 1].last}
        if not places:
            break
    return places
