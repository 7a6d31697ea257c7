"""Frozen dataclasses as JSON, worked out from their fields and types.

A row is a list of the required fields, in order. If any other field differs from its default, the
row ends with an object that holds those by name. So a new field with a default needs no change
here, and what a later release has added is skipped. A field that takes no part in equality is not
stored.
"""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import datetime, timedelta
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints


@dataclass(frozen=True)
class _Field:
    kind: Any
    default: Any


@cache
def _fields(kind: type) -> dict[str, _Field]:
    hints = get_type_hints(kind)
    return {f.name: _Field(hints[f.name], f.default) for f in fields(kind) if f.compare}


class Rows:
    """Times are kept as whole seconds from `origin`."""

    def __init__(self, origin: datetime) -> None:
        self.origin = origin

    def in_order(self, kind: type) -> tuple[str, ...]:
        """The fields that a row holds by position."""
        return tuple(name for name, field in _fields(kind).items() if field.default is MISSING)

    def write(self, value: Any) -> Any:
        match value:
            case bool():
                return int(value)
            case Enum():
                return value.value
            case datetime():
                return (value - self.origin) // timedelta(seconds=1)
            case tuple():
                return [self.write(part) for part in value]
            case _ if is_dataclass(value):
                order = self.in_order(type(value))
                row = [self.write(getattr(value, name)) for name in order]
                named = self.write_named(value, but=order)
                return [*row, named] if named else row
        return value

    def write_named(self, value: Any, *, but: Collection[str]) -> dict[str, Any]:
        kind: type = type(value)
        return {
            name: self.write(getattr(value, name))
            for name, field in _fields(kind).items()
            if name not in but and getattr(value, name) != field.default
        }

    def read(self, kind: Any, stored: Any) -> Any:
        if stored is None:
            return None
        if isinstance(kind, UnionType):
            (kind,) = (part for part in get_args(kind) if part is not NoneType)
            return self.read(kind, stored)
        if get_origin(kind) is tuple:
            return tuple(self.read(get_args(kind)[0], part) for part in stored)
        if kind is datetime:
            return self.origin + timedelta(seconds=stored)
        if isinstance(kind, type) and is_dataclass(kind):
            order = self.in_order(kind)
            by_name = named_in(stored[len(order) :]) | dict(zip(order, stored, strict=False))
            return kind(**self.read_named(kind, by_name))
        return kind(stored)

    def read_named(self, kind: type, stored: Mapping[str, Any]) -> dict[str, Any]:
        known = _fields(kind)
        return {
            name: self.read(known[name].kind, value)
            for name, value in stored.items()
            if name in known
        }


def named_in(tail: list[Any]) -> dict[str, Any]:
    """The fields that follow a row's positions."""
    return next((part for part in tail if isinstance(part, dict)), {})
