// Served cards in lists, with what I can do about each.

import { followUps, glance, t, textOf, wordFor } from "../sdk.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { share } from "../ui/invite.js";
import { celebrate } from "../ui/motion.js";
import { button, note, section } from "../ui/widgets.js";
import { journeyLine, pip } from "./cards.js";
import { openCard, reactions, talkButton } from "./talk.js";

/** @import { Section } from "../sdk.js" */
/** @import { Table } from "./state.js" */

/** For somebody whom nothing else will tell. @param {Table} table @param {string} player */
export function tellButton(table, player) {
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

/** @param {Table} table @param {Api.TableCard} card */
const slip = (table, card) =>
  h(
    ".slip",
    { key: card.id, "data-dare": card.id },
    pip(card),
    h(
      "",
      journeyLine(table, card),
      h("p.text", { dir: "auto" }, textOf(card)),
      reactions(card),
      card.actions.includes("accept") && button(t("dealt.answerIt"), () => void openCard(table, card), ".gold.small"),
      followUpButtons(table, card),
    ),
    talkButton(table, card),
  );

/** @param {Table} table @param {Section} part @param {(table: Table, card: Api.TableCard) => Child} [draw] those that show at once */
export function cardSection(table, { key, title, cards, folded }, draw = slip) {
  const fold =
    folded &&
    h(
      `details.${cards.length ? "rest" : key}`,
      { key },
      h("summary", folded.label),
      folded.cards.map((card) => slip(table, card)),
      folded.hidden && note(folded.hidden),
    );
  if (!cards.length) return fold;
  return section(
    key,
    title,
    cards.map((card) => draw(table, card)),
    fold,
  );
}

/** What I must answer, owe and am owed. Each count leads to its cards. @param {Table} table */
export const counts = (table) =>
  h(
    ".glance",
    { key: "glance", role: "group", "aria-label": t("dealt.atAGlance") },
    glance(table.view).map(({ key, count, label }) =>
      h(
        `button.of-${key}`,
        { disabled: !count, onclick: () => document.querySelector(`section.${key}`)?.scrollIntoView() },
        h("strong", count),
        " ",
        label,
      ),
    ),
  );
