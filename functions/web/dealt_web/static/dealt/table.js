// One table, live: its lobby, its play and its host's controls.

import { go } from "../navigation.js";
import { client } from "../session.js";
import { changed } from "../store.js";
import { h } from "../ui/dom.js";
import { choice, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { inviteTicket } from "../ui/invite.js";
import { ask, confirm, menu, sheet } from "../ui/sheets.js";
import { bar, button, note, section, spinner, tool } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { hand, left, questions, seatOf, served } from "./dares.js";
import { levelName, termName } from "./levels.js";
import { knocks, scoreboard, seats } from "./people.js";
import { arrangement, chosenLimit, limitChoice, tableFields } from "./setup.js";
import { summary } from "./summary.js";

const save = () => submit(t("dealt.save"));

/** @param {Table} table */
const changeLimit = (table) =>
  ask(
    t("dealt.myLimit"),
    async (fields) => table.request("PUT", "/limit", { limit: await chosenLimit(fields) }),
    () => [limitChoice(seatOf(table.view).limit), note(t("dealt.loweringVetoesOpen")), save()],
  );

/** @param {Table} table */
const arrange = (table) =>
  ask(
    t("dealt.changeTheTable"),
    (fields) => table.request("PATCH", "", arrangement(fields)),
    () => [tableFields(table.decks, table.view), save()],
  );

/** @param {Table} table */
const extend = (table) =>
  ask(
    t("dealt.extendTheTerm"),
    (body) => table.request("POST", "/extend", body),
    () => [
      choice(
        t("dealt.by"),
        "by",
        [
          ["day", t("dealt.aDay")],
          ["week", t("dealt.aWeek")],
        ],
        "day",
      ),
      submit(t("dealt.extend")),
    ],
  );

/** @param {Table} table */
const invitation = (table) =>
  table.view.invite && [
    inviteTicket(table.view.invite),
    button(t("dealt.replaceLinkCode"), () => table.request("POST", "/invite"), ".quiet"),
  ];

/** @param {Table} table */
function options(table) {
  const { host, me, status, name } = table.view;
  const leave = t("dealt.leaveTheTable");
  const hosting = host === me && status === "running";
  menu(name, [
    hosting && [t("dealt.invite"), () => sheet(t("dealt.invite"), () => invitation(table))],
    hosting && [t("dealt.extendTheTerm"), () => extend(table)],
    host === me && [t("dealt.changeTheTable"), () => arrange(table)],
    [t("dealt.myLimit"), () => changeLimit(table)],
    [t("dealt.rules"), () => go("#/rules")],
    [
      leave,
      () =>
        confirm(leave, t("dealt.openCardsExpire"), async () => {
          await table.request("POST", "/leave");
          go("#/");
        }),
    ],
  ]);
}

/** @param {Table} table @param {...Child} texts */
function facts(table, ...texts) {
  const { limit } = seatOf(table.view);
  return h(
    ".facts",
    { key: "facts" },
    texts.map((text) => text && h("span.badge", text)),
    h(
      `button.badge.${limit}`,
      { key: "limit", onclick: () => void changeLimit(table) },
      icon(limit),
      `${t("dealt.myLimit")}: ${levelName(limit)}`,
    ),
  );
}

/** @param {Table} table */
function lobby(table) {
  const { view } = table;
  const count = view.players.filter(({ seated }) => seated).length;
  const host = seatOf(view, view.host).name;
  return [
    facts(table, table.decks.find(({ id }) => id === view.deck)?.name, termName(view.term)),
    h(
      ".columns",
      { key: "lobby" },
      h(".stack", invitation(table) || h("p.empty", t("dealt.seatWillDeal", { host }))),
      section(
        "stack",
        `${t("dealt.atTheTable")} · ${count}/10`,
        seats(table),
        view.host === view.me &&
          (count > 1
            ? button(t("dealt.deal"), () => table.request("POST", "/start"), ".main")
            : h("p.empty", t("dealt.takesLeastOne"))),
      ),
    ),
  ];
}

/** @param {Api.TableCard} card */
const isOpen = ({ state }) => state === "waiting" || state === "pending";

/** @param {Table} table */
const running = (table) => [
  facts(table, `${t("dealt.endsIn")} ${left(table.view.ends_at)}`),
  knocks(table),
  questions(table),
  hand(table),
  h(
    ".columns",
    { key: "running" },
    h(
      ".stack",
      served(table, "pending", t("dealt.pendingToo"), ({ state }) => state === "pending"),
      served(
        table,
        "waiting",
        t("dealt.waitingAnswer"),
        ({ state, target }) => state === "waiting" && target !== table.view.me,
      ),
      !table.view.cards.some(isOpen) && h("p.empty", t("dealt.noDareUnder")),
      served(table, "past", t("dealt.alreadyPlayed"), (card) => !isOpen(card)),
    ),
    section("score", t("dealt.scoreboard"), scoreboard(table)),
  ),
];

/** @param {Visit} visit */
export async function tableScreen({ show, fail, keep, id }) {
  const [decks, blocks] = /** @type {[Api.DeckLine[], Api.BlockedPlayer[]]} */ (
    await Promise.all([client.list("/v1/decks"), client.list("/v1/me/blocks")])
  );
  const table = /** @type {Table} */ (
    Object.assign(client.table(encodeURIComponent(id)), {
      decks,
      blocked: new Set(blocks.map((player) => player.id)),
    })
  );
  show(() => {
    if (!table.view) return spinner();
    const body = { lobby, running, ended: () => summary(table, () => extend(table)) }[table.view.status];
    return [
      bar(
        table.view.name,
        tool("more", t("dealt.options"), () => options(table)),
      ),
      body(table),
    ];
  });
  table.on("view", changed);
  const ticking = setInterval(changed, 20_000); // the times left
  table.on("error", (error) => {
    if (error.status === 404) clearInterval(ticking);
    if (error.status === 404 || !table.view) fail(error);
  });
  // A sleeping phone misses frames.
  const wake = () => document.hidden || table.refresh();
  document.addEventListener("visibilitychange", wake);
  keep(
    () => table.close(),
    () => clearInterval(ticking),
    () => document.removeEventListener("visibilitychange", wake),
    client.on("notice", (notice) => notice.kind === "removed" && notice.table === id && go("#/")),
  );
}
