// A first match teaches each rule when it first matters.

import { fits } from "./cards.js";
import { inRows, mayTake, sides } from "./seats.js";

/** @import * as Api from "../api.js" */
/** @typedef {"play" | "wrap" | "goal" | "stuck" | "flip" | "take" | "call" | "called" | "round"} Lesson */

/** A lesson that was on the screen for less has not been read, and comes again. */
const READING_MS = 2000;
/** One that nothing ends gives way to the next after this long. */
const LONGEST_MS = 8000;

/** The lessons that this position is an example of, the most pressing first. @param {Api.MatchView} view @returns {Lesson[]} */
export function lessonsIn(view) {
  const [mine] = sides(view);
  if (!view.started) return [];
  if (view.phase === "claiming") return [inRows(mine) ? "called" : "call"];
  if (view.phase === "flipping") return [view.last_round ? "round" : "flip"];
  if (view.phase !== "playing") return [];
  const plays = mine.rows.flatMap(({ top: card }) =>
    view.piles.flatMap(({ top }) => (card && top && fits(card, top) ? card[0] + top[0] : [])),
  );
  const turningUp = mine.rows.some(({ top, size }) => size && !top);
  /** @type {(Lesson | false)[]} */
  const lessons = [
    plays.some((ranks) => ranks === "AK" || ranks === "KA") && "wrap",
    plays.length > 0 && "play",
    mayTake(view) && "take",
    !plays.length && !turningUp && "stuck",
    "goal",
  ];
  return lessons.filter((lesson) => lesson !== false);
}

export class Tutor {
  #learnt;
  #save;
  /** @type {Lesson | undefined} */
  #lesson;
  #since = 0;

  /** @param {string[]} learnt @param {(learnt: string[]) => void} save */
  constructor(learnt, save) {
    this.#learnt = new Set(learnt);
    this.#save = save;
  }

  /** The lesson to show now, if any. @param {Api.MatchView} view @param {number} now */
  teach(view, now) {
    const [fitting, shown, shownFor] = [lessonsIn(view), this.#lesson, now - this.#since];
    const holds = shown && fitting.includes(shown);
    const pressing = () => fitting.find((lesson) => !this.#learnt.has(lesson));
    if (holds && shownFor < (pressing() === shown ? LONGEST_MS : READING_MS)) return shown;
    if (shown && shownFor >= READING_MS) this.#save([...this.#learnt.add(shown)]);
    this.#since = now;
    return (this.#lesson = pressing());
  }

  startAgain() {
    this.#learnt.clear();
    this.#save([]);
  }
}
