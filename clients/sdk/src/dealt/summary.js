// What a table's summary says.

import { listed, t } from "../words/language.js";
import { day } from "../words/times.js";
import { nameAt } from "./cards.js";

/** @import * as Api from "../api.js" */

/** The scoreboard's columns. @type {("served" | "done" | "refused")[]} */
export const COUNTS = ["served", "done", "refused"];

/** The colour and the mark of each count. @type {Record<(typeof COUNTS)[number], [colour: Api.Intensity, mark: string]>} */
export const LOOKS = { served: ["picante", "serve"], done: ["suave", "done"], refused: ["intenso", "close"] };

/** @param {Api.TableView} view */
export const awards = (view) =>
  COUNTS.map((count) => {
    const leaders = view.summary?.[`most_${count}`] ?? [];
    const [colour, mark] = LOOKS[count];
    return {
      colour,
      mark,
      names: listed(leaders.map((id) => nameAt(view, id))) || t("dealt.nobody"),
      title: t(`dealt.most.${count}`),
      count: view.players.find(({ id }) => id === leaders[0])?.[count] ?? 0,
    };
  });

/** @param {Api.TableView} view */
export const tally = (view) =>
  [
    t("dealt.cardsPlayed", { count: view.cards.length }),
    t("dealt.cardsDone", { count: view.cards.filter(({ state }) => state === "done").length }),
  ].join(" · ");

/** @param {Api.TableView} view */
export const dateline = (view) => `${t("dealt.summary")} · ${day(view.ends_at ?? view.now)}`;
