"""One person's browser, at a phone's size, against a real `dealt serve`."""

import json
import os
from pathlib import Path

from playwright.sync_api import expect

from tests.support.server import PATIENCE

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}
PHOTOGRAPHED = {
    "desktop": {"width": 1280, "height": 800},
    "320": {"width": 320, "height": 568},
    "390": {"width": 390, "height": 844},
}

UNGUARDED = """{
    const style = new CSSStyleSheet();
    style.replaceSync(":root { --settle: 0 !important }");
    document.adoptedStyleSheets = [style];
}"""
# A toast goes after a few seconds, which a slow machine may spend on something else.
_NOTE_TOASTS = """{
    const said = (text) => document.documentElement.setAttribute("data-toasts", text);
    addEventListener("click", () => said(""), true);
    addEventListener("DOMContentLoaded", () => {
        const toasts = document.getElementById("toasts");
        if (toasts) new MutationObserver((changes) => {
            const added = changes.flatMap(({addedNodes}) => [...addedNodes]);
            const before = document.documentElement.dataset.toasts ?? "";
            said([before, ...added.map((line) => line.textContent)].join("|"));
        }).observe(toasts, {childList: true});
    });
}"""
_VIOLATIONS = """async (runOnly) => (await axe.run({
        ...(runOnly && {runOnly}), preload: false, resultTypes: ["violations"]}))
    .violations.flatMap(({id, nodes}) => nodes.map((n) => `${id} ${n.html} ${n.failureSummary}`))"""
# Only a run of letters too long to be a word, such as a player may type, has to break.
_BROKEN_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".unseen")) continue;
        const words = text.data.matchAll(/(?<!\S)\p{L}{2,14}(?=[.,:]?(\s|$))/gu);
        for (const {0: word, index} of words) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({y}) => Math.round(y)));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""


class Phone:
    def __init__(self, browser, server, player=None, *, locale="en-GB", guarded=False, **options):
        """Signed in as `player`, or a newcomer. `options` go to Playwright's context.

        A test taps faster than anybody can read, so the tap guard is off unless `guarded`.
        """
        stored = [{"name": "dealt.token", "value": player.token}] if player else []
        self.context = browser.new_context(
            base_url=server.url,
            viewport=PHONE,
            locale=locale,
            storage_state={"origins": [{"origin": server.url, "localStorage": stored}]},
            **{"reduced_motion": "reduce", "service_workers": "block", **options},
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_NOTE_TOASTS)
        if not guarded:
            self.context.add_init_script(UNGUARDED)
        self.page = self.context.new_page()
        self.errors, self.hosts = [], set()
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.hosts.add(request.url.split("/")[2]))
        self.dialog = self.page.get_by_role("dialog")

    def open(self, address):
        self.page.goto(address)
        return self

    def button(self, name):
        """The open dialog's, if there is one, since the rest of the page is then out of reach.

        Never a card in the hand, whose dare is dealt at random and can hold any word.
        """
        reachable = self.page.locator("dialog:last-of-type, body:not(:has(dialog))")
        return reachable.get_by_role("button", name=name).and_(self.page.locator(":not(.dare)"))

    def tap(self, *names):
        for name in names:
            self.button(name).last.click()

    def type(self, label, text):
        self.page.get_by_role("textbox", name=label).fill(text)

    def pick(self, label):
        self.page.get_by_role("radio", name=label).check()

    def sees(self, *texts):
        """On the screen, or in a toast that has come since the last tap."""
        for text in texts:
            shown = self.page.get_by_text(text)
            if isinstance(text, str):
                quoted = json.dumps(text, ensure_ascii=False)
                shown = shown.or_(self.page.locator(f"html[data-toasts*={quoted}]"))
            expect(shown.locator("visible=true").first).to_be_visible()

    def was_refused(self, status):
        """Chromium logs every 4xx as an error, so a test owns up to those that it provokes."""
        assert self.forgive(status), self.errors

    def forgive(self, status):
        logged = [error for error in self.errors if f"status of {status}" in error]
        self.errors = [error for error in self.errors if error not in logged]
        return logged

    def inspect(self, screen):
        """Axe finds nothing in either theme, nothing is wider than the phone, no word is cut."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        for theme in ("dark", "light"):
            self.page.emulate_media(color_scheme=theme)
            if folder := os.environ.get("SCREENSHOTS"):
                self._photograph(Path(folder), f"{screen}-{theme}")
            # Only the colours differ between the themes.
            rules = ["color-contrast"] if theme == "dark" else None
            violations = self.page.evaluate(_VIOLATIONS, rules)
            assert not violations, f"{screen}, {theme}: {violations}"
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), screen
        broken = self.page.evaluate(_BROKEN_WORDS)
        assert not broken, f"{screen}: {broken}"

    def _photograph(self, folder, name):
        own = self.page.viewport_size
        for device, size in PHOTOGRAPHED.items():
            self.page.set_viewport_size(size)
            whole = not self.dialog.count()
            self.page.screenshot(path=folder / f"{name}-{device}.png", full_page=whole)
        self.page.set_viewport_size(own)
