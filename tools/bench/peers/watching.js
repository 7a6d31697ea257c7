// Waiting for what a client's library shows.

const PATIENCE_MS = 20_000;

export class Watcher {
  #waits = new Set();

  /** Call it whenever a client has a new state. */
  changed = () => {
    const at = performance.now();
    for (const wait of this.#waits) if (wait.holds()) wait.end(at);
  };

  /** The moment at which `holds` is first true, or null if that takes longer than `ms`. */
  within(ms, holds) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => wait.end(null), ms);
      const wait = {
        holds,
        end: (at) => {
          clearTimeout(timer);
          this.#waits.delete(wait);
          resolve(at);
        },
      };
      this.#waits.add(wait);
      if (holds()) wait.end(performance.now());
    });
  }

  async until(holds) {
    if ((await this.within(PATIENCE_MS, holds)) === null) throw new Error(`Never true: ${holds}`);
  }
}
