// Where everything is on the felt. It is worked out, not measured, so that a card knows at once where to fly.

import { TALLER } from "./playing-card";

export type Point = { x: number; y: number };

/** How far a finger must go before it is a drag, and how much nearer to a pile before it is aimed. */
export const DRAG = 14;
export const STATUS_HEIGHT = 60;

const ROWS = 5;

export function layOut(room: { width: number; height: number }) {
  const card = Math.min(room.width * 0.18, (room.height - STATUS_HEIGHT) / 6.1, 104);
  const width = Math.min(room.width, card * 6.2);
  const [pile, stock, rowHeight] = [card * 1.3, card * 0.8, card * 1.68];
  const myTop = room.height - rowHeight;
  const middle = (rowHeight + myTop - STATUS_HEIGHT) / 2 - 8;
  const gap = (width - 2 * pile - 2 * stock) / 3;
  return {
    width,
    card,
    pile,
    stock,
    rowHeight,
    middle,
    /** How much lower each card of a row lies than the one under it. */
    step: card * 0.07,
    statusTop: myTop - STATUS_HEIGHT,
    row: (at: number, mine: boolean): Point => ({ x: (at * (width - card)) / (ROWS - 1), y: mine ? myTop : 0 }),
    pileAt: (side: number): Point => ({ x: stock + gap + side * (pile + gap), y: middle - (pile * TALLER) / 2 }),
    stockAt: (mine: boolean): Point => ({ x: mine ? width - stock : 0, y: middle - (stock * TALLER) / 2 }),
  };
}

export type Layout = ReturnType<typeof layOut>;

/** The side of the nearer pile, if a drag went some way towards it: nobody aims well in a race. */
export function aimedAt(layout: Layout, row: number, drag: Point): number | null {
  const start = layout.row(row, true);
  const inset = (layout.pile - layout.card) / 2;
  const distance = (side: number, { x, y }: Point) =>
    Math.hypot(layout.pileAt(side).x + inset - start.x - x, layout.pileAt(side).y + inset - start.y - y);
  const side = distance(0, drag) <= distance(1, drag) ? 0 : 1;
  return distance(side, { x: 0, y: 0 }) - distance(side, drag) > DRAG ? side : null;
}

export const placed = ({ x, y }: Point) => ({ position: "absolute", left: x, top: y }) as const;
