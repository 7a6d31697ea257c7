// Playing a card by tap, by drag, or with the keys 1 to 5; and slapping a pile.

import { pileOrder } from "../sdk.js";
import { animate } from "./board.js";

/** @import { MatchScene } from "../sdk.js" */
/** @typedef {{ x: number, y: number }} Point */

const DRAG_PX = 14;

/** @param {Event} event @param {string} selector */
const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** Returns the function that stops listening. @param {HTMLElement} root @param {MatchScene} scene */
export function listen(root, scene) {
  const rows = () => [...root.querySelectorAll(".mine .row")];
  const held = new Map(); // by pointer, since a race is played with two thumbs
  const leftToRight = () => (scene.view ? pileOrder(scene.view) : []);
  let lifted = -Infinity;

  /** @param {Element | null} row @param {number[]} piles */
  function play(row, piles) {
    const card = /** @type {HTMLElement | null} */ (row?.querySelector("[data-card]"));
    if (!card || scene.view?.seat === null || scene.play(card.dataset.card ?? "", piles)) return;
    const from = card.style.translate;
    card.style.translate = "";
    animate(card, { translate: from ? [from, "0 0"] : ["0", "-5px", "5px", "-3px", "0"] }, 220);
  }

  /** @param {Event} event */
  function slap(event) {
    const pile = within(event, ".pile");
    if (pile) scene.slap(Number(pile.getAttribute("data-pile")));
  }

  // The nearer pile, if the drag went some way towards it: nobody aims well in a race.
  /** @param {Point} grip @param {number} x @param {number} y */
  function aimedAt(grip, x, y) {
    /** @param {Element} pile @param {Point} from */
    const distance = (pile, from) => {
      const box = pile.getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - from.x, box.y + box.height / 2 - from.y);
    };
    const [nearer] = [...root.querySelectorAll(".pile")].sort((a, b) => distance(a, { x, y }) - distance(b, { x, y }));
    return distance(nearer, grip) - distance(nearer, { x, y }) > DRAG_PX
      ? [Number(nearer.getAttribute("data-pile"))]
      : [];
  }

  /** @type {Record<string, (event: PointerEvent & KeyboardEvent) => unknown>} */
  const handlers = {
    pointerdown(event) {
      slap(event); // as the hand comes down, and not as it lifts
      const card = within(event, ".mine [data-card]");
      if (card && event.button === 0 && scene.view?.seat !== null)
        held.set(event.pointerId, { card, x: event.clientX, y: event.clientY });
    },
    pointermove({ pointerId, clientX, clientY }) {
      const grip = held.get(pointerId);
      if (!grip) return;
      const [dx, dy] = [clientX - grip.x, clientY - grip.y];
      grip.dragged ||= Math.hypot(dx, dy) > DRAG_PX;
      if (grip.dragged) grip.card.style.translate = `${dx}px ${dy}px`;
    },
    pointerup({ type, pointerId, clientX, clientY, timeStamp }) {
      const grip = held.get(pointerId);
      held.delete(pointerId);
      if (!grip?.card.isConnected) return;
      lifted = timeStamp;
      const piles = grip.dragged ? aimedAt(grip, clientX, clientY) : leftToRight();
      play(grip.card.parentNode, type === "pointercancel" ? [] : piles);
    },
    // Enter, and screen readers, click with no pointer.
    click(event) {
      if (!event.detail) slap(event);
      const row = within(event, ".mine .row");
      if (row && event.timeStamp - lifted > 400) play(row, leftToRight());
    },
    mousedown: (event) => within(event, ".row") && event.preventDefault(),
    keydown(event) {
      if (
        event.repeat ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        document.querySelector("dialog") ||
        !rows().length
      )
        return;
      const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code)?.[1];
      const order = leftToRight();
      if (digit) play(rows()[Number(digit) - 1], event.shiftKey ? order.reverse() : order);
      else if (event.code === "Space" && !within(event, "button"))
        /** @type {HTMLElement | null} */ (root.querySelector(".foot button"))?.click();
    },
  };
  handlers.pointercancel = handlers.pointerup;

  const stop = new AbortController();
  for (const [type, handler] of Object.entries(handlers)) {
    document.addEventListener(type, (event) => scene.view && handler(/** @type {any} */ (event)), {
      signal: stop.signal,
    });
  }
  return () => stop.abort();
}
