// What the server has read in a file: its dares, and what was skipped. Any line can be changed.

import { t } from "../sdk.js";
import { Cell } from "../store.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { refusal } from "../ui/feedback.js";
import { field, form, submit } from "../ui/forms.js";
import { note, section } from "../ui/widgets.js";
import { adultsNote, askAudience } from "./audience.js";
import { dareSheet } from "./dare_sheet.js";
import { PAGE, face, keyOf, paged, requireEnough } from "./dares.js";
import { amended } from "./lines.js";
import { answered, fileQuestions, levelQuestions } from "./questions.js";

/** @import { Dare } from "./changes.js" */
/** @import { Amendments, PreviewLine } from "./lines.js" */

/** @param {Api.ImportPreview} reading */
function unread({ skipped }) {
  const [columns, sheets] = ["column", "sheet"].map((kind) => {
    const names = skipped.filter(({ reason }) => reason === kind).map(({ text }) => text.slice(0, 40));
    return { count: new Set(names).size, names: [...new Set(names)].join(", ") };
  });
  return [
    columns.count > 0 && h("p.banner", { key: "columns" }, t("decks.unreadColumns", columns)),
    sheets.count > 0 && h("p.banner", { key: "sheets" }, t("decks.unreadSheets", sheets)),
  ];
}

/** @param {string} key @param {string} title @param {PreviewLine[]} lines @param {Cell<number>} shown @param {(line: PreviewLine) => unknown} open */
const leftOut = (key, title, lines, shown, open) =>
  lines.length > 0 &&
  h(
    "details.panel",
    { key, open: key === "faults" || undefined },
    h("summary", title),
    note(t("decks.tapToTakeBack")),
    paged(lines, shown, (each) => {
      const { line, text, detail = t("decks.droppedByYou"), reason } = each;
      const why = reason === "fault" ? detail : t("decks.onLine", { line, why: detail });
      return h(
        "button.item",
        { type: "button", key: each.key, onclick: () => void open(each) },
        h("span", h("span.wording", { dir: "auto" }, text), h("small", { class: reason === "fault" && "alert" }, why)),
      );
    }),
  );

/**
 * What is stored is the list on the screen, so the player gets exactly what they saw.
 * @param {string} name
 * @param {(asked: Record<string, string>) => unknown} askAgain
 * @param {(deck: { name: string, cards: Dare[], audience: Api.Audience }) => unknown} store
 * @returns {(reading: Api.ImportPreview) => Child}
 */
export function previewer(name, askAgain, store) {
  const draft = `import ${name}`;
  const [shown, faultsShown, othersShown] = [new Cell(PAGE), new Cell(3), new Cell(PAGE)];
  const amendments = new Cell(/** @type {Amendments} */ ({}));

  /** @param {Record<string, string>} asked */
  function readAgain(asked) {
    if (!("encoding" in asked)) amendments.value = {}; // another column or sheet has other lines
    return askAgain(asked);
  }

  /** @param {PreviewLine} line @param {PreviewLine[]} dares */
  function open(line, dares) {
    /** @param {Partial<PreviewLine>} change */
    const amend = (change) =>
      (amendments.value = { ...amendments.value, [line.key]: { ...amendments.value[line.key], ...change } });
    return dareSheet({
      title: line.kept ? t("decks.editDare") : t("decks.takeLineBack"),
      draft: `${draft} ${line.key} ${line.text}`,
      dares,
      start: line,
      keep: ({ text, intensity }) =>
        amend({
          kept: true,
          ...(text !== line.text && { text, adult: false }),
          ...(intensity && intensity !== line.intensity && { intensity }),
        }),
      remove: line.kept ? [t("decks.dropLine"), () => amend({ kept: false })] : undefined,
    });
  }

  return (reading) => {
    const lines = amended(reading, amendments.value);
    /** @param {Fields} fields */
    async function send(fields) {
      const opened = location.hash;
      const cards = answered(reading, lines.cards, fields).map(
        ({ text, intensity }) => /** @type {Dare} */ ({ text, intensity }),
      );
      requireEnough(cards.length);
      const stored = await askAudience((audience) => store({ name: fields.name, cards, audience }));
      // Or the form would take it as sent, and forget its answers.
      if (!stored && location.hash === opened) throw refusal(t("decks.sayAudience"));
    }
    const cards = answered(reading, lines.cards, draftOf(draft));
    const [faults, others] = [true, false].map((wanted) =>
      lines.out.filter(({ reason }) => (reason === "fault") === wanted),
    );
    /** @param {PreviewLine} line */
    const tapped = (line) => open(line, cards);
    const repeats = cards.length - new Set(cards.map(keyOf)).size;
    return [
      fileQuestions(reading, readAgain),
      unread(reading),
      leftOut("faults", t("decks.faults", { count: faults.length }), faults, faultsShown, tapped),
      lines.cards.length > 0
        ? form(
            draft,
            send,
            levelQuestions(reading, lines.cards),
            field(t("decks.theDecksName"), "name", { value: name }),
            submit(t("decks.saveDares", { count: cards.length })),
          )
        : h(
            "p.banner",
            { role: "alert" },
            reading.columns.length > 1 && !reading.column ? t("decks.pickColumn") : t("decks.nothingRead"),
          ),
      adultsNote(cards.filter(({ adult }) => adult).length),
      leftOut("others", t("decks.skipped", { count: others.length }), others, othersShown, tapped),
      cards.length > 0 &&
        section(
          "read",
          t("shared.dares", { count: cards.length }),
          note(t("decks.tapToChange")),
          repeats > 0 && note(t("decks.repeats", { count: repeats })),
          paged(cards, shown, (card) =>
            h("button.item", { type: "button", key: card.key, onclick: () => void tapped(card) }, face(card)),
          ),
        ),
    ];
  };
}
