// One table as its screen knows it: the server's view, its story, and whom I have blocked.

import { DealtError } from "../client.js";
import { Remote, RemoteList } from "../remote.js";
import { client } from "../session.js";
import { distinctNames } from "../ui/names.js";
import { avatar } from "../ui/widgets.js";
import { t } from "../ui/words.js";

export class Table {
  /** The highest version that a frame has told of. */
  #announced = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.path = `/v1/tables/${encodeURIComponent(id)}`;
    /** @type {Remote<Api.TableView>} */
    this.remote = new Remote(async () => this.#newest(await client.get(this.path)));
    /** @type {RemoteList<Api.TimelineEntry>} */
    this.story = new RemoteList(`${this.path}/timeline`);
    /** @type {Remote<Api.BlockedPlayer[]>} */
    this.blocks = new Remote(() => client.list("/v1/me/blocks"));
  }

  /** Nothing is drawn from a table until it has a view. */
  get view() {
    return /** @type {Api.TableView} */ (this.remote.value);
  }

  get hosting() {
    return this.view.host === this.view.me;
  }

  /** My own seat, by default. @param {string | null} id */
  seat(id = this.view.me) {
    return /** @type {Api.TablePlayer} */ (this.view.players.find((player) => player.id === id));
  }

  /** Isolated, and told from a namesake's. @param {string | null} [id] */
  name(id) {
    const { players, knocks, invited = [] } = this.view;
    return distinctNames([...players, ...knocks, ...invited]).get(id ?? "") ?? t("dealt.somebody");
  }

  /** @param {string | null} [id] */
  avatar(id) {
    const at = this.view.players.findIndex((player) => player.id === id);
    return avatar(this.view.players[at]?.name ?? "?", Math.max(at, 0));
  }

  /** @param {string | null} [id] */
  card(id) {
    return this.view.cards.find((card) => card.id === id);
  }

  /** @param {string} id */
  hasBlocked(id) {
    return Boolean(this.blocks.value?.some((player) => player.id === id));
  }

  /** Follows the table until the function that it returns is called. */
  watch() {
    this.blocks.refresh();
    const stops = [
      this.remote.watch(),
      client.on("frame", (frame) => {
        if (frame.type !== "table" || frame.id !== this.id) return;
        this.#announced = Math.max(this.#announced, frame.version);
        this.#catchUp();
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /**
   * A route under this table that answers with its view.
   * @param {import("../client.js").Method} method
   * @param {string} path
   * @param {object} [body]
   */
  async change(method, path, body) {
    try {
      /** @type {Api.TableView} */
      const view = await client.request(method, this.path + path, body);
      this.remote.set(this.#newest(view));
      this.#catchUp();
      return view;
    } catch (error) {
      // The rules said no, so the screen was behind.
      if (error instanceof DealtError && error.status === 409) this.remote.refresh();
      throw error;
    }
  }

  /** @param {Api.HandCard} card @param {string} move @param {object} [body] */
  play(card, move, body) {
    return this.change("POST", `/cards/${card.id}/${move}`, body);
  }

  /** Answers can overtake one another. @param {Api.TableView} view */
  #newest(view) {
    const held = this.remote.value;
    return held && held.version > view.version ? held : view;
  }

  #catchUp() {
    if (this.#announced > (this.remote.value?.version ?? 0)) this.remote.refresh();
  }
}

/** In milliseconds, by the server's clock. @param {string | null} time */
export const until = (time) => Date.parse(time ?? "") - client.now();
