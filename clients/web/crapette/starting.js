// The way into a new match.

import { go } from "../navigation.js";
import { startMatch } from "../sdk.js";
import { client } from "../session.js";
import { unlockSound } from "./effects.js";

/** @param {Parameters<typeof startMatch>[1]} opponent */
export async function playAgainst(opponent) {
  const from = location.hash;
  unlockSound();
  const { id } = await startMatch(client, opponent);
  if (location.hash === from) go(`#/match/${id}`); // else the player has gone on to something else
}
