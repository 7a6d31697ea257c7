// A table to try alone, against a bot.

import { go } from "../navigation.js";
import { practiceLesson, t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { confirm } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";

/** @import { Table } from "./state.js" */

export async function startPractice() {
  const { id } = await client.post("/v1/tables/practice", {});
  go(`#/table/${id}`);
}

/** @param {Table} table */
export function coach(table) {
  const title = t("dealt.endPractice");
  const end = () => confirm(title, t("dealt.endPracticeMeans"), () => table.request("POST", "/end"));
  return h(
    ".banner.coach",
    { key: "coach" },
    h("p", { role: "status" }, practiceLesson(table.view)),
    button(title, end, ".quiet"),
  );
}
