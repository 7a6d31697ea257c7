// Dare cards, in words.

import { t } from "../words/language.js";
import { distinctNames } from "../words/names.js";
import { timeLeft } from "../words/times.js";
import { wordFor } from "./chat.js";
import { levelName } from "./levels.js";

/** @import * as Api from "../api.js" */
/** @import { LiveTable } from "./table.js" */
/** @typedef {Pick<Api.TableCard, "id" | "text" | "intensity">} AnyCard In a hand, or served. */

/** Drawing a full table asks for hundreds of names. @type {WeakMap<object, Map<string, string>>} */
const NAMES = new WeakMap();

/** Isolated, and told from a namesake's. @param {Api.TableView | null} view @param {string | null | undefined} id */
export function nameAt(view, id) {
  if (view && !NAMES.has(view)) {
    // Somebody who has left and knocks again is in two of these lists.
    const people = new Map([...view.players, ...view.knocks, ...view.invited].map((one) => [one.id, one]));
    NAMES.set(view, distinctNames([...people.values()]));
  }
  return (view && NAMES.get(view)?.get(id ?? "")) ?? t("dealt.somebody");
}

/** @param {AnyCard} card */
export const textOf = (card) => card.text ?? t("dealt.hidden");

/** @param {Api.TableCard} card */
export const isOpen = ({ state }) => state === "waiting" || state === "pending";

/** The cards that wait for my answer. @param {Api.TableView} view */
export const questions = (view) => view.cards.filter(({ state, target }) => state === "waiting" && target === view.me);

/** Who sent it to whom, and where it stands. @param {LiveTable} table @param {Api.TableCard} card */
export const journey = (table, card) => ({
  who: `${table.name(card.sender)} → ${table.name(card.target)}`,
  state: t(`dealt.state.${card.state}`, { time: card.answer_by ? timeLeft(table.client.until(card.answer_by)) : "" }),
});

/** Who wrote one of the players' own dares, or null. @param {LiveTable} table @param {Api.TableCard} card */
export const byline = (table, { author }) => (author ? t("dealt.writtenBy", { name: table.name(author) }) : null);

/**
 * What I can do with a card that has been accepted. `wait` says when I can nudge it, if not now.
 * @param {LiveTable} table
 * @param {Api.TableCard} card
 */
export function followUps(table, card) {
  const wait = table.client.until(card.nudge_at);
  /** @type {{ action: "fulfil" | "nudge" | "unfulfil", label: string, mark: string, main: boolean }[]} */
  const all = [
    { action: "fulfil", label: t("dealt.markDone"), mark: "done", main: true },
    { action: "nudge", label: t("dealt.nudge"), mark: "bell", main: false },
    { action: "unfulfil", label: t("dealt.undo"), mark: "back", main: false },
  ];
  return {
    actions: all.filter(({ action }) =>
      action === "unfulfil" ? table.client.until(card.undo_until) > 0 : card.actions.includes(action),
    ),
    wait: wait > 0 ? t("dealt.nudgeIn", { time: timeLeft(wait) }) : null,
  };
}

/** @type {("accept" | "counter" | "shield" | "refuse")[]} */
const ANSWERS = ["accept", "counter", "shield", "refuse"];
const ANSWER_MARKS = { accept: "done", counter: "counter", shield: "shield", refuse: "close" };

/** A code in `why_not`, in a few words. @param {string | undefined} code @param {Api.TablePlayer | undefined} other to whom the card would go */
function obstacle(code, other) {
  if (code === "above_their_limit" && other) return t("dealt.aboveTheirs", { limit: levelName(other.limit) });
  if (code === "above_your_limit") return t("dealt.aboveYours");
  if (code === "no_counter" || code === "no_shield") return t("dealt.noneLeft");
  if (code === "awaiting_answer") return t("dealt.notAnswered");
  if (code === "unavailable") return t("dealt.blockedThem");
  if (code === "table_ended") return t("dealt.tableEnded");
  return t("dealt.notNow");
}

/** The four answers to a card. `about` is what each costs, or why it is not `allowed`. @param {LiveTable} table @param {Api.TableCard} card */
export function answersTo(table, card) {
  const costs = {
    accept: t("dealt.acceptCost"),
    counter: t("dealt.counterCost"),
    shield: t("dealt.shieldCost"),
    refuse: table.seat()?.hand_size ? t("dealt.refuseCost") : t("dealt.nothingToSteal"),
  };
  return ANSWERS.map((action) => {
    const allowed = card.actions.includes(action);
    const about = allowed ? costs[action] : obstacle(card.why_not[action], table.seat(card.sender));
    return { action, allowed, about, label: t(`dealt.answer.${action}`), mark: ANSWER_MARKS[action] };
  });
}

/** The other seated players, each with why a card in my hand cannot go to them, or null, and their `wordFor`. @param {LiveTable} table @param {AnyCard} card */
export function targetsOf(table, { id: cardId }) {
  const { players = [], hand = [], me } = table.view ?? {};
  const card = hand.find(({ id }) => id === cardId);
  return players
    .filter(({ id, seated }) => seated && id !== me)
    .map((player) => {
      const { id } = player;
      const whyNot = card ? obstacle(card.why_not[id], player) : t("dealt.notInHand");
      return { id, name: table.name(id), whyNot: card?.targets.includes(id) ? null : whyNot, word: wordFor(table, id) };
    });
}

/**
 * What to tell the player who has just done something with a card.
 * @param {Api.TableView | null} before
 * @param {Api.TableView} view
 * @param {string} id of the card
 * @param {string} action
 * @param {{ to?: string, report?: string | null }} [body]
 */
export function outcome(before, view, id, action, body) {
  const card = before?.cards.find((one) => one.id === id);
  const stolen = action === "refuse" && before?.hand.find((mine) => view.hand.every((kept) => kept.id !== mine.id));
  if (stolen) return t("dealt.steals", { name: nameAt(view, card?.sender), dare: textOf(stolen) });
  if (action === "serve") return t("dealt.servedTo", { name: nameAt(view, body?.to) });
  if (action === "nudge") return t("dealt.nudged", { name: nameAt(view, card?.target) });
  if (action === "veto") return body?.report ? t("dealt.vetoedAndReported") : t("dealt.vetoDone");
  if (action === "fulfil") return t("dealt.wellDone");
  if (action === "unfulfil") return t("dealt.undone");
  if (action === "report") return t("dealt.reported");
  return t(`dealt.answered.${action}`, { name: nameAt(view, card?.sender) });
}
