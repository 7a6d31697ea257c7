// Playing a card by tap, by drag, or with the keys 1 to 5.

import { animate, pileOrder } from "./board.js";

const DRAG_PX = 14;

/** Returns the function that stops listening. */
export function listen(root, match) {
  const rows = () => [...root.querySelectorAll(".mine .row")];
  const held = new Map(); // by pointer, since a race is played with two thumbs
  let lifted = -Infinity;

  function play(row, piles) {
    const card = row?.querySelector("[data-card]");
    if (!card || piles.some((pile) => match.play(card.dataset.card, pile))) return;
    const from = card.style.translate;
    card.style.translate = "";
    animate(card, { translate: from ? [from, "0 0"] : ["0", "-5px", "5px", "-3px", "0"] }, 220);
  }

  const handlers = {
    pointerdown(event) {
      const card = event.target.closest(".mine [data-card]");
      if (card && event.button === 0) held.set(event.pointerId, { card, x: event.clientX, y: event.clientY });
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
      const order = pileOrder(match.view);
      // Anywhere towards a pile will do: nobody aims well in a race.
      const aimed = grip.y - clientY > DRAG_PX * 2 ? [order[Number(clientX > root.clientWidth / 2)]] : [];
      play(grip.card.parentNode, type === "pointercancel" ? [] : grip.dragged ? aimed : order);
    },
    // Enter, and screen readers, click with no pointer.
    click({ target, timeStamp }) {
      const row = target.closest(".mine .row");
      if (row && timeStamp - lifted > 400) play(row, pileOrder(match.view));
    },
    mousedown: (event) => event.target.closest(".row") && event.preventDefault(),
    keydown(event) {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog") || !rows().length) return;
      const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code)?.[1];
      const order = pileOrder(match.view);
      if (digit) play(rows()[digit - 1], event.shiftKey ? order.reverse() : order);
      else if (event.code === "Space" && !event.target.closest("button")) root.querySelector(".foot button")?.click();
    },
  };
  handlers.pointercancel = handlers.pointerup;

  const stop = new AbortController();
  for (const [type, handler] of Object.entries(handlers)) document.addEventListener(type, handler, { signal: stop.signal });
  return () => stop.abort();
}
