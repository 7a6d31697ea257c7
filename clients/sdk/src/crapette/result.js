// The end of a match: the score between the two, and what to play next.

import { Remote } from "../remote.js";
import { sleep, Timers } from "../timers.js";
import { t } from "../words/language.js";
import { iWon, raceTime, reason } from "./endings.js";
import { eveningOf, followEvening } from "./evening.js";
import { startMatch } from "./my-matches.js";
import { amongStrangers, awaitsMyAnswer, inCompany, onlyWatching, rival, sides } from "./seats.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @typedef {{ key: string, label: string, gold: boolean, run: () => unknown }} Way A button. */
/**
 * @typedef {object} Result
 * @property {boolean} scored Whether to show `score`. An evening in company shows everyone's wins instead.
 * @property {{ won: number, lost: number } | undefined} score Between the two, once it is known.
 * @property {{ text: string, best: boolean } | null} time The winner's.
 * @property {string | null} message About the rematch.
 * @property {boolean} offered Whether `message` is the rival's offer, which the first way accepts.
 * @property {Way[]} ways
 */

const SCORE_TRIES = 5;
const SCORE_WAIT_MS = 700;
const OFFER_CHECK_MS = 3000;
const OFFER_CHECKS = 100;
const HARDEST = 3;

/** The score is written a moment after the end, so a match that has just ended is waited for. @param {DealtClient} client @param {Api.MatchView} view @param {boolean} justEnded */
async function fetchScore(client, view, justEnded) {
  const [, theirs] = sides(view);
  if (!theirs) return undefined;
  for (let tries = 1; ; tries++) {
    const score = await client.get(`/v1/me/races/${theirs.id}`);
    if (!justEnded || !view.started || score.last_match === view.id || tries === SCORE_TRIES) {
      const record = iWon(view) && view.took_ms ? await client.get("/v1/me/races") : null;
      return { ...score, best: record?.best_times.find(({ level }) => level === theirs.level)?.ms };
    }
    await sleep(SCORE_WAIT_MS * tries);
  }
}

/** The latest offer: one that came to nothing may have been made again. @param {DealtClient} client @param {Api.MatchView} view @returns {Promise<Api.MatchView>} */
async function fetchRematch(client, view) {
  const next = await client.get(`/v1/matches/${view.rematch}`);
  return next.rematch && !next.started ? fetchRematch(client, next) : next;
}

/** @param {Api.MatchView} view @param {number | undefined} best */
function timeOf(view, best) {
  if (!iWon(view) || !view.took_ms) return null;
  const time = raceTime(view.took_ms);
  if (best === view.took_ms) return { text: t("crapette.bestTimeYet", { time }), best: true };
  const better = best && best < view.took_ms ? ` · ${t("crapette.yourBest", { time: raceTime(best) })}` : "";
  return { text: t("crapette.yourTime", { time }) + better, best: false };
}

export class ResultState {
  #client;
  #view;
  #enter;
  #score;
  #next;
  #stopListening;
  #timers = new Timers();

  /**
   * @param {DealtClient} client
   * @param {Api.MatchView} view
   * @param {object} scene
   * @param {boolean} scene.justEnded
   * @param {(match: { id: string } | Promise<{ id: string }>) => Promise<void>} scene.enter
   * @param {() => void} scene.changed
   */
  constructor(client, view, { justEnded, enter, changed }) {
    this.#client = client;
    this.#view = view;
    this.#enter = enter;
    this.#score = new Remote(client, () => fetchScore(client, view, justEnded));
    this.#next = new Remote(client, () => fetchRematch(client, this.#view));
    this.#score.on("change", changed);
    this.#next.on("change", changed);
    this.#stopListening = client.on("matchNotice", () => this.#next.watched && this.#next.refresh());
    if (view.winner && !onlyWatching(view)) this.#score.watch();
  }

  /** @param {Api.MatchView} view */
  follow(view) {
    this.#view = view;
    if (!view.rematch || this.#next.watched || onlyWatching(view)) return;
    this.#next.watch();
    let checks = 0;
    // Whoever has not taken their seat at the rematch is sent no view of it.
    this.#timers.repeat("offer", OFFER_CHECK_MS, () => {
      const open = this.#next.value && this.#next.value.phase !== "finished";
      if (open && this.#client.inFront && checks++ < OFFER_CHECKS) this.#next.refresh();
    });
  }

  close() {
    this.#stopListening();
    this.#score.close();
    this.#next.close();
    this.#timers.stopAll();
  }

  /** @returns {Result} */
  compose() {
    const view = this.#view;
    const { message = null, offered = false, way } = view.started || !amongStrangers(view) ? this.#rematch() : {};
    const decline = async () => this.#next.set(await this.#client.post(`/v1/matches/${this.#next.value?.id}/decline`));
    const other = offered ? { key: "no", label: t("crapette.noThanks"), gold: false, run: decline } : this.#another();
    const line = offered ? undefined : this.#line();
    const ways = onlyWatching(view) ? [line] : line ? [line, way && { ...way, gold: false }] : [way, other];
    const score = this.#score.value;
    // The score goes with a rival's account.
    const scored = Boolean(view.winner) && !inCompany(view) && !(score && score.won + score.lost === 0);
    const time = timeOf(view, score?.best);
    return { scored, score, time, message, offered, ways: ways.filter((one) => one !== undefined) };
  }

  /** @returns {Way | undefined} */
  #line() {
    const { next } = this.#view;
    if (!next) return eveningOf(this.#client, this.#view)?.line ?? undefined;
    const run = () => this.#enter(followEvening(this.#client, next));
    return { key: "next", label: t("crapette.evening.toTheNext"), gold: true, run };
  }

  /** @returns {{ message?: string, offered?: boolean, way?: Way }} */
  #rematch() {
    const [view, { value: next, error }] = [this.#view, this.#next];
    const id = view.rematch;
    /** Offers one, or accepts the other's offer. */
    const ask = () => this.#enter(this.#client.post(`/v1/matches/${view.id}/rematch`));
    /** @param {string} label @param {boolean} gold @param {() => unknown} run */
    const way = (label, gold, run) => ({ way: { key: "rematch", label, gold, run } });
    const label = view.started ? t("crapette.rematch") : t("crapette.askAgain");
    if (!id) return view.can_rematch ? way(label, true, ask) : {};
    const open = () => this.#enter({ id: next?.id ?? id });
    if (!next) return error === undefined ? {} : way(t("crapette.seeTheRematch"), false, open);
    if (next.phase === "finished" && !next.started) {
      const again = next.can_rematch ? way(t("crapette.askAgain"), true, ask) : {};
      return { message: `${t("crapette.rematchOff")} ${reason(next)}`, ...again };
    }
    if (next.phase === "finished") return way(t("crapette.seeTheRematch"), false, open);
    if (next.started || !awaitsMyAnswer(next)) return way(t("crapette.backToRematch"), true, open);
    const message = t("crapette.wantsRematch", { name: rival(view) });
    return { message, offered: true, ...way(t("crapette.joinTheRematch"), true, ask) };
  }

  /** @returns {Way | undefined} */
  #another() {
    const view = this.#view;
    const [, theirs] = sides(view);
    /** @param {string} label @param {Parameters<typeof startMatch>[1]} opponent */
    const way = (label, opponent, gold = !(view.can_rematch && view.started)) => ({
      key: "another",
      label,
      gold,
      run: () => this.#enter(startMatch(this.#client, opponent)),
    });
    if (view.opponent === "anyone")
      return way(view.started ? t("crapette.anotherRival") : t("crapette.searchAgain"), "anyone");
    if (!theirs) return way(t("crapette.newInvite"), "friend");
    const harder = (theirs.level ?? HARDEST) + 1;
    return iWon(view) && harder <= HARDEST ? way(t("crapette.harderBot"), harder, false) : undefined;
  }
}
