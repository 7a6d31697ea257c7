// The screens of a match that has no board: an invite, a search, and a seat taken by another screen.

import { pushChecked, pushState, turnPushOn } from "../account/push.js";
import { t } from "../sdk.js";
import { h } from "../ui/dom.js";
import { inviteTicket } from "../ui/invite.js";
import { button, note } from "../ui/widgets.js";
import { cardFan } from "./cards.js";

/** @import { MatchScene } from "../sdk.js" */

/** @param {MatchScene} scene */
export const elsewhere = (scene) =>
  h(
    ".stage",
    { key: "elsewhere" },
    h("h2", { role: "alert" }, t("crapette.nowAnotherScreen")),
    h("p", t("crapette.comesBackHere")),
    button(t("crapette.playHere"), () => scene.retake(), ".gold"),
  );

/** @param {MatchScene} scene @param {Api.MatchView} view */
export function waiting(scene, view) {
  const cancel = () => scene.cancel();
  if (scene.stage === "quitting") {
    return h(
      ".stage",
      { key: "quitting", role: "status" },
      h("h2", t("crapette.quitting.decline")),
      note(scene.unsent),
    );
  }
  if (view.invite) {
    return h(
      ".stage",
      { key: "invite" },
      h("h2", t("crapette.challengeSomebody")),
      inviteTicket(view.invite),
      h("p", pushState() === "on" ? t("crapette.youWillBeTold") : t("crapette.inviteLasts")),
      pushChecked.value && pushState() === "off" && button(t("crapette.tellMe"), turnPushOn, "", { key: "push" }),
      view.seat !== null && button(t("crapette.cancel"), cancel),
    );
  }
  return h(
    ".stage",
    { key: "search" },
    h("h2", t("crapette.findingARival")),
    h(".shuffling", cardFan(["AS", "2H", "3C"])),
    h("p.search-line", scene.searchLine),
    (view.offer_bot || view.held_until) &&
      button(t("crapette.playABot"), () => scene.switchToBot(), ".gold", { key: "bot" }),
    button(t("crapette.cancel"), cancel),
  );
}
