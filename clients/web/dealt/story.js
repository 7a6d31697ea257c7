// The table's story: what happened and what was said, newest first.

import { readJson, storage, writeJson } from "../storage.js";
import { onReset } from "../store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note, section } from "../ui/widgets.js";
import { rich, t } from "../ui/words.js";
import { textOf } from "./cards.js";
import { bubble, openCard, when } from "./talk.js";

/** @import { Table } from "./state.js" */

/** The kinds that have words here, and their marks. @type {Record<string, string>} */
const MARKS = {
  started: "hand",
  served: "serve",
  countered: "counter",
  accepted: "done",
  auto_accepted: "clock",
  shielded: "shield",
  refused: "close",
  vetoed: "flag",
  fulfilled: "crown",
  expired: "clock",
  joined: "me",
  left: "back",
  extended: "clock",
  ended: "crown",
};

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
  if (!MARKS[kind]) return null;
  const [actor, target] = [entry.actor, entry.target].map((player) => h("b", table.name(player)));
  return h(
    `li.happened.is-${kind}`,
    { key: id },
    h("span.mark", icon(MARKS[kind])),
    h(
      "",
      h("p", rich(`dealt.story.${kind}`, { actor, target }), h("small", " · ", when(entry))),
      card && quote(table, card, kind === "served"),
    ),
  );
}

/** @param {Table} table */
export const story = (table) =>
  section(
    "tale",
    t("dealt.storyTitle"),
    table.view.cards.length > 0 && !table.view.closed && note(t("dealt.storyHint")),
    table.story.draw(({ items }) =>
      h(
        "ol.story",
        { key: "story" },
        items.map((entry) => line(table, entry)),
      ),
    ),
    table.story.moreButton(),
  );

// The newest note that I have seen at each of my latest tables.
const SEEN = "dealt.seen";
const MOST_TABLES = 50;
onReset(() => storage.removeItem(SEEN));

/** @returns {[table: string, note: string][]} */
const seen = () => readJson(SEEN, []);

/** Other players' notes that I have not seen, newest first. @param {Table} table */
export function unseenNotes(table) {
  const last = new Map(seen()).get(table.id) ?? "";
  return (table.story.value?.items ?? []).filter(
    ({ id, kind, actor }) => kind === "note" && actor !== table.view.me && id > last,
  );
}

/** @param {Table} table */
export function markNotesSeen(table) {
  const [newest] = unseenNotes(table);
  if (newest) writeJson(SEEN, [...seen().filter(([id]) => id !== table.id), [table.id, newest.id]].slice(-MOST_TABLES));
}
