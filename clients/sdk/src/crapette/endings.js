// How a match or a round ended, in words.

import { t } from "../words/language.js";
import { clock } from "../words/times.js";
import { nameOf, offeredByMe, onlyWatching, rival, sides } from "./seats.js";

/** @import * as Api from "../api.js" */

/** @param {number} ms */
export const raceTime = (ms) => clock(Math.round(ms / 1000));

/** @param {Api.MatchView} view */
export const iWon = (view) => !onlyWatching(view) && view.winner === sides(view)[0].id;

/** @param {Api.MatchView} view */
export function headline(view) {
  if (!view.winner) return t("crapette.matchCalledOff");
  return iWon(view) ? t("crapette.youWin") : t("crapette.wins", { name: nameOf(view, view.winner) });
}

/** @param {Api.MatchView} view */
function whyCalledOff(view) {
  const [[mine, theirs], name] = [sides(view), nameOf(view, view.ended_by) || rival(view)];
  if (onlyWatching(view)) return t(view.ended_by ? "crapette.why.declined" : "crapette.why.other", { name });
  if (view.ended_by === mine.id) return t("crapette.why.youCalledOff");
  switch (view.why) {
    case "withdrawn":
      return t("crapette.why.withdrawn", { name });
    case "declined":
      return theirs ? t("crapette.why.declined", { name }) : t("crapette.why.inviteDeclined");
    case "no_show":
      return offeredByMe(view) ? t("crapette.why.theyNeverCame", { name }) : t("crapette.why.neverStarted");
    case "expired":
      return t("crapette.why.expired");
    case "left":
      return t("crapette.why.left");
    case "both_away":
      return t("crapette.why.bothAway");
    case "idle":
      return t("crapette.why.idle");
    default:
      return t("crapette.why.other");
  }
}

/** @param {Api.MatchView} view */
export function reason(view) {
  const name = nameOf(view, view.players.find(({ id }) => id !== view.winner)?.id);
  const lost = !iWon(view) && !onlyWatching(view);
  if (!view.winner) return whyCalledOff(view);
  if (view.reason === "out") return t("crapette.outCardsRound", { round: view.round });
  if (view.reason === "resigned") return lost ? t("crapette.youResigned") : t("crapette.resigned", { name });
  return lost ? t("crapette.youDidntComeBack") : t("crapette.didntComeBack", { name });
}

/** Who took the smaller pile, and why (C10, C13). @param {Api.MatchView} view */
export function lastRound(view) {
  if (!view.last_round) return undefined;
  const { how, smaller_to: taker } = view.last_round;
  if (how === "level") return t("crapette.lastRound.level");
  if (onlyWatching(view)) return t("crapette.lastRound.claimed.theirs", { name: nameOf(view, taker) });
  return t(`crapette.lastRound.${how}.${taker === sides(view)[0].id ? "mine" : "theirs"}`, { name: rival(view) });
}
