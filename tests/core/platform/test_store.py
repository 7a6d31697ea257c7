"""The store's contract, on moto and on the embedded engine, with the template's own table."""

from typing import ClassVar

import boto3
import pytest
from moto import mock_aws
from pynamodb.attributes import NumberAttribute

from dealt_core import clock
from dealt_core.platform import aws, store
from dealt_core.platform.store import Item, JsonAttribute, Key

PRESENT = {"N": str(store.FORMAT)}


class Counter(Item, discriminator="test_counter"):
    count_ = NumberAttribute(default=0, attr_name="count")
    notes = JsonAttribute(null=True)


def key(sk="ONE", pk="TEST#1"):
    return Key(Counter, pk, sk)


@pytest.fixture(autouse=True, params=["moto", "embedded"])
def engine(request, stack, monkeypatch):
    if request.param == "embedded":
        with stack.acting_as():
            yield
        return
    table = stack.blueprint.all("AWS::DynamoDB::Table")["Store"]
    monkeypatch.setenv("STORE_NAME", "store-on-moto")
    monkeypatch.setenv("AWS_REGION", "us-east-1")
    aws.dynamodb.cache_clear()
    with mock_aws():
        shape = {name: table[name] for name in ("AttributeDefinitions", "KeySchema", "BillingMode")}
        boto3.client("dynamodb", "us-east-1").create_table(TableName="store-on-moto", **shape)
        yield
    aws.dynamodb.cache_clear()
    assert stack.items() == []


def raw(at):
    return store.call("get_item", TableName=store.calls.table_name(), Key=at.raw)["Item"]


def test_an_item_is_stored_with_its_kind_its_format_and_compact_json():
    store.write(store.put(key().new(notes={"name": "Íñigo", "hand": [1, 2]})))
    assert raw(key())["notes"] == {"S": '{"name":"Íñigo","hand":[1,2]}'}
    assert (raw(key())["kind"], raw(key())["format"]) == ({"S": "test_counter"}, PRESENT)
    assert store.get(key()).notes == {"name": "Íñigo", "hand": [1, 2]}


def test_an_update_that_makes_its_item_stamps_it_too():
    store.write(store.update(key(), Counter.count_.add(2)))
    assert (store.get(key()).count_, raw(key())["format"]) == (2, PRESENT)


def test_the_loser_of_a_race_gets_the_winners_item():
    store.write(store.put(key().new(count_=1), store.vacant()))
    with pytest.raises(store.ConditionFailed) as lost:
        store.write(store.put(key().new(count_=2), store.vacant()))
    assert store.load(Counter, lost.value.old).count_ == 1


def test_a_transaction_is_all_or_nothing():
    store.write(store.put(key("A").new(count_=1)), store.put(key("B").new()))
    writes = [store.put(key("C").new()), store.delete(key("B"))]
    assert not store.try_write(*writes, store.check(key("A"), Counter.count_ == 2))
    assert [item.sk for item in store.query(key(""))] == ["A", "B"]
    assert store.try_write(*writes, store.check(key("A"), Counter.count_ == 1))
    assert [item.sk for item in store.query(key(""))] == ["A", "C"]


def test_an_expired_item_that_is_still_there_counts_as_gone():
    store.write(store.put(key("OLD").new(ttl=clock.epoch())))
    store.write(store.put(key("YOUNG").new(ttl=clock.epoch() + 1)))
    assert store.get(key("OLD")) is None
    assert store.read(key("OLD")).even_expired(key("OLD")).sk == "OLD"
    assert [item.sk for item in store.query(key(""))] == ["YOUNG"]
    assert store.try_write(store.put(key("OLD").new(), store.vacant()))
    assert not store.try_write(store.put(key("YOUNG").new(), store.vacant()))


def test_a_read_takes_any_number_of_keys_with_repeats_and_impossible_ones():
    store.write(*(store.put(key(f"N{n}").new(count_=n)) for n in (0, 119)))
    keys = [key(f"N{n}") for n in range(120)] + [key("N0"), key(""), key("\ud800"), key("x" * 2000)]
    found = store.read(*keys)
    assert [item.count_ for at in keys if (item := found.get(at))] == [0, 119, 0]


def test_pages_follow_their_cursor_within_one_prefix_of_one_partition():
    store.write(*(store.put(key(f"N#{n:02}").new(count_=n)) for n in range(30)))
    store.write(store.put(key("O#1").new()), store.put(key("N#99", "TEST#2").new()))
    pages, cursor = [], None
    for _ in range(2):
        items, cursor = store.page(
            key("N#"), cursor=cursor, size=2, keep=lambda i: i.count_ % 9 == 0
        )
        pages.append([item.count_ for item in items])
    assert (pages, cursor) == ([[27, 18], [9, 0]], None)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: store.get(key()),
        lambda: list(store.query(key(""))),
        lambda: store.write(store.put(key().new())),
        lambda: store.write(store.delete(key())),
        lambda: store.write(store.update(key(), Counter.count_.add(1))),
        lambda: store.write(store.put(key("TWO").new()), store.put(key().new())),
    ],
    ids=["get", "query", "put", "delete", "update", "transaction"],
)
def test_an_item_of_a_newer_format_is_refused_and_never_overwritten(attempt):
    future = {
        **key().raw,
        "kind": {"S": "not_invented_yet"},
        "format": {"N": str(store.FORMAT + 1)},
    }
    store.call("put_item", TableName=store.calls.table_name(), Item=future)
    with pytest.raises(store.NewerFormat):
        attempt()
    assert raw(key()) == future


class Renamed(Item, discriminator="test_renamed"):
    UPGRADES: ClassVar = {
        1: lambda raw: {"new": raw["old"]} | {k: raw[k] for k in raw.keys() - {"old"}}
    }

    new = NumberAttribute()
    other = NumberAttribute(default=0)


def put_raw(at, kind, format, **attributes):
    item = {**at.raw, "kind": {"S": kind}, "format": {"N": str(format)}, **attributes}
    store.call("put_item", TableName=store.calls.table_name(), Item=item)


def test_an_older_item_is_upgraded_on_read_and_keeps_its_label_until_it_is_put():
    at = Key(Renamed, "TEST#1", "ONE")
    put_raw(at, "test_renamed", 1, old={"N": "7"})
    store.write(store.update(at, Renamed.other.add(1)))
    assert raw(at)["format"] == {"N": "1"}
    assert (store.get(at).new, store.get(at).other) == (7, 1)
    assert [item.new for item in store.query(Key(Item, "TEST#1", ""))] == [7]

    store.write(store.put(store.get(at)))
    assert (raw(at)["format"], raw(at)["new"], "old" in raw(at)) == (PRESENT, {"N": "7"}, False)


def test_what_a_later_release_added_is_carried_along_or_skipped():
    put_raw(key("A"), "test_counter", store.FORMAT, later={"S": "kept"})
    put_raw(key("B"), "not_invented_yet", store.FORMAT)
    (item,) = store.query(key(""))
    item.count_ = 3
    store.write(store.put(item))
    assert (raw(key("A"))["later"], raw(key("A"))["count"]) == ({"S": "kept"}, {"N": "3"})


def test_a_key_that_was_never_read_does_not_pass_for_a_missing_item():
    found = store.read(key("A"))
    assert found.get(key("A")) is None
    with pytest.raises(store.NotRead):
        found.get(key("B"))
    assert found.fetch(key("B")).get(key("B")) is None


def test_what_was_found_follows_the_writes_made_since():
    store.write(*(store.put(key(sk).new(count_=1)) for sk in "ABC"))
    found = store.read(*map(key, "ABC"))
    writes = [store.put(key("A").new(count_=2)), store.delete(key("B"))]
    later = found.after([*writes, store.update(key("C"), Counter.count_.add(1))])
    assert (later.get(key("A")).count_, later.get(key("B"))) == (2, None)
    with pytest.raises(store.NotRead):
        later.get(key("C"))


def test_a_kind_can_be_declared_while_the_others_are_being_listed():
    class Importing(type):
        def __subclasscheck__(cls, kind):
            if kind is Counter:
                type("Late", (Item,), {}, discriminator=f"test_late_{len(Item.__subclasses__())}")
            return kind is Counter

    assert Item.kind.get_registered_subclasses(Importing("Any", (), {})) == [Counter]
