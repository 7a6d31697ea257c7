// One table as its screen knows it. Nothing is drawn from it until it has a view.

import { LiveTable } from "../sdk.js";
import { client } from "../session.js";
import { avatar } from "../ui/widgets.js";

export class Table extends LiveTable {
  /** @param {string} id */
  constructor(id) {
    super(client, id);
  }

  get view() {
    return /** @type {Api.TableView} */ (this.value);
  }

  /** @param {string | null} [id] */
  seat(id) {
    return /** @type {Api.TablePlayer} */ (super.seat(id));
  }

  /** @param {string | null} [id] */
  avatar(id) {
    const at = this.view.players.findIndex((player) => player.id === id);
    return avatar(this.view.players[at]?.name ?? "?", Math.max(at, 0));
  }
}
