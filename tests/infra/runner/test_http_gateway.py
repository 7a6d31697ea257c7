import base64

import pytest

from tests.support.raw_aws import stand_in

SITE = "https://site.example"


def answering(stack, answer=None, function="TablesFunction"):
    return stand_in(stack, function, lambda _: answer or {"statusCode": 204})


def test_a_request_becomes_an_event_in_payload_2(stack):
    events = answering(stack)
    headers = {"X-Mixed": "Case", "Cookie": "a=1; b=2", "X-Forwarded-For": "192.0.2.9"}
    stack.request("GET", "/v1/tables/a%20b?x=1&x=2&y=", headers=headers, ip="192.0.2.1")
    stack.request("GET", "/v1/tables")
    full, bare = events
    assert (full["routeKey"], full["pathParameters"]) == (
        "GET /v1/tables/{table}",
        {"table": "a b"},
    )
    assert full["queryStringParameters"] == {"x": "1,2", "y": ""}
    assert (full["headers"]["x-mixed"], full["cookies"]) == ("Case", ["a=1", "b=2"])
    assert full["requestContext"]["http"]["sourceIp"] == "192.0.2.1"
    assert not {"body", "cookies", "pathParameters", "queryStringParameters"} & bare.keys()


@pytest.mark.parametrize(
    ("kind", "body", "encoded"),
    [
        ("text/csv", "a\ufffd", False),
        ("application/json; charset=utf-8", "a\ufffd", False),
        ("application/octet-stream", base64.b64encode(b"a\xf1").decode(), True),
        ("application/x-www-form-urlencoded", base64.b64encode(b"a\xf1").decode(), True),
    ],
)
def test_text_bodies_are_decoded_as_utf8_and_others_kept_in_base64(stack, kind, body, encoded):
    events = answering(stack)
    stack.request("POST", "/v1/tables", body=b"a\xf1", headers={"Content-Type": kind})
    assert (events[0]["body"], events[0]["isBase64Encoded"]) == (body, encoded)


def test_lambdas_limit_counts_the_body_as_encoded(stack):
    answering(stack)
    body = b"x" * 5_000_000
    assert stack.request("POST", "/v1/tables", body=body).status == 413
    as_text = {"Content-Type": "text/plain"}
    assert stack.request("POST", "/v1/tables", body=body, headers=as_text).status == 204


def test_the_request_line_and_headers_have_a_limit(stack):
    assert stack.request("GET", "/v1/tables", headers={"X": "x" * 10_240}).status == 431


@pytest.mark.parametrize(
    "asked",
    ["PUT /nothing", "PUT /v1/tables", "POST /v1/tables/", "PUT /_dev/clock", "PUT /app/"],
)
def test_the_gateway_itself_answers_what_no_route_takes(stack, asked):
    reply = stack.request(*asked.split())
    assert (reply.status, reply.json) == (404, {"message": "Not Found"})


def test_a_greedy_variable_takes_slashes(stack):
    events = answering(stack, function="WebFunction")
    stack.request("GET", "/app/a/b.js")
    assert list(events[0]["pathParameters"].values()) == ["a/b.js"]


def test_answers_are_read_as_the_gateway_reads_them(stack):
    answering(stack, {"statusCode": 200, "body": "/w==", "isBase64Encoded": True})
    assert stack.request("GET", "/v1/tables").body == b"\xff"
    answering(stack, {"no": "status"})
    reply = stack.request("GET", "/v1/tables")
    assert (reply.status, reply.json) == (200, {"no": "status"})


@pytest.mark.parametrize(
    "answer",
    [{"body": {"not": "text"}}, {"headers": {"X": "a\r\nb"}}, {"body": "x" * 6 * 2**20}],
    ids=["an object for a body", "a broken header", "over 6 MB"],
)
def test_an_answer_that_could_not_be_sent_is_a_500(stack, answer):
    answering(stack, {"statusCode": 200, **answer})
    assert stack.request("GET", "/v1/tables").status == 500
    assert stack.troubles
    stack.troubles.clear()


def test_only_the_operators_origins_get_cors_headers(make_stack):
    stack = make_stack(parameters={"AllowedOrigins": f"{SITE},https://other.example"})
    answering(stack, {"statusCode": 204, "headers": {"Access-Control-Allow-Origin": "*"}})
    asking = {"Origin": SITE, "Access-Control-Request-Method": "POST"}
    preflight = stack.request("OPTIONS", "/v1/tables", headers=asking)
    assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (204, SITE)
    assert "idempotency-key" in preflight.headers["Access-Control-Allow-Headers"]
    ours = stack.request("GET", "/v1/tables", headers={"Origin": SITE})
    assert "retry-after" in ours.headers["Access-Control-Expose-Headers"]
    foreign = stack.request("GET", "/v1/tables", headers={"Origin": "https://evil.example"})
    assert "Access-Control-Allow-Origin" not in foreign.headers


def test_with_no_origins_there_is_no_preflight(stack):
    asking = {"Origin": SITE, "Access-Control-Request-Method": "POST"}
    assert stack.request("OPTIONS", "/v1/tables", headers=asking).status == 404
