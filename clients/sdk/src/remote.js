// State that is the server's: shown as last seen, fetched, kept fresh, and asked for again when that fails.

import { Emitter, together } from "./emitter.js";
import { DealtError, isPassing } from "./errors.js";
import { Timers } from "./timers.js";

/** @import { DealtClient } from "./client.js" */
/** @import { Item, PathOf } from "./routes.js" */

/** @param {number} failures */
export const retryDelay = (failures) => Math.min(30_000, 1000 * 2 ** failures);

/**
 * @template T
 * @template [Events=object]
 * @extends {Emitter<{ change: void, value: T, error: unknown } & Events>}
 */
export class Remote extends Emitter {
  /** The last answer, which stays while a later request fails. @type {T | undefined} */
  value;
  /** Why the last request failed. @type {unknown} */
  error;
  client;
  /** Counts the changes. */
  revision = 0;
  /** They stop when nobody watches. @protected */
  timers = new Timers();
  #fetch;
  #name;
  #kept;
  #asked = 0;
  #answered = 0;
  #failures = 0;
  #at = 0;
  #fromKept = false;
  /** @type {Set<() => void>} */
  #watchers = new Set();
  #stop = () => {};

  /** @param {DealtClient} client @param {() => Promise<T>} fetch @param {string} [name] under which it is kept between launches */
  constructor(client, fetch, name) {
    super();
    this.client = client;
    this.#fetch = fetch;
    this.#name = name;
    this.#kept = client.kept;
    this.#recall();
  }

  /** When the value was the server's word, in epoch milliseconds, if it may be out of date by now. Otherwise null. */
  get lastSeen() {
    const doubtful = this.#fromKept || !this.client.reachable || isPassing(this.error);
    return this.value !== undefined && doubtful ? this.#at : null;
  }

  /** Whether the value is from an earlier launch, or an earlier visit, and the server has yet to answer. */
  get fromKept() {
    return this.#fromKept;
  }

  get watched() {
    return this.#watchers.size > 0;
  }

  /**
   * Takes an answer that came another way. Requests under way are older, and are dropped.
   * @param {T} value
   * @param {T} [held] What `value` was when the request was sent.
   */
  set(value, held) {
    this.#accept(value, ++this.#asked, held);
  }

  /** Starts again from what is kept, for another player. */
  reset() {
    this.#answered = ++this.#asked;
    this.#kept = this.client.kept;
    this.error = undefined;
    this.timers.stop("retry");
    this.#recall();
    this.changed();
    if (this.watched && this.client.signedIn) (this.client.connect(), this.refresh());
  }

  /** For what is the same for every player: it stays, and is kept with the account that has come. */
  moveToAccount() {
    this.#kept = this.client.kept;
    if (this.value === undefined) this.#recall();
    else if (!this.#fromKept) this.#keep(this.value);
    this.changed();
  }

  /** Never rejects: a failure goes in `error`. */
  async refresh() {
    const [turn, held] = [++this.#asked, this.value];
    this.timers.stop("retry");
    let value;
    try {
      value = await this.#fetch();
    } catch (error) {
      if (turn === this.#asked) this.#fail(error);
      return;
    }
    // An early request is not made to wait for a later one, which may have met a cold start of its own.
    if (turn > this.#answered) this.#accept(value, turn, held);
  }

  /** Fetches now, and whenever news may have been missed. Returns the function that stops it. @returns {() => void} */
  watch() {
    const stop = () => void (this.#watchers.delete(stop) && !this.watched && this.#stop());
    this.client.attend();
    if (this.#watchers.add(stop).size === 1) {
      this.refresh();
      this.#stop = together(...this.follow(), () => this.timers.stopAll());
      this.client.connect();
    }
    return stop;
  }

  /** Stops it for all who watch. */
  close() {
    [...this.#watchers].forEach((stop) => stop());
  }

  /** Starts listening for whatever makes the value old. @protected @returns {(() => unknown)[]} */
  follow() {
    return [
      this.client.on("online", (online) => online && this.refresh()),
      this.client.on("front", (front) => front && this.refresh()),
      this.client.on("reachable", () => this.changed()),
    ];
  }

  /** What of the value to keep, if anything. @protected @param {T} value @returns {T | undefined} */
  toKeep(value) {
    return value;
  }

  /** Changes the value as the server is known to have. Requests under way still count. @protected @param {T} value */
  amend(value) {
    this.#accept(value, this.#answered);
  }

  /** Answers can overtake one another, and the highest version is the newest. @param {T | undefined} value @returns {number} */
  #versionOf(value) {
    return Reflect.get(Object(value), "version") ?? 0;
  }

  /** @protected */
  changed() {
    this.revision++;
    this.#own.emit("change", undefined);
    this.client.emit("change", undefined);
  }

  /** Itself, without a subclass's events. */
  get #own() {
    return /** @type {Emitter<{ change: void, value: T, error: unknown }>} */ (/** @type {unknown} */ (this));
  }

  #recall() {
    const entry = this.#name ? this.#kept.get(this.#name) : undefined;
    this.value = entry?.value;
    this.#at = entry?.at ?? 0;
    this.#fromKept = Boolean(entry);
  }

  /** @param {T} value @param {number} turn @param {T} [held] the value when the request was sent */
  #accept(value, turn, held) {
    // If nothing has come since then, nothing has overtaken it: a lower version is a restored backup's.
    const first = this.value === undefined || this.#fromKept || this.value === held;
    const news = first || this.#versionOf(value) >= this.#versionOf(this.value);
    this.#answered = turn;
    this.#failures = 0;
    this.#at = Date.now();
    this.#fromKept = false;
    this.error = undefined;
    if (turn === this.#asked) this.timers.stop("retry");
    if (news) {
      this.value = value;
      this.#keep(this.toKeep(value));
      this.#own.emit("value", value);
    }
    this.changed();
  }

  /** @param {T | undefined} value */
  #keep(value) {
    if (!this.#name) return;
    if (value === undefined) this.#kept.drop(this.#name);
    else this.#kept.set(this.#name, value);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.error = error;
    if (!isPassing(error)) {
      // It is no longer the player's to see.
      this.#keep(undefined);
      if (this.#fromKept) this.#recall();
    } else if (this.watched) {
      const asked = (error instanceof DealtError && error.retryAfter) || 0;
      this.timers.start("retry", Math.max(asked * 1000, retryDelay(this.#failures++)), () => this.refresh());
    }
    this.#own.emit("error", error);
    this.changed();
  }
}

/**
 * A list too long to fetch whole. It holds as many pages as the player has asked for.
 * @template {PathOf<"GET">} Path
 * @extends {Remote<{ items: Item<Path>[], more: boolean }>}
 */
export class RemoteList extends Remote {
  #wanted;

  /** @param {DealtClient} client @param {Path} path */
  constructor(client, path) {
    const wanted = { pages: 1 };
    super(client, async () => {
      /** @type {{ items: any[], cursor: string | null }[]} */
      const pages = await client.pages(/** @type {"/v1/matches"} */ (path), wanted.pages);
      return { items: pages.flatMap(({ items }) => items), more: Boolean(pages.at(-1)?.cursor) };
    });
    this.#wanted = wanted;
  }

  loadMore() {
    this.#wanted.pages++;
    return this.refresh();
  }
}
