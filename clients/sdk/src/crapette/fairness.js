// A client's part in a fair match.

/** @import { Timers } from "../timers.js" */

const PROBE_LASTS_MS = 10_000;

/** It goes back with the next frame, so that the server can time the connection. */
export class Probe {
  /** @type {{ probe: string, came: number } | null} */
  #kept = null;

  /** @param {string | undefined} probe */
  keep(probe) {
    if (probe) this.#kept = { probe, came: Date.now() };
  }

  /** The fields to add to a frame. @param {number} now */
  take(now) {
    const kept = this.#kept;
    this.#kept = null;
    const waited = now - (kept?.came ?? 0);
    const fresh = kept && waited >= 0 && waited < PROBE_LASTS_MS; // or the clock may have been set
    return fresh ? { probe: kept.probe, waited_ms: waited } : {};
  }
}

/** The nearer player learns of each change later, and in the same order. */
export class Hold {
  #timers;
  /** @type {{ due: boolean, apply: () => void }[]} */
  #held = [];

  /** @param {Timers} timers */
  constructor(timers) {
    this.#timers = timers;
  }

  /** @param {number | undefined} ms @param {() => void} apply */
  after(ms, apply) {
    const news = { due: false, apply };
    const release = () => {
      news.due = true;
      while (this.#held[0]?.due) this.#held.shift()?.apply();
    };
    this.#held.push(news);
    if (ms) this.#timers.start(news, ms, release);
    else release();
  }
}
