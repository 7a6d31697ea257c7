// The ways into a new match.

import { go } from "../navigation.js";
import { client } from "../session.js";
import { storage } from "../storage.js";
import { unlockSound } from "./effects.js";

/** The level of the bot that was last played. */
export const usualLevel = () => ["1", "2", "3"].find((level) => level === storage.getItem("dealt.level")) ?? "1";

/** @param {string} path @param {object | undefined} body @param {"replaceState"} [how] */
async function enter(path, body, how) {
  const from = location.hash;
  unlockSound();
  /** @type {Api.MatchView} */
  const { id } = await client.post(path, body);
  if (location.hash === from) go(`#/match/${id}`, how); // else the player has gone on to something else
}

/** @param {"friend" | "anyone"} opponent @param {"replaceState"} [how] */
export const startMatch = (opponent, how) => enter("/v1/matches", { opponent }, how);

/** @param {string} level @param {"replaceState"} [how] */
export function playBot(level, how) {
  storage.setItem("dealt.level", level);
  return enter("/v1/matches", { opponent: "bot", level: Number(level) }, how);
}

/** Offers one, or accepts the other's offer. @param {string} id */
export const rematch = (id) => enter(`/v1/matches/${id}/rematch`, undefined, "replaceState");
