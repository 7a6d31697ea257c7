// The table's story: what happened and what was said, newest first.

import { drawRemote, moreButton } from "../remote.js";
import { storyLine, storyRows, t, textOf } from "../sdk.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note, section } from "../ui/widgets.js";
import { bubble, openCard, when } from "./talk.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.TableCard} card @param {boolean} whole */
const quote = (table, card, whole) =>
  h(
    `button.quote.${card.intensity}`,
    { class: whole && "whole", onclick: () => void openCard(table, card) },
    h("span.text", { dir: "auto" }, textOf(card)),
  );

/** @param {Table} table @param {Api.TimelineEntry} entry */
function line(table, entry) {
  const { id, kind } = entry;
  const card = table.card(entry.card);
  if (kind === "note") return bubble(table, entry, card && quote(table, card, false));
  const said = storyLine(table, entry);
  if (!said) return null;
  const words = said.parts.map((part) => (typeof part === "string" ? part : h("b", part.name)));
  return h(
    `li.happened.is-${kind}`,
    { key: id },
    h("span.mark", icon(said.mark)),
    h("", h("p", words, h("small", " · ", when(entry))), card && quote(table, card, kind === "served")),
  );
}

/** @param {string} key @param {string} text */
const folded = (key, text) => h("li.happened", { key }, h("span.mark", icon("more")), h("", note(text)));

/** @param {Table} table */
export const story = (table) =>
  section(
    "tale",
    t("dealt.storyTitle"),
    table.view.cards.length > 0 && table.view.actions.includes("note") && note(t("dealt.storyHint")),
    drawRemote(
      table.story,
      () =>
        h(
          "ol.story",
          { key: "story" },
          storyRows(table).map(({ id, entry, hidden }) => (entry ? line(table, entry) : folded(id, hidden))),
        ),
      table,
    ),
    moreButton(table.story),
  );
