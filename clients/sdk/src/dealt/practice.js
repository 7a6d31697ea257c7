// What a practice table teaches.

import { t } from "../words/language.js";

/** @import * as Api from "../api.js" */

/** @param {Api.TableView} view */
function lesson(view) {
  const toMe = view.cards.filter(({ target }) => target === view.me);
  if (toMe.some(({ state }) => state === "waiting")) return "answer";
  if (view.cards.some(({ state }) => state === "waiting")) return "wait";
  if (!view.cards.some(({ served_by }) => served_by === view.me)) return "serve";
  return toMe.some(({ state }) => state === "pending") ? "do" : "more";
}

/** The next thing worth trying. @param {Api.TableView} view */
export const practiceLesson = (view) => t(`dealt.lesson.${lesson(view)}`);
