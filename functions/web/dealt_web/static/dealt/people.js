// Who is at the table or at its door, and what can be done about them.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ask, avatar, button, confirm, menu, submit } from "../ui/widgets.js";
import { capital, cards, t } from "../ui/words.js";
import { reasonField, thank } from "./dares.js";

export const reportPlayer = (id) => [
  t("Denunciar", "Report"),
  () =>
    ask(
      t("Denunciar", "Report"),
      (body) => client.post(`/v1/players/${id}/report`, body).then(thank),
      () => [reasonField(), submit(t("Enviar", "Send"))],
    ),
];

export const blockPlayer = (id, then) => [
  t("Bloquear", "Block"),
  () =>
    confirm(
      t("Bloquear", "Block"),
      t(
        "No podréis serviros cartas ni coincidir en más partidas. Se deshace desde tu cuenta.",
        "You won't be able to serve each other or meet in new games. Undo it from your account.",
      ),
      () => client.request("PUT", `/v1/me/blocks/${id}`).then(then),
    ),
];

function actions(table, { id, name, seated }) {
  const remove = t("Sacar de la mesa", "Remove from the table");
  menu(name, [
    !table.blocked.has(id) && blockPlayer(id, () => (table.blocked.add(id), table.refresh())),
    reportPlayer(id),
    seated &&
      table.view.host === table.view.me && [
        remove,
        () =>
          confirm(
            remove,
            t(
              "No podrá volver, y el enlace y el código cambiarán.",
              "They can't come back, and the link and the code will change.",
            ),
            () => table.request("POST", `/players/${id}/remove`),
          ),
      ],
  ]);
}

function person(table, player) {
  const { view } = table;
  const mine = player.id === view.me;
  const token = (count, mark, label) => count > 0 && h("span", { role: "img", "aria-label": label }, icon(mark));
  const holding = view.status === "running" && [
    ` · ${cards(player.hand_size)} `,
    h(
      "span.tokens",
      token(player.counters, "counter", t("Contra", "Counter")),
      token(player.shields, "shield", t("Escudo", "Shield")),
    ),
  ];
  return h(
    mine ? ".person" : "button.person",
    { onclick: mine ? null : () => actions(table, player) },
    avatar(player.name, view.players.indexOf(player)),
    h(
      "span",
      h(
        "b",
        player.name,
        mine && t(" (tú)", " (you)"),
        " ",
        token(player.id === view.host, "crown", t("Anfitrión", "Host")),
      ),
      h("small", player.seated ? [capital(player.limit), holding] : t("Se fue", "Left")),
    ),
  );
}

export const seats = (table) =>
  h(
    "ul.panel.seats",
    table.view.players
      .filter(({ seated }) => seated)
      .map((player) => h("li", { key: player.id }, person(table, player))),
  );

export const scoreboard = (table) =>
  h(
    ".panel",
    h(
      "table",
      h(
        "tr",
        [t("Quién", "Who"), t("Sirvió", "Served"), t("Cumplió", "Done"), t("Se negó", "Refused")].map((title) =>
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

export const knocks = (table) =>
  table.view.knocks.map(({ id, name }) =>
    h(
      ".banner.stack",
      { key: id },
      h("p", h("b", name), t(" llama a la puerta", " is at the door")),
      h(
        ".pair",
        button(t("Dejar pasar", "Let in"), () => table.request("POST", `/players/${id}/admit`), ".main"),
        button(t("Ahora no", "Not now"), () => table.request("POST", `/players/${id}/decline`)),
      ),
    ),
  );
