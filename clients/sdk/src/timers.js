// Waiting.

/** Timers by name. Setting one again replaces it. */
export class Timers {
  /** @type {Map<unknown, number>} */
  #set = new Map();

  /** @param {unknown} name @param {number} ms @param {() => unknown} then */
  start(name, ms, then) {
    this.stop(name);
    const timer = setTimeout(() => (this.#set.delete(name), then()), ms);
    this.#set.set(name, timer);
  }

  /** @param {unknown} name @param {number} ms @param {() => unknown} then */
  repeat(name, ms, then) {
    this.start(name, ms, () => (this.repeat(name, ms, then), then()));
  }

  /** @param {unknown} name */
  has(name) {
    return this.#set.has(name);
  }

  /** @param {unknown} name */
  stop(name) {
    clearTimeout(this.#set.get(name));
    this.#set.delete(name);
  }

  stopAll() {
    for (const name of this.#set.keys()) this.stop(name);
  }
}

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resume) => setTimeout(() => resume(), ms));

/** Doubles with each failure, with jitter. @param {number} failures @param {() => number} random */
export const backOff = (failures, random, longest = 10_000) =>
  Math.min(longest, 200 * 2 ** failures) * (0.5 + random() / 2);
