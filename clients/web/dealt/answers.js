// The cards that wait for my answer.

import { answersTo, rich, t, timeLeft } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/widgets.js";
import { safety, servedFace } from "./cards.js";
import { talkButton } from "./talk.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.TableCard} card */
export const answerButtons = (table, card) =>
  h(
    ".pair",
    { key: "answers" },
    answersTo(table, card).map(({ action, allowed, about, label, mark }) =>
      h(
        `button.button.answer.${action}`,
        { disabled: !allowed, onclick: async () => toast(await table.act(card, action)) },
        h("span", icon(mark), label),
        h("small", about),
      ),
    ),
  );

/** @param {Table} table @param {Api.TableCard} card */
export function question(table, card) {
  const time = h("b", timeLeft(client.until(card.answer_by)));
  return h(
    ".question",
    { key: card.id, "data-dare": card.id },
    h(
      ".sender",
      table.avatar(card.sender),
      h(
        "",
        h("h3", t("dealt.from", { name: table.name(card.sender) })),
        note(
          card.on_silence === "accepts" ? rich("dealt.silenceAccepts", { time }) : rich("dealt.expiresIn", { time }),
        ),
      ),
      talkButton(table, card),
    ),
    servedFace(table, card),
    h(".stack", answerButtons(table, card), safety(table, card)),
  );
}
