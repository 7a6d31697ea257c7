// A seat at a match: its frames, its presence, and plays that show before they stand.

import { Emitter, together } from "../emitter.js";
import { DealtError } from "../errors.js";
import { BEAT_MS } from "../socket.js";
import { Timers } from "../timers.js";
import { fits } from "./cards.js";
import { dropQuit, keepQuit, keptQuit } from "./quits.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { Card } from "./cards.js" */
/** @typedef {{ card: Card, on: Card }} Move */
/**
 * @typedef {object} MatchEvents
 * @property {Api.MatchView} view
 * @property {Move & { code: string, detail?: string }} refused A play did not stand, and `view` has its card back.
 * @property {DealtError} error
 */

const RESEND_MS = 1_500;
const DENIAL_MS = 1_000; // `replaced` follows its view within this time
const WARM_INSTANCES = 4;
const MOST_MOVES = 5;

/**
 * A seat at a match. It syncs after each reconnection and at each `wake_at`.
 * @extends {Emitter<MatchEvents>}
 */
export class LiveMatch extends Emitter {
  /** The newest view, with your unconfirmed plays made. Their rows' next cards are still null. @type {Api.MatchView | null} */
  view = null;
  /** True once a newer connection holds the seat, until `retake` or until that one leaves. */
  replaced = false;
  /** What `quit` is still trying to tell the server. @type {"resign" | "decline" | null} */
  quitting = null;
  /** When the server last spoke of this match, on the clock of `DealtClient.now`. */
  heardAt = 0;
  #client;
  #id;
  #stopListening;
  #timers = new Timers();
  /** @type {Api.MatchView | null} */
  #arrived = null; // the newest view, which may still be held
  /** @type {{ due: boolean, apply: () => void }[]} */
  #held = [];
  /** @type {Api.MatchView | null} */
  #confirmed = null;
  /** @type {Move[]} */
  #moves = []; // mine, that no view has confirmed yet
  #attached = false;
  #steppedAway = false;
  #away; // by `away`, or since the app is in the background
  #closed = false;
  #warmed = false;
  #mayAsk = false; // for a replaced seat: whether a sync would leave it to a screen that is in use
  #asking = false; // such a sync has gone, and has not been refused

  /** @param {DealtClient} client @param {string} id */
  constructor(client, id) {
    super();
    this.#client = client;
    this.#id = id;
    this.#away = !client.inFront;
    this.quitting = keptQuit(client, id);
    this.#stopListening = together(
      client.on("online", () => {
        this.#attached = this.#mayAsk = false; // a new connection outranks all others
        this.sync();
      }),
      client.on("frame", (frame) => {
        if (frame.type === "match" && frame.match.id === id) this.#arrive(frame.match);
        else if (frame.type !== "error" || (frame.match ?? id) !== id) return;
        else if (frame.move) this.#hold(() => this.#refused(frame));
        else this.#refused(frame);
      }),
      client.on("pulse", (frame) => frame.match === id && this.#answer(frame)),
      client.on("front", () => this.#attend()),
      client.on("session", () => this.quitting && this.#stop()),
    );
    client.connect();
    this.sync();
  }

  sync() {
    if (this.quitting) return this.#insist();
    if (this.#away) return;
    // A replaced seat is left alone, or two phones would take it from each other for ever.
    if (this.replaced && !this.#mayAsk) return;
    this.#asking = this.replaced;
    this.send("sync");
    this.#wakeIn(RESEND_MS * 2); // in case its answer is lost
  }

  retake() {
    this.replaced = false;
    this.#say({ action: "sync", beat: true, retake: true });
  }

  /** @param {"ready" | "claim" | "take" | "resign" | "sync"} action */
  send(action) {
    this.#say(action === "sync" ? { action, beat: true } : { action });
  }

  /** The player has stopped looking. That pauses the match at once, or ends a search. */
  away() {
    this.#steppedAway = true;
    this.#attend();
  }

  back() {
    this.#steppedAway = false;
    this.#attend();
  }

  /**
   * Resigns, or declines, which before the first flip ends it with no winner. It is repeated until the
   * server has it, across a reconnection, after `close`, and at the next launch.
   * @param {"resign" | "decline"} how
   */
  quit(how) {
    if (this.quitting || this.#arrived?.phase === "finished") return;
    this.quitting = how;
    keepQuit(this.#client, this.#id, how);
    this.#insist();
    if (this.#client.online) return;
    // Some networks let no socket through. If this fails too, the next socket carries it.
    this.#client.post(`/v1/matches/${this.#id}/${how}`).then(
      (over) => this.quitting && this.#arrive(over),
      (error) => this.quitting && [404, 409].includes(error.status) && this.#refused(error),
    );
  }

  /** Shows at once, and is sent until it stands or is refused. False if it cannot be played. @param {Card} card @param {number} pile */
  play(card, pile) {
    const { view } = this;
    const on = view?.piles[pile]?.top;
    const legal = view?.phase === "playing" && on && rowOf(view, card) && fits(card, on);
    if (!legal || this.#moves.length === MOST_MOVES) return false;
    this.#moves.push({ card, on });
    this.#sendMoves();
    this.#show();
    return true;
  }

  close() {
    this.#closed = true;
    if (!this.quitting) this.#stop();
  }

  #stop() {
    this.quitting = null;
    this.#stopListening();
    this.#timers.stopAll();
  }

  #attend() {
    const away = this.#steppedAway || !this.#client.inFront;
    if (away === this.#away) return;
    this.#away = away;
    if (!away) {
      this.#attached = false;
      this.#mayAsk = true;
      this.sync();
    } else if (!this.replaced && !this.quitting && this.#arrived?.phase !== "finished") {
      this.#say({ action: "away" });
    }
  }

  /** @param {{ action: string, [field: string]: unknown }} frame */
  #say(frame) {
    this.#client.send({ ...frame, match: this.#id });
    this.#beatLater(); // any frame does for a beat, and each costs the operator money
  }

  #beatLater() {
    if (!this.#closed) this.#timers.start("beat", BEAT_MS, () => this.#beat());
  }

  #beat() {
    const view = this.#arrived;
    if (this.#away || this.replaced || this.quitting || !view || view.phase === "finished") return;
    // An invite may wait for hours, and nobody is kept waiting by its sender's silence.
    if (view.phase === "waiting" && view.opponent === "friend") return;
    if (this.#attached) this.#say({ action: "beat" });
    else this.sync();
  }

  #insist() {
    if (!this.quitting) return;
    this.#client.send({ action: this.quitting, match: this.#id });
    this.#timers.start("quit", RESEND_MS * 2, () => {
      this.#client.send({ action: "ping" }); // which finds out a dead socket
      this.#insist();
    });
  }

  #stopQuitting() {
    this.quitting = null;
    dropQuit(this.#client, this.#id);
    this.#timers.stop("quit");
    if (this.#closed) this.#stop();
  }

  /** @param {Api.HeardFrame | Api.ProbeFrame} frame */
  #answer(frame) {
    this.heardAt = this.#client.now();
    if (this.#away) return; // any frame would bring the player back
    // An echo is not a beat: the server notes only the last of a series.
    if (frame.type === "probe") this.#client.send({ action: "echo", match: this.#id, probe: frame.probe });
    else if (frame.version > (this.#arrived?.version ?? -1)) this.sync();
  }

  /** @param {number | null} ms */
  #wakeIn(ms) {
    if (ms === null) this.#timers.stop("wake");
    else this.#timers.start("wake", ms, () => this.sync());
  }

  #sendMoves() {
    this.#timers.stop("resend");
    if (!this.#moves.length || !this.#attached || this.#away || this.#confirmed?.phase !== "playing") return;
    this.#say({ action: "play", round: this.#confirmed.round, moves: this.#moves });
    this.#timers.start("resend", RESEND_MS, () => {
      this.sync(); // a move that already stands is skipped in silence
      this.#sendMoves();
    });
  }

  /** What cannot wait for the hold. @param {Api.MatchView} view */
  #arrive(view) {
    this.heardAt = this.#client.now();
    if (this.#arrived && view.version < this.#arrived.version) return;
    this.#arrived = view;
    const over = view.phase === "finished";
    if (over && this.quitting) this.#stopQuitting();
    if (this.#closed) return;
    // Both times are the server's, so this device's clock does not matter.
    const due = Date.parse(view.wake_at ?? view.now) - Date.parse(view.now);
    if (!this.replaced || over) this.#wakeIn(view.wake_at ? Math.max(due, 0) + 20 : null);
    else if (this.#asking) this.#timers.start("denial", DENIAL_MS, () => this.#regain());
    if (!this.#timers.has("beat")) this.#beatLater();
    if (view.players.length === 2 && !view.started && !over) this.#warm();
    this.#hold(() => this.#receive(view));
  }

  /** Frames sent together each start a Lambda instance, so that no play has to wait for one. */
  #warm() {
    if (this.#warmed || this.#away || this.replaced) return;
    this.#warmed = true;
    for (let sent = 0; sent < WARM_INSTANCES; sent++) this.#say({ action: "beat" });
  }

  /** The fair race: the nearer player learns of each change later, and in the same order. @param {() => void} apply */
  #hold(apply) {
    const ms = this.#arrived?.hold_ms ?? 0;
    const news = { due: false, apply };
    const release = () => {
      news.due = true;
      while (this.#held[0]?.due) this.#held.shift()?.apply();
    };
    this.#held.push(news);
    if (ms) this.#timers.start(news, ms, release);
    else release();
  }

  /** A sync was answered and not refused, so the other screen has gone. */
  #regain() {
    if (!this.#asking || !this.replaced) return;
    this.replaced = this.#asking = false;
    if (this.#confirmed) this.#show();
    this.sync();
  }

  /** @param {Api.MatchView} view */
  #receive(view) {
    const before = this.#confirmed;
    const resumed = !this.#attached || before?.phase !== view.phase;
    this.#confirmed = view;
    this.#attached = true;
    const live = view.round === before?.round && ["playing", "paused"].includes(view.phase);
    this.#moves = this.#moves.filter((move) => live && rowOf(view, move.card));
    this.#show();
    if (resumed || !this.#moves.length) this.#sendMoves();
  }

  /** @param {Api.ErrorFrame} frame */
  #refused(frame) {
    if (this.quitting && ["replaced", "already_started", "not_found"].includes(frame.code)) this.#stopQuitting();
    if (this.#closed) return;
    if (frame.code === "replaced") {
      this.replaced = this.#mayAsk = true;
      this.#asking = false;
      this.#moves = [];
      this.#wakeIn(this.#arrived?.phase === "finished" ? null : BEAT_MS);
      if (this.#confirmed) this.#show();
    }
    if (this.replaced || !frame.move) {
      if (frame.code === "not_found") this.#timers.stopAll();
      return this.emit("error", new DealtError(frame));
    }
    const move = this.#moves.find(({ card, on }) => card === frame.move?.card && on === frame.move.on);
    if (!move) return;
    this.#moves = this.#moves.filter((other) => other !== move);
    this.#show();
    this.emit("refused", { ...move, code: frame.code, detail: frame.detail });
  }

  // The server's view with my moves on top. One whose card has been covered cannot stand.
  #show() {
    /** @type {Api.MatchView} */
    const view = JSON.parse(JSON.stringify(this.#confirmed));
    const late = this.#moves.filter(({ card, on }) => {
      const pile = view.piles.find(({ top }) => top === on);
      const row = rowOf(view, card);
      if (!pile || !row) return true;
      Object.assign(pile, { top: card, size: pile.size + 1 });
      Object.assign(row, { top: null, size: row.size - 1 });
      return false;
    });
    this.#moves = this.#moves.filter((move) => !late.includes(move));
    this.emit("view", (this.view = view));
    for (const move of late) this.emit("refused", { ...move, code: "too_late" });
  }
}

/** @param {Api.MatchView} view @param {Card} card */
function rowOf(view, card) {
  return view.players[view.seat].rows.find(({ top }) => top === card);
}
