// My hand, and serving a card from it.

import { t, targetsOf } from "../sdk.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { share } from "../ui/invite.js";
import { sheet } from "../ui/sheets.js";
import { note, tool } from "../ui/widgets.js";
import { face, safety } from "./cards.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.HandCard} card */
const serve = (table, card) =>
  sheet(t("dealt.whoGetsIt"), (close) => [
    face(card),
    targetsOf(table, card).map(({ id, name, whyNot, word }) => {
      async function onclick() {
        const said = await table.act(card, "serve", { to: id });
        close();
        toast(said);
      }
      return h(
        ".target",
        { key: id },
        h(
          "button.item",
          { disabled: Boolean(whyNot), onclick },
          table.avatar(id),
          h("span", h("b", name), (whyNot || word) && h("small", whyNot ?? word?.mark)),
          !whyNot && icon("serve"),
        ),
        word && tool("talk", word.label, () => share(word.link, word.text)),
      );
    }),
    safety(table, card, close),
  ]);

/** @param {string} mark @param {string} name @param {number} count */
const token = (mark, name, count) =>
  h("span.token", { class: !count && "spent" }, icon(mark), count ? name : t("dealt.spent", { name }));

/** @param {Table} table */
export function hand(table) {
  const [held, { counters, shields }] = [table.view.hand, table.seat()];
  return h(
    "section.held",
    { key: "held" },
    h(
      ".heading",
      h("h2", t("dealt.yourHand", { count: held.length })),
      h(
        "p.tokens",
        token("counter", t("dealt.answer.counter"), counters),
        token("shield", t("dealt.answer.shield"), shields),
      ),
    ),
    held.length
      ? [
          note(t("dealt.handHint")),
          h(
            ".hand",
            held.map((card) => face(card, "button", { onclick: () => void serve(table, card) })),
          ),
        ]
      : h("p.empty", t("dealt.emptyHand")),
  );
}
