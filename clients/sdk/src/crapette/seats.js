// Reading a view from the player's side.

import { characters } from "../words/names.js";

/** @import * as Api from "../api.js" */

const LONGEST_NAME = 16;

/** @param {Api.MatchView} view */
export const onlyWatching = ({ seat }) => seat === null;

/** The seat at the foot of the screen. A watcher stands behind the first. @param {Api.MatchView} view */
export const nearSeat = ({ seat }) => seat ?? 0;

/**
 * Mine, then theirs, which is missing while the match waits for somebody.
 * @param {Api.MatchView} view
 * @returns {[Api.MatchPlayer, Api.MatchPlayer | undefined]}
 */
export const sides = (view) => [view.players[nearSeat(view)], view.players[1 - nearSeat(view)]];

/** The piles from left to right: mine is beside my stock. @param {Api.MatchView} view */
export const pileOrder = (view) => [1 - nearSeat(view), nearSeat(view)];

/** Whether anybody is at the match but its two players. @param {Api.MatchView} view */
export const inCompany = ({ evening }) => Boolean(evening?.watchers.length);

/** @param {Api.MatchPlayer} player */
export const inRows = ({ rows }) => rows.reduce((sum, { size }) => sum + size, 0);

/** @param {Api.MatchView} view */
export const isOn = ({ phase }) => phase !== "waiting" && phase !== "finished";

/** A search, or the match that it led to. @param {Api.MatchView} view */
export const amongStrangers = ({ opponent, offered_by }) => opponent === "anyone" && !offered_by;

/** @param {Api.MatchView} view */
export const offeredByMe = (view) => !onlyWatching(view) && view.offered_by === sides(view)[0].id;

/** A challenge or a rematch that I have yet to answer. @param {Api.MatchView} view */
export const awaitsMyAnswer = (view) => !onlyWatching(view) && Boolean(view.offered_by && sides(view)[0].awaited);

/** @param {Api.MatchView} view */
export function mayTake(view) {
  const [mine] = sides(view);
  return view.phase === "playing" && !mine.in_hand && inRows(mine) > 0 && mine.rows.every(({ size }) => size <= 1);
}

/** Short enough for a line on the board. @param {string} name */
export function shortName(name) {
  const letters = characters(name);
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…`.replace(" …", "…") : name;
}

/** @param {Api.MatchView} view */
export const rival = (view) => shortName(sides(view)[1]?.name ?? "");

/** Of a player or a watcher. @param {Api.MatchView} view @param {string | null | undefined} id */
export const nameOf = ({ players, evening }, id) =>
  shortName([...players, ...(evening?.watchers ?? [])].find((each) => each.id === id)?.name ?? "");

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
