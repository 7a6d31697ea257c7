// Reading a view from the player's side.

import { characters } from "../words/names.js";

/** @import * as Api from "../api.js" */

const LONGEST_NAME = 16;

/** Mine, then theirs, which is missing while the match waits for somebody. @param {Api.MatchView} view */
export const sides = ({ players, seat }) => [players[seat], players[1 - seat]];

/** The piles from left to right: mine is beside my stock. @param {Api.MatchView} view */
export const pileOrder = ({ seat }) => [1 - seat, seat];

/** @param {Api.MatchPlayer} player */
export const inRows = ({ rows }) => rows.reduce((sum, { size }) => sum + size, 0);

/** @param {Api.MatchView} view */
export const isOn = ({ phase }) => phase !== "waiting" && phase !== "finished";

/** A search, or the match that it led to. @param {Api.MatchView} view */
export const amongStrangers = ({ opponent, offered_by }) => opponent === "anyone" && !offered_by;

/** @param {Api.MatchView} view */
export const offeredByMe = (view) => view.offered_by === sides(view)[0].id;

/** @param {Api.MatchView} view */
export function mayTake(view) {
  const [mine] = sides(view);
  return view.phase === "playing" && !mine.in_hand && inRows(mine) > 0 && mine.rows.every(({ size }) => size <= 1);
}

/** The rival's name, short enough for a line on the board. @param {Api.MatchView} view */
export function rival(view) {
  const name = sides(view)[1]?.name ?? "";
  const letters = characters(name);
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…`.replace(" …", "…") : name;
}

/**
 * Whether a search has just come to nothing through no choice or fault of this player's.
 * @param {Api.MatchView} before
 * @param {Api.MatchView} view
 */
export function stoodUp(before, view) {
  const [mine] = sides(before);
  if (before.phase === "finished" || view.phase !== "finished" || view.started || !amongStrangers(view)) return false;
  return view.why === "no_show" ? mine.ready : view.ended_by !== mine.id && !view.winner;
}
