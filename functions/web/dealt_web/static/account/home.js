// The first screen: what waits for me, and the ways into both games.

import { crapetteCard, matchLine } from "../crapette/welcome.js";
import { dealtCard } from "../dealt/welcome.js";
import { Remote } from "../remote.js";
import { client, me, signInButton, switchLanguage } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { menu } from "../ui/sheets.js";
import { button, note, section, tool } from "../ui/widgets.js";
import { languages, locale, moment, t } from "../ui/words.js";
import { knocking } from "./notices.js";

/** @param {string} id @param {string} href @param {string} title @param {...Child} rest */
const line = (id, href, title, ...rest) => h("a.item", { key: id, href }, h("", h("b", title), rest), icon("next"));

/** @param {Api.TableLine} table */
function tableLine({ id, name, status, ends_at, waiting_for_me: waiting, pending_for_me: pending, knocks }) {
  /** @param {number} count @param {string} kind @param {string} key */
  const badge = (count, kind, key) => count > 0 && status !== "ended" && h(`span.badge.${kind}`, t(key, { count }));
  const state = {
    lobby: t("account.notDealtYet"),
    running: t("account.until", { time: moment(ends_at ?? 0) }),
    ended: t("account.endedSeeSummary"),
  };
  return line(
    id,
    `#/table/${id}`,
    name,
    note(state[status]),
    badge(waiting, "hot", "account.toAnswer"),
    badge(pending, "gold", "account.toDo"),
    badge(knocks, "gold", "account.atTheDoor"),
  );
}

/** @param {Api.TableLine} table */
const urgency = (table) => (table.status === "ended" ? -1 : Math.sign(table.waiting_for_me + table.knocks));

/** With two languages, the other one; with more, a menu. */
function languageButton() {
  const others = languages.filter(({ tag }) => tag !== locale);
  /** @type {Action[]} */
  const actions = others.map(({ tag, name }) => [name, () => switchLanguage(tag)]);
  if (others.length === 1) return button(...actions[0], ".quiet", { lang: others[0].tag });
  return button(t("account.language"), () => menu(t("account.language"), actions), ".quiet");
}

/** @param {[Api.TableLine[], Api.MatchView[]]} games */
function myGames([tables, matches]) {
  const lines = [
    ...matches.filter(({ phase }) => phase !== "finished").map(matchLine),
    ...[...tables].sort((a, b) => urgency(b) - urgency(a)).map(tableLine),
  ];
  if (lines.length) return h(".list", lines);
  return note(t("account.noTablesYet"));
}

/** @param {Visit} visit */
export function homeScreen({ show, keep }) {
  const games = new Remote(
    async () =>
      /** @type {[Api.TableLine[], Api.MatchView[]]} */ (
        await Promise.all([client.list("/v1/tables"), client.list("/v1/matches")])
      ),
  );
  show(() => [
    h(
      ".bar",
      h("h1.logo", { tabindex: -1 }, "Dealt"),
      languageButton(),
      tool("rules", t("account.rules"), "#/rules"),
      tool("me", t("account.myAccount"), "#/account"),
    ),
    me.value &&
      section(
        "mine",
        t("account.hello", { name: me.value.name }),
        knocking() && h("p.banner", t("account.knockedTableHost")),
        games.draw(myGames),
      ),
    h(".columns", { key: "games" }, crapetteCard(), dealtCard()),
    !me.value && signInButton(".quiet"),
  ]);
  if (!me.value) return;
  keep(
    games.watch(),
    client.on("frame", ({ type }) => ["table", "match"].includes(type) && games.refresh()),
    client.on("notice", ({ kind }) => kind === "removed" && games.refresh()),
  );
}
