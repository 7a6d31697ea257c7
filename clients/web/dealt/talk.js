// Table talk: the notes and emoji on one served card.

import { client } from "../session.js";
import { changed } from "../store.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { field, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { characters } from "../ui/names.js";
import { confirm, sheet } from "../ui/sheets.js";
import { note, tool } from "../ui/widgets.js";
import { ago, moment, quoted, t } from "../ui/words.js";
import { face, journey, reporting, safety } from "./cards.js";
import { until } from "./state.js";

/** @import { Table } from "./state.js" */

const EMOJI = ["😂", "👏", "🔥", "😱", "❤️", "👀"];
const MOST_CHARACTERS = 280;

/** Of the pages that have been fetched, oldest first. @param {Table} table @param {Api.TableCard} card */
const entriesOf = (table, card) => (table.story.value?.items ?? []).filter((entry) => entry.card === card.id).reverse();

/** @param {Table} table @param {Api.TableCard} card */
const notesOn = (table, card) => entriesOf(table, card).filter(({ kind }) => kind === "note");

/** @param {Api.TimelineEntry} entry */
export const when = ({ at }) => h("time", { datetime: at, title: moment(at) }, ago(-until(at)));

/** @param {Table} table @param {Api.TimelineEntry} entry */
function noteMenu(table, entry) {
  const path = `${table.path}/notes/${entry.id}`;
  if (entry.actor !== table.view.me) return reporting(path)[1]();
  return confirm(t("dealt.deleteNote"), quoted(entry.text ?? entry.emoji ?? ""), async () => {
    await client.request("DELETE", path);
    await table.story.refresh();
  });
}

/** @param {Table} table @param {Api.TimelineEntry} entry @param {Child} [about] */
export function bubble(table, entry, about) {
  const mine = entry.actor === table.view.me;
  return h(
    "li.said",
    { key: entry.id, class: mine && "own" },
    table.avatar(entry.actor),
    h(
      ".bubble",
      note(h("b", table.name(entry.actor)), " · ", when(entry)),
      about,
      entry.emoji ? h("p.emoji", entry.emoji) : h("p.words", { dir: "auto" }, entry.text),
    ),
    tool(
      mine ? "bin" : "flag",
      mine ? t("dealt.deleteNote") : t("dealt.reportNote"),
      () => void noteMenu(table, entry),
    ),
  );
}

/** @param {Table} table @param {Api.TableCard} card */
function composer(table, card) {
  /** @param {{ text: string } | { emoji: string }} said */
  async function say(said) {
    await client.post(`${table.path}/cards/${card.id}/notes`, said);
    await table.story.refresh();
    document.querySelector(".thread li:last-child")?.scrollIntoView({ block: "center" });
  }
  const key = `note ${table.id} ${card.id}`;
  const left = MOST_CHARACTERS - characters(draftOf(key).text ?? "").length;
  return h(
    ".composer",
    { key: "composer", oninput: changed },
    h(
      ".emojis",
      { key: "emojis", role: "group", "aria-label": t("dealt.react") },
      EMOJI.map((emoji) => h("button", { type: "button", onclick: () => say({ emoji }) }, emoji)),
    ),
    form(
      key,
      ({ text }) => say({ text }),
      field(t("dealt.saySomething"), "text", { enterkeyhint: "send" }),
      submit(t("dealt.send"), ".gold"),
    ),
    left < 40 && note(left < 0 ? t("dealt.tooLong", { count: -left }) : t("dealt.roomLeft", { count: left })),
  );
}

/** A served card, with what has been said about it. @param {Table} table @param {Api.TableCard} opened */
export const openCard = (table, opened) =>
  sheet(t("dealt.aboutDare"), (close) => {
    const card = table.card(opened.id) ?? opened;
    const whole = entriesOf(table, card).some(({ kind }) => kind === "served");
    const said = notesOn(table, card).map((entry) => bubble(table, entry));
    return [
      face(card),
      journey(table, card),
      safety(table, card, close),
      card.text && [
        h(".thread", { key: "thread" }, !whole && table.story.moreButton(), said.length > 0 && h("ol.story", said)),
        !table.view.closed && composer(table, card),
      ],
    ];
  });

/** @param {Table} table @param {Api.TableCard} card */
export function talkButton(table, card) {
  const count = notesOn(table, card).filter(({ text }) => text).length;
  const label = t("dealt.talk");
  return h(
    "button.tool.talk",
    { key: "talk", "aria-label": label, onclick: () => void openCard(table, card) },
    icon("talk"),
    count > 0 && h("span.dot", count),
  );
}

/** Each emoji that a card has had, and from how many players. @param {Table} table @param {Api.TableCard} card */
export function reactions(table, card) {
  /** @type {Map<string, Set<unknown>>} */
  const from = new Map();
  for (const { emoji, actor } of notesOn(table, card))
    if (emoji) from.set(emoji, (from.get(emoji) ?? new Set()).add(actor));
  return (
    from.size > 0 &&
    h(
      "p.reactions",
      [...from].map(([emoji, { size }]) => h("span.badge", size > 1 ? `${emoji} ${size}` : emoji)),
    )
  );
}
