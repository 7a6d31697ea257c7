import gzip
import io
import re
import struct
import subprocess
import sys

import pytest
import segno

from dealt_web import files

LINK = f"{'a' * 16}-{'0123456789abcdef' * 2}"
PAGES = ["/", "/account", "/table/a/b", f"/j/{LINK}", f"/m/{LINK}"]


def get(stack, path, **headers):
    return stack.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})


def test_all_that_a_browser_loads_is_under_600_kb_uncompressed(stack):
    page = get(stack, "/")
    served = {f"/app/{files.release()}/{name}" for name in files.assets()}
    served.add("/manifest.webmanifest")
    assert set(re.findall(r'(?:href|src)="([^"]+)"', page.text)) < served
    replies = [page, *(get(stack, path) for path in served)]
    assert {reply.status for reply in replies} == {200}
    # This is the source as written, with its comments and types, and with every language.
    assert sum(len(reply.body) for reply in replies) < 600_000


def test_no_file_names_another_host(stack):
    text = b"".join(
        file.data for file in files.assets().values() if file.content_type != "image/png"
    )
    text = text.decode() + get(stack, "/").text + files.WORKER.read_text("utf-8")
    assert set(re.findall(r"\w+://[\w./]+", text)) == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize("path", PAGES)
def test_a_page_may_reach_only_its_own_host_and_the_socket(stack, path):
    page = get(stack, path)
    policy = dict(p.split(" ", 1) for p in page.headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == "'self'"
    assert re.fullmatch(r"'self' wss?://[\w.:-]+", policy["connect-src"])
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"


def test_only_this_releases_addresses_are_cached_for_good(stack):
    prefixes = (f"/app/{files.release()}", "/app/0123456789", "/app")
    kept = [get(stack, f"{prefix}/web/main.js").headers["Cache-Control"] for prefix in prefixes]
    assert kept == ["public, max-age=31536000, immutable", "no-cache", "no-cache"]
    assert get(stack, f"/j/{LINK}").headers["Cache-Control"] == "private, no-cache"


def test_a_browser_at_a_wrong_address_gets_a_page_that_leads_home(stack):
    reply = get(stack, "/nope/<b>", accept="text/html,*/*", accept_language="es")
    assert (reply.status, reply.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert "Esta página no existe" in reply.text
    assert 'href="/"' in reply.text


@pytest.mark.parametrize("path", PAGES)
def test_a_page_renews_our_cookies_and_no_others_and_is_then_private(stack, path):
    ours = {"Sec-Fetch-Site": "same-origin"}
    [made] = stack.request("POST", "/v1/players", json={"name": "Ana"}, headers=ours).cookies
    sent = f"{made.partition(';')[0]}; other=a.1~1; dealt8000-bea=<b>"
    page = get(stack, path, cookie=sent)
    unchanged = get(stack, path, cookie=sent, if_none_match=page.headers["ETag"])
    assert (page.cookies, unchanged.status, unchanged.cookies) == ([made], 304, [made])
    assert page.headers["Cache-Control"] == "private, no-cache"
    assert get(stack, "/app/style.css", cookie=sent).cookies == []


def test_an_unchanged_file_is_not_sent_again(stack):
    tag = get(stack, "/").headers["ETag"]
    again = get(stack, "/", if_none_match=f'"other", {tag}')
    assert (again.status, again.body) == (304, b"")
    assert get(stack, "/app/web/main.js", if_none_match=tag).status == 200


@pytest.mark.parametrize(
    ("accepted", "compressed"),
    [("br, GZip", True), ("gzip;q=0.5", True), ("gzip; q=0.0, br", False), ("identity", False)],
)
def test_a_file_is_compressed_only_for_a_client_that_accepts_it(stack, accepted, compressed):
    reply = get(stack, "/app/web/main.js", accept_encoding=accepted)
    assert ("Content-Encoding" in reply.headers) is compressed
    body = gzip.decompress(reply.body) if compressed else reply.body
    assert body == (files.STATIC / "main.js").read_bytes()


@pytest.mark.parametrize(
    "path",
    [
        "/app/sdk/src/api.d.ts",
        "/app/",
        "/v1/tables/",
        "/_dev/health",
        "/app/index.html",
        "/app/web/worker/worker.js",
        "/app/link-qr.svg",
        "/app/..%2Fhandler.py",
        "/app/web/ui",
        "/app/web/main.js%00",
        "/j/not-a-link/qr.svg",
        f"/m/{LINK}{'0' * 3000}/qr.svg",
    ],
    ids=lambda path: path[:24],
)
def test_what_is_not_listed_is_not_found(stack, path):
    reply = get(stack, path)
    assert (reply.status, reply.json["code"]) == (404, "not_found")


@pytest.mark.parametrize(
    ("game", "parameters", "base"),
    [
        ("j", {}, "http://localhost:8000"),
        ("m", {"DomainName": "play.example", "CertificateArn": "arn"}, "https://play.example"),
    ],
)
def test_a_qr_code_holds_the_whole_link_and_no_log_does(make_stack, game, parameters, base):
    stack, wanted = make_stack(parameters=parameters), io.BytesIO()
    segno.make_qr(f"{base}/{game}/{LINK}", error="m").save(wanted, kind="svg")
    reply = get(stack, f"/{game}/{LINK}/qr.svg")
    assert reply.headers["Content-Type"] == "image/svg+xml"
    modules = re.search(r' d="([^"]+)"', wanted.getvalue().decode())[1]
    assert modules in reply.text
    get(stack, f"/{game}/{LINK}")
    assert LINK not in str(stack.logs)


def test_a_link_codes_picture_holds_its_link_and_is_never_kept(stack):
    code, wanted = "7K2MX-9QW3R-00000-11111", io.BytesIO()
    segno.make_qr(f"http://localhost:8000/#/link/{code}", error="m").save(wanted, kind="svg")
    reply = get(stack, "/app/link-qr.svg", dealt_link_code=code)
    assert re.search(r' d="([^"]+)"', wanted.getvalue().decode())[1] in reply.text
    assert reply.headers["Cache-Control"] == "no-store"
    assert get(stack, "/app/link-qr.svg", dealt_link_code="https://a.example/x").status == 404


@pytest.mark.parametrize("game", "jm")
@pytest.mark.parametrize("litter", ["/", "//", ").", "%20", "/?utm_source=chat", "/more/words"])
def test_an_invite_opens_whatever_is_stuck_to_its_end(stack, game, litter):
    reply = get(stack, f"/{game}/{LINK}{litter}")
    assert (reply.status, reply.body) == (200, get(stack, f"/{game}/{LINK}").body)
    assert reply.headers["Cache-Control"] == "private, no-cache"


def test_the_manifest_makes_an_app_whose_icons_are_as_large_as_it_says(stack):
    manifest = get(stack, "/manifest.webmanifest", accept_language="en").json
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert manifest["description"] == "Cards, dares and friends"
    pictures = {icon["sizes"]: get(stack, icon["src"]).body for icon in manifest["icons"]}
    sizes = {said: struct.unpack(">II", png[16:24]) for said, png in pictures.items()}
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


def test_the_function_starts_without_the_heavy_libraries():
    code = "import sys, dealt_web.handler; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dealt_web.handler" in loaded
    assert not {"botocore", "pydantic", "aws_lambda_powertools", "segno"} & set(loaded)
