// The quality of a player's connection, as the server has timed it.

import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";

const GOOD_MS = 120;
const FAIR_MS = 300;

/** @param {Api.MatchPlayer} player @param {boolean} online */
function quality({ connected, round_trip_ms: ms }, online) {
  if (!connected || !online) return "lost";
  if (typeof ms !== "number") return "untimed";
  return ms < GOOD_MS ? "good" : ms < FAIR_MS ? "fair" : "poor";
}

/** @param {Api.MatchPlayer} player */
export const qualityInWords = (player, online = true) =>
  t(`crapette.quality.${quality(player, online)}`, { ms: player.round_trip_ms ?? 0 });

/** @param {Api.MatchPlayer} player */
export const signalBars = (player, online = true) =>
  !player.bot &&
  h(
    "span.signal",
    { role: "img", "aria-label": qualityInWords(player, online), "data-quality": quality(player, online) },
    [h("i"), h("i"), h("i")],
  );
