// An evening: who is here, their wins, the line, and the link that brings more.

import { blockPlayer, reportPlayer } from "../dealt/people.js";
import { go } from "../navigation.js";
import { t } from "../sdk.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { inviteTicket } from "../ui/invite.js";
import { confirm, menu, sheet } from "../ui/sheets.js";
import { avatar, button, note } from "../ui/widgets.js";

/** @import { EveningState, Guest, MatchScene } from "../sdk.js" */

/** @param {Guest} guest */
function guestMenu({ id, name, sendAway }) {
  const title = t("crapette.evening.sendAway");
  return menu(name, [
    sendAway && [title, () => confirm(title, t("crapette.evening.sendAwayMeans", { name }), sendAway)],
    blockPlayer(id),
    reportPlayer(id),
  ]);
}

/** @param {Guest} guest */
const guestItem = (guest) =>
  h(
    "li",
    { key: guest.id },
    h(
      guest.me ? ".person" : "button.person",
      guest.me ? {} : { type: "button", onclick: () => void guestMenu(guest) },
      avatar(guest.name, guest.hue),
      h("span", h("b", h("bdi", guest.name), guest.me && ` · ${t("crapette.you")}`), h("small", guest.doing)),
      h("strong", { role: "img", "aria-label": t("crapette.evening.wins", { count: guest.wins }) }, guest.wins),
    ),
  );

/** @param {EveningState} evening */
export const guestList = ({ guests }) =>
  h("ol.guests", { key: "guests", "aria-label": t("crapette.evening.title") }, guests.map(guestItem));

/** @param {EveningState} evening */
async function inviteSheet(evening) {
  const invite = await evening.invite();
  sheet(t("crapette.evening.invite"), () => [inviteTicket(invite), note(t("crapette.evening.inviteMeans"))]);
}

/** @param {MatchScene} scene */
export const eveningSheet = (scene) =>
  sheet(t("crapette.evening.title"), () => {
    const { evening } = scene;
    if (!evening) return null;
    const { line, leave } = evening;
    return [
      guestList(evening),
      line && button(line.label, line.run, line.gold ? ".gold" : "", { key: line.key }),
      button(t("crapette.evening.invite"), () => inviteSheet(evening), "", { key: "invite" }),
      leave && button(t("crapette.evening.leave"), () => leave().then(() => go("#/")), ".quiet", { key: "leave" }),
    ];
  });

/** In the bar, so that the players always see whether they are watched. @param {EveningState} evening @param {() => void} open */
export const eveningTool = ({ watching }, open) =>
  h(
    "button.tool.watchers",
    { key: "evening", type: "button", onclick: open, "aria-label": t("crapette.evening.open", { watching }) },
    icon("eye"),
    watching > 0 && h("span", watching),
  );
