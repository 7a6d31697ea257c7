// Events, and things that say when they have changed.

/** @template Events */
export class Emitter {
  /** @type {{ [E in keyof Events]?: Set<(value: Events[E]) => unknown> }} */
  #listeners = {};

  /**
   * Returns the function that stops listening.
   * @template {keyof Events} E
   * @param {E} event
   * @param {(value: Events[E]) => void} listener
   * @returns {() => void}
   */
  on(event, listener) {
    (this.#listeners[event] ??= new Set()).add(listener);
    return () => void this.#listeners[event]?.delete(listener);
  }

  /** @template {keyof Events} E @param {E} event @param {Events[E]} value */
  emit(event, value) {
    for (const listener of [...(this.#listeners[event] ?? [])]) listener(value);
  }
}

/** One function that calls them all. @param {...(() => unknown)} stops @returns {() => void} */
export const together =
  (...stops) =>
  () =>
    stops.splice(0).forEach((stop) => stop());
