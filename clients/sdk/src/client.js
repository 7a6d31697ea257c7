// The client: an account, its socket, and the live things that they feed.

import { Account } from "./account.js";
import { LiveMatch } from "./crapette/match.js";
import { MyMatches } from "./crapette/my-matches.js";
import { sendKeptQuits } from "./crapette/quits.js";
import { MyTables } from "./dealt/my-tables.js";
import { LiveTable } from "./dealt/table.js";
import { Inbox } from "./inbox.js";
import { Remote } from "./remote.js";
import { Socket } from "./socket.js";

/** @import { AppState, SecureStore, Store } from "./adapters.js" */
/** @import * as Api from "./api.js" */
/** @import { DealtError } from "./errors.js" */
/**
 * @typedef {object} ClientOptions
 * @property {string} baseUrl The server's address.
 * @property {Store | SecureStore} [storage] Holds the token. Without it the token lasts as long as the client.
 * @property {Store} [cache] Holds the last known state, with which the app opens before the server answers.
 * @property {AppState} [appState] With it, a match pauses in the background and all is refreshed on coming back.
 * @property {string} [appVersion] For `tooOld`, as in "2.0.1".
 * @property {string} [locale] The language of errors until somebody is signed in.
 * @property {(url: string, init: any) => Promise<any>} [fetch] This and the next two default to the platform's own.
 * @property {new (url: string) => any} [WebSocket]
 * @property {() => number} [random]
 */
/**
 * @typedef {object} ClientEvents
 * @property {void} change Something that a screen may draw has changed.
 * @property {Api.Player | null} player `me` has changed.
 * @property {void} session The token has changed.
 * @property {DealtError | undefined} signedOut The token has left the storage. The error is the server's, if it ended there.
 * @property {DealtError} banned
 * @property {boolean} online The socket has opened or closed.
 * @property {boolean} reachable
 * @property {boolean} front The app has come to the front, or left it.
 * @property {Api.Notice} notice
 * @property {Api.MatchNotice} matchNotice
 * @property {Api.AccountNotice} accountNotice
 * @property {Frame} frame
 * @property {Api.HeardFrame | Api.ProbeFrame} pulse For a LiveMatch, which answers it.
 */
/** @typedef {Exclude<Api.ServerFrame, Api.HeardFrame | Api.ProbeFrame | Api.MatchNoticeFrame | Api.AccountNoticeFrame>} Frame */

/** Each ping costs the operator money, so a screen that is left alone for this long goes back to slow ones. */
const ATTENTION_MS = 5 * 60_000;

/** @param {string | null | undefined} state */
const isFront = (state) => state !== "background" && state !== "inactive";

/** @param {string} version */
const numbers = (version) => [0, 1, 2].map((at) => parseInt(version.split(".")[at], 10) || 0);

export class DealtClient extends Account {
  inFront;
  /** The legal pages, the terms' version and the oldest app that the server supports. @type {Remote<Api.Config>} */
  config = new Remote(this, () => this.get("/v1/config"), "config");
  /** @type {Remote<Api.BlockedPlayer[]>} */
  blocks = new Remote(this, () => this.list("/v1/me/blocks"));
  tables = new MyTables(this);
  matches = new MyMatches(this);
  inbox = new Inbox(this);
  #socket;
  #appVersion;
  #attendedAt = -Infinity;

  /** @param {ClientOptions} options */
  constructor(options) {
    super(options);
    const { appState, appVersion, WebSocket = globalThis.WebSocket, random = Math.random } = options;
    this.#appVersion = appVersion;
    this.#socket = new Socket({
      ticket: () => this.post("/v1/tickets"),
      onOnline: (online) => (this.emit("online", online), this.emit("change", undefined)),
      onFrame: (frame) => this.#hear(frame),
      attended: () => this.inFront && Date.now() - this.#attendedAt < ATTENTION_MS,
      network: this.network,
      WebSocket,
      random,
    });
    this.inFront = isFront(appState?.currentState);
    appState?.addEventListener("change", (state) => this.#moveTo(isFront(state)));
    this.on("session", () => {
      this.disconnect();
      for (const mine of [this.blocks, this.tables, this.matches, this.inbox]) mine.reset();
      this.config.moveToAccount();
      sendKeptQuits(this);
    });
  }

  /** Whether the socket is open. */
  get online() {
    return this.#socket.online;
  }

  /** Whether `config` says that this `appVersion` can no longer be used. */
  get tooOld() {
    const oldest = this.config.value?.oldest_app_version;
    if (!oldest || !this.#appVersion) return false;
    const [mine, needed] = [numbers(this.#appVersion), numbers(oldest)];
    return (mine.map((number, at) => number - needed[at]).find(Boolean) ?? 0) < 0;
  }

  /** Keeps a socket open while somebody is signed in. */
  connect() {
    if (this.signedIn) this.#socket.connect();
  }

  /** Swaps the socket for a new one. A match that it was attached to is paused. */
  reconnect() {
    if (this.signedIn) this.#socket.reconnect();
  }

  disconnect() {
    this.#socket.disconnect();
  }

  /** Does nothing while offline. @param {{ action: string, [field: string]: unknown }} frame */
  send(frame) {
    this.#socket.send(frame);
  }

  /** The player is using the app, so for a while a lost network is noticed in seconds. Watching anything says so too. */
  attend() {
    const lapsed = Date.now() - this.#attendedAt >= ATTENTION_MS;
    this.#attendedAt = Date.now();
    if (lapsed) this.#socket.quicken();
  }

  /** Passes on the platform's own word, which comes sooner than silence. @param {boolean} connected */
  networkChanged(connected) {
    if (connected) this.#checkSocket();
    else this.network.lost();
  }

  /** A table that keeps itself fresh until it is closed. @param {string} id */
  table(id) {
    const table = new LiveTable(this, id);
    table.watch();
    return table;
  }

  /** A seat at a match, until it is closed. @param {string} id */
  match(id) {
    return new LiveMatch(this, id);
  }

  /** Those that the app has shown, even if the server has newer ones by now. @protected @override */
  async termsVersion() {
    return this.config.value?.terms_version ?? super.termsVersion();
  }

  /** @param {boolean} front */
  #moveTo(front) {
    const moved = front !== this.inFront;
    this.inFront = front;
    if (front && this.me) {
      this.attend();
      this.#checkSocket();
      this.refreshMe().catch(() => {}); // another phone may have changed the name or the language
    }
    if (moved || front) this.emit("front", front);
  }

  /** A phone may have killed it in silence. */
  #checkSocket() {
    if (this.#socket.wanted) this.connect();
    this.send({ action: "ping" });
  }

  /** @param {Api.AccountNotice} notice */
  async #hearOperator(notice) {
    // The warning itself is on the profile, and listeners will want it.
    if (notice.kind === "warned") await this.refreshMe().catch(() => {});
    this.emit("accountNotice", notice);
  }

  /** @param {Api.ServerFrame} frame */
  #hear(frame) {
    if (frame.type === "heard" || frame.type === "probe") return this.emit("pulse", frame);
    if (frame.type === "match_notice") return this.emit("matchNotice", frame.notice);
    if (frame.type === "account_notice") return this.#hearOperator(frame.notice);
    if (frame.type === "match") this.setClock(frame.match);
    this.emit("frame", frame);
    if (frame.type === "notice") this.emit("notice", frame.notice);
  }
}
