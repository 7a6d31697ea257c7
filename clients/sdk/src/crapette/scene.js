// One visit to a match, with nothing drawn: what shows, whether the player is there, and where they go next.

import { Emitter, together } from "../emitter.js";
import { isPassing } from "../errors.js";
import { Remote } from "../remote.js";
import { Timers } from "../timers.js";
import { t } from "../words/language.js";
import { explain } from "../words/trouble.js";
import { BoardState } from "./board.js";
import { cardName } from "./cards.js";
import { cueFor, slapped } from "./cues.js";
import { eveningOf, followEvening } from "./evening.js";
import { startMatch } from "./my-matches.js";
import { searchLine, unsent } from "./prompts.js";
import { ResultState } from "./result.js";
import { amongStrangers, inCompany, isOn, onlyWatching, pileOrder, rival, sides, stoodUp } from "./seats.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { Destination } from "../destinations.js" */
/** @import { Board } from "./board.js" */
/** @import { Cue } from "./cues.js" */
/** @import { EveningState } from "./evening.js" */
/** @import { LiveMatch } from "./match.js" */
/** @import { Result } from "./result.js" */
/**
 * @typedef {object} SceneEvents
 * @property {void} change
 * @property {{ before: Api.MatchView, view: Api.MatchView }} step A new view, to animate. `change` follows.
 * @property {Cue} cue For sound and haptics.
 * @property {string} say For a toast.
 * @property {string} speak For a screen reader.
 * @property {Destination} go It replaces this screen.
 */

/** Countdowns and passing words are read off the clock. */
const TICK_MS = 250;
const AWAKE_SEARCHING_MS = 3 * 60_000;
const AWAKE_IN_COMPANY_MS = 30 * 60_000;

/** @extends {Emitter<SceneEvents>} */
export class MatchScene extends Emitter {
  /** @type {Api.MatchView | null} */
  view = null;
  /** @type {LiveMatch | null} */
  match = null;
  /** While the stage is "board". @type {Board | null} */
  board = null;
  /** While the stage is "result". @type {Result | null} */
  result = null;
  /** Of any match between friends. @type {EveningState | null} */
  evening = null;
  /** Why the stage is "failed". If it may pass, the match is asked for again. @type {unknown} */
  error;
  /** Counts the changes. */
  revision = 0;
  #client;
  /** Over HTTP first, so that a wrong id is told even when no socket can be had. */
  #first;
  #board;
  /** @type {ResultState | null} */
  #result = null;
  #timers = new Timers();
  #sheets = 0;
  #calledIn = 0; // the round
  /** Where to go once the match is over and the player is looking. @type {(() => Promise<unknown>) | null} */
  #onward = null;

  /** It does nothing until it is watched. @param {DealtClient} client @param {string} id */
  constructor(client, id) {
    super();
    this.#client = client;
    this.#first = new Remote(client, () => client.get(`/v1/matches/${encodeURIComponent(id)}`));
    this.#board = new BoardState(client);
  }

  /** @returns {"loading" | "failed" | "invite" | "search" | "quitting" | "elsewhere" | "board" | "result"} */
  get stage() {
    const { view, match } = this;
    if (this.error !== undefined) return "failed";
    if (!view || !match) return "loading";
    if (view.phase === "finished") return "result";
    if (match.replaced) return "elsewhere";
    if (isOn(view)) return "board";
    if (match.quitting) return "quitting";
    return view.invite ? "invite" : "search";
  }

  get searchLine() {
    return this.view ? searchLine(this.#client, this.view) : "";
  }

  /** For the stage "quitting", while there is no connection. */
  get unsent() {
    return unsent(this.#client);
  }

  /** Whether to keep the screen on. A phone that locks itself would end a search, pause a match or miss its turn. */
  get awake() {
    const { view, match } = this;
    if (!view || !match || match.replaced || !this.#client.inFront) return false;
    const age = -this.#client.until(view.began_at ?? view.now);
    if (inCompany(view) && age < AWAKE_IN_COMPANY_MS) return true;
    if (view.started) return isOn(view);
    return amongStrangers(view) && view.phase !== "finished" && age < AWAKE_SEARCHING_MS;
  }

  /** Takes the seat. The function that it returns leaves, which pauses the match or cancels a search. */
  watch() {
    const [client, first] = [this.#client, this.#first];
    const stopAsking = together(
      first.on("value", (view) => (stopAsking(), this.#sit(view))),
      first.on("error", (error) => this.#fail(error)),
      first.watch(),
    );
    const ticking = () => this.view?.held_until || this.board?.ticking || this.evening?.next;
    this.#timers.repeat("tick", TICK_MS, () => ticking() && this.#changed());
    return together(
      stopAsking,
      client.on("online", () => this.#changed()),
      client.on("front", () => this.#changed()),
      () => this.#leave(),
    );
  }

  /** After a failure that may pass, asks for the match now rather than when the wait is over. */
  retry() {
    return this.#first.refresh();
  }

  /** Onto the first of these piles that it fits. False if it fits none. @param {string} card @param {number[]} [piles] left to right, by default */
  play(card, piles) {
    const { view, match } = this;
    if (!view || !match || this.board?.panel) return false;
    return (piles ?? pileOrder(view)).some((pile) => match.play(card, pile));
  }

  /** The gold button. */
  press() {
    const act = this.board?.act;
    if (!act) return;
    this.#board.pressed(act);
    if (act.action === "line") this.#attempt(async () => this.evening?.line?.run());
    else this.match?.send(act.action);
    if (act.action === "claim") this.#slap(this.view?.round ?? 0);
    this.#changed();
  }

  /** A tap on a pile. With my rows empty, on the smaller one, it is the call. False if it is not. @param {number} pile */
  slap(pile) {
    const call = this.board?.call ?? null;
    if (call === null) return false;
    if (this.view?.piles[pile].size === this.view?.piles[call].size) return (this.press(), true);
    this.emit("cue", "refused");
    this.#board.mention(t("crapette.theOtherPile"));
    this.#changed();
    return false;
  }

  resign() {
    this.#quit("resign", null);
  }

  /** Before the first flip. It leads home, unless the evening goes on with others. */
  cancel() {
    const home = async () => this.emit("go", { screen: "home" });
    this.#quit("decline", this.view && inCompany(this.view) ? null : home);
  }

  /** Gives up a search for a match against the usual bot. */
  switchToBot() {
    this.#quit("decline", () => this.#enter(startMatch(this.#client, this.#client.preferences.get("level"))));
  }

  /** Takes the seat back from another screen. */
  retake() {
    this.match?.retake();
    this.#changed();
  }

  teachAgain() {
    this.#board.tutor.startAgain();
    this.#changed();
  }

  /** A bot waits until this has settled. @param {unknown} sheet a promise, such as that of a sheet's closing */
  async reading(sheet) {
    this.#sheets++;
    this.#attend();
    try {
      await sheet;
    } finally {
      this.#sheets--;
      this.#attend();
    }
  }

  /** @param {Api.MatchView} view */
  #sit(view) {
    const match = this.#client.match(view.id);
    this.match = match;
    this.error = undefined;
    this.#client.matches.lastOpened = view.id;
    match.on("view", (next) => this.#advance(this.view ?? view, next));
    match.on("refused", ({ code, detail }) => {
      this.emit("cue", "refused");
      this.#board.mention(code === "too_late" ? t("crapette.tooLateThey") : detail);
      this.#changed();
    });
    match.on("error", (error) => {
      if (!match.quitting) this.#onward = null;
      if (error.code === "not_found" || error.code === "sent_away") return this.#fail(error);
      if (error.code !== "replaced" && this.stage === "board") this.#board.mention(explain(error));
      else if (error.code !== "replaced") this.emit("say", explain(error));
      this.#changed();
    });
    this.#show(view, false);
    if (view.next && onlyWatching(view)) this.#follow(view.next);
    if (view.offer === "next_in_line" && !onlyWatching(view) && isOn(view)) this.emit("cue", "found");
    this.#changed();
  }

  #leave() {
    const { view, match } = this;
    this.#timers.stopAll();
    this.#result?.close();
    this.match = this.#result = this.#onward = null;
    if (!view || !match) return;
    if (this.#client.matches.shown === view) this.#client.matches.shown = null;
    // A stranger is not left waiting for an empty seat. Any other match waits for its player.
    if (amongStrangers(view) && !view.started && view.phase !== "finished" && !match.replaced) match.quit("decline");
    else match.away();
    match.close();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.error = error;
    if (!isPassing(error)) this.#timers.stopAll();
    this.#changed();
  }

  /** @param {Api.MatchView} view @param {boolean} justEnded */
  #show(view, justEnded) {
    this.#client.matches.shown = this.view = view;
    if (view.phase !== "finished") return;
    const scene = { justEnded, enter: this.#enter.bind(this), changed: () => this.#changed() };
    (this.#result ??= new ResultState(this.#client, view, scene)).follow(view);
  }

  /** @param {Api.MatchView} before @param {Api.MatchView} view */
  #advance(before, view) {
    this.#show(view, before.phase !== "finished");
    if (!this.#onward && !this.match?.replaced && stoodUp(before, view)) {
      const why = view.why === "no_show" ? "crapette.searchingAgain" : "crapette.calledOffSearching";
      if (sides(view)[1]) this.emit("say", t(why, { name: rival(view) }));
      this.#onward = () => this.#enter(startMatch(this.#client, "anyone"));
    }
    if (view.next && !before.next) this.#follow(view.next);
    if (slapped(before, view)) this.#slap(before.round);
    this.#board.advance(before, view);
    this.#changed({ before, view });
    const cue = cueFor(before, view);
    if (cue) this.emit("cue", cue);
    if (!isOn(view) || onlyWatching(view)) return;
    sides(view)[0].rows.forEach(({ top }, at) => {
      if (top && top !== sides(before)[0].rows[at]?.top) this.emit("speak", `${at + 1}: ${cardName(top)}`);
    });
  }

  /** Once a round: at the caller's own tap, and on every other screen with the view. @param {number} round */
  #slap(round) {
    if (this.#calledIn === round) return;
    this.#calledIn = round;
    this.#board.shout();
    this.emit("cue", "slap");
  }

  /** @param {string} next */
  #follow(next) {
    this.#onward = () => this.#enter(followEvening(this.#client, next));
  }

  /** @param {() => Promise<unknown>} step */
  #attempt(step) {
    step().catch((error) => this.emit("say", explain(error)));
  }

  /** @param {"resign" | "decline"} how @param {(() => Promise<unknown>) | null} then */
  #quit(how, then) {
    this.#onward = then;
    this.match?.quit(how);
    this.#changed();
  }

  /** @param {{ id: string } | Promise<{ id: string }>} next */
  async #enter(next) {
    const { id } = await next;
    if (this.match) this.emit("go", { screen: "match", match: id }); // else the player has gone on to something else
  }

  #attend() {
    const { view, match } = this;
    if (!view || !match) return;
    if (this.#sheets > 0 && view.started && sides(view)[1]?.bot) match.away();
    else match.back();
    const next = view.phase === "finished" && this.#client.inFront && this.#onward;
    if (!next) return;
    this.#onward = null;
    this.#attempt(next);
  }

  /** @param {SceneEvents["step"]} [step] */
  #changed(step) {
    const { view, match, stage } = this;
    const counted = this.board?.count;
    this.board = view && match && stage === "board" ? this.#board.compose(view, match) : null;
    this.evening = view && stage !== "failed" ? eveningOf(this.#client, view) : null;
    this.result = (stage === "result" && this.#result?.compose()) || null;
    if (this.board?.count && this.board.count !== counted && view?.phase !== "claiming") this.emit("cue", "tick");
    this.revision++;
    if (step) this.emit("step", step);
    this.emit("change", undefined);
    this.#attend();
  }
}
