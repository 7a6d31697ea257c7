// What I can do with a served card, wherever it shows.

import { answersTo, followUps, wordFor } from "../sdk.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { share } from "../ui/invite.js";
import { celebrate } from "../ui/motion.js";
import { button } from "../ui/widgets.js";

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

/** For somebody whom nothing else will tell. @param {Table} table @param {string} player */
function tellButton(table, player) {
  const word = wordFor(table, player);
  return word && button([icon("talk"), word.label], () => share(word.link, word.text), ".small", { key: "tell" });
}

/** All but the four answers. @param {Table} table @param {Api.TableCard} card */
export function followUpButtons(table, card) {
  const { actions, wait } = followUps(table, card);
  const buttons = actions.map(({ action, label, mark, main }) => {
    async function act() {
      toast(await table.act(card, action));
      if (action === "fulfil") celebrate();
    }
    return button([icon(mark), label], act, main ? ".gold.small" : ".small", { key: action });
  });
  const unanswered = card.state === "waiting" && card.sender === table.view.me;
  const parts = [...buttons, wait && h("small", wait), unanswered && tellButton(table, card.target)].filter(Boolean);
  return parts.length > 0 && h(".actions", { key: "actions" }, parts);
}
