// A moment's confetti.

import { h } from "./dom.js";

const PIECES = 28;

export function celebrate() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const pieces = Array.from({ length: PIECES }, (_, at) => h(`i.hue${at % 6}`));
  const burst = h(".confetti", { "aria-hidden": true }, pieces);
  document.body.append(burst);
  const flights = pieces.map((piece) => {
    const [x, y] = [(Math.random() - 0.5) * 90, 10 + Math.random() * 35];
    const frames = [
      { translate: "0 0", easing: "ease-out" },
      { translate: `${x * 0.7}vw ${-y}vh`, opacity: 1, offset: 0.35, easing: "ease-in" },
      { translate: `${x}vw 40vh`, rotate: `${x * 20}deg`, opacity: 0 },
    ];
    return piece.animate(frames, { duration: 1100 + Math.random() * 500, fill: "forwards" }).finished;
  });
  Promise.allSettled(flights).then(() => burst.remove());
}
