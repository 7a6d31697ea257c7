// The quality of a player's connection, as the server has timed it.

import { t } from "../words/language.js";

/** @import * as Api from "../api.js" */

const GOOD_MS = 120;
const FAIR_MS = 300;

/** @param {Api.MatchPlayer} player */
export function quality({ connected, round_trip_ms: ms }, online = true) {
  if (!connected || !online) return "lost";
  if (typeof ms !== "number") return "untimed";
  return ms < GOOD_MS ? "good" : ms < FAIR_MS ? "fair" : "poor";
}

/** @param {Api.MatchPlayer} player */
export const qualityInWords = (player, online = true) =>
  t(`crapette.quality.${quality(player, online)}`, { ms: player.round_trip_ms ?? 0 });
