// The one store. State lives in cells, and the screen and its sheets are drawn again from them
// whenever one is set.

/** @type {Set<() => void>} */
const subscribers = new Set();
/** @type {Set<() => void>} */
const resets = new Set();
let due = false;

/**
 * A piece of state. Replace its `value`; changing it in place draws nothing.
 * @template T
 */
export class Cell {
  #value;

  /** @param {T} initial */
  constructor(initial) {
    this.#value = initial;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    changed();
  }
}

/**
 * A cell that outlives screens. It is emptied when the player changes, so nobody sees another's.
 * @template T
 * @param {T} initial
 */
export function playerCell(initial) {
  const cell = new Cell(initial);
  onReset(() => (cell.value = initial));
  return cell;
}

/** @param {() => unknown} forget */
export const onReset = (forget) => void resets.add(forget);

export const resetStore = () => resets.forEach((forget) => forget());

/** @param {() => void} draw */
export function subscribe(draw) {
  subscribers.add(draw);
  return () => void subscribers.delete(draw);
}

/** Asks for a drawing. Changes made together share one. */
export function changed() {
  if (due) return;
  due = true;
  queueMicrotask(() => due && redraw());
}

/** Draws at once, for whoever must measure the result. */
export function redraw() {
  due = false;
  for (const draw of [...subscribers]) draw();
}
