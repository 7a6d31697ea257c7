// Served cards in lists, with what I can do about each.

import { glance, t, textOf } from "../sdk.js";
import { h } from "../ui/dom.js";
import { button, note, section } from "../ui/widgets.js";
import { followUpButtons } from "./buttons.js";
import { journeyLine, pip } from "./cards.js";
import { openCard, reactions, talkButton } from "./talk.js";

/** @import { Section } from "../sdk.js" */
/** @import { Table } from "./state.js" */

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
