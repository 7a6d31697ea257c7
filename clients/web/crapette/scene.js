// A match in play: the board, with what it says, teaches and sounds like as the views come.

import { client } from "../session.js";
import { readJson, writeJson } from "../storage.js";
import { changed, redraw } from "../store.js";
import { h } from "../ui/dom.js";
import { speak } from "../ui/feedback.js";
import { t } from "../ui/words.js";
import { board, withMotion } from "./board.js";
import { cardName } from "./cards.js";
import { cueFor } from "./cues.js";
import { signal } from "./effects.js";
import { lastRound } from "./endings.js";
import { prompt, secondsTo } from "./prompts.js";
import { isOn, rival, sides } from "./seats.js";
import { Tutor } from "./tutor.js";

/** @import { LiveMatch } from "../client.js" */

const ASIDE_MS = 1500;
const EXPLANATION_MS = 4000;
/** The gold button takes one press, and wakes again in case that frame was lost. */
const PRESSED_MS = 1500;

export class Scene {
  tutor = new Tutor(readJson("dealt.learnt", []), (learnt) => writeJson("dealt.learnt", learnt));
  #main;
  #match;
  /** What each pile showed before its top card. @type {(string | false | null)[]} */
  #under = [];
  #aside = { text: "", until: 0 };
  #pressed = { action: "", until: 0 };
  #count = 0;
  /** Whether the last drawing has anything in it that the clock will change. */
  ticking = true;

  /** @param {HTMLElement} main @param {LiveMatch} match */
  constructor(main, match) {
    this.#main = main;
    this.#match = match;
  }

  /** Says something in passing, under the piles. @param {string | undefined} text */
  mention(text, ms = ASIDE_MS) {
    this.#aside = { text: text ?? "", until: Date.now() + ms };
    changed();
  }

  /** Draws the step from one view to the next. @param {Api.MatchView} before @param {Api.MatchView} view */
  advance(before, view) {
    view.piles.forEach(({ top, size }, at) => {
      if (top !== before.piles[at].top) this.#under[at] = size > before.piles[at].size && before.piles[at].top;
    });
    if (before.phase !== view.phase) this.#pressed.until = this.#aside.until = 0;
    // A round that ends with no call takes longer to read about than the flip waits.
    const unclaimed = before.last_round && before.last_round.how !== "claimed";
    if (unclaimed && view.phase === "playing" && !view.last_round) this.mention(lastRound(before), EXPLANATION_MS);
    /** @param {number} pile */
    const source = (pile) =>
      before.phase === "playing" ? ".rows.theirs" : `.stock.${pile === view.seat ? "mine" : "theirs"}`;
    withMotion(this.#main, redraw, source);
    signal(cueFor(before, view));
    if (!isOn(view)) return;
    sides(view)[0].rows.forEach(({ top }, at) => {
      if (top && top !== sides(before)[0].rows[at]?.top) speak(`${at + 1}: ${cardName(top)}`);
    });
  }

  /** @param {"ready" | "claim" | "take"} action */
  #press(action) {
    this.#pressed = { action, until: Date.now() + PRESSED_MS };
    this.#match.send(action);
    changed();
  }

  /** @param {Api.MatchView} view @param {() => void} quit */
  draw(view, quit) {
    const now = Date.now();
    const { status, countTo, panel, act } = prompt(view, this.#match, quit);
    const live = act && !(act[0] === this.#pressed.action && now < this.#pressed.until) && act;
    const count = countTo ? secondsTo(Date.parse(countTo)) : 0;
    if (count && count !== this.#count && view.phase !== "claiming") signal("tick");
    this.#count = count;
    const aside = now < this.#aside.until && this.#aside.text;
    const explains = view.last_round && view.last_round.how !== "claimed";
    const lesson = !panel && !aside && !explains && this.#match.view && this.tutor.teach(view, now);
    const pointsAtCard = lesson === "play" || lesson === "wrap";
    this.ticking = Boolean(panel || count || aside || lesson || now < this.#pressed.until);
    return board(view, {
      under: this.#under,
      status: lesson
        ? h("span.lesson", { key: lesson }, t(`crapette.lesson.${lesson}`, { name: rival(view) }))
        : aside || status,
      count: count > 0 && count,
      panel,
      online: client.online,
      hints: view.phase === "playing" && !panel && (pointsAtCard ? "now" : sides(view)[1].level === 1 && "late"),
      action: h(
        "button.button.gold",
        {
          class: live ? live[0] : "idle",
          "aria-disabled": !live,
          "data-quick": true,
          onclick: () => live && this.#press(live[0]),
        },
        live ? live[1] : "Crapette",
      ),
    });
  }
}
