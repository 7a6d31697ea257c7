"""What the docs function serves."""

import base64
import gzip
import hashlib
import json
import re

import pytest

from dealt_core.platform.problems import error_codes
from dealt_docs import page
from dealt_docs.handler import ASYNCAPI, OPENAPI
from tools.contract.openapi import routes


@pytest.mark.parametrize("path", [OPENAPI, ASYNCAPI], ids=lambda path: path.name)
def test_a_document_needs_no_token_and_is_compressed_for_those_who_ask(stack, path):
    plain = stack.request("GET", f"/{path.name}", headers={"Accept-Encoding": "gzip;q=0"})
    assert plain.headers["Content-Type"] == "application/json"
    assert plain.json == json.loads(path.read_bytes())
    small = stack.request("GET", f"/{path.name}", headers={"Accept-Encoding": "br, gzip"})
    assert small.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(small.body) == plain.body


def test_the_page_has_every_route_frame_and_error_and_no_dead_link(stack):
    html = stack.request("GET", "/docs").text
    anchors = re.findall(r' id="([^"]+)"', html)
    assert len(anchors) == len(set(anchors))
    operations = routes(json.loads(OPENAPI.read_bytes()))
    frames = json.loads(ASYNCAPI.read_bytes())["components"]["messages"]
    assert set(anchors) >= {
        *(operation["operationId"] for _, operation in operations),
        *(f"frame-{name}" for name in frames),
        *(f"error-{code}" for code in error_codes()),
        *re.findall(r'href="#([^"]+)"', html),
    }


def test_the_page_loads_nothing_and_its_policy_allows_only_its_own_style(stack):
    reply = stack.request("GET", "/docs")
    assert not re.search(r'<script|<link| src=|@import|url\(|href="(?!#|/\w)', reply.text)
    style = re.search("<style>(.*)</style>", reply.text, re.DOTALL)[1]
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = reply.headers["Content-Security-Policy"]
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}';")


def test_an_example_stays_text():
    assert "&lt;img&gt;" in page.example({"name": "<img>"})
    assert page.inline("`<img>`") == "<code>&lt;img&gt;</code>"


def test_no_text_of_a_document_becomes_markup():
    http, socket = (json.loads(path.read_bytes()) for path in (OPENAPI, ASYNCAPI))
    http["info"]["version"] = http["tags"][0]["description"] = "<img>"
    http["paths"]["/<img>"] = http["paths"].pop("/v1/me")
    html = page.page(http, socket)
    assert "<img>" not in html
    assert html.count("&lt;img&gt;") >= 3


@pytest.mark.parametrize(
    ("header", "accepted"),
    [("GZip; q=0.5", True), ("*", True), ("gzip ; q=0.00, *", False), ("x-gzipped", False)],
)
def test_accept_encoding_is_read_with_its_weights(stack, header, accepted):
    reply = stack.request("GET", "/asyncapi.json", headers={"Accept-Encoding": header})
    assert ("Content-Encoding" in reply.headers) is accepted
