// What the board shows beside the cards: its line, its countdown, its lesson and its gold button.

import { t } from "../words/language.js";
import { seconds } from "../words/times.js";
import { lastRound } from "./endings.js";
import { prompt } from "./prompts.js";
import { inRows, onlyWatching, rival, sides } from "./seats.js";
import { Tutor } from "./tutor.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { LiveMatch } from "./match.js" */
/** @import { Act, Panel } from "./prompts.js" */
/**
 * @typedef {object} Board
 * @property {string} status The line under the piles.
 * @property {string | null} lesson The name of the lesson that `status` is, if it is one.
 * @property {number} count A countdown between the piles, or 0.
 * @property {Panel | null} panel
 * @property {Act | null} act The gold button, which is idle without one.
 * @property {number | null} call The pile that a tap calls «¡Crapette!» on.
 * @property {string | null} shout It covers the piles for a moment after the call, on every screen.
 * @property {"now" | "late" | false} hints When the cards that can be played glow.
 * @property {(string | null)[]} under What each pile showed before, which stays while a card flies onto it.
 * @property {boolean} ticking Whether the clock alone will change any of this.
 */

const ASIDE_MS = 1500;
const EXPLANATION_MS = 4000;
/** The gold button takes one press, and wakes again in case that frame was lost. */
const PRESSED_MS = 1500;
const SHOUT_MS = 900;
/** Views that were stuck on the way come all at once, after a gap at least this long. */
const GAP_MS = 1500;

export class BoardState {
  tutor;
  #client;
  /** @type {(string | null)[]} */
  #under = [null, null];
  #aside = { text: "", until: 0 };
  #pressed = { action: "", until: 0 };
  #shoutsUntil = 0;
  #advancedAt = 0;
  /** The last view that stayed on the screen for a while. @type {Api.MatchView | null} */
  #lastSeen = null;
  /** What happened while I was away. @type {string | null} */
  #missed = null;

  /** @param {DealtClient} client */
  constructor(client) {
    const { preferences } = client;
    this.#client = client;
    this.tutor = new Tutor(preferences.get("learnt"), (learnt) => preferences.set("learnt", learnt));
  }

  /** Says something in passing. @param {string | undefined} text */
  mention(text, ms = ASIDE_MS) {
    this.#aside = { text: text ?? "", until: Date.now() + ms };
  }

  /** @param {Act} act */
  pressed({ action }) {
    this.#pressed = { action, until: Date.now() + PRESSED_MS };
  }

  shout() {
    this.#shoutsUntil = Date.now() + SHOUT_MS;
  }

  /** @param {Api.MatchView} before @param {Api.MatchView} view */
  advance(before, view) {
    if (Date.now() - this.#advancedAt >= GAP_MS) this.#lastSeen = before;
    this.#advancedAt = Date.now();
    this.#under = view.piles.map(({ top, size }, at) => {
      const was = before.piles[at];
      return top === was.top ? this.#under[at] : size > was.size ? was.top : null;
    });
    if (before.phase !== view.phase) this.#pressed.until = this.#aside.until = 0;
    // A round that ends with no call takes longer to read about than the flip waits.
    const unclaimed = before.last_round && before.last_round.how !== "claimed";
    if (unclaimed && view.phase === "playing" && !view.last_round) this.mention(lastRound(before), EXPLANATION_MS);
    if (view.phase === "paused") {
      if (!onlyWatching(view) && view.paused_by?.includes(sides(view)[0].id)) this.#missed ??= this.#gap(view);
    } else if (this.#missed) {
      this.mention(this.#missed);
      this.#missed = null;
    }
  }

  /** @param {Api.MatchView} view */
  #gap(view) {
    const [seen, theirs] = [this.#lastSeen, sides(view)[1]];
    if (!theirs || theirs.bot) return null;
    const then = seen?.round === view.round && sides(seen)[1];
    const count = then ? inRows(then) - inRows(theirs) : 0;
    return count > 0 ? t("crapette.missedPlays", { name: rival(view), count }) : t("crapette.waitedForYou");
  }

  /** @param {Api.MatchView} view @param {LiveMatch} match @returns {Board} */
  compose(view, match) {
    const now = Date.now();
    const { status = "", countTo, panel = null, act, call = null } = prompt(this.#client, view, match);
    const resting = now < this.#pressed.until;
    const count = countTo ? seconds(this.#client.until(countTo)) : 0;
    const aside = (now < this.#aside.until && this.#aside.text) || (view.resume_at && this.#missed);
    const shouts = now < this.#shoutsUntil;
    const explains = view.last_round && view.last_round.how !== "claimed";
    const lesson =
      (!panel && !aside && !explains && match.view && !onlyWatching(view) && this.tutor.teach(view, now)) || null;
    const pointsAtCard = lesson === "play" || lesson === "wrap";
    return {
      status: lesson ? t(`crapette.lesson.${lesson}`, { name: rival(view) }) : aside || status,
      lesson,
      count,
      panel,
      act: act && !(resting && act.action === this.#pressed.action) ? act : null,
      call,
      shout: shouts ? "¡Crapette!" : null,
      hints:
        !onlyWatching(view) &&
        view.phase === "playing" &&
        !panel &&
        (pointsAtCard ? "now" : sides(view)[1]?.level === 1 && "late"),
      under: this.#under,
      ticking: Boolean(panel || count || aside || lesson || resting || shouts),
    };
  }
}
