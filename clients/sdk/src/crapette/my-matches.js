// The player's matches, as home lists them, and the ways into a new one.

import { DealtError } from "../errors.js";
import { Remote } from "../remote.js";
import { t } from "../words/language.js";
import { worthListing } from "./lines.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */

/**
 * Those not finished, the most urgent first, and how the one last opened has ended.
 * @extends {Remote<{ open: Api.MatchView[], ended: Api.MatchView | null }>}
 */
export class MyMatches extends Remote {
  /** The match on the screen, which tells its own news. @type {Api.MatchView | null} */
  shown = null;
  /** @type {string | null} */
  lastOpened = null;

  /** @param {DealtClient} client */
  constructor(client) {
    super(client, () => fetchMine(client), "matches");
    // A pause runs out with no frame to say so.
    this.on("value", ({ open }) => {
      const soonest = Math.min(...open.flatMap(({ ends_at }) => (ends_at ? client.until(ends_at) : [])));
      if (this.watched && soonest > 0 && soonest < Infinity)
        this.timers.start("end", soonest + 500, () => this.refresh());
    });
  }

  /** @override */
  reset() {
    this.shown = this.lastOpened = null;
    super.reset();
  }

  /** @protected @override */
  follow() {
    return [
      ...super.follow(),
      this.client.on("frame", ({ type }) => type === "match" && this.refresh()),
      this.client.on("matchNotice", () => this.refresh()),
    ];
  }
}

/** @param {DealtClient} client @returns {Promise<{ open: Api.MatchView[], ended: Api.MatchView | null }>} */
async function fetchMine(client) {
  const last = client.matches.lastOpened;
  const { items: open } = await client.get("/v1/matches?state=open");
  if (!last || open.some(({ id }) => id === last)) return { open, ended: null };
  const view = await client.get(`/v1/matches/${last}`).catch(() => null);
  return { open, ended: view && view.seat !== null && worthListing(view) ? view : null };
}

/**
 * @param {DealtClient} client
 * @param {"friend" | "anyone" | number | { player: string }} opponent A number is a bot's level, from 1 to 3.
 *   A `player` is challenged: somebody from a table of yours, or from a match between friends.
 */
export function startMatch(client, opponent) {
  if (typeof opponent === "string") return client.post("/v1/matches", { opponent });
  if (typeof opponent === "object") {
    return client.post("/v1/matches", opponent).catch((error) => {
      throw error.code === "not_found" ? new DealtError({ ...error, detail: t("crapette.cannotChallenge") }) : error;
    });
  }
  client.preferences.set("level", opponent);
  return client.post("/v1/matches", { opponent: "bot", level: opponent });
}
