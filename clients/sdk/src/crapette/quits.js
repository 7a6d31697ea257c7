// A Resign or a Cancel that the server does not have yet. It is kept, so that it outlives the app.

import { together } from "../emitter.js";
import { isPassing } from "../errors.js";

/** @import { DealtClient } from "../client.js" */
/** @typedef {"resign" | "decline"} Quit */

/** @param {DealtClient} client @param {string} match @returns {Quit | null} */
export const keptQuit = (client, match) => client.kept.get(`quit/${match}`)?.value ?? null;

/** @param {DealtClient} client @param {string} match @param {Quit} how */
export const keepQuit = (client, match, how) => client.kept.set(`quit/${match}`, how, true);

/** @param {DealtClient} client @param {string} match */
export const dropQuit = (client, match) => client.kept.drop(`quit/${match}`);

/** Sends those that an earlier launch left, now and whenever the network returns. @param {DealtClient} client */
export function sendKeptQuits(client) {
  for (const match of client.kept.namesIn("quit")) {
    const stop = together(
      client.on("reachable", (reachable) => reachable && send()),
      client.on("session", () => stop()),
    );
    const send = async () => {
      const how = keptQuit(client, match);
      const refusal = how && (await client.post(`/v1/matches/${match}/${how}`).catch((error) => error));
      if (isPassing(refusal)) return;
      stop();
      dropQuit(client, match);
      if (client.matches.watched) client.matches.refresh();
    };
    send();
  }
}
