// What a summary says, for the screen and the picture alike.

import { listed, moment, t } from "../ui/words.js";
import { COUNTS } from "./people.js";

/** @import { Table } from "./state.js" */

/** The colour and the mark of each count. */
export const LOOKS = { served: ["picante", "serve"], done: ["suave", "done"], refused: ["intenso", "close"] };

/** @param {Table} table */
export const awards = (table) =>
  COUNTS.map((count) => {
    const leaders = table.view.summary?.[`most_${count}`] ?? [];
    const [colour, mark] = LOOKS[count];
    const names = listed(leaders.map((id) => table.name(id))) || t("dealt.nobody");
    return {
      colour,
      mark,
      names,
      title: t(`dealt.most.${count}`),
      count: leaders.length && table.seat(leaders[0])[count],
    };
  });

/** @param {Api.TableView} view */
export const tally = (view) =>
  [
    t("dealt.cardsPlayed", { count: view.cards.length }),
    t("dealt.cardsDone", { count: view.cards.filter(({ state }) => state === "done").length }),
  ].join(" · ");

/** @param {Api.TableView} view */
export const dateline = (view) =>
  `${t("dealt.summary")} · ${moment(view.ends_at ?? view.now, { dateStyle: "medium" })}`;
