// Whether the server can be reached. A phone that loses its network is seldom told, so silence has to say it.

export class Reachability {
  reachable = true;
  #tell;
  #answers = 0;
  #due = Infinity;
  /** @type {number | undefined} */
  #timer;

  /** @param {(reachable: boolean) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** Something has been asked, so something should be heard. Returns a mark for `failed`. @param {number} ms */
  expect(ms) {
    if (Date.now() + ms < this.#due) {
      clearTimeout(this.#timer);
      this.#due = Date.now() + ms;
      this.#timer = setTimeout(() => this.lost(), ms);
    }
    return this.#answers;
  }

  heard() {
    this.#answers++;
    this.#settle(true);
  }

  /** A failure says nothing if the server has been heard since the asking. @param {number} mark */
  failed(mark) {
    if (mark === this.#answers) this.lost();
  }

  lost() {
    this.#settle(false);
  }

  /** @param {boolean} reachable */
  #settle(reachable) {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    if (reachable !== this.reachable) this.#tell((this.reachable = reachable));
  }
}
