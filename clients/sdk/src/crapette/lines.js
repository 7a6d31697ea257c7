// A match as one line of a list.

import { t } from "../words/language.js";
import { ago } from "../words/times.js";
import { iWon, raceTime, reason } from "./endings.js";
import { amongStrangers, awaitsMyAnswer, offeredByMe, rival, sides } from "./seats.js";

/** @import * as Api from "../api.js" */

/** A search that came to nothing, or what the player called off, is no news. @param {Api.MatchView} view */
export const worthListing = (view) =>
  view.started || Boolean(view.winner) || !(amongStrangers(view) || view.ended_by === sides(view)[0].id);

/** A challenge or a rematch, to either of the two. @param {Api.MatchView} view */
export function offerLine(view) {
  const [challenge, name] = [view.offer === "challenge", rival(view)];
  if (!offeredByMe(view)) return t(challenge ? "crapette.challengesYou" : "crapette.wantsRematch", { name });
  if (!sides(view)[1]?.awaited) return t("crapette.saidYes", { name });
  return t(challenge ? "crapette.youChallenged" : "crapette.rematchOffered", { name });
}

/** What it is waiting for, and a badge with its tone. @param {Api.MatchView} view @returns {[string, string?, ("hot" | "gold")?]} */
function stateOf(view) {
  const [[mine, theirs], name] = [sides(view), rival(view)];
  if (view.phase === "finished") {
    if (!view.winner) return [reason(view)];
    const time = iWon(view) && view.took_ms ? ` · ${raceTime(view.took_ms)}` : "";
    return iWon(view) ? [reason(view), t("crapette.won") + time, "gold"] : [reason(view), t("crapette.lost")];
  }
  if (!theirs) return [view.invite ? t("crapette.inviteSent") : t("crapette.findingARival")];
  if (theirs.bot) return [view.started ? t("crapette.pausedInRound", { round: view.round }) : t("crapette.notStarted")];
  if (view.phase === "paused") {
    const paused = t("crapette.pausedInRound", { round: view.round });
    // While both are away, nobody's time runs.
    if (!mine.connected && theirs.connected) return [paused, t("crapette.backOrLose"), "hot"];
    return [theirs.connected ? paused : t("crapette.pausedAway", { name }), t("crapette.goBack"), "gold"];
  }
  if (view.started) return [t("crapette.round", { round: view.round }), t("crapette.beingPlayed"), "hot"];
  if (offeredByMe(view) && !theirs.connected) return [offerLine(view)];
  if (awaitsMyAnswer(view)) return [offerLine(view), t("crapette.answer"), "hot"];
  if (theirs.connected) return [t("crapette.waitingPlay", { name }), t("crapette.playNow"), "hot"];
  // The notice of a friend's arrival comes a moment before their socket does.
  const invited = view.opponent === "friend" && view.seat === 0 && !view.offer;
  return invited ? [t("crapette.accepted", { name }), t("crapette.playNow"), "gold"] : [t("crapette.notStarted")];
}

/** @param {Api.MatchView} view @param {number} now */
export function matchLine(view, now) {
  const [state, badge, tone] = stateOf(view);
  const title = sides(view)[1] ? t("crapette.against", { name: rival(view) }) : "Crapette";
  const when = view.phase === "finished" && view.began_at ? ago(now - Date.parse(view.began_at)) : undefined;
  return { title, state, badge, tone, when };
}

/** @param {Api.Races} record */
export const ratingLine = ({ rating }) =>
  rating === null ? t("crapette.noRating") : t("crapette.rating", { rating: String(rating) });

/** The friends in these matches, each once, to challenge again. @param {Api.MatchView[]} views */
export function pastRivals(views) {
  const friendly = views.filter(({ opponent, can_rematch, next }) => opponent === "friend" && (can_rematch || next));
  const rivals = friendly.flatMap((view) => sides(view)[1] ?? []).map(({ id, name }) => ({ id, name }));
  return rivals.filter(({ id }, at) => rivals.findIndex((other) => other.id === id) === at);
}
