// A match as one line of a list.

import { t } from "../words/language.js";
import { ago } from "../words/times.js";
import { iWon, raceTime, reason } from "./endings.js";
import { amongStrangers, offeredByMe, rival, sides } from "./seats.js";

/** @import * as Api from "../api.js" */

/** A search that came to nothing, or what the player called off, is no news. @param {Api.MatchView} view */
export const worthListing = (view) =>
  view.started || Boolean(view.winner) || !(amongStrangers(view) || view.ended_by === sides(view)[0].id);

/** What it is waiting for, and a badge with its tone. @param {Api.MatchView} view @returns {[string, string?, ("hot" | "gold")?]} */
function stateOf(view) {
  const [[, theirs], name] = [sides(view), rival(view)];
  if (view.phase === "finished") {
    if (!view.winner) return [reason(view)];
    const time = iWon(view) && view.took_ms ? ` · ${raceTime(view.took_ms)}` : "";
    return iWon(view) ? [reason(view), t("crapette.won") + time, "gold"] : [reason(view), t("crapette.lost")];
  }
  if (!theirs) return [view.invite ? t("crapette.inviteSent") : t("crapette.findingARival")];
  if (theirs.bot) return [view.started ? t("crapette.pausedInRound", { round: view.round }) : t("crapette.notStarted")];
  if (view.phase === "paused") {
    return [t("crapette.pausedInRound", { round: view.round }), t("crapette.backOrLose"), "hot"];
  }
  if (view.started) return [t("crapette.round", { round: view.round }), t("crapette.beingPlayed"), "hot"];
  if (offeredByMe(view) && !theirs.connected) return [t("crapette.rematchOffered")];
  if (view.offered_by && !offeredByMe(view)) return [t("crapette.wantsRematch", { name }), t("crapette.answer"), "hot"];
  if (theirs.connected) return [t("crapette.waitingPlay", { name }), t("crapette.playNow"), "hot"];
  // The notice of a friend's arrival comes a moment before their socket does.
  const invited = view.opponent === "friend" && view.seat === 0;
  return invited ? [t("crapette.accepted", { name }), t("crapette.playNow"), "gold"] : [t("crapette.notStarted")];
}

/** @param {Api.MatchView} view @param {number} now */
export function matchLine(view, now) {
  const [state, badge, tone] = stateOf(view);
  const title = sides(view)[1] ? t("crapette.against", { name: rival(view) }) : "Crapette";
  const when = view.phase === "finished" && view.began_at ? ago(now - Date.parse(view.began_at)) : undefined;
  return { title, state, badge, tone, when };
}
