// A control that has just appeared, moved or changed under the finger does not take the tap. That
// stops the second half of a double tap, and a tap meant for what a live update pushed away.
// Whatever is inside `data-quick`, such as Crapette's board, is never held back, nor is the keyboard.

const CONTROLS = "button, a, summary, label";
const MOVED_PX = 8;
const LONGEST_TAP_MS = 1000;

/** When each element was last unsettled. That holds for all that is inside it too. @type {WeakMap<Element, number>} */
const unsettledAt = new WeakMap();

/** @param {Element} element */
export const unsettle = (element) => void unsettledAt.set(element, performance.now());

/** @param {Element} root */
const survey = (root) =>
  new Map(
    [...root.querySelectorAll(CONTROLS)]
      .filter((control) => !control.closest("[data-quick]"))
      .map((control) => [control, { box: control.getBoundingClientRect(), words: control.textContent }]),
  );

/** Runs `draw`, and notes which of `root`'s controls it disturbed. @param {Element} root @param {() => void} draw */
export function watchingControls(root, draw) {
  const before = survey(root);
  draw();
  for (const [control, { box, words }] of survey(root)) {
    const was = before.get(control);
    const still = was && Math.hypot(box.x - was.box.x, box.y - was.box.y) < MOVED_PX;
    if (!still || was.words !== words) unsettle(control);
  }
}

/** @param {Element} target @param {number} at */
function isUnsettled(target, at) {
  const ms = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--settle"));
  for (let element = /** @type {Element | null} */ (target); ms && element; element = element.parentElement) {
    if (at - (unsettledAt.get(element) ?? -Infinity) < ms) return true;
  }
  return false;
}

export function guardTaps() {
  let pressedAt = -Infinity;
  addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
  /** @param {MouseEvent} event */
  function judge(event) {
    const { target, timeStamp, detail: taps } = event;
    if (!taps || !(target instanceof Element) || target.closest("[data-quick]")) return;
    // A tap counts from when the finger came down. A screen reader clicks with no finger.
    if (isUnsettled(target, timeStamp - pressedAt < LONGEST_TAP_MS ? pressedAt : timeStamp)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const pressed = target.closest("button, a, summary");
    if (pressed) unsettle(pressed);
  }
  addEventListener("click", judge, { capture: true });
}
