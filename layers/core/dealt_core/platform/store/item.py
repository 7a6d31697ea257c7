"""What every item has: its keys, its kind and its format version."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

from pynamodb.attributes import (
    Attribute,
    DiscriminatorAttribute,
    NumberAttribute,
    UnicodeAttribute,
)
from pynamodb.constants import LIST, STRING
from pynamodb.models import Model

from dealt_core import clock
from dealt_core.platform.formats import FORMAT, NewerFormat

RawItem = dict[str, dict[str, Any]]
# By format: what turns an item of that format into one of the next. Most kinds need none.
Upgrades = Mapping[int, Callable[[RawItem], RawItem]]


class JsonAttribute(Attribute[Any]):
    """Compact JSON: PynamoDB's own pads and escapes it, and writes are billed by the byte."""

    attr_type = STRING

    def serialize(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def deserialize(self, value: str) -> Any:
        return json.loads(value)


class StringListAttribute(Attribute[list[str]]):
    attr_type = LIST

    def serialize(self, value: list[str]) -> list[dict[str, str]]:
        return [{"S": text} for text in value]

    def deserialize(self, value: list[dict[str, str]]) -> list[str]:
        return [entry["S"] for entry in value]


class KindAttribute(DiscriminatorAttribute):
    def get_registered_subclasses(self, cls: type) -> list[type]:
        # On a copy: in the local runner, another thread may be importing a new kind just now.
        return [kind for kind in list(self._class_map) if issubclass(kind, cls)]


class Item(Model):
    class Meta:
        table_name = "store"  # a stand-in: each call names the stack's own table

    # False where `ttl` is an alarm clock rather than the end of the item's meaning.
    EXPIRES: ClassVar[bool] = True
    UPGRADES: ClassVar[Upgrades] = {}

    # Attributes that a later release added. They are written back as they were read.
    unknown: Mapping[str, dict[str, Any]] = {}

    pk = UnicodeAttribute(hash_key=True)
    sk = UnicodeAttribute(range_key=True)
    kind = KindAttribute()
    format = NumberAttribute(default=FORMAT)
    ttl = NumberAttribute(null=True)

    @property
    def primary_key(self) -> "Key[Self]":
        return Key(type(self), self.pk, self.sk)

    @property
    def expired(self) -> bool:
        """DynamoDB can take days to remove an expired item, so every read checks."""
        return self.EXPIRES and self.ttl is not None and self.ttl <= clock.epoch()


ItemT_co = TypeVar("ItemT_co", bound=Item, covariant=True)
ItemT = TypeVar("ItemT", bound=Item)


@dataclass(frozen=True)
class Key(Generic[ItemT_co]):
    model: type[ItemT_co]
    pk: str
    sk: str

    def new(self, **attributes: Any) -> ItemT_co:
        return self.model(self.pk, self.sk, **attributes)

    @property
    def raw(self) -> RawItem:
        return {"pk": {"S": self.pk}, "sk": {"S": self.sk}}

    @property
    def storable(self) -> bool:
        """Keys are built from what callers send, and DynamoDB fails a whole call for a bad one."""
        return all(0 < len(part) <= 512 and part.isascii() for part in (self.pk, self.sk))


def require_known_format(raw: RawItem) -> int:
    if (found := int(raw["format"]["N"])) > FORMAT:
        raise NewerFormat(f"an item has format {found}, and this release knows {FORMAT}")
    return found


def load(model: type[ItemT], raw: RawItem) -> ItemT:
    """The item in the present format. The store keeps the old one until the item is next put."""
    stored_as = require_known_format(raw)
    kind = kind_of(raw) or model
    for older in range(stored_as, FORMAT):
        if upgrade := kind.UPGRADES.get(older):
            raw = upgrade(raw)
    item = model.from_raw_data(raw)
    item.format = FORMAT
    known = {attribute.attr_name for attribute in item.get_attributes().values()}
    item.unknown = {name: value for name, value in raw.items() if name not in known}
    return item


def kind_of(raw: RawItem) -> type[Item] | None:
    """None for a kind that a later release added, or whose module has not been imported."""
    try:
        kind: type[Item] = Item.kind.deserialize(raw["kind"]["S"])  # type: ignore[no-untyped-call]
    except ValueError:
        return None
    return kind
