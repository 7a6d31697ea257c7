// The first screen: what waits for me, and the ways into both games.

import { cardFan } from "./crapette/cards.js";
import { knocking } from "./dealt/notices.js";
import { askForCode } from "./joining.js";
import { asPlayer, client, go, me, signInButton, storage, switchLanguage } from "./session.js";
import { h } from "./ui/dom.js";
import { explain, toast } from "./ui/feedback.js";
import { icon } from "./ui/icons.js";
import { button, choice, form, note, section, submit, tool } from "./ui/widgets.js";
import { INTENSITIES, moment, t } from "./ui/words.js";

export const fan = () =>
  h(
    ".fan",
    INTENSITIES.map((level) => h(`i.${level}`, icon(level))),
  );

const startMatch = (body) => asPlayer(async () => go(`#/match/${(await client.post("/v1/matches", body)).id}`));

const line = (id, href, title, ...rest) => h("a.item", { key: id, href }, h("", h("b", title), rest), icon("next"));

function tableLine({ id, name, status, ends_at, waiting_for_me: waiting, pending_for_me: pending, knocks }) {
  const badge = (count, kind, text) => count > 0 && status !== "ended" && h(`span.badge.${kind}`, `${count} ${text}`);
  const state = {
    lobby: t("Aún sin repartir", "Not dealt yet"),
    running: `${t("Hasta el", "Until")} ${moment(ends_at)}`,
    ended: t("Terminada: mira el resumen", "Ended: see the summary"),
  };
  return line(
    id,
    `#/table/${id}`,
    name,
    note(state[status]),
    badge(waiting, "hot", t("por responder", "to answer")),
    badge(pending, "gold", t("por cumplir", "to do")),
    badge(knocks, "gold", t("en la puerta", "at the door")),
  );
}

function matchLine({ id, players, seat }) {
  const rival = players[1 - seat]?.name;
  return line(
    id,
    `#/match/${id}`,
    "Crapette",
    note(rival ? `${t("Contra", "Against")} ${rival}` : t("Esperando rival", "Waiting for a rival")),
  );
}

const urgency = (table) => (table.status === "ended" ? -1 : Math.sign(table.waiting_for_me + table.knocks));

function crapette() {
  const levels = [
    ["1", t("Fácil", "Easy")],
    ["2", t("Medio", "Medium")],
    ["3", t("Difícil", "Hard")],
  ];
  const play = ({ level }) => {
    storage.setItem("dealt.level", level);
    return startMatch({ opponent: "bot", level: Number(level) })();
  };
  return h(
    "section.game.felt",
    { key: "crapette" },
    cardFan(["7S", "8H", "9C"]),
    h("h2", "Crapette"),
    h("p", t("Una carrera sin turnos: gana la mano más rápida.", "A race with no turns: the quickest hand wins.")),
    form(
      play,
      choice(t("Nivel del bot", "Bot's level"), "level", levels, storage.getItem("dealt.level") ?? "1"),
      submit(t("Jugar contra un bot", "Play a bot"), ".gold"),
    ),
    h(
      ".pair",
      button(t("Con un amigo", "With a friend"), startMatch({ opponent: "friend" })),
      button(t("Con cualquiera", "With anyone"), startMatch({ opponent: "anyone" })),
    ),
  );
}

const dealt = () =>
  h(
    "section.game.night",
    { key: "dealt" },
    fan(),
    h("h2", "Dealt"),
    h("p", t("Una mano de retos secretos, y días para servirlos.", "A hand of secret dares, and days to serve them.")),
    h(
      "p.pitch",
      t(
        "De 2 a 10 amigos. Acepta, devuélvela, escúdate o niégate.",
        "For 2 to 10 friends. Accept, counter, shield or refuse.",
      ),
    ),
    button(
      [icon("plus"), t("Abrir una mesa", "Open a table")],
      asPlayer(() => go("#/new")),
      ".main",
    ),
    button(t("Tengo un código", "I have a code"), asPlayer(askForCode)),
  );

export function homeScreen({ show, keep }) {
  let lines = null;
  let asked = 0;
  const draw = () =>
    show(
      h(
        ".bar",
        h("h1.logo", { tabindex: -1 }, "Dealt"),
        h("button.button.quiet", { onclick: switchLanguage, lang: t("en", "es") }, t("English", "Español")),
        tool("rules", t("Reglas", "Rules"), "#/rules"),
        tool("me", t("Mi cuenta", "My account"), "#/account"),
      ),
      me &&
        section(
          "mine",
          t(`Hola, ${me.name}`, `Hello, ${me.name}`),
          knocking() &&
            h(
              "p.banner",
              t(
                "Has llamado a una mesa. Falta que el anfitrión abra.",
                "You have knocked at a table. The host has yet to answer.",
              ),
            ),
          lines?.length
            ? h(".list", lines)
            : note(
                lines
                  ? t(
                      "Aún no tienes mesas. Abre una e invita a tu gente.",
                      "No tables yet. Open one and invite your people.",
                    )
                  : "…",
              ),
        ),
      h(".columns", { key: "games" }, crapette(), dealt()),
      !me && signInButton(".quiet"),
    );

  async function refresh() {
    const turn = ++asked;
    try {
      const [tables, matches] = await Promise.all([client.list("/v1/tables"), client.get("/v1/matches")]);
      if (turn !== asked) return;
      const open = matches.items.filter(({ phase }) => phase !== "finished");
      lines = [...open.map(matchLine), ...tables.sort((a, b) => urgency(b) - urgency(a)).map(tableLine)];
      draw();
    } catch (error) {
      toast(explain(error));
    }
  }

  draw();
  if (me) refresh();
  keep(
    client.on("online", (online) => online && refresh()),
    client.on(
      "frame",
      ({ type, notice }) => (["table", "match"].includes(type) || notice?.kind === "removed") && refresh(),
    ),
    client.on("knock", draw),
  );
}
