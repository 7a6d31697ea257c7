// A table to try alone, against a bot.

import { go } from "../navigation.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { confirm } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";
import { t } from "../ui/words.js";

/** @import { Table } from "./state.js" */

export async function startPractice() {
  /** @type {Api.TableView} */
  const { id } = await client.post("/v1/tables/practice", {});
  go(`#/table/${id}`);
}

/** The next thing worth trying. @param {Table} table */
function lesson({ view }) {
  const toMe = view.cards.filter(({ target }) => target === view.me);
  if (toMe.some(({ state }) => state === "waiting")) return "answer";
  if (view.cards.some(({ state }) => state === "waiting")) return "wait";
  if (!view.cards.some(({ served_by }) => served_by === view.me)) return "serve";
  return toMe.some(({ state }) => state === "pending") ? "do" : "more";
}

/** @param {Table} table */
export function coach(table) {
  const title = t("dealt.endPractice");
  const end = () => confirm(title, t("dealt.endPracticeMeans"), () => table.change("POST", "/end"));
  return h(
    ".banner.coach",
    { key: "coach" },
    h("p", { role: "status" }, t(`dealt.lesson.${lesson(table)}`)),
    button(title, end, ".quiet"),
  );
}
