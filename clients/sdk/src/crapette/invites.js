// Following a match's link or code: to its seat if that is free, and else to watch.

import { t } from "../words/language.js";
import { shortName } from "./seats.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */

/**
 * What an invite's screen says. With no `label` there is no way in, and `detail` says why.
 * @param {Api.MatchPreview} preview
 * @returns {{ lead: string | null, detail: string, label: string | null }}
 */
export function matchWelcome({ name, state, players = [], can_watch: canWatch }) {
  if (state === "open") {
    const lead = t("crapette.invite.challenges", { name });
    return { lead, detail: t("crapette.invite.forTwo"), label: t("crapette.invite.sit") };
  }
  if (!canWatch) {
    const detail = t(state === "full" ? "crapette.invite.full" : "crapette.invite.over", { name });
    return { lead: null, detail, label: null };
  }
  const [one, other] = players.map(shortName);
  const lead = t(state === "full" ? "crapette.invite.playing" : "crapette.invite.played", { one, other });
  return { lead, detail: t("crapette.invite.watchThenPlay"), label: t("crapette.invite.watch") };
}

/**
 * Takes the seat. Whoever finds it taken, if only by a moment, watches instead.
 * @param {DealtClient} client
 * @param {{ link: string } | { code: string }} invite
 * @param {Api.MatchPreview | null} [preview]
 */
export function enterMatch(client, invite, preview) {
  const watch = () => client.post("/v1/matches/watch", invite);
  if (preview && preview.state !== "open") return watch();
  return client.post("/v1/matches/join", invite).catch((error) => {
    if (error.code !== "match_full") throw error;
    return watch();
  });
}
