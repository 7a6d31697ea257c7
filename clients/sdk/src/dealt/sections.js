// A table's served cards, sorted by what they ask of the reader.

import { t } from "../words/language.js";
import { isOpen, questions } from "./cards.js";

/** @import * as Api from "../api.js" */
/**
 * @typedef {object} Section
 * @property {string} key
 * @property {string} title With its count.
 * @property {Api.TableCard[]} cards To show at once, newest first.
 * @property {{ label: string, cards: Api.TableCard[], hidden: string | null } | null} folded
 *   To show when asked for. `hidden` is one line for all that the reader may not read.
 */

const SHOWN = 3;
const QUESTIONS_SHOWN = 2;

/** @param {Api.TableView} view */
const owing = ({ cards, me }) => cards.filter(({ state, target }) => state === "pending" && target === me);

/** @param {Api.TableView} view @param {Api.CardState} wanted */
const sent = ({ cards, me }, wanted) => cards.filter(({ state, sender }) => state === wanted && sender === me);

/** What I must answer, what I owe and what I am owed. Each `key` is a section's. @param {Api.TableView} view */
export const glance = (view) =>
  Object.entries({ questions: questions(view), owing: owing(view), owed: sent(view, "pending") }).map(
    ([key, { length }]) => ({ key, count: length, label: t(`dealt.glance.${key}`) }),
  );

/** @param {string} key @param {Api.TableCard[]} all in the order to show @param {number} shown @returns {Section} */
function section(key, all, shown) {
  const title = `${t(`dealt.section.${key}`)} · ${all.length}`;
  // One that I can still act on stays, though I may not read it.
  const listed = all.filter(({ text, actions }) => text || actions.length);
  const [cards, count] = [listed.slice(0, shown), all.length - listed.length];
  const hidden = count ? t("dealt.hiddenCards", { count }) : null;
  const label = cards.length ? t("dealt.moreCards", { count: all.length - cards.length }) : title;
  const folded = cards.length < all.length ? { label, cards: listed.slice(shown), hidden } : null;
  return { key, title, cards, folded };
}

/** @param {[key: string, cards: Api.TableCard[], shown: number][]} groups */
const newestFirst = (groups) =>
  groups.flatMap(([key, cards, shown]) => (cards.length ? section(key, [...cards].reverse(), shown) : []));

/** The cards that wait for my answer, the most urgent first. Null if there is none. @param {Api.TableView} view */
export function questionSection(view) {
  const all = questions(view).sort((a, b) => Date.parse(a.answer_by ?? "") - Date.parse(b.answer_by ?? ""));
  return all.length ? section("questions", all, QUESTIONS_SHOWN) : null;
}

/** Every other served card, in sections that are not empty. One with no `cards` is only its fold. @param {Api.TableView} view */
export function sections(view) {
  const { cards, me, summary } = view;
  if (summary)
    return newestFirst([
      ["unfinished", cards.filter(({ id }) => summary.unfinished.includes(id)), SHOWN],
      ["unanswered", cards.filter(({ id }) => summary.unanswered.includes(id)), 0],
      ["all", cards, 0],
    ]);
  return newestFirst([
    ["owing", owing(view), SHOWN],
    ["owed", sent(view, "pending"), SHOWN],
    ["undoable", cards.filter(({ undo_until }) => undo_until), 1],
    ["waiting", sent(view, "waiting"), SHOWN],
    ["others", cards.filter((card) => isOpen(card) && ![card.sender, card.target].includes(me)), 0],
    ["played", cards.filter((card) => !isOpen(card) && !card.undo_until), 0],
  ]);
}
