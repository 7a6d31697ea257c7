// Plays that show before the server has confirmed them.

/** @import * as Api from "../api.js" */
/** @import { Card } from "./cards.js" */
/** @typedef {{ card: Card, on: Card }} Move */

/** @param {Api.MatchView} view @param {Card} card */
export function rowOf(view, card) {
  return view.seat === null ? undefined : view.players[view.seat].rows.find(({ top }) => top === card);
}

/** A move whose card has been covered is `late`, and cannot stand. @param {Api.MatchView} confirmed @param {Move[]} moves */
export function withMoves(confirmed, moves) {
  /** @type {Api.MatchView} */
  const view = JSON.parse(JSON.stringify(confirmed));
  const late = moves.filter(({ card, on }) => {
    const pile = view.piles.find(({ top }) => top === on);
    const row = rowOf(view, card);
    if (!pile || !row) return true;
    Object.assign(pile, { top: card, size: pile.size + 1 });
    Object.assign(row, { top: null, size: row.size - 1 });
    return false;
  });
  return { view, late };
}
