// The quality of a player's connection, as the server has timed it.

import { quality, qualityInWords } from "../sdk.js";
import { h } from "../ui/dom.js";

/** @param {Api.MatchPlayer} player */
export const signalBars = (player, online = true) =>
  !player.bot &&
  h(
    "span.signal",
    { role: "img", "aria-label": qualityInWords(player, online), "data-quality": quality(player, online) },
    [h("i"), h("i"), h("i")],
  );
