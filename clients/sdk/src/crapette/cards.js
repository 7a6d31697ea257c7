// Playing cards: which fit, and what they are called.

import { cards, t } from "../words/language.js";

/** @import * as Api from "../api.js" */
/** @typedef {string} Card A rank (`A 2 3 4 5 6 7 8 9 T J Q K`) and a suit (`S H D C`), such as "TD". */

const RANKS = "A23456789TJQK";

/**
 * Whether a card is one rank above or below a pile's top. King and ace are neighbours. This is the
 * one rule that a client needs, since a play must show before the server has judged it.
 * @param {Card} card
 * @param {Card | null} top
 */
export function fits(card, top) {
  return !!top && [1, 12].includes(Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0])));
}

/** @param {Card | null} card */
export function cardName(card) {
  if (!card) return t("crapette.nothing");
  const rank = "ATJQK".includes(card[0]) ? t(`crapette.rank.${card[0]}`) : card[0];
  return t("crapette.card", { rank, suit: t(`crapette.suit.${card[1]}`) });
}

/** For a screen reader. @param {Api.Heap} row @param {number} at */
export function rowLabel({ top, size }, at) {
  const shown = size && !top ? t("crapette.hidden") : cardName(top);
  return t("crapette.row", { number: at + 1, shown, cards: cards(size) });
}

export const crapetteRules = () =>
  ["deal", "race", "playing", "stuck", "hand", "call", "dropouts", "evening"].map((rule) => ({
    title: t(`crapette.rule.${rule}.title`),
    text: t(`crapette.rule.${rule}.text`),
  }));
