// Table talk: the notes and emoji on one served card.

import { moreButton } from "../remote.js";
import { ago, characters, EMOJI, moment, NOTE_LENGTH, quoted, t } from "../sdk.js";
import { client } from "../session.js";
import { changed } from "../store.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { field, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { confirm, sheet } from "../ui/sheets.js";
import { note, tool } from "../ui/widgets.js";
import { face, journeyLine, reporting, safety } from "./cards.js";

/** @import { Table } from "./state.js" */

/** @param {Api.TimelineEntry} entry */
export const when = ({ at }) => h("time", { datetime: at, title: moment(at) }, ago(-client.until(at)));

/** @param {Table} table @param {Api.TimelineEntry} entry */
function noteMenu(table, entry) {
  if (entry.actor !== table.view.me) return reporting(`${table.path}/notes/${entry.id}`)[1]();
  return confirm(t("dealt.deleteNote"), quoted(entry.text ?? entry.emoji ?? ""), () => table.deleteNote(entry.id));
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
    await table.say(card, said);
    document.querySelector(".thread li:last-child")?.scrollIntoView({ block: "center" });
  }
  const key = `note ${table.id} ${card.id}`;
  const left = NOTE_LENGTH - characters(draftOf(key).text ?? "").length;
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
    const whole = table.story.value?.items.some((entry) => entry.card === card.id && entry.kind === "served");
    const said = table.notes(card).map((entry) => bubble(table, entry));
    return [
      face(card),
      journeyLine(table, card),
      safety(table, card, close),
      card.text && [
        h(".thread", { key: "thread" }, !whole && moreButton(table.story), said.length > 0 && h("ol.story", said)),
        !table.view.closed && composer(table, card),
      ],
    ];
  });

/** @param {Table} table @param {Api.TableCard} card */
export function talkButton(table, card) {
  const count = table.notes(card).filter(({ text }) => text).length;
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
  const badges = table
    .reactions(card)
    .map(({ emoji, count }) => h("span.badge", count > 1 ? `${emoji} ${count}` : emoji));
  return badges.length > 0 && h("p.reactions", badges);
}
