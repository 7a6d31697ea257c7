// My account. Signed out, it is the page that tells how to delete one.

import { go } from "../navigation.js";
import { drawRemote, Remote } from "../remote.js";
import { t } from "../sdk.js";
import { client, me } from "../session.js";
import { h } from "../ui/dom.js";
import { explain } from "../ui/feedback.js";
import { confirm, sheet } from "../ui/sheets.js";
import { bar, button, link, note, section } from "../ui/widgets.js";
import { keptAccounts } from "./kept.js";
import { legalLinks } from "./legal.js";
import { proveEmail } from "./mailed-code.js";
import { dataPanel } from "./my-data.js";
import { banPanel, leaveWhenUnbanned } from "./operator.js";
import { passkeys, passkeysPanel } from "./passkeys.js";
import { sessionsPanel, switchButtons } from "./sessions.js";
import { profilePanel } from "./profile.js";
import { reach } from "./push.js";
import { notificationsPanel } from "./reach.js";
import { signInButton } from "./sign-in.js";
import { zoneSetting } from "./zones.js";

/** @param {Api.Player} player */
function emailPanel({ email }) {
  const title = t("account.removeTheEmail");
  async function remove() {
    await client.delete("/v1/me/email");
    await Promise.all([client.refreshMe(), reach.refresh()]);
  }
  return section(
    "panel",
    t("account.email"),
    email ? h("p", h("b", email)) : note(t("account.emailGetSummaries")),
    reach.value?.email === "suppressed" && h("p.banner", t("account.suppressed")),
    button(email ? t("account.changeTheEmail") : t("account.addAnEmail"), () => proveEmail("add")),
    email && button(title, () => confirm(title, t("account.removeEmailWhat"), remove)),
  );
}

/** @param {string | null | undefined} email */
function signOutButton(email) {
  const title = t("account.signOut");
  const withNoEmail = passkeys.value?.length ? t("passkeys.signBackIn") : t("account.noEmailCan");
  const warning = email ? t("account.signBackIn", { email }) : withNoEmail;
  return button(title, () => confirm(title, warning, () => client.signOut()));
}

/** @param {Api.Player} player */
function browserPanel(player) {
  const title = t("account.addAccount");
  const add = () => sheet(title, () => [note(t("account.keepsBoth", { name: player.name })), signInButton(".main")]);
  return section(
    "panel",
    t("account.thisBrowser"),
    switchButtons(),
    button(title, add),
    signOutButton(reach.value?.email === "suppressed" ? null : player.email),
  );
}

function blocksPanel() {
  const { blocks } = client;
  /** @param {string} id */
  const unblock = (id) => client.delete(`/v1/me/blocks/${id}`).then(() => blocks.refresh());
  /** @param {Api.BlockedPlayer} blocked */
  const row = ({ id, name }) =>
    h(
      ".with-action",
      { key: id },
      h("b", name),
      button(t("account.unblock"), () => unblock(id)),
    );
  const shown = Boolean(blocks.error || blocks.value?.length);
  return (
    shown &&
    section(
      "panel",
      t("account.blocked"),
      drawRemote(blocks, (all) => all.map(row)),
    )
  );
}

/** A banned player's data is still theirs to take or delete. @param {ScreenContext} context */
export function bannedScreen(context) {
  if (!context.error) return go("#/", "replaceState");
  leaveWhenUnbanned(context);
  context.show(() => [
    bar(t("operator.suspended")),
    banPanel() ?? h("p", explain(context.error)),
    h(".stack", keptAccounts().length > 1 && switchButtons(), signOutButton(me.value?.email)),
    dataPanel(),
    legalLinks(),
  ]);
}

const signedOut = () =>
  section(
    "panel",
    t("account.signOrDelete"),
    h("p", t("account.signAccountsEmail")),
    note(t("account.deletingAccountRemoves")),
    signInButton(".main"),
  );

/** @param {ScreenContext} context */
export async function accountScreen({ show, keep }) {
  /** @type {Remote<Api.Session[]>} */
  const sessions = new Remote(() => client.list("/v1/me/sessions"));
  if (me.value) {
    await Promise.all([
      client.refreshMe(),
      sessions.refresh(),
      passkeys.refresh(),
      client.blocks.refresh(),
      reach.refresh(),
    ]);
    keep(client.on("online", (online) => online && sessions.error && sessions.refresh()));
  }
  show(() => [
    bar(t("account.myAccount"), null, "/#/"),
    me.value
      ? h(
          ".columns",
          h(
            ".stack",
            link(t("account.myDecks"), "/#/decks", ".gold"),
            profilePanel(me.value),
            emailPanel(me.value),
            passkeysPanel(),
          ),
          h(
            ".stack",
            notificationsPanel(me.value, zoneSetting(me.value)),
            sessionsPanel(sessions),
            blocksPanel(),
            browserPanel(me.value),
            dataPanel(),
          ),
        )
      : signedOut(),
    legalLinks(),
  ]);
}
