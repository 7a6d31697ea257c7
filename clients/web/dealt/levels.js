// Dealt's fixed measures: the intensities and the terms.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/words.js";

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

/** The options of a `choice` of intensity. @returns {[string, Child][]} */
export const levels = () => INTENSITIES.map((level) => [level, [h(`i.pip.${level}`, icon(level)), levelName(level)]]);

export const fan = () =>
  h(
    ".fan",
    INTENSITIES.map((level) => h(`i.${level}`, icon(level))),
  );
