// Who is at the table or at its door, and what can be done about them.

import { challengePlayer } from "../crapette/challenges.js";
import { cards, COUNTS, levelName, rich, t, wordFor } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { share } from "../ui/invite.js";
import { confirm, menu } from "../ui/sheets.js";
import { avatar, button, section, tool } from "../ui/widgets.js";
import { pastAdults } from "./adults.js";
import { reporting } from "./cards.js";

/** @import { Table } from "./state.js" */

/** @param {string} id */
export const reportPlayer = (id) => reporting(`/v1/players/${id}`);

/** @param {string} id @param {() => unknown} [then] @returns {Action} */
export const blockPlayer = (id, then) => [
  t("dealt.block"),
  () =>
    confirm(t("dealt.block"), t("dealt.blockMeans"), async () => {
      await client.put(`/v1/me/blocks/${id}`);
      toast(t("dealt.blockDone"));
      then?.();
    }),
];

/** @param {Table} table @param {string} id @param {string} title @param {string} text @returns {Action} */
const removing = (table, id, title, text) => [
  title,
  () => confirm(title, text, () => table.request("POST", `/players/${id}/remove`)),
];

/** @param {Table} table @param {string} id */
function actions(table, id) {
  const name = table.name(id);
  const may = table.view.status === "ended" ? [] : table.seat(id).actions;
  const [handOver, word] = [t("dealt.makeHost"), wordFor(table, id)];
  const reload = () => [client.blocks, table, table.story].forEach((each) => each.refresh());
  return menu(name, [
    word && [word.label, () => share(word.link, word.text)],
    may.includes("host") && [
      handOver,
      () => confirm(handOver, t("dealt.makeHostMeans", { name }), () => table.request("POST", `/players/${id}/host`)),
    ],
    !table.hasBlocked(id) && challengePlayer(id),
    !table.hasBlocked(id) && blockPlayer(id, reload),
    reportPlayer(id),
    may.includes("remove") && removing(table, id, t("dealt.remove"), t("dealt.removeMeans", { name })),
  ]);
}

/** @param {Table} table @param {Api.TablePlayer} player */
function person(table, player) {
  const { view } = table;
  const mine = player.id === view.me;
  const inert = mine || player.bot || player.deleted;
  /** @param {number | boolean} has @param {string} mark @param {string} label */
  const sign = (has, mark, label) => Boolean(has) && h("span", { role: "img", "aria-label": label }, icon(mark));
  const holding = view.status === "running" && [
    ` · ${cards(player.hand_size)} `,
    h(
      "span.signs",
      sign(player.counters, "counter", t("dealt.answer.counter")),
      sign(player.shields, "shield", t("dealt.answer.shield")),
    ),
  ];
  const name = table.name(player.id);
  return h(
    inert ? ".person" : "button.person",
    { class: !player.seated && "gone", onclick: !inert && (() => void actions(table, player.id)) },
    table.avatar(player.id),
    h(
      "span",
      h("b", mine ? t("dealt.you", { name }) : name, " ", sign(player.id === view.host, "crown", t("dealt.host"))),
      !player.deleted &&
        h(
          "small",
          player.seated
            ? [levelName(player.limit), holding]
            : player.removed
              ? t("dealt.wasRemoved")
              : t("dealt.hasLeft"),
        ),
      view.status === "lobby" &&
        !mine &&
        player.unreachable &&
        h("small.unreachable", icon("muted"), " ", t("dealt.unreachable")),
      table.hasBlocked(player.id) && h("small", ` · ${t("dealt.blocked")}`),
    ),
  );
}

/** @param {Table} table @param {string} id */
function tellTool(table, id) {
  const word = wordFor(table, id);
  return word && tool("talk", word.label, () => share(word.link, word.text));
}

/** @param {Table} table @param {{ id: string, name: string }} guest */
function invitee(table, { id, name }) {
  const withdraw = removing(table, id, t("dealt.uninvite"), t("dealt.uninviteMeans", { name: table.name(id) }));
  return h(
    "button.person.gone",
    { onclick: () => void menu(table.name(id), [withdraw]) },
    avatar(name, 0),
    h("span", h("b", table.name(id)), h("small", t("dealt.invitedWaiting"))),
  );
}

/** @param {Table} table */
const invitees = (table) =>
  (table.view.invited ?? []).map((guest) => h("li", { key: guest.id }, invitee(table, guest)));

/** The host also sees who has left, and so can keep them out. @param {Table} table */
export const seats = (table) =>
  h(
    "ul.panel.seats",
    table.view.players
      .filter(({ seated, deleted }) => seated || (table.hosting && !deleted))
      .map((player) => h("li", { key: player.id }, person(table, player), tellTool(table, player.id))),
    invitees(table),
  );

/** @param {Table} table */
export const scoreboard = (table) =>
  section(
    "scoreboard",
    t("dealt.scoreboard"),
    h(
      ".panel",
      h(
        "table",
        h(
          "tr",
          h("th", { scope: "col" }, t("dealt.who")),
          COUNTS.map((count) => h("th", { scope: "col" }, t(`dealt.count.${count}`))),
        ),
        table.view.players.map((player) =>
          h(
            "tr",
            { key: player.id },
            h("th", { scope: "row" }, person(table, player)),
            COUNTS.map((count) => h("td", player[count])),
          ),
        ),
      ),
    ),
    table.view.status === "running" && invitees(table).length > 0 && h("ul.panel.seats", invitees(table)),
  );

/** @param {Table} table */
export const knocks = (table) =>
  table.view.knocks.map(({ id }) => {
    const name = table.name(id);
    const keepOut = removing(table, id, t("dealt.keepOut"), t("dealt.keepOutMeans", { name }));
    return h(
      ".banner.stack.knock",
      { key: id },
      h(
        ".heading",
        h("p", rich("dealt.atTheDoor", { name: h("b", name) })),
        tool("flag", keepOut[0], () => void keepOut[1]()),
      ),
      h(
        ".pair",
        button(t("dealt.letIn"), () => pastAdults(table, () => table.request("POST", `/players/${id}/admit`)), ".main"),
        button(t("dealt.notNow"), () => table.request("POST", `/players/${id}/decline`)),
      ),
    );
  });
