// A match as one line of a list.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/widgets.js";
import { ago, t } from "../ui/words.js";
import { iWon, raceTime, reason } from "./endings.js";
import { amongStrangers, offeredByMe, rival, sides } from "./seats.js";

/** A search that came to nothing, or what the player called off, is no news. @param {Api.MatchView} view */
export const worthListing = (view) =>
  view.started || Boolean(view.winner) || !(amongStrangers(view) || view.ended_by === sides(view)[0].id);

/** What it is waiting for, and a badge with its kind. @param {Api.MatchView} view @returns {[string, string?, string?]} */
function standing(view) {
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

/** @param {Api.MatchView} view */
export function matchLine(view) {
  const [state, badge, kind] = standing(view);
  const title = sides(view)[1] ? t("crapette.against", { name: rival(view) }) : "Crapette";
  const when = view.phase === "finished" && view.began_at && ago(client.now() - Date.parse(view.began_at));
  return h(
    "a.item.race",
    { key: view.id, href: `#/match/${view.id}` },
    icon("S"),
    h("", h("b", title), note(state), badge && h("span.badge", { class: kind }, badge), when && h("small", when)),
    icon("next"),
  );
}
