// The cards that wait for my answer.

import { rich, t, timeLeft } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { note } from "../ui/widgets.js";
import { answerButtons } from "./buttons.js";
import { safety, servedFace } from "./cards.js";
import { talkButton } from "./talk.js";

/** @import { Table } from "./state.js" */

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
