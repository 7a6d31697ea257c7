"""JSON: a list of texts, of objects or of rows, alone or grouped under names."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dealt_core.games.decks.own import MOST_CARDS
from dealt_decks.importing import lists, tables, words
from dealt_decks.importing.choices import Choices
from dealt_decks.importing.entries import (
    MOST_ENTRIES,
    Candidate,
    Heading,
    Skipped,
    Source,
    bounded,
    joined,
)
from dealt_decks.importing.faults import Position, refusal
from dealt_decks.importing.tables import Row

MOST_DEPTH = 6

_LABELS = ("intensity", "level", "category", "title")
_START = re.compile(r'\s*+(?://.*+\s*+)*+(?:\{\s*+"|\[\s*+[{\["\']|[{\[]\n)')


def read(text: str, choices: Choices) -> Source | None:
    if not _START.match(text):
        return None
    if text.count("[") + text.count("{") > 10 * MOST_ENTRIES:
        raise refusal("too_many", most=MOST_CARDS)
    try:
        value = json.loads(
            text.rstrip(), object_pairs_hook=_object, parse_int=str, parse_float=str, strict=False
        )
        return joined(bounded(_Walk(choices).parts(value, depth=1)))
    except json.JSONDecodeError as error:
        raise refusal("json", Position(error.lineno)) from None
    except RecursionError:
        raise refusal("json_depth", most=MOST_DEPTH) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of a name that comes twice, `json` alone would keep the last value and lose the other."""
    members: dict[str, Any] = {}
    for name, value in pairs:
        if members.setdefault(name, value) != value:
            raise refusal("json_repeated", word=name)
    return members


class _Walk:
    def __init__(self, choices: Choices) -> None:
        self._choices, self._items = choices, 0

    def parts(self, value: Any, depth: int) -> Iterator[Source]:
        if depth > MOST_DEPTH:
            raise refusal("json_depth", most=MOST_DEPTH)
        items = bounded(value.values() if isinstance(value, dict) else value)
        if items and all(isinstance(item, dict) and not _is_group(item) for item in items):
            yield self._objects(items)
        elif isinstance(value, dict) and any(isinstance(item, list | dict) for item in items):
            yield from self._group(value, depth)
        elif items and all(isinstance(item, dict) for item in items):
            yield from (part for group in items for part in self.parts(group, depth))
        elif isinstance(value, dict) or all(isinstance(item, list) for item in items):
            cells = value.items() if isinstance(value, dict) else items
            rows = [row for c in cells if (row := Row.of(self._next(), map(_cell, c))).filled]
            yield tables.read(rows, self._choices, tables.find_header(rows))
        elif odd := [n for n, item in enumerate(items, 1) if isinstance(item, list | dict)]:
            raise refusal("json_item", Position(self._items + odd[0], "item"))
        else:
            texts = [Candidate(self._next(), _cell(item).strip()) for item in items]
            yield lists.read([line for line in texts if line.text], self._choices)

    def _group(self, group: dict[str, Any], depth: int) -> Iterator[Source]:
        """Its lists are read under their names. What stands beside them describes them."""
        at, beside = Position(self._items + 1, "item"), depth - MOST_DEPTH - 1
        inner = {name: v for name, v in group.items() if isinstance(v, list) or _is_group(v)}
        labels = [name for name in group if words.folded(name) in words.known(*_LABELS)]
        label = min(labels, key=lambda name: words.folded(name) in words.known("title"), default="")
        yield Source([Heading(at, _cell(group.get(label)), 2 * beside)])
        for name, member in group.items():
            if name in inner or (isinstance(member, dict) and not inner):
                yield Source([Heading(Position(self._items + 1, "item"), name, 2 * beside + 1)])
                yield from self.parts(member, depth + 1)
            elif name != label:
                yield Source([Skipped(at, f"{name}: {_cell(member)}", "note")])

    def _objects(self, objects: list[dict[str, Any]]) -> Source:
        flat = [dict(_members(each)) for each in objects]
        names = bounded(dict.fromkeys(name for each in flat for name in each))
        header = Row.of(Position(self._items + 1, "item"), names)
        rows = [Row.of(self._next(), (each.get(name, "") for name in names)) for each in flat]
        return tables.read([header, *(row for row in rows if row.filled)], self._choices, header=0)

    def _next(self) -> Position:
        self._items += 1
        if self._items > MOST_ENTRIES:
            raise refusal("too_many", most=MOST_CARDS)
        return Position(self._items, "item")


def _is_group(value: Any) -> bool:
    """`{"level": "hard", "dares": […]}`, where a dare's own object may have a list of tags."""
    if not isinstance(value, dict):
        return False
    inner = {name: v for name, v in value.items() if isinstance(v, list) or _is_group(v)}
    return 0 < len(inner) == len(value) or any(
        words.names_a_kind(name)
        or words.names_a_level(name)
        or any(isinstance(each, dict) for each in v)
        for name, v in inner.items()
    )


def _members(card: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """`{"text": {"es": …, "en": …}}` has the columns `text.es` and `text.en`."""
    for name, value in card.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{part}", _cell(text)) for part, text in value.items())
        else:
            yield name, _cell(value)


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
