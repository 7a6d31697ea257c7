// My hand, and serving a card from it.

import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { sheet } from "../ui/sheets.js";
import { note } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { face, overLimit, safety } from "./cards.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.HandCard} card @param {Api.TablePlayer} target */
function whyNot(table, card, target) {
  const { view } = table;
  if (view.status === "ended") return t("dealt.tableEnded");
  if (!view.hand.some(({ id }) => id === card.id)) return t("dealt.notInHand");
  if (table.hasBlocked(target.id)) return t("dealt.blockedThem");
  const waits = view.cards.some((one) => one.state === "waiting" && one.sender === view.me && one.target === target.id);
  return overLimit(table, card, target) || (waits && t("dealt.notAnswered"));
}

/** @param {Table} table @param {Api.HandCard} card */
const serve = (table, card) =>
  sheet(t("dealt.whoGetsIt"), (close) => [
    face(card),
    table.view.players
      .filter(({ id, seated }) => seated && id !== table.view.me)
      .map((target) => {
        const [name, reason] = [table.name(target.id), whyNot(table, card, target)];
        async function onclick() {
          await table.play(card, "serve", { to: target.id });
          close();
          toast(t("dealt.servedTo", { name }));
        }
        return h(
          "button.item",
          { key: target.id, disabled: Boolean(reason), onclick },
          table.avatar(target.id),
          h("span", h("b", name), reason && h("small", reason)),
          !reason && icon("serve"),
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
