// Being told of a card with the page closed: the question at a table, and the account's settings.

import { t } from "../sdk.js";
import { client, me } from "../session.js";
import { h } from "../ui/dom.js";
import { field, submit } from "../ui/forms.js";
import { ask } from "../ui/sheets.js";
import { button, note, section } from "../ui/widgets.js";
import { installOffer } from "./installing.js";
import { kept, remember } from "./kept.js";
import { showLinkCode } from "./linking.js";
import { proveEmail } from "./mailed-code.js";
import { pushChecked, pushState, reach, turnPushOff, turnPushOn } from "./push.js";

const MOST_ASKED = 100;

/** The installed app may not share Safari's storage, so the steps end with a way to carry the account. */
const showInstallSteps = () =>
  showLinkCode(
    t("account.addToHome"),
    () => [
      h("p", t("account.installWhy")),
      h(
        "ol.steps",
        h("li", t("account.installCopy")),
        h("li", t("account.installShare")),
        h("li", t("account.installOpen")),
        h("li", t("account.installAllow")),
      ),
    ],
    false,
  );

/** The next step towards a push, if this browser has one. */
function pushButton() {
  const label = t("account.turnOnPush");
  const state = pushState();
  if (state === "off") return button(label, turnPushOn, ".gold");
  return state === "install" && button(label, showInstallSteps, ".gold");
}

const unreachable = () => t("account.unreachable");

/** @type {string | undefined} */
let loadedFor;

/** Asks for a push or an address until the player gives one, or says no at this table. @param {string} table @returns {Child} */
export function reachPrompt(table) {
  const player = me.value;
  const asked = kept(player?.id)?.asked ?? [];
  if (!player || asked.includes(table) || !pushChecked.value || pushState() === "on") return null;
  if (loadedFor !== player.id + table) {
    loadedFor = player.id + table;
    reach.refresh();
  }
  if (!reach.value || reach.value.devices.some(({ working }) => working)) return null;
  const { reachable, email } = reach.value;
  const push = pushButton();
  if (reachable && !push) return null;
  const decline = () => remember(player.id, { asked: [...asked, table].slice(-MOST_ASKED) });
  const byMail =
    email === "working"
      ? button(t("account.mailMeCards"), () => client.changeMe({ card_mail: true }).then(() => reach.refresh()))
      : button(t("account.mailMeCards"), () => proveEmail("add"));
  return h(
    ".banner.reach",
    { key: "reach" },
    h("p", reachable ? t("account.pushIsSooner") : unreachable()),
    pushState() === "blocked" && note(t("account.push.blocked")),
    push,
    h(".pair", !reachable && byMail, button(t("account.noThanks"), decline, ".quiet")),
  );
}

/** @param {Api.Player} player */
const askForQuietHours = ({ quiet_hours: hours }) =>
  ask(
    t("account.quietHours"),
    ({ start, end }) => client.changeMe({ quiet_hours: { start, end } }),
    () => [
      note(t("account.quietHow")),
      h(
        ".pair",
        field(t("account.from"), "start", { type: "time", value: hours.start }),
        field(t("account.to"), "end", { type: "time", value: hours.end }),
      ),
      submit(t("account.save")),
    ],
  );

/** A setting that a sheet changes. @param {string} name @param {string} value @param {() => unknown} change */
export const setting = (name, value, change) =>
  h("button.item", { key: name, onclick: change }, h("", h("b", name), note(value)));

/** @param {Api.Player} player @param {...Child} more */
export function notificationsPanel(player, ...more) {
  const { start, end } = player.quiet_hours;
  const offer = installOffer.value;
  return section(
    "panel",
    t("account.notifications"),
    reach.value?.reachable === false && h("p.banner", unreachable()),
    note(t(`account.push.${pushState()}`)),
    pushState() === "on" ? button(t("account.turnOffPush"), turnPushOff) : pushButton(),
    offer && button(t("account.install"), () => offer.prompt().finally(() => (installOffer.value = null))),
    setting(t("account.quietHours"), start === end ? t("account.none") : `${start} – ${end}`, () =>
      askForQuietHours(player),
    ),
    more,
  );
}
