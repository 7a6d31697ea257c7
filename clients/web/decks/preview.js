// What the server has read in a file: the questions that it leaves, its dares, and what was skipped.

import { INTENSITIES, levelName } from "../dealt/levels.js";
import { Cell } from "../store.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { field, form, submit } from "../ui/forms.js";
import { note, section } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { PAGE, adultsNote, face, keyOf, paged, requireEnough } from "./dares.js";

/** @import { Dare } from "./changes.js" */

const SKIP = "skip";
/** @type {[string, string][]} */
const ENCODINGS = [
  ["windows-1252", "Windows"],
  ["macintosh", "Mac Roman"],
  ["cp850", "MS-DOS"],
];

/** @param {string} label @param {string} name @param {[unknown, string][]} options @param {unknown} chosen @param {Props} [props] */
function select(label, name, options, chosen, props) {
  const unanswered = !options.some(([value]) => value === chosen);
  const children = [
    unanswered && h("option", { value: "", selected: true }, t("decks.choose")),
    options.map(([value, text]) => h("option", { key: value, value, selected: value === chosen }, text)),
  ];
  return field(label, name, { tag: "select", dir: null, children, ...props });
}

/** The name of the question that gives a card its intensity. @param {Api.ImportPreview} reading @param {Api.PreviewCard} card */
const questionFor = ({ unknown_levels }, { level }) =>
  level && unknown_levels.includes(level) ? `level ${level}` : "rest";

/** @param {Api.ImportPreview} reading */
function questions(reading) {
  /** @type {[string, string][]} */
  const options = INTENSITIES.map((level) => [level, levelName(level)]);
  options.push([SKIP, t("decks.leaveOut")]);
  const open = reading.cards.filter(({ intensity }) => !intensity).map((card) => questionFor(reading, card));
  /** @param {string} name */
  const count = (name) => open.filter((each) => each === name).length;
  return [
    reading.unknown_levels.map((word) =>
      select(t("decks.whatIs", { word, count: count(`level ${word}`) }), `level ${word}`, options, null),
    ),
    count("rest") > 0 && select(t("decks.whatOfTheRest", { count: count("rest") }), "rest", options, null),
  ];
}

/** @param {Api.ImportPreview} reading @param {Fields} answers */
const answered = (reading, answers) =>
  reading.cards
    .map((card) => (card.intensity ? card : { ...card, intensity: answers[questionFor(reading, card)] || null }))
    .filter(({ intensity }) => intensity !== SKIP);

/** @param {Api.ImportPreview} reading @param {(asked: Record<string, string>) => unknown} askAgain */
function whereabouts({ sheets, sheet, columns, column, encoding }, askAgain) {
  /** @param {string} name @param {Record<string, string>} [also] @returns {Props} */
  const asking = (name, also) => ({
    onchange: ({ target }) => askAgain({ ...also, [name]: /** @type {HTMLSelectElement} */ (target).value }),
  });
  return [
    encoding && select(t("decks.whichEncoding"), "encoding", ENCODINGS, encoding, asking("encoding")),
    sheet &&
      sheets.length > 1 &&
      select(
        t("decks.whichSheet"),
        "sheet",
        sheets.map((name, at) => [at + 1, name]),
        sheet,
        asking("sheet", { column: "" }),
      ),
    columns.length > 1 &&
      select(
        t("decks.whichColumn"),
        "column",
        columns.map(({ number, name, sample }) => [number, `${name || number}: ${sample}`]),
        column,
        asking("column"),
      ),
  ];
}

/** @param {string} key @param {string} title @param {Api.SkippedLine[]} lines @param {Cell<number>} shown */
const skipped = (key, title, lines, shown) =>
  lines.length > 0 &&
  h(
    "details.panel",
    { key, open: key === "faults" },
    h("summary", title),
    paged(lines, shown, ({ line, text, detail, reason }) =>
      h(
        "p",
        h("span.wording", { dir: "auto" }, text),
        h(
          "small",
          { class: reason === "fault" && "alert" },
          reason === "fault" ? detail : t("decks.onLine", { line, why: detail }),
        ),
      ),
    ),
  );

/**
 * What is stored is the list on the screen, so the player gets exactly what they saw.
 * @param {string} name
 * @param {(asked: Record<string, string>) => unknown} askAgain
 * @param {(deck: { name: string, cards: Dare[] }) => unknown} store
 * @returns {(reading: Api.ImportPreview) => Child}
 */
export function previewer(name, askAgain, store) {
  const draft = `import ${name}`;
  const [shown, faultsShown, othersShown] = [new Cell(PAGE), new Cell(3), new Cell(PAGE)];
  return (reading) => {
    /** @param {Fields} fields */
    function send(fields) {
      const cards = answered(reading, fields).map(({ text, intensity }) => ({ text, intensity }));
      requireEnough(cards.length);
      return store({ name: fields.name, cards });
    }
    const cards = answered(reading, draftOf(draft));
    const [faults, others] = [true, false].map((wanted) =>
      reading.skipped.filter(({ reason }) => (reason === "fault") === wanted),
    );
    const repeats = cards.length - new Set(cards.map(keyOf)).size;
    return [
      whereabouts(reading, askAgain),
      skipped("faults", t("decks.faults", { count: faults.length }), faults, faultsShown),
      !reading.cards.length &&
        h(
          "p.banner",
          { role: "alert" },
          reading.columns.length > 1 && !reading.column ? t("decks.pickColumn") : t("decks.nothingRead"),
        ),
      reading.cards.length > 0 &&
        form(
          draft,
          send,
          questions(reading),
          field(t("decks.theDecksName"), "name", { value: name }),
          submit(t("decks.saveDares", { count: cards.length })),
        ),
      adultsNote(cards.filter(({ adult }) => adult).length),
      skipped("others", t("decks.skipped", { count: others.length }), others, othersShown),
      cards.length > 0 &&
        section(
          "read",
          t("shared.dares", { count: cards.length }),
          repeats > 0 && note(t("decks.repeats", { count: repeats })),
          paged(cards, shown, (card) => h(".item", face(card))),
        ),
    ];
  };
}
