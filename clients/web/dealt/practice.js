// A table to try alone, against a bot.

import { go } from "../navigation.js";
import { practiceIsDone, practiceLesson, practiceNews, t } from "../sdk.js";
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
  const [news, done] = [practiceNews(table.view), practiceIsDone(table.view)];
  const end = () => table.request("POST", "/end");
  return h(
    ".banner.coach",
    { key: "coach", class: done && "done" },
    h("p", { role: "status" }, news && [h("b", news), " "], practiceLesson(table.view)),
    done
      ? button(title, end, ".main")
      : button(title, () => confirm(title, t("dealt.endPracticeMeans"), end), ".quiet"),
  );
}
