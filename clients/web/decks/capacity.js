// Which terms a deck can serve, and for how many players (D10).

import { INTENSITIES, TERMS, isAbove, levelName, t, termName } from "../sdk.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { keyOf } from "./dares.js";

/** @import { Cell } from "../store.js" */
/** @import { Dare } from "./changes.js" */

const MOST_PLAYERS = 10;

/** Only adults go above `suave`, so only there are a deck's adult dares left out. @param {Dare[]} dares @param {Api.Intensity} limit */
const within = (dares, limit) =>
  new Set(dares.filter((dare) => !isAbove(dare.intensity, limit) && !(dare.adult && limit === "suave")).map(keyOf))
    .size;

/** @param {number} dares @param {number} hand */
function verdict(dares, hand) {
  const players = Math.min(MOST_PLAYERS, Math.floor(dares / hand));
  if (!players) return t("decks.needsMore", { count: hand - dares });
  return players > 1 ? t("decks.servesPlayers", { players }) : t("decks.handsOverlap");
}

/** @param {Dare[]} dares @param {Cell<Api.Intensity>} limit */
export function capacity(dares, limit) {
  const [count, terms] = [within(dares, limit.value), Object.entries(TERMS)];
  const served = terms.filter(([, { hand }]) => count >= hand).length;
  /** @param {Event} event */
  const onchange = ({ target }) =>
    (limit.value = /** @type {Api.Intensity} */ (/** @type {HTMLSelectElement} */ (target).value));
  const children = INTENSITIES.map((level) =>
    h("option", { value: level, selected: level === limit.value }, levelName(level)),
  );
  return h(
    "details.panel.capacity",
    { key: "capacity" },
    h("summary", t("decks.serves", { served, all: terms.length, limit: levelName(limit.value) })),
    h(
      ".stack",
      field(t("decks.lowestLimit"), "limit", { tag: "select", onchange, children }),
      terms.map(([term, { hand }]) =>
        h(
          "p",
          icon(count >= hand ? "done" : "close"),
          h("span", h("b", termName(term)), h("small", verdict(count, hand))),
        ),
      ),
    ),
  );
}
