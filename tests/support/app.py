"""The mobile app's web build, served on loopback and held in one person's hand."""

import os
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import _BROKEN_WORDS, _VIOLATIONS, AXE, PHOTOGRAPHED
from tests.support.server import PATIENCE

PROJECT = Path(__file__).parents[2] / "clients/mobile"
BUILD = PROJECT / "dist"
BUILT_FOR = b"http://127.0.0.1:8000"
SETTLE_MS = 600

# What sticks out of the phone's side, other than in a list that scrolls that way or under a clip.
_TOO_WIDE = """() => [...document.querySelectorAll("#root *")].filter((element) => {
    const {left, right, width} = element.getBoundingClientRect();
    if (!width || element.children.length || !element.textContent) return false;
    for (let above = element; above; above = above.parentElement)
        if (getComputedStyle(above).overflowX === "auto") return false;
    return left < -1 || right > innerWidth + 1;
}).map((element) => element.textContent)"""
# The page itself never scrolls, so a whole screen is photographed in a taller phone.
_HIDDEN_HEIGHT = """() => Math.max(0, ...[...document.querySelectorAll("#root *")]
    .filter((element) => getComputedStyle(element).overflowY === "auto"
        && !element.closest("[aria-hidden=true]"))
    .map((element) => element.scrollHeight - element.clientHeight))"""
# All but the last are about a web page. That one wants "1 Cards" where we say "Cards: 1 new".
_PAGE_RULES = (
    "region",
    "landmark-one-main",
    "page-has-heading-one",
    "meta-viewport",
    "heading-order",
    "scrollable-region-focusable",
    "label-content-name-mismatch",
)


class _Files(SimpleHTTPRequestHandler):
    """Any route is the app's one page, and its script is pointed at the test's own runner."""

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if path.suffix != ".js":
            self.path = self.path if path.is_file() else "/index.html"
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript; charset=utf-8")
        self.end_headers()
        return self.wfile.write(path.read_bytes().replace(BUILT_FOR, self.server.runner.encode()))

    def log_message(self, *_):
        pass


@contextmanager
def served_build():
    """Set its `runner` to the backend's address before opening its `url`."""
    scripts = BUILD.glob("_expo/static/js/web/*.js")
    assert any(BUILT_FOR in each.read_bytes() for each in scripts), "run `make test-mobile`"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=BUILD)) as site:
        site.url = f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


class App:
    def __init__(self, browser, site, player=None, *, locale="en-GB", **options):
        """Signed in as `player`, or a newcomer. `options` go to Playwright's context."""
        stored = [{"name": "dealt.token", "value": player.token}] if player else []
        self.context = browser.new_context(
            base_url=site.url,
            viewport=PHOTOGRAPHED["320"],
            locale=locale,
            storage_state={"origins": [{"origin": site.url, "localStorage": stored}]},
            **{"reduced_motion": "reduce", **options},
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.errors, self.hosts = [], set()
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("pageerror", self._thrown)
        self.page.on(
            "request",
            lambda request: self.hosts.update(
                request.url.split("/")[2:3] if request.url.startswith("http") else ()
            ),
        )
        self.sheet = self.page.get_by_role("dialog")

    def _thrown(self, error):
        # expo-audio, in a browser, drops the promise of a sound that is cut short.
        if "play() request was interrupted" not in error.message:
            self.errors.append(error.stack)

    def open(self, path):
        self.page.goto(path)
        return self

    def control(self, name, role="button"):
        """By the label that a screen reader finds, which leaves out all that is under a sheet."""
        return self.page.get_by_role(role, name=name, exact=isinstance(name, str))

    def tap(self, *names, role="button"):
        """As a screen reader does. A test's finger would come too soon for the guard on slips."""
        for name in names:
            control = self.control(name, role).and_(self.page.locator("[aria-busy=false]")).last
            control.click(trial=True)
            control.dispatch_event("click")

    def pick(self, name):
        self.tap(name, role="radio")

    def show(self, name):
        self.tap(name, role="tab")

    def type(self, label, text):
        self.page.get_by_role("textbox", name=label).fill(text)

    def text(self, text):
        return self.page.get_by_text(text).locator("visible=true")

    def sees(self, *texts):
        for text in texts:
            expect(self.text(text).first).to_be_visible()

    def forgive(self, text):
        """Chromium logs every failed request as an error, so a test owns up to its own."""
        logged = [error for error in self.errors if text in error]
        self.errors = [error for error in self.errors if error not in logged]
        return logged

    def inspect(self, screen):
        """At 320 pixels: axe finds nothing in either theme, nothing sticks out, no word is cut."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        for theme in ("dark", "light"):
            self.page.emulate_media(color_scheme=theme)
            self.page.evaluate(
                "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
            )
            if folder := os.environ.get("SCREENSHOTS"):
                self._photograph(
                    Path(folder), f"app-{screen}-{theme}", "390" if theme == "dark" else "320"
                )
            found = self.page.evaluate(_VIOLATIONS, ["color-contrast"] if theme == "dark" else None)
            violations = [each for each in found if not each.startswith(_PAGE_RULES)]
            assert not violations, f"{screen}, {theme}: {violations}"
        assert self.page.evaluate(_TOO_WIDE) == [], screen
        assert self.page.evaluate(_BROKEN_WORDS) == [], screen
        assert not self.text(
            re.compile(r"\b(mobile|shared|account|dealt|crapette)\.[a-z]")
        ).count(), screen

    def _photograph(self, folder, name, device):
        own, size = self.page.viewport_size, PHOTOGRAPHED[device]
        self.page.set_viewport_size(size)
        self.page.wait_for_timeout(100)
        hidden = self.page.evaluate(_HIDDEN_HEIGHT)
        self.page.set_viewport_size({**size, "height": size["height"] + hidden})
        self.page.screenshot(path=folder / f"{name}-{device}.png")
        self.page.set_viewport_size(own)
