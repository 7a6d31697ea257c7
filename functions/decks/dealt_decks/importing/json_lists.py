"""JSON: a list of texts, of objects or of rows, alone or grouped under names."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from dealt_core.games.decks.own import MOST_CARDS
from dealt_decks.importing import tables, words
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.entries import MOST_ENTRIES, Entry, Heading, Line, Source, faulty
from dealt_decks.importing.faults import Place, refusal
from dealt_decks.importing.headers import Header
from dealt_decks.importing.rows import MOST_CELLS, OWN_CELLS, Row

MOST_DEPTH = 6

_FENCE = re.compile(r"^```\w*+$", re.MULTILINE)
_START = re.compile(r'\s*+(?://.*+\s*+)*+(?:\{\s*+"|\[\s*+[{\["\']|[{\[]\n)')
_SPACE = re.compile(r"\s*+")


def json_in(text: str) -> str | None:
    """The whole text, or the one block of code in a chat bot's answer, on the lines that it had."""
    if _START.match(text):
        return text
    before, *blocks = _FENCE.split(text, maxsplit=3)
    fenced = len(blocks) == 2 and _START.match(blocks[0])
    return "\n" * before.count("\n") + blocks[0] if fenced else None


def read(text: str, choices: Choices) -> Source:
    parts = list(_Walk(choices).parts(_parsed(text), depth=1))
    first = next((part for part in parts if part.columns), Source([]))
    doubt = next((part.doubt for part in parts if part.doubt), None)
    return replace(first, entries=[entry for part in parts for entry in part.entries], doubt=doubt)


def _parsed(text: str) -> Any:
    """Several values in a row, as JSON Lines has them, are a list."""
    decoder, text = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), text.rstrip()
    values: list[Any] = []
    at = 0
    while at < len(text) and len(values) <= MOST_ENTRIES:
        space = _SPACE.match(text, at)
        try:
            value, at = decoder.raw_decode(text, space.end() if space else at)
        except json.JSONDecodeError as error:
            raise refusal("json", Place(error.lineno)) from None
        except RecursionError:
            raise refusal("json_depth", most=MOST_DEPTH) from None
        values.append(value)
    return values[0] if len(values) == 1 else values


class _Walk:
    def __init__(self, choices: Choices) -> None:
        self._choices, self._items, self._next, self._seen = choices, count(1), 1, 0

    def parts(self, value: Any, depth: int) -> Iterator[Source]:
        self._seen += 1 + len(value)
        if self._seen > 2 * MOST_ENTRIES or len(value) > MOST_ENTRIES:
            raise refusal("too_many", most=MOST_CARDS)
        if depth > MOST_DEPTH:
            raise refusal("json_depth", most=MOST_DEPTH)
        if isinstance(value, dict):
            yield from self._object(value, depth)
        elif value and all(_is_group(item) for item in value):
            for group in value:
                yield from self.parts(group, depth)
        elif value and all(isinstance(item, dict) for item in value):
            yield self._objects(value)
        elif value and all(isinstance(item, list) for item in value):
            yield self._table([Row.of(self._place(), map(_cell, item)) for item in value])
        else:
            yield Source([self._line(item) for item in value if item not in (None, "")])

    def _object(self, value: dict[str, Any], depth: int) -> Iterator[Source]:
        inner = {name: v for name, v in value.items() if isinstance(v, list | dict)}
        if not inner:  # a dare for each number, or a level for each dare
            yield self._table([Row.of(self._place(), map(_cell, pair)) for pair in value.items()])
            return
        if len(inner) == len(value) and all(_is_card(v) for v in inner.values()):
            yield self._objects(list(value.values()))
            return
        here = Place(self._next, "item")
        yield Source([Heading(here, _label(value), 2 * depth)])
        if any(isinstance(v, list) for v in inner.values()):  # beside which the rest describes it
            inner = {name: v for name, v in inner.items() if isinstance(v, list) or _is_group(v)}
        for name, member in inner.items():
            yield Source([Heading(Place(self._next, "item"), name, 2 * depth + 1)])
            yield from self.parts(member, depth + 1)

    def _objects(self, objects: list[dict[str, Any]]) -> Source:
        flat = [dict(_members(each)) for each in objects]
        names = list(dict.fromkeys(name for each in flat for name in each))[:MOST_CELLS]
        header = Header.of(Row.of(Place(0, "item"), names))
        rows = [Row.of(self._place(), (each.get(name, "") for name in names)) for each in flat]
        source = tables.read([header.row, *rows], OWN_CELLS, self._choices, header)
        doubt = source.doubt and refusal("columns", rows[0].place)
        return replace(source, entries=[e for e in source.entries if e.at.line], doubt=doubt)

    def _table(self, rows: list[Row]) -> Source:
        return tables.read(rows, OWN_CELLS, self._choices)

    def _line(self, item: Any) -> Entry:
        at = self._place()
        if isinstance(item, str):
            return (
                Heading(at, item, 2 * MOST_DEPTH + 2)
                if words.names_a_level(item)
                else Line(at, item)
            )
        return faulty(at, _cell(item), refusal("json_item", at))

    def _place(self) -> Place:
        number = next(self._items)
        self._next = number + 1
        return Place(number, "item")


def _is_group(value: Any) -> bool:
    """`{"level": "hard", "dares": […]}`, where a dare's own object may have a list of tags."""
    if not isinstance(value, dict):
        return False
    lists = {name: v for name, v in value.items() if isinstance(v, list) and v}
    return len(lists) == len(value) or any(
        words.names_a_kind(name) or isinstance(v[0], dict) for name, v in lists.items()
    )


def _is_card(value: Any) -> bool:
    if not isinstance(value, dict) or _is_group(value):
        return False
    return any(words.names_a_kind(name) for name in value)


def _label(group: dict[str, Any]) -> str:
    for names in (("intensity", "level"), ("category",), ("title",)):
        for name, value in group.items():
            if isinstance(value, str) and words.folded(name) in words.known(*names):
                return value
    return ""


def _members(card: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """`{"text": {"es": …, "en": …}}` has the columns `text.es` and `text.en`."""
    for name, value in card.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{part}", _cell(text)) for part, text in value.items())
        else:
            yield name, _cell(value)


def _cell(value: Any) -> str:
    return json.dumps(value) if isinstance(value, bool) else value if isinstance(value, str) else ""
