// A seat at a match, or a place to watch it from: its frames, its presence, and plays that show before they stand.

import { Emitter, together } from "../emitter.js";
import { DealtError } from "../errors.js";
import { BEAT_MS } from "../socket.js";
import { Timers } from "../timers.js";
import { fits } from "./cards.js";
import { Hold, Probe } from "./fairness.js";
import { rowOf, withMoves } from "./moves.js";
import { dropQuit, keepQuit, keptQuit } from "./quits.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { Card } from "./cards.js" */
/** @import { Move } from "./moves.js" */
/**
 * @typedef {object} MatchEvents
 * @property {Api.MatchView} view
 * @property {Move & { code: string, detail?: string }} refused A play did not stand, and `view` has its card back.
 * @property {DealtError} error
 */

/** With the second that the server allows on top, a lost connection is noticed within three. */
const PACE_MS = 1_700;
export const SILENCE_MS = PACE_MS + 1_000;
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
  #hold = new Hold(this.#timers);
  /** @type {Api.MatchView | null} */
  #confirmed = null;
  /** @type {Move[]} */
  #moves = []; // mine, that no view has confirmed yet
  #probe = new Probe();
  #spokeAt = 0;
  #attached = false;
  #redialled = false; // no view has come on this socket yet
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
        this.#redialled = true;
        this.sync();
      }),
      client.on("frame", (frame) => {
        if (frame.type === "match" && frame.match.id === id) this.#arrive(frame.match, frame.probe);
        else if (frame.type !== "error" || (frame.match ?? id) !== id) return;
        else if (frame.move) this.#hold.after(this.#arrived?.hold_ms, () => this.#refused(frame));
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
    this.#say({ action: "sync", pace_ms: PACE_MS, retake: true });
  }

  /** @param {"ready" | "claim" | "take" | "resign" | "sync"} action */
  send(action) {
    this.#say(action === "sync" ? { action, pace_ms: PACE_MS } : { action });
  }

  /** The player has stopped looking. That pauses the match at once, or passes their turn in line. */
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
    } else if (!this.replaced && !this.quitting && this.#missedIfAway()) {
      this.#say({ action: "away" });
    }
  }

  /** After the end it matters only to an evening, which seats whoever is there. */
  #missedIfAway() {
    const view = this.#arrived;
    return view?.phase !== "finished" || Boolean(view.evening && !view.next && !view.rematch);
  }

  /** @param {{ action: string, [field: string]: unknown }} frame */
  #say(frame) {
    this.#spokeAt = Date.now();
    this.#client.send({ ...frame, match: this.#id, ...this.#probe.take(this.#spokeAt) });
    this.#beatLater(); // any frame does for a beat, and each costs the operator money
  }

  #beatLater() {
    const pace = this.#arrived?.pace_ms;
    if (!pace || this.#closed) return this.#timers.stop("beat");
    const due = this.#spokeAt + pace - Date.now();
    this.#timers.start("beat", Math.min(Math.max(due, 0), pace), () => this.#beat());
  }

  #beat() {
    if (this.#away || this.replaced || this.quitting) return;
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
    this.#probe.keep(frame.probe);
    if (frame.type === "probe") return this.#say({ action: "echo" });
    if (frame.version > (this.#arrived?.version ?? -1)) return this.sync();
    if (frame.version < (this.#arrived?.version ?? 0)) return;
    this.#wakeAt(frame);
    const players = this.#confirmed?.players ?? [];
    if (players.every(({ round_trip_ms: ms }, at) => ms === frame.round_trips_ms[at])) return;
    players.forEach((player, at) => (player.round_trip_ms = frame.round_trips_ms[at]));
    this.#show();
  }

  /** Both times are the server's, so this device's clock does not matter. @param {{ wake_at: string | null, now: string }} news */
  #wakeAt({ wake_at: at, now }) {
    const view = this.#arrived;
    const ms = at ? Math.max(Date.parse(at) - Date.parse(now), 0) + 20 : null;
    // Between two people it is mostly to see whether the other is still there, which a beat does for less.
    const byBeat = view?.started && view.pace_ms && view.opponent !== "bot";
    this.#wakeIn(ms, byBeat ? () => this.#beat() : undefined);
  }

  /** @param {number | null} ms */
  #wakeIn(ms, then = () => this.sync()) {
    if (ms === null) this.#timers.stop("wake");
    else this.#timers.start("wake", ms, then);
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

  /** What cannot wait for the hold. @param {Api.MatchView} view @param {string} [probe] */
  #arrive(view, probe) {
    this.heardAt = this.#client.now();
    this.#probe.keep(probe);
    // Nothing has overtaken a socket's first view: a lower version is a restored backup's.
    if (!this.#redialled && this.#arrived && view.version < this.#arrived.version) return;
    this.#redialled = false;
    this.#arrived = view;
    const over = view.phase === "finished";
    if (over && this.quitting) this.#stopQuitting();
    if (this.#closed) return;
    if (!this.replaced || over) this.#wakeAt(view);
    else if (this.#asking) this.#timers.start("denial", DENIAL_MS, () => this.#regain());
    if (view.seat !== null && view.players.length === 2 && !view.started && !over) this.#warm(view);
    this.#beatLater();
    this.#hold.after(view.hold_ms, () => this.#receive(view));
  }

  /** Frames sent together each start a Lambda instance, so that no play has to wait for one. @param {Api.MatchView} view */
  #warm({ evening }) {
    if (this.#warmed || this.#away || this.replaced) return;
    this.#warmed = true;
    // Telling watchers keeps an instance busy for longer.
    const instances = WARM_INSTANCES + (evening?.watchers.length ?? 0) / 2;
    for (let sent = 0; sent < instances; sent++) this.#say({ action: "beat" });
  }

  /** A sync was answered and not refused, so the other screen has gone. */
  #regain() {
    if (!this.#asking || !this.replaced) return;
    this.replaced = this.#asking = false;
    this.#show();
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
      this.#show();
    }
    if (this.replaced || !frame.move) {
      if (["not_found", "sent_away"].includes(frame.code)) this.#timers.stopAll();
      return this.emit("error", new DealtError(frame));
    }
    const move = this.#moves.find(({ card, on }) => card === frame.move?.card && on === frame.move.on);
    if (!move) return;
    this.#moves = this.#moves.filter((other) => other !== move);
    this.#show();
    this.emit("refused", { ...move, code: frame.code, detail: frame.detail });
  }

  #show() {
    if (!this.#confirmed) return;
    const { view, late } = withMoves(this.#confirmed, this.#moves);
    this.#moves = this.#moves.filter((move) => !late.includes(move));
    this.emit("view", (this.view = view));
    for (const move of late) this.emit("refused", { ...move, code: "too_late" });
  }
}
