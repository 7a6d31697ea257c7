import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from ministack.services import dynamodb as ministack

from dealt_infra.runner.clocks import Agenda
from dealt_infra.runner.context import Call
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.services import engine
from tests.support.player import Player
from tests.support.raw_aws import TABLE, call, item, key, put, refused, stand_in

NOON = 1798804800  # where the frozen clock starts


def direct(stack, operation, **request):
    return stack.table.handle(Call("operator", "dynamodb", operation, request))


def by_prefix(pk, prefix):
    return {
        "TableName": TABLE,
        "KeyConditionExpression": "pk = :pk AND begins_with(sk, :sk)",
        "ExpressionAttributeValues": {":pk": {"S": pk}, ":sk": {"S": prefix}},
    }


def test_no_write_is_lost_among_threads(stack):
    def add(_):
        one = {"UpdateExpression": "ADD n :one", "ExpressionAttributeValues": {":one": {"N": "1"}}}
        call(stack, "dynamodb", "update_item", TableName=TABLE, Key=key("a"), **one)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(200)))
    assert stack.items() == [item("a", n=200)]


@pytest.mark.parametrize(("letters", "units"), [(1017, 1), (1018, 2)])
def test_a_write_is_billed_by_the_kilobyte_of_the_larger_image(stack, letters, units):
    put(stack, "a", t="x" * letters)  # and 7 bytes of names and keys
    call(stack, "dynamodb", "delete_item", TableName=TABLE, Key=key("a"))
    assert [one.write_units for one in stack.calls] == [units, units]


def test_a_transaction_costs_double_and_a_failed_condition_is_billed_too(stack):
    absent = {"TableName": TABLE, "ConditionExpression": "attribute_not_exists(pk)"}
    actions = [
        {"Put": {"Item": item("a"), **absent}},
        {"ConditionCheck": {"Key": key("b"), **absent}},
    ]
    call(stack, "dynamodb", "transact_write_items", TransactItems=actions)
    with refused("ConditionalCheckFailedException"):
        call(stack, "dynamodb", "put_item", Item=item("a"), **absent)
    assert [(one.write_units, one.error) for one in stack.calls] == [
        (4, None),
        (1, "ConditionalCheckFailedException"),
    ]


def test_reads_are_billed_by_4_kb_for_each_key_but_for_a_whole_query(stack):
    put(stack, "a", "N1", t="x" * 5000)
    put(stack, "a", "N2")
    keys = {"Keys": [key("a", "N1"), key("a", "N2"), key("a", "none")], "ConsistentRead": True}
    call(stack, "dynamodb", "batch_get_item", RequestItems={TABLE: keys})
    call(stack, "dynamodb", "query", **by_prefix("a", "N"), ConsistentRead=True)
    call(stack, "dynamodb", "query", **by_prefix("a", "N"))
    assert [one.read_units for one in stack.calls[2:]] == [4, 2, 1]


def test_a_transaction_holds_4_mb_of_items_however_their_text_is_escaped(stack):
    def write(count):
        items = (item(str(number), t="🃏" * 100_000) for number in range(count))
        actions = [{"Put": {"TableName": TABLE, "Item": one}} for one in items]
        direct(stack, "TransactWriteItems", TransactItems=actions)

    with pytest.raises(AwsError, match="4 MB"):
        write(11)
    write(10)


def test_a_query_by_prefix_leaves_its_partition_whole(stack):
    for sk in ("A1", "B1", "B2"):
        put(stack, "a", sk)
    found = [direct(stack, "Query", **by_prefix("a", prefix))["Count"] for prefix in "BCA"]
    assert found == [2, 0, 1]


def test_a_query_and_a_transaction_take_the_same_steps_however_many_items_there_are(stack):
    def steps():
        count = 0

        def tally(*_):
            nonlocal count
            count += 1

        sys.setprofile(tally)
        try:
            direct(stack, "Query", **by_prefix("mine", "N"))
            write = {"Put": {"TableName": TABLE, "Item": item("mine", "N1")}}
            direct(stack, "TransactWriteItems", TransactItems=[write])
        finally:
            sys.setprofile(None)
        return count

    few = [steps() for _ in range(3)][-1]
    for number in range(2000):
        direct(stack, "PutItem", TableName=TABLE, Item=item(f"other{number}"))
    assert steps() == few


def test_the_engine_keeps_no_history(stack):
    for number in range(5):
        write = {"Put": {"TableName": TABLE, "Item": item("a", n=number)}}
        call(stack, "dynamodb", "transact_write_items", TransactItems=[write])
    for history in (ministack._stream_records, ministack._txn_idempotency):
        ours = stack.table._engine._account
        assert not [scope for scope, _ in history.all_items() if scope[0] == ours]


def test_a_deadline_that_keeps_moving_leaves_no_trail():
    agenda = Agenda()
    for second in range(10_000):
        agenda.set("match", second)
    assert len(agenda._heap) < 200
    assert (agenda.due(9998), agenda.due(9999)) == (None, "match")


def test_ttl_follows_the_stacks_clock_and_signs_its_removals(stack):
    events = stand_in(stack, "OutboxFunction")
    put(stack, "a", kind="table", ttl=NOON + 60)
    put(stack, "a", kind="table", ttl=NOON + 120)
    stack.advance(119)
    assert len(stack.items()) == 1
    stack.advance(1)
    assert stack.items() == []
    ((record,),) = (event["Records"] for event in events)
    assert record["eventName"] == "REMOVE"
    assert record["userIdentity"] == {"type": "Service", "principalId": "dynamodb.amazonaws.com"}
    assert "NewImage" not in record["dynamodb"]


def test_expired_items_stay_while_removal_is_off(stack):
    stack.removes_expired = False
    put(stack, "a", ttl=NOON + 1)
    stack.advance(86400)
    assert len(stack.items()) == 1
    assert stack.table.expire_next()
    assert stack.items() == []


def test_the_products_queries_are_narrowed_to_their_prefix(stack):
    """Otherwise the runner slows down with all that a player has ever done."""
    Player(stack).ok("GET", "/v1/tables")
    (query,) = (call.request for call in stack.calls if call.operation == "Query")
    assert engine._BY_PREFIX.fullmatch(query["KeyConditionExpression"])
