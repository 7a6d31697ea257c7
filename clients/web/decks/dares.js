// What the editor and the import both know of a dare: its limits, and how it looks in a list.

import { levelName, t } from "../sdk.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";

/** @import { Cell } from "../store.js" */

export const FEWEST = 5;
export const MOST = 2000;
export const LONGEST = 280;
export const LONGEST_NAME = 40;
/** Rows drawn at a time, which is what keeps a deck of thousands quick. */
export const PAGE = 40;

/** Texts that differ only in case, accents, spaces or punctuation are one dare. @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u0302\u0308\ufe0f\p{Cf}\p{P}\s]/gu, "") || text;

/** @type {WeakMap<object, string>} */
const keys = new WeakMap();

/** @param {{ text: string }} dare */
export function keyOf(dare) {
  const key = keys.get(dare) ?? folded(dare.text);
  keys.set(dare, key);
  return key;
}

/** @param {number} count */
export function requireEnough(count) {
  if (count < FEWEST) throw refusal(t("decks.tooFew", { least: FEWEST, found: count }));
}

/** @param {{ text: string, intensity?: Api.Intensity | null, adult?: boolean }} dare @param {Child} [more] */
export const face = ({ text, intensity, adult }, more) => [
  h("i.pip", { class: intensity }, icon(intensity ?? "rules")),
  h(
    "span",
    h("span.wording", { dir: "auto" }, text),
    h("small", intensity ? levelName(intensity) : t("decks.noLevelYet"), adult && ` · ${t("decks.adultsOnly")}`, more),
  ),
];

/**
 * The first rows of a long list, and a button for more.
 * @template T
 * @param {T[]} all
 * @param {Cell<number>} shown
 * @param {(item: T) => Child} row
 */
export const paged = (all, shown, row) =>
  h(
    ".stack.dares",
    { key: "dares" },
    all.slice(0, shown.value).map(row),
    all.length > shown.value &&
      button(t("decks.showMore", { count: all.length - shown.value }), () => (shown.value += PAGE), ".quiet"),
  );
