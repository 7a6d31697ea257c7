// The first screen: what waits for me, and the ways into both games.

import { crapetteCard, myMatches } from "../crapette/welcome.js";
import { waitingLines } from "../dealt/invitations.js";
import { dealtCard } from "../dealt/welcome.js";
import { changeMe, client, me, switchLanguage } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { distinctNames, isolate } from "../ui/names.js";
import { menu } from "../ui/sheets.js";
import { button, note, section, tool } from "../ui/widgets.js";
import { languages, listed, locale, moment, t } from "../ui/words.js";
import { inboxTool, newest, onAnyNotice, shutOutLine } from "./inbox.js";
import { legalLinks, newTermsLine, termsVersion } from "./legal.js";
import { switchButtons } from "./phones.js";
import { signInButton } from "./sign-in.js";
import { byUrgency, lastKnownTables, tables } from "./waiting.js";
import { zoneOffer } from "./zones.js";

const MOST_NAMES = 3;

/** @param {Api.TableLine} table */
function company({ players = [] }) {
  const names = [...distinctNames(players)].flatMap(([id, name]) => (id === me.value?.id ? [] : name));
  if (names.length <= MOST_NAMES) return listed(names);
  return listed([...names.slice(0, MOST_NAMES - 1), t("account.others", { count: names.length - MOST_NAMES + 1 })]);
}

/** @param {Api.TableLine} table */
function tableLine(table) {
  const { id, name, status, deck_name: deck } = table;
  /** @param {number} count @param {string} kind @param {string} key */
  const badge = (count, kind, key) => count > 0 && status !== "ended" && h(`span.badge.${kind}`, t(key, { count }));
  const state = {
    lobby: t("account.notDealtYet"),
    running: t("account.until", { time: moment(table.ends_at ?? 0) }),
    ended: t("account.endedSeeSummary"),
  };
  const about = [deck !== name && deck, company(table)].filter(Boolean).join(" · ");
  return h(
    "a.item",
    { key: id, href: `#/table/${id}` },
    h(
      "",
      h("b", isolate(name)),
      about && note(about),
      note(state[status], me.value?.muted_tables.includes(id) && ` · ${t("account.muted")}`),
      badge(table.waiting_for_me, "hot", "account.toAnswer"),
      badge(table.pending_for_me, "gold", "account.toDo"),
      badge(table.knocks, "gold", "account.atTheDoor"),
    ),
    icon("next"),
  );
}

/** @param {Api.TableLine[]} lines */
const tableList = (lines) =>
  lines.length
    ? h(".list", { key: "tables" }, [...lines].sort(byUrgency).map(tableLine))
    : note(t("account.noTablesYet"));

function myTables() {
  const last = lastKnownTables();
  if (last?.items.length && (tables.error || !navigator.onLine)) {
    const time = moment(last.at);
    const warning = t("account.lastKnown", { time });
    return h(".stack.last-known", h("p.banner", { role: "status" }, warning), tableList(last.items));
  }
  return tables.draw((mine) => [waitingLines(mine, () => tables.refresh()), tableList(mine.items)]);
}

/** @param {Api.Player} player */
const termsOffer = ({ terms_version: accepted }) =>
  accepted !== termsVersion &&
  h(
    ".banner.reach",
    { key: "terms" },
    newTermsLine(),
    button(t("account.agree"), () => changeMe({ terms_version: termsVersion })),
  );

/** With two languages, the other one; with more, a menu. */
function languageButton() {
  const others = languages.filter(({ tag }) => tag !== locale);
  /** @type {Action[]} */
  const actions = others.map(({ tag, name }) => [name, () => switchLanguage(tag)]);
  if (others.length === 1) return button(...actions[0], ".quiet", { lang: others[0].tag });
  return button(t("account.language"), () => menu(t("account.language"), actions), ".quiet");
}

/** @param {Visit} visit */
export function homeScreen(visit) {
  const matches = me.value && myMatches(visit);
  visit.show(() => [
    h(
      ".bar",
      h("h1.logo", { tabindex: -1 }, "Dealt"),
      me.value ? inboxTool() : languageButton(),
      tool("rules", t("account.rules"), "#/rules"),
      tool("me", t("account.myAccount"), "#/account"),
    ),
    me.value &&
      section(
        "mine",
        t("account.hello", { name: me.value.name }),
        shutOutLine(),
        matches?.(tables),
        myTables(),
        termsOffer(me.value),
        zoneOffer(me.value),
      ),
    h(".columns", { key: "games" }, crapetteCard(), dealtCard()),
    me.value ? h(".ways-in", switchButtons(".quiet")) : signInButton(".quiet"),
    legalLinks(),
  ]);
  if (!me.value) return;
  visit.keep(
    tables.watch(),
    newest.watch(),
    client.on("frame", ({ type }) => type === "table" && tables.refresh()),
    // These come from tables where I have no seat, which send no frame of their own.
    client.on(
      "notice",
      ({ kind }) => ["removed", "declined", "admitted", "rematch"].includes(kind) && tables.refresh(),
    ),
    onAnyNotice(() => newest.refresh()),
  );
}
