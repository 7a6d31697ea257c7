// One socket for both games. It is dialled again when it closes, and replaced when it falls silent.

import { DealtError } from "./errors.js";
import { backOff } from "./timers.js";

/** @import * as Api from "./api.js" */
/** @import { Reachability } from "./reachability.js" */
/** @typedef {{ dialling?: boolean, socket?: any, timer?: number, owed?: boolean }} Connection */
/**
 * @typedef {object} SocketOptions
 * @property {() => Promise<Api.SocketTicket>} ticket
 * @property {(online: boolean) => void} onOnline
 * @property {(frame: Api.ServerFrame) => void} onFrame
 * @property {() => boolean} attended Whether a player is looking at something live.
 * @property {Reachability} network
 * @property {new (url: string) => any} WebSocket
 * @property {() => number} random
 */

export const BEAT_MS = 3_000; // a seat sends a frame about this often, or more
const HEARTBEAT_MS = 45_000; // API Gateway cuts a socket that is idle for ten minutes
const ATTENDED_HEARTBEAT_MS = 5_000; // with the next, a lost network shows within ten seconds
const LATE_MS = 4_000;
const ANSWER_MS = 8_000; // a socket that owes an answer for this long is dead
const MATCH_ANSWER_MS = 5_000;
const MATCH_BACK_OFF_MS = 2_000;

export class Socket {
  online = false;
  #options;
  /** The attempt to connect, and then the connection, that is in hand. @type {Connection | null} */
  #connection = null;
  #failures = 0;
  #lastBeat = -Infinity;

  /** @param {SocketOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /** Whether it is open, or trying to be. */
  get wanted() {
    return this.#connection !== null;
  }

  /** Skips any back-off. */
  connect() {
    if (!this.#connection?.socket && !this.#connection?.dialling) this.reconnect();
  }

  reconnect() {
    this.disconnect();
    this.#dial((this.#connection = { dialling: true }));
  }

  disconnect() {
    const connection = this.#connection;
    this.#connection = null;
    clearTimeout(connection?.timer);
    connection?.socket?.close();
    if (this.online) this.#options.onOnline((this.online = false));
  }

  /** Starts the wait for the next ping again, since `attended` has changed. */
  quicken() {
    if (this.online && this.#connection && !this.#connection.owed) this.#heard(this.#connection);
  }

  /** Does nothing while offline. @param {{ action: string, [field: string]: unknown }} frame */
  send(frame) {
    const connection = this.#connection;
    if (frame.action === "beat" || frame.action === "sync") this.#lastBeat = Date.now();
    if (!this.online || !connection) return;
    connection.socket.send(JSON.stringify(frame));
    if (connection.owed || !["ping", "sync", "beat"].includes(frame.action)) return;
    this.#expectAnswer(connection, this.#inMatch ? MATCH_ANSWER_MS : ANSWER_MS);
    if (this.#options.attended()) this.#options.network.expect(LATE_MS);
  }

  /** While a match beats, seconds count: a dead socket is found and replaced sooner. */
  get #inMatch() {
    return Date.now() - this.#lastBeat < 2 * BEAT_MS;
  }

  /** @param {Connection} connection */
  async #dial(connection) {
    const { ticket, attended, network, onOnline, onFrame, WebSocket } = this.#options;
    if (this.#inMatch || attended()) this.#expectAnswer(connection); // in a tunnel, the request would hang for longer
    try {
      const { url } = await ticket();
      if (connection !== this.#connection) return;
      connection.socket = new WebSocket(url);
    } catch (error) {
      const banned = error instanceof DealtError && error.status === 403;
      return banned && connection === this.#connection ? this.disconnect() : this.#lost(connection);
    }
    this.#expectAnswer(connection);
    connection.socket.onclose = connection.socket.onerror = () => this.#lost(connection);
    connection.socket.onopen = () => {
      if (this.#heard(connection)) onOnline((this.online = true));
    };
    /** @param {{ data: string }} message */
    connection.socket.onmessage = ({ data }) => {
      if (!this.#heard(connection)) return;
      network.heard();
      const frame = JSON.parse(data);
      // The server has forgotten this socket. Asking for a ticket shows whether the token stands.
      if (frame.code === "unauthorized") return this.#lost(connection);
      this.#failures = 0;
      onFrame(frame);
    };
  }

  /** @param {Connection} connection @param {number} ms @param {() => unknown} then */
  #after(connection, ms, then) {
    clearTimeout(connection.timer);
    connection.timer = setTimeout(then, ms);
  }

  /** @param {Connection} connection */
  #expectAnswer(connection, ms = ANSWER_MS) {
    connection.owed = true;
    this.#after(connection, ms, () => this.#lost(connection));
  }

  /** @param {Connection} connection */
  #heard(connection) {
    if (connection !== this.#connection) return false;
    connection.owed = false;
    const ms = this.#options.attended() ? ATTENDED_HEARTBEAT_MS : HEARTBEAT_MS;
    this.#after(connection, ms, () => this.send({ action: "ping" }));
    return true;
  }

  /** @param {Connection} connection */
  #lost(connection) {
    if (connection !== this.#connection) return;
    this.disconnect();
    const wait = backOff(this.#failures++, this.#options.random, this.#inMatch ? MATCH_BACK_OFF_MS : undefined);
    this.#after((this.#connection = {}), wait, () => this.reconnect());
  }
}
