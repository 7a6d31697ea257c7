import pytest

from dealt_infra.runner.services.filters import matches
from tests.support.raw_aws import TABLE, call, key, put, put_outbox_job, refused, stand_in


def names(event):
    return "".join(record["dynamodb"]["Keys"]["pk"]["S"] for record in event["Records"])


def pile_up(stack, letters):
    stack.deliver = False
    for letter in letters:
        put_outbox_job(stack, letter)


def reporting(bad):
    def answer(event):
        failed = [r for r in event["Records"] if names({"Records": [r]}) in bad][:1]
        ids = [{"itemIdentifier": record["dynamodb"]["SequenceNumber"]} for record in failed]
        return {"batchItemFailures": ids}

    return answer


def test_only_what_passes_the_templates_filter_is_delivered(stack):
    events = stand_in(stack, "OutboxFunction")
    put(stack, "a", kind="profile")
    put(stack, "b", kind="errand", state="asleep")
    put_outbox_job(stack, "c")
    put_outbox_job(stack, "c")  # changes nothing
    call(stack, "dynamodb", "delete_item", TableName=TABLE, Key=key("c"))  # not by TTL
    assert list(map(names, events)) == ["c"]


def test_records_come_in_order_in_batches_of_the_templates_size(stack):
    events = stand_in(stack, "OutboxFunction")
    pile_up(stack, "abcdefghijkl")
    stack.drain()
    assert list(map(names, events)) == ["abcdefghij", "kl"]
    assert stack.stream.pending == []


def test_a_retry_starts_from_the_record_that_was_reported(stack):
    bad = {"c"}
    events = stand_in(stack, "OutboxFunction", reporting(bad))
    pile_up(stack, "abcd")
    stack.stream.deliver_next()
    put_outbox_job(stack, "e")
    bad.clear()
    stack.drain()
    assert list(map(names, events)) == ["abcd", "cd", "e"]


def test_a_crash_splits_the_batch_until_only_the_bad_record_is_given_up(stack):
    events = stand_in(
        stack, "OutboxFunction", lambda event: {}["c"] if "c" in names(event) else None
    )
    pile_up(stack, "abcd")
    stack.drain()
    attempts = stack.blueprint.mapping["MaximumRetryAttempts"] + 1
    assert list(map(names, events)) == ["abcd", "ab", "cd", *["c"] * attempts, "d"]
    (message,) = stack.failures
    assert message["requestContext"]["condition"] == "RetryAttemptsExhausted"
    assert message["requestContext"]["approximateInvokeCount"] == attempts
    assert message["DDBStreamBatchInfo"]["batchSize"] == 1
    assert "errand" not in str(message), "the queue is told where the records are, not what"
    stack.troubles.clear()


def test_an_answer_that_names_no_record_of_the_batch_fails_all_of_it(stack):
    stand_in(stack, "OutboxFunction", lambda _: {"batchItemFailures": [{"itemIdentifier": ""}]})
    pile_up(stack, "a")
    stack.stream.deliver_next()
    assert len(stack.stream.pending) == 1


def test_records_that_were_given_up_can_be_read_again_for_a_day(stack):
    stand_in(stack, "OutboxFunction", reporting("b"))
    pile_up(stack, "abc")
    stack.drain()
    stack.troubles.clear()
    batch = stack.failures[0]["DDBStreamBatchInfo"]
    where = {
        "StreamArn": batch["streamArn"],
        "ShardId": batch["shardId"],
        "ShardIteratorType": "AT_SEQUENCE_NUMBER",
        "SequenceNumber": batch["startSequenceNumber"],
    }
    start = call(stack, "dynamodbstreams", "get_shard_iterator", **where)["ShardIterator"]
    assert names(call(stack, "dynamodbstreams", "get_records", ShardIterator=start)) == "bc"
    stack.advance(86400)
    with refused("TrimmedDataAccessException"):
        call(stack, "dynamodbstreams", "get_shard_iterator", **where)


def test_a_public_runner_keeps_what_failed_no_longer_than_aws(make_stack):
    stack = make_stack(public=True)
    stand_in(stack, "OutboxFunction", reporting("a"))
    put_outbox_job(stack, "a")
    stack.troubles.clear()
    stack.removes_expired, records = False, stack.stack_context.journal.shelf("stream-given-up")

    kept = []
    for seconds in (86399, 1, 13 * 86400 - 1, 1):
        stack.advance(seconds)
        kept.append((len(records), len(stack.failures)))
    assert kept == [(1, 1), (0, 1), (0, 1), (0, 0)]


def test_a_received_failure_is_hidden_for_a_while_and_stays_until_deleted(stack):
    stand_in(stack, "OutboxFunction", reporting("a"))
    put_outbox_job(stack, "a")
    stack.troubles.clear()
    queue = {"QueueUrl": stack.blueprint.outputs["FailuresUrl"]}
    (message,) = call(stack, "sqs", "receive_message", **queue)["Messages"]
    assert "Messages" not in call(stack, "sqs", "receive_message", **queue)
    stack.advance(30)
    assert call(stack, "sqs", "receive_message", **queue)["Messages"] == [message]
    call(stack, "sqs", "delete_message", ReceiptHandle=message["ReceiptHandle"], **queue)
    assert stack.failures == []


def test_one_batch_is_delivered_at_a_time(stack):
    meanwhile = []
    stand_in(stack, "OutboxFunction", lambda _: meanwhile.append(stack.stream.deliver_next()))
    pile_up(stack, "abcdefghijk")
    stack.drain()
    assert meanwhile == [False, False]


def test_a_caller_can_repeat_and_lose_records(stack):
    events = stand_in(stack, "OutboxFunction")
    pile_up(stack, "ab")
    first, second = stack.stream.pending
    stack.stream.invoke([second])
    stack.stream.drop([first])
    stack.drain()
    assert list(map(names, events)) == ["b", "b"]


@pytest.mark.parametrize(
    ("rule", "passes"),
    [
        (["x", "abc"], True),
        (["ab"], False),
        ([{"prefix": "ab"}], True),
        ([{"suffix": "ab"}], False),
        ([{"anything-but": ["abc"]}], False),
        ([{"exists": True}], True),
        ([{"exists": False}], False),
    ],
)
def test_filter_rules(rule, passes):
    assert matches({"a": {"b": rule}}, {"a": {"b": "abc"}}) is passes
    assert matches({"a": {"b": rule}}, {}) is (rule == [{"exists": False}])
