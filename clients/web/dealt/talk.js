// Table talk: the notes and emoji on one served card.

import { drawRemote, moreButton } from "../remote.js";
import { ago, characters, EMOJI, moment, NOTE_LENGTH, quoted, t } from "../sdk.js";
import { client } from "../session.js";
import { changed } from "../store.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { field, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { confirm, sheet } from "../ui/sheets.js";
import { note, tool } from "../ui/widgets.js";
import { answerButtons, followUpButtons } from "./buttons.js";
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
  /** @param {Promise<unknown>} saying */
  async function show(saying) {
    await saying;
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
      EMOJI.map((emoji) => {
        const given = card.emoji.some((one) => one.emoji === emoji && one.mine);
        const onclick = () => show(table.react(card, emoji));
        return h("button", { type: "button", "aria-pressed": String(given), onclick }, emoji);
      }),
    ),
    form(
      key,
      ({ text }) => show(table.say(card, { text })),
      field(t("dealt.saySomething"), "text", { enterkeyhint: "send" }),
      submit(t("dealt.send"), ".gold"),
    ),
    left < 40 && note(left < 0 ? t("dealt.tooLong", { count: -left }) : t("dealt.roomLeft", { count: left })),
  );
}

/** A served card, with what I can do about it and what has been said. @param {Table} table @param {Api.TableCard} opened */
export function openCard(table, opened) {
  const thread = table.thread(opened);
  /** @param {() => void} close */
  function body(close) {
    const card = table.card(opened.id) ?? opened;
    const said = table.notes(card).map((entry) => bubble(table, entry));
    const notes = () => [moreButton(thread), said.length > 0 && h("ol.story", said)];
    return [
      face(card),
      journeyLine(table, card),
      card.actions.includes("accept") && answerButtons(table, card),
      followUpButtons(table, card),
      safety(table, card, close),
      card.text && [
        h(".thread", { key: "thread" }, drawRemote(thread, notes, table)),
        table.view.actions.includes("note") && composer(table, card),
      ],
    ];
  }
  return sheet(t("dealt.aboutDare"), body).finally(thread.watch());
}

/** @param {Table} table @param {Api.TableCard} card */
export const talkButton = (table, card) =>
  h(
    "button.tool.talk",
    { key: "talk", "aria-label": t("dealt.talk"), onclick: () => void openCard(table, card) },
    icon("talk"),
    card.notes > 0 && h("span.dot", card.notes),
  );

/** @param {Api.TableCard} card */
export const reactions = (card) =>
  card.emoji.length > 0 &&
  h(
    "p.reactions",
    card.emoji.map(({ emoji, count }) => h("span.badge", count > 1 ? `${emoji} ${count}` : emoji)),
  );
