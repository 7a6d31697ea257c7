// The names of Dealt's intensities and terms.

import { cards, t } from "../words/language.js";
import { timeLeft } from "../words/times.js";

/** @import * as Api from "../api.js" */

/** From mild to bold. @type {Api.Intensity[]} */
export const INTENSITIES = ["suave", "picante", "intenso", "infernal"];

/** How long each term lasts, and how many dares a hand holds. @type {Record<Api.Term, { hours: number, hand: number }>} */
export const TERMS = {
  night: { hours: 12, hand: 5 },
  weekend: { hours: 60, hand: 8 },
  fortnight: { hours: 14 * 24, hand: 12 },
  month: { hours: 30 * 24, hand: 15 },
};

/** @param {Api.Intensity} level */
export const levelName = (level) => t(`shared.level.${level}`);

/** @param {string} term */
export const termName = (term) => t(`shared.term.${term}`);

/** @param {Api.Intensity} level @param {Api.Intensity} limit */
export const isAbove = (level, limit) => INTENSITIES.indexOf(level) > INTENSITIES.indexOf(limit);

/** The terms that a host chooses from. */
export const termOptions = () =>
  Object.entries(TERMS).map(([term, { hours, hand }]) => {
    const length = hours > 72 ? timeLeft(hours * 3600_000) : t("shared.unit.hours", { count: hours });
    return { term: /** @type {Api.Term} */ (term), name: termName(term), about: `${length} · ${cards(hand)}` };
  });

/** A table's deck and term, in a line. @param {{ deck_name?: string | null, term: Api.Term, remote?: boolean }} table */
export const described = ({ deck_name, term, remote }) =>
  [deck_name ?? t("dealt.ownDeck"), termName(term), remote && t("dealt.remote")].filter(Boolean).join(" · ");

export const dealtRules = () =>
  ["table", "ownDares", "serving", "answering", "silence", "doing", "limit", "talk", "end"].map((rule) => ({
    title: t(`dealt.rule.${rule}.title`),
    text: t(`dealt.rule.${rule}.text`),
  }));
