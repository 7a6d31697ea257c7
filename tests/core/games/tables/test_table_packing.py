import json
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import pytest

from dealt_core.games.tables import packing
from dealt_core.games.tables.rows import Rows
from dealt_core.platform.store import JsonAttribute
from dealt_rules.dealt import cards, limits, state, timing
from tests.rules.dealt.positions import HOUR, NOON, SUAVE, join, lobby, pending, start

ITEMS = json.loads((Path(__file__).parents[3] / "formats/1/items.json").read_text(encoding="utf-8"))
FORMAT_1 = [item["state"]["S"] for item in ITEMS if item["kind"]["S"] == "table"]


def stored(table, codec=packing):
    return json.loads(JsonAttribute().serialize(codec.pack(table)))


def eventful():
    """Ended, and yet with a knock, so that it has a row of every kind."""
    table = start(lobby(ana=SUAVE, bea=SUAVE))
    first, second, *_ = table.seat("ana").hand
    table = limits.veto(pending(table, first, "ana", "bea"), by="ana", card_id=second.id, now=NOON)
    table = join(table.table, "cai", by_link=False).table
    return replace(timing.settle(table, table.end).table, knocks=table.knocks)


def module_from(source, name, monkeypatch):
    module = ModuleType(name)
    monkeypatch.setitem(sys.modules, name, module)
    exec(source, module.__dict__)
    return module


def a_later_release(monkeypatch, kind, line):
    """The packing as it is, on rules in which one dataclass has gained one line."""
    for module in (cards, state):
        before, found, after = (
            Path(module.__file__).read_text("utf-8").partition(f"class {kind}:\n")
        )
        body, gap, rest = after.partition("\n\n\n")
        edited = f"{before}{found}{body}\n\n    {line}{gap}{rest}" if found else before
        module_from(edited, module.__name__, monkeypatch)
    return module_from(Path(packing.__file__).read_text("utf-8"), "later_packing", monkeypatch)


def each(value, kind, change):
    """`value`, with every dataclass of this kind within it changed."""
    if isinstance(value, tuple):
        return tuple(each(part, kind, change) for part in value)
    if not hasattr(value, "__dataclass_fields__"):
        return value
    parts = {name: each(getattr(value, name), kind, change) for name in value.__dataclass_fields__}
    return replace(value, **parts | (change if type(value).__name__ == kind else {}))


@pytest.mark.parametrize(
    "kind", ["Table", "Seat", "Guest", "Card", "Dare", "ServedCard", "Summary"]
)
def test_a_new_field_takes_one_edit_and_costs_nothing_until_it_is_used(kind, monkeypatch):
    today = stored(eventful())
    later = a_later_release(monkeypatch, kind, "waved_at: datetime | None = None")
    table = later.unpack("t", 0, today)
    assert stored(table, later) == today

    waved = each(table, kind, {"waved_at": NOON + HOUR})
    written = stored(waved, later)
    assert waved != table
    assert '"waved_at": 3600' in json.dumps(written)
    assert later.unpack("t", 0, written) == waved
    assert packing.unpack("t", 0, written) == eventful(), "going back a release skips it"


@pytest.mark.parametrize("added", [7, "new", None, [1], {"new": 1}])
def test_whatever_a_later_release_adds_to_a_row_is_skipped(added):
    written = stored(eventful()) | {"new": added}
    for row in (*written["seats"], *written["knocks"], written["invite"], written["summary"]):
        row.append(added)
    written["discards"] = [[f"{word}.more", added] for word in written["discards"]]
    assert packing.unpack("t", 0, written) == eventful()


def test_the_fields_that_are_stored_by_position_never_change():
    in_order = Rows(NOON).in_order
    assert in_order(state.Guest) == ("id", "name", "limit")
    assert in_order(state.Invite) == ("code", "secret")


@pytest.mark.parametrize("text", FORMAT_1, ids=lambda text: json.loads(text)["status"])
def test_a_table_of_format_1_becomes_a_smaller_one_of_format_2(text):
    old = json.loads(text)
    upgraded = packing.upgrade(old)
    table = packing.unpack("t", 0, upgraded)
    assert old == json.loads(text)
    assert stored(table) == upgraded
    assert [[c.id for c in seat.hand] for seat in table.seats] == [
        [card[0] for card in seat[5]] for seat in old["seats"]
    ]
    assert len(JsonAttribute().serialize(upgraded)) < len(text)

    for row in (*old["seats"], *old["cards"], *old["knocks"], old["times"]):
        row.append("added")
    assert packing.upgrade(old | {"new": 1}) == upgraded
