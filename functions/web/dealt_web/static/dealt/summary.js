// A table's end, made to fit one screenshot.

import { client, go } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, section } from "../ui/widgets.js";
import { cards, listed, moment, t } from "../ui/words.js";
import { seatOf, served } from "./dares.js";
import { scoreboard } from "./people.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

export function summary(table, extend) {
  const { view } = table;
  const { unfinished, unanswered, ...leaders } = view.summary;
  const award = (count, colour, mark, title) => {
    const winners = leaders[`most_${count}`].map((id) => seatOf(view, id));
    return h(
      `.award.${colour}`,
      icon(mark),
      h("p", h("small", title), h("b", listed(winners.map(({ name }) => name)) || t("Nadie", "Nobody"))),
      h("strong", winners[0]?.[count] ?? 0),
    );
  };
  const rematch = async () => go(`#/table/${view.rematch ?? (await table.request("POST", "/rematch")).id}`);
  const recent = client.now() < Date.parse(view.ends_at) + WEEK_MS;
  const done = view.cards.filter(({ state }) => state === "done").length;
  return h(
    ".columns",
    { key: "ended" },
    h(
      ".stack",
      h(
        "section.game.night.poster",
        h("p.level", `${t("Resumen", "Summary")} · ${moment(view.ends_at)}`),
        h("h2", view.name),
        h(
          "p",
          `${cards(view.cards.length)} ${t("en la mesa", "played")} · ${done} ${t(done === 1 ? "cumplida" : "cumplidas", "done")}`,
        ),
        award("served", "picante", "serve", t("Quien más sirvió", "Served the most")),
        award("done", "suave", "done", t("Quien más cumplió", "Did the most")),
        award("refused", "intenso", "close", t("Quien más se negó", "Refused the most")),
        h("p.logo", "Dealt"),
      ),
      (recent || view.rematch) &&
        button(view.rematch ? t("Ir a la revancha", "Go to the rematch") : t("Revancha", "Rematch"), rematch, ".main"),
      recent && !view.rematch && view.host === view.me && button(t("Alargar el plazo", "Extend the term"), extend),
    ),
    h(
      ".stack",
      section("score", t("Marcador", "Scoreboard"), scoreboard(table)),
      served(table, "unfinished", t("Se quedaron pendientes", "Left pending"), ({ id }) => unfinished.includes(id)),
      served(table, "unanswered", t("Sin respuesta", "Never answered"), ({ id }) => unanswered.includes(id)),
      served(table, "past", t("Todas las cartas", "Every card"), () => true),
    ),
  );
}
