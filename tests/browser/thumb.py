"""Double taps, for a Phone that is `guarded`."""

import re
import time

from playwright.sync_api import expect

SIZES = [(320, 568), (360, 640), (390, 844)]
GAPS = (0.15, 0.3)
SETTLED_MS = 520

# When a control last came, went or moved: the guard counts from then.
WATCH = """() => {
  const survey = () => [...document.querySelectorAll("main button, dialog button")]
    .map((button) => button.textContent + button.offsetTop).join();
  const before = survey();
  window.changedAt = null;
  const observer = new MutationObserver(() => {
    if (survey() === before) return;
    changedAt = Date.now() / 1000;
    observer.disconnect();
  });
  observer.observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


class Thumb:
    """Its taps carry their own times, so a slow machine cannot stretch a gap."""

    def __init__(self, phone, size):
        self.phone, self.page, self.sent = phone, phone.page, []
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.input = phone.context.new_cdp_session(self.page)
        self.page.on("request", self._note)

    def _note(self, request):
        if request.method != "GET" and not re.search("/(tickets|cookie|read)$", request.url):
            self.sent.append(request.url.rsplit("/", 1)[1])

    def aim(self, control):
        control.evaluate("control => control.scrollIntoView({block: 'nearest'})")
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def press(self, point, at):
        time.sleep(max(at - time.time(), 0))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at, **point}
            self.input.send("Input.dispatchMouseEvent", event)

    def tap(self, control):
        """Deliberately. Returns where it was, and when the screen had changed."""
        expect(control).to_be_visible()
        for _ in range(5):  # a live update may unsettle it again
            self.page.wait_for_timeout(SETTLED_MS)
            point = self.aim(control)
            self.page.evaluate(WATCH)
            self.page.evaluate("taken = false; document.onclick = () => { taken = true }; 0")
            self.press(point, time.time())
            if self.page.evaluate("taken"):
                return point, self.changed_at()
        raise AssertionError(f"{control} takes no tap")

    def changed_at(self):
        return self.page.wait_for_function("() => changedAt", polling=20).json_value()

    def slip(self, point, since, danger=None):
        """Taps again in the same place, and also right on `danger`, wherever that has risen."""
        for gap in GAPS:
            self.press(point, since + gap)
            if danger:
                self.press(self.aim(danger), since + gap)

    def double_tap(self, name, *, then=None):
        """Returns what was sent. `then` names the button that would confirm it."""
        self.sent.clear()
        point, since = self.tap(self.phone.button(name).first)
        self.slip(point, since, then and self.phone.button(then).last)
        self.page.evaluate("fetch('/favicon.ico').then(() => 0)")  # any request has gone by now
        return self.sent

    def stays_to_be_read(self, name):
        assert self.double_tap(name, then=name) == []
        expect(self.phone.dialog).to_have_attribute("aria-label", name)
        self.page.keyboard.press("Escape")

    def reach(self, *names):
        """Gets somewhere by keyboard, which is never held back."""
        for name in names:
            self.phone.button(name).last.press("Enter")
