// Who is at the table or at its door, and what can be done about them.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { ask, confirm, menu } from "../ui/sheets.js";
import { avatar, button } from "../ui/widgets.js";
import { cards, t } from "../ui/words.js";
import { reasonField, thank } from "./dares.js";
import { levelName } from "./levels.js";

/** @param {string} id @returns {Action} */
export const reportPlayer = (id) => [
  t("dealt.report"),
  () =>
    ask(
      t("dealt.report"),
      (body) => client.post(`/v1/players/${id}/report`, body).then(thank),
      () => [reasonField(), submit(t("dealt.send"))],
    ),
];

/** @param {string} id @param {() => unknown} [then] @returns {Action} */
export const blockPlayer = (id, then) => [
  t("dealt.block"),
  () => confirm(t("dealt.block"), t("dealt.wontBeAble"), () => client.request("PUT", `/v1/me/blocks/${id}`).then(then)),
];

/** @param {Table} table @param {Api.TablePlayer} player */
function actions(table, { id, name, seated }) {
  const remove = t("dealt.removeFromTable");
  menu(name, [
    !table.blocked.has(id) && blockPlayer(id, () => (table.blocked.add(id), table.refresh())),
    reportPlayer(id),
    seated &&
      table.view.host === table.view.me && [
        remove,
        () => confirm(remove, t("dealt.theyCantCome"), () => table.request("POST", `/players/${id}/remove`)),
      ],
  ]);
}

/** @param {Table} table @param {Api.TablePlayer} player */
function person(table, player) {
  const { view } = table;
  const mine = player.id === view.me;
  /** @param {number | boolean} count @param {string} mark @param {string} label */
  const token = (count, mark, label) => Boolean(count) && h("span", { role: "img", "aria-label": label }, icon(mark));
  const holding = view.status === "running" && [
    ` · ${cards(player.hand_size)} `,
    h(
      "span.tokens",
      token(player.counters, "counter", t("dealt.counter")),
      token(player.shields, "shield", t("dealt.shield")),
    ),
  ];
  return h(
    mine ? ".person" : "button.person",
    { onclick: mine ? null : () => actions(table, player) },
    avatar(player.name, view.players.indexOf(player)),
    h(
      "span",
      h("b", player.name, mine && t("dealt.you"), " ", token(player.id === view.host, "crown", t("dealt.host"))),
      h("small", player.seated ? [levelName(player.limit), holding] : t("dealt.left")),
    ),
  );
}

/** @param {Table} table */
export const seats = (table) =>
  h(
    "ul.panel.seats",
    table.view.players
      .filter(({ seated }) => seated)
      .map((player) => h("li", { key: player.id }, person(table, player))),
  );

/** @param {Table} table */
export const scoreboard = (table) =>
  h(
    ".panel",
    h(
      "table",
      h(
        "tr",
        [t("dealt.who"), t("dealt.served"), t("dealt.doneToo"), t("dealt.refused")].map((title) =>
          h("th", { scope: "col" }, title),
        ),
      ),
      table.view.players.map((player) =>
        h(
          "tr",
          { key: player.id },
          h("th", { scope: "row" }, person(table, player)),
          [player.served, player.done, player.refused].map((count) => h("td", count)),
        ),
      ),
    ),
  );

/** @param {Table} table */
export const knocks = (table) =>
  table.view.knocks.map(({ id, name }) =>
    h(
      ".banner.stack",
      { key: id },
      h("p", h("b", name), t("dealt.door")),
      h(
        ".pair",
        button(t("dealt.letIn"), () => table.request("POST", `/players/${id}/admit`), ".main"),
        button(t("dealt.notNow"), () => table.request("POST", `/players/${id}/decline`)),
      ),
    ),
  );
