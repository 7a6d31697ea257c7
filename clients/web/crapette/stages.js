// The screens of a match that has no board: an invite, a search, and a seat taken by another screen.

import { pushChecked, pushState, turnPushOn } from "../account/push.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { inviteTicket } from "../ui/invite.js";
import { button, note } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { cardFan } from "./cards.js";
import { clock } from "./endings.js";
import { secondsTo, unsent } from "./prompts.js";

/** @import { LiveMatch } from "../client.js" */

/** @param {LiveMatch} match */
export const elsewhere = (match) =>
  h(
    ".stage",
    { key: "elsewhere" },
    h("h2", { role: "alert" }, t("crapette.nowAnotherScreen")),
    h("p", t("crapette.comesBackHere")),
    button(t("crapette.playHere"), () => match.retake(), ".gold"),
  );

/** @param {Api.MatchView} view */
function searchLine({ held_until: held, offer_bot: alone }) {
  if (!client.online) return t("crapette.reconnecting");
  if (held) return t("crapette.heldBack", { time: clock(secondsTo(Date.parse(held))) });
  return alone ? t("crapette.nobodyYet") : t("crapette.matchStartsHere");
}

/**
 * @param {Api.MatchView} view
 * @param {LiveMatch} match
 * @param {{ cancel: () => void, switchToBot: () => void }} ways
 */
export function waiting(view, match, { cancel, switchToBot }) {
  if (match.quitting) {
    return h(".stage", { key: "quitting", role: "status" }, h("h2", t("crapette.quitting.decline")), note(unsent()));
  }
  if (view.invite) {
    return h(
      ".stage",
      { key: "invite" },
      h("h2", t("crapette.challengeSomebody")),
      inviteTicket(view.invite),
      h("p", pushState() === "on" ? t("crapette.youWillBeTold") : t("crapette.inviteLasts")),
      pushChecked.value && pushState() === "off" && button(t("crapette.tellMe"), turnPushOn, "", { key: "push" }),
      button(t("crapette.cancel"), cancel),
    );
  }
  return h(
    ".stage",
    { key: "search" },
    h("h2", t("crapette.findingARival")),
    h(".shuffling", cardFan(["AS", "2H", "3C"])),
    h("p.search-line", searchLine(view)),
    (view.offer_bot || view.held_until) && button(t("crapette.playABot"), switchToBot, ".gold", { key: "bot" }),
    button(t("crapette.cancel"), cancel),
  );
}
