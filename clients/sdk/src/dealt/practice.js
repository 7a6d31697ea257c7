// What a practice table teaches.

import { t } from "../words/language.js";

/** @import * as Api from "../api.js" */

/** @param {Api.TableView} view */
const mine = (view) => view.cards.filter(({ served_by }) => served_by === view.me);

/** @param {Api.TableCard} card */
function botsAnswer({ counters, state }) {
  if (counters) return "countered";
  return state === "pending" || state === "done" ? "accepted" : state;
}

/** What the bot made of my last card, and what that answer means. Null before it has answered. @param {Api.TableView} view */
export function practiceNews(view) {
  const [last] = mine(view).slice(-1).map(botsAnswer);
  return ["accepted", "countered", "shielded", "refused"].includes(last) ? t(`dealt.bot.${last}`) : null;
}

/** The bot has given its last kind of answer, or there is nothing left to serve it. @param {Api.TableView} view */
export const practiceIsDone = (view) =>
  mine(view).some((card) => botsAnswer(card) === "refused") ||
  (view.hand.every(({ text }) => !text) && !view.cards.some((c) => c.state === "waiting" && c.sender === view.me));

/** @param {Api.TableView} view */
function lesson(view) {
  const toMe = view.cards.filter(({ target }) => target === view.me);
  if (practiceIsDone(view)) return "finish";
  if (view.cards.some(({ state, sender }) => state === "waiting" && sender === view.me)) return "wait";
  if (toMe.some(({ state }) => state === "waiting") && toMe.length < 2) return "answer";
  if (!mine(view).length) return "serve";
  const owing = toMe.some(({ state }) => state === "pending");
  return owing && !toMe.some(({ state }) => state === "done") ? "do" : "more";
}

/** The next thing worth trying. @param {Api.TableView} view */
export const practiceLesson = (view) => t(`dealt.lesson.${lesson(view)}`);
