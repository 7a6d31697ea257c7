// One table, live: its lobby, its play and its host's controls.

import { client, go } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { inviteTicket } from "../ui/invite.js";
import { ask, bar, button, choice, confirm, menu, note, section, sheet, submit, tool } from "../ui/widgets.js";
import { capital, t, terms } from "../ui/words.js";
import { hand, left, questions, seatOf, served } from "./dares.js";
import { knocks, scoreboard, seats } from "./people.js";
import { arrangement, chosenLimit, limitChoice, tableFields } from "./setup.js";
import { summary } from "./summary.js";

const save = () => submit(t("Guardar", "Save"));

const changeLimit = (table) =>
  ask(
    t("Mi límite", "My limit"),
    async (fields) => table.request("PUT", "/limit", { limit: await chosenLimit(fields) }),
    () => [
      limitChoice(seatOf(table.view).limit),
      note(
        t("Al bajarlo se vetan tus cartas abiertas que lo superen.", "Lowering it vetoes your open cards above it."),
      ),
      save(),
    ],
  );

const arrange = (table) =>
  ask(
    t("Cambiar la mesa", "Change the table"),
    (fields) => table.request("PATCH", "", arrangement(fields)),
    () => [tableFields(table.decks, table.view), save()],
  );

const extend = (table) =>
  ask(
    t("Alargar el plazo", "Extend the term"),
    (body) => table.request("POST", "/extend", body),
    () => [
      choice(
        t("Cuánto", "By"),
        "by",
        [
          ["day", t("Un día", "A day")],
          ["week", t("Una semana", "A week")],
        ],
        "day",
      ),
      submit(t("Alargar", "Extend")),
    ],
  );

const invitation = (table) =>
  table.view.invite && [
    inviteTicket(table.view.invite),
    button(t("Cambiar enlace y código", "Replace the link and code"), () => table.request("POST", "/invite"), ".quiet"),
  ];

function options(table) {
  const { host, me, status, name } = table.view;
  const leave = t("Dejar la mesa", "Leave the table");
  const hosting = host === me && status === "running";
  menu(name, [
    hosting && [t("Invitar", "Invite"), () => sheet(t("Invitar", "Invite"), () => invitation(table))],
    hosting && [t("Alargar el plazo", "Extend the term"), () => extend(table)],
    host === me && [t("Cambiar la mesa", "Change the table"), () => arrange(table)],
    [t("Mi límite", "My limit"), () => changeLimit(table)],
    [t("Reglas", "Rules"), () => go("#/rules")],
    [
      leave,
      () =>
        confirm(
          leave,
          t(
            "Tus cartas abiertas caducan. Tu línea del marcador se queda.",
            "Your open cards expire. Your scoreboard line stays.",
          ),
          async () => {
            await table.request("POST", "/leave");
            go("#/");
          },
        ),
    ],
  ]);
}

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
      `${t("Mi límite", "My limit")}: ${capital(limit)}`,
    ),
  );
}

function lobby(table) {
  const { view } = table;
  const count = view.players.filter(({ seated }) => seated).length;
  const host = seatOf(view, view.host).name;
  return [
    facts(table, table.decks.find(({ id }) => id === view.deck)?.name, terms()[view.term][0]),
    h(
      ".columns",
      { key: "lobby" },
      h(
        ".stack",
        invitation(table) ||
          h(
            "p.empty",
            t(
              `Ya tienes sitio. ${host} repartirá cuando estéis todos.`,
              `You have a seat. ${host} will deal when everyone is in.`,
            ),
          ),
      ),
      section(
        "stack",
        `${t("En la mesa", "At the table")} · ${count}/10`,
        seats(table),
        view.host === view.me &&
          (count > 1
            ? button(t("Repartir", "Deal"), () => table.request("POST", "/start"), ".main")
            : h(
                "p.empty",
                t(
                  "Falta al menos una persona. Manda el enlace y aparecerá aquí.",
                  "It takes at least one more. Send the link and they'll appear here.",
                ),
              )),
      ),
    ),
  ];
}

const isOpen = ({ state }) => state === "waiting" || state === "pending";

const running = (table) => [
  facts(table, `${t("Quedan", "Ends in")} ${left(table.view.ends_at)}`),
  knocks(table),
  questions(table),
  hand(table),
  h(
    ".columns",
    { key: "running" },
    h(
      ".stack",
      served(table, "pending", t("Pendientes", "Pending"), ({ state }) => state === "pending"),
      served(
        table,
        "waiting",
        t("Esperan respuesta", "Waiting for an answer"),
        ({ state, target }) => state === "waiting" && target !== table.view.me,
      ),
      !table.view.cards.some(isOpen) &&
        h(
          "p.empty",
          t("Ningún reto en marcha. Sirve uno y rompe el hielo.", "No dare under way. Serve one and break the ice."),
        ),
      served(table, "past", t("Ya jugadas", "Already played"), (card) => !isOpen(card)),
    ),
    section("score", t("Marcador", "Scoreboard"), scoreboard(table)),
  ),
];

export async function tableScreen({ show, fail, keep, id }) {
  const [decks, blocks] = await Promise.all([client.list("/v1/decks"), client.list("/v1/me/blocks")]);
  const table = Object.assign(client.table(encodeURIComponent(id)), {
    decks,
    blocked: new Set(blocks.map((player) => player.id)),
  });
  const draw = () => {
    if (!table.view) return;
    const body = { lobby, running, ended: () => summary(table, () => extend(table)) }[table.view.status];
    show(
      bar(
        table.view.name,
        tool("more", t("Opciones", "Options"), () => options(table)),
      ),
      body(table),
    );
  };
  table.on("view", draw);
  const ticking = setInterval(draw, 20_000); // the times left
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
