// What a change on the board should sound and feel like.

import { onlyWatching, sides } from "./seats.js";

/** @import * as Api from "../api.js" */
/** @typedef {"found" | "flip" | "mine" | "theirs" | "refused" | "tick" | "call" | "slap" | "paused" | "won" | "lost"} Cue */

/** How each sounds: its notes in hertz, and the seconds that each lasts. @type {Record<Cue, [number[], number]>} */
export const TUNES = {
  found: [[523, 784], 0.14],
  flip: [[880], 0.14],
  mine: [[660], 0.06],
  theirs: [[392], 0.06],
  refused: [[196, 147], 0.07],
  tick: [[440], 0.05],
  call: [[659, 784, 988], 0.08],
  slap: [[110], 0.1],
  paused: [[440, 330], 0.14],
  won: [[523, 659, 784, 1047], 0.14],
  lost: [[392, 330, 262], 0.2],
};

/** @param {Api.MatchView} view */
const onPiles = ({ piles }) => piles[0].size + piles[1].size;

/** Whether a hand has just come down on the smaller pile. @param {Api.MatchView} before @param {Api.MatchView} view */
export const slapped = (before, view) =>
  before.phase === "claiming" && (view.round > before.round || view.reason === "out");

/** @param {Api.MatchView} before @param {Api.MatchView} view @returns {Cue | undefined} */
export function cueFor(before, view) {
  const [mine] = sides(view);
  if (before.phase === view.phase) {
    if (view.phase !== "playing" || onPiles(view) <= onPiles(before)) return;
    const held = sides(before)[0].rows.map(({ top }) => top);
    return view.piles.some(({ top }) => top && held.includes(top)) ? "mine" : "theirs";
  }
  if (view.phase === "finished") {
    return view.winner ? (view.winner === mine.id || onlyWatching(view) ? "won" : "lost") : undefined;
  }
  if (before.phase === "waiting") return "found";
  if (view.phase === "claiming") return "call";
  if (view.phase === "paused") return mine.connected ? "paused" : undefined;
  return view.phase === "playing" ? "flip" : undefined;
}
