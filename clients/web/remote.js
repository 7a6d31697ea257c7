// State that is the server's: fetched, kept fresh, and asked for again when that fails.

import { DealtError } from "./client.js";
import { client } from "./session.js";
import { changed } from "./store.js";
import { h } from "./ui/dom.js";
import { explain } from "./ui/feedback.js";
import { button, spinner } from "./ui/widgets.js";
import { t } from "./ui/words.js";

/** Whether asking again later may work. @param {unknown} error */
export const isPassing = (error) =>
  error instanceof DealtError && (error.code === "network" || error.status === 429 || error.status >= 500);

/** @param {number} failures */
export const backOff = (failures) => Math.min(30_000, 1000 * 2 ** failures);

/** @template T */
export class Remote {
  /** The last answer, which stays while a later request fails. @type {T | undefined} */
  value;
  /** Why the last request failed. @type {unknown} */
  error;
  #fetch;
  #turn = 0;
  #failures = 0;
  #watched = false;
  /** @type {number | undefined} */
  #timer;

  /** @param {() => Promise<T>} fetch */
  constructor(fetch) {
    this.#fetch = fetch;
  }

  /** Takes an answer that came another way. Requests under way are older, and are dropped. @param {T | undefined} value */
  set(value) {
    this.#turn++;
    this.#failures = 0;
    clearTimeout(this.#timer);
    this.value = value;
    this.error = undefined;
    changed();
  }

  /** Never rejects: a failure goes in `error`. */
  async refresh() {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    try {
      const value = await this.#fetch();
      if (turn === this.#turn) this.set(value);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.error = error;
      changed();
      if (!this.#watched || !isPassing(error)) return;
      const asked = (error instanceof DealtError && error.retryAfter) || 0;
      this.#timer = setTimeout(() => this.refresh(), Math.max(asked * 1000, backOff(this.#failures++)));
    }
  }

  /** Fetches now, and whenever frames may have been missed. Returns the function that stops it. */
  watch() {
    const wake = () => document.hidden || this.refresh();
    const unlisten = client.on("online", (online) => online && this.refresh());
    document.addEventListener("visibilitychange", wake);
    this.#watched = true;
    this.refresh();
    return () => {
      this.#watched = false;
      clearTimeout(this.#timer);
      document.removeEventListener("visibilitychange", wake);
      unlisten();
    };
  }

  /**
   * `body` once there is a value, a spinner until then, and a line about any failure.
   * @param {(value: T) => Child} body
   * @param {{ error: unknown }} [beside] Another on the screen, whose line says that the server is away.
   * @returns {Child}
   */
  draw(body, beside) {
    const failed = this.error !== undefined;
    const trouble =
      failed &&
      !(isPassing(this.error) && isPassing(beside?.error)) &&
      h(
        ".banner.trouble",
        { key: "trouble", role: "status" },
        h("p", explain(this.error), isPassing(this.error) && ` ${t("shared.retrying")}`),
        button(t("shared.retry"), () => this.refresh(), ".quiet"),
      );
    return [trouble, this.value === undefined ? !failed && spinner() : body(this.value)];
  }
}

/**
 * A list too long to fetch whole. It holds as many pages as the player has asked for.
 * @template Item
 * @extends {Remote<{ items: Item[], more: boolean }>}
 */
export class RemoteList extends Remote {
  #wanted;

  /** @param {string} path */
  constructor(path) {
    const wanted = { pages: 1 };
    super(async () => {
      /** @type {{ items: Item[], cursor?: string | null }[]} */
      const pages = await client.pages(path, wanted.pages);
      return { items: pages.flatMap(({ items }) => items), more: Boolean(pages.at(-1)?.cursor) };
    });
    this.#wanted = wanted;
  }

  /** The button that follows the cursor, while there is one. */
  moreButton() {
    const more = () => (this.#wanted.pages++, this.refresh());
    return this.value?.more && button(t("shared.more"), more, ".quiet");
  }
}
