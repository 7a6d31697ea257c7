// A table's end, made to fit one screenshot.

import { go } from "../navigation.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, section } from "../ui/widgets.js";
import { cards, listed, moment, t } from "../ui/words.js";
import { seatOf, served } from "./dares.js";
import { scoreboard } from "./people.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @param {Table} table @param {() => unknown} extend */
export function summary(table, extend) {
  const { view } = table;
  const { unfinished, unanswered, ...leaders } = /** @type {Api.TableSummary} */ (view.summary);
  /** @param {"served" | "done" | "refused"} count @param {string} colour @param {string} mark @param {string} title */
  const award = (count, colour, mark, title) => {
    const winners = leaders[`most_${count}`].map((id) => seatOf(view, id));
    return h(
      `.award.${colour}`,
      icon(mark),
      h("p", h("small", title), h("b", listed(winners.map(({ name }) => name)) || t("dealt.nobody"))),
      h("strong", winners[0]?.[count] ?? 0),
    );
  };
  const rematch = async () => go(`#/table/${view.rematch ?? (await table.request("POST", "/rematch"))?.id}`);
  const recent = client.now() < Date.parse(view.ends_at ?? "") + WEEK_MS;
  const done = view.cards.filter(({ state }) => state === "done").length;
  return h(
    ".columns",
    { key: "ended" },
    h(
      ".stack",
      h(
        "section.game.night.poster",
        h("p.level", `${t("dealt.summary")} · ${moment(view.ends_at ?? "")}`),
        h("h2", view.name),
        h("p", `${cards(view.cards.length)} ${t("dealt.played")} · ${done} ${t("dealt.doneCount", { count: done })}`),
        award("served", "picante", "serve", t("dealt.servedTheMost")),
        award("done", "suave", "done", t("dealt.didTheMost")),
        award("refused", "intenso", "close", t("dealt.refusedTheMost")),
        h("p.logo", "Dealt"),
      ),
      (recent || view.rematch) && button(view.rematch ? t("dealt.goRematch") : t("dealt.rematch"), rematch, ".main"),
      recent && !view.rematch && view.host === view.me && button(t("dealt.extendTheTerm"), extend),
    ),
    h(
      ".stack",
      section("score", t("dealt.scoreboard"), scoreboard(table)),
      served(table, "unfinished", t("dealt.leftPending"), ({ id }) => unfinished.includes(id)),
      served(table, "unanswered", t("dealt.neverAnswered"), ({ id }) => unanswered.includes(id)),
      served(table, "past", t("dealt.everyCard"), () => true),
    ),
  );
}
