// The first screen: what waits for me, and the ways into both games.

import { crapetteCard, myMatches } from "../crapette/welcome.js";
import { waitingLines } from "../dealt/invitations.js";
import { dealtCard } from "../dealt/welcome.js";
import { drawKept } from "../remote.js";
import { language, languages, t, tableLine } from "../sdk.js";
import { client, me, switchLanguage } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { menu } from "../ui/sheets.js";
import { button, note, section, tool } from "../ui/widgets.js";
import { inboxTool, shutOutLine } from "./inbox.js";
import { legalLinks, newTermsLine, termsVersion } from "./legal.js";
import { bannerLine, warningPanel } from "./operator.js";
import { passkeyOffer, passkeys } from "./passkeys.js";
import { switchButtons } from "./sessions.js";
import { signInButton } from "./sign-in.js";
import { zoneOffer } from "./zones.js";

/** @param {Api.TableLine} table */
function tableItem(table) {
  const { title, about, state, badges } = tableLine(table, me.value);
  return h(
    "a.item",
    { key: table.id, href: `#/table/${table.id}` },
    h(
      "",
      h("b", title),
      about && note(about),
      note(state),
      badges.map(({ text, tone }) => h(`span.badge.${tone}`, text)),
    ),
    icon("next"),
  );
}

const myTables = () =>
  drawKept(client.tables, (mine) => [
    waitingLines(mine, () => client.tables.refresh()),
    mine.items.length ? h(".list", { key: "tables" }, mine.items.map(tableItem)) : note(t("account.noTablesYet")),
  ]);

/** @param {Api.Player} player */
const termsOffer = ({ terms_version: accepted }) =>
  accepted !== termsVersion &&
  h(
    ".banner.reach",
    { key: "terms" },
    newTermsLine(),
    button(t("account.agree"), () => client.changeMe({ terms_version: termsVersion })),
  );

/** With two languages, the other one; with more, a menu. */
function languageButton() {
  const others = languages().filter(({ tag }) => tag !== language());
  /** @type {Action[]} */
  const actions = others.map(({ tag, name }) => [name, () => switchLanguage(tag)]);
  if (others.length === 1) return button(...actions[0], ".quiet", { lang: others[0].tag });
  return button(t("account.language"), () => menu(t("account.language"), actions), ".quiet");
}

/** @param {ScreenContext} context */
export function homeScreen(context) {
  context.show(() => [
    h(
      ".bar",
      h("h1.logo", { tabindex: -1 }, "Dealt"),
      me.value ? inboxTool() : languageButton(),
      tool("rules", t("account.rules"), "#/rules"),
      tool("me", t("account.myAccount"), "#/account"),
    ),
    bannerLine(),
    warningPanel(),
    me.value &&
      section(
        "mine",
        t("account.hello", { name: me.value.name }),
        shutOutLine(),
        myMatches(),
        myTables(),
        passkeyOffer(),
        termsOffer(me.value),
        zoneOffer(me.value),
      ),
    h(".columns", { key: "games" }, dealtCard(), crapetteCard()),
    me.value ? h(".ways-in", switchButtons(".quiet")) : signInButton(".quiet"),
    legalLinks(),
  ]);
  if (me.value) context.keep(client.tables.watch(), client.matches.watch(), client.inbox.watch());
  if (me.value && !me.value.email && passkeys.usable) context.keep(passkeys.watch());
}
