// A table's story, in words.

import { rich, t } from "../words/language.js";

/** @import * as Api from "../api.js" */
/** @import { LiveTable } from "./table.js" */

export const EMOJI = ["😂", "👏", "🔥", "😱", "❤️", "👀"];
/** In `characters`. */
export const NOTE_LENGTH = 280;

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

/**
 * What happened, in parts: plain words, and names to stress. Null for a note, and for a kind newer than this SDK.
 * @param {LiveTable} table
 * @param {Api.TimelineEntry} entry
 * @returns {{ mark: string, parts: (string | { name: string })[] } | null}
 */
export function storyLine(table, entry) {
  const mark = MARKS[entry.kind];
  if (!mark) return null;
  const [actor, target] = [entry.actor, entry.target].map((player) => ({ name: table.name(player) }));
  return { mark, parts: rich(`dealt.story.${entry.kind}`, { actor, target }) };
}

/**
 * The story's rows. Each run of entries about cards that are hidden from the reader is one row, with a `hidden` line.
 * @param {LiveTable} table
 * @returns {({ id: string, entry: Api.TimelineEntry, hidden?: undefined } | { id: string, entry?: undefined, hidden: string })[]}
 */
export function storyRows(table) {
  const veiled = new Set(table.view?.cards.flatMap(({ id, text }) => (text ? [] : id)));
  /** @type {ReturnType<typeof storyRows>} */
  const rows = [];
  let count = 0;
  for (const entry of table.story.value?.items ?? []) {
    count = veiled.has(entry.card ?? "") ? count + 1 : 0;
    if (count > 1) rows.pop();
    rows.push(count ? { id: entry.id, hidden: t("dealt.hiddenEntries", { count }) } : { id: entry.id, entry });
  }
  return rows;
}
