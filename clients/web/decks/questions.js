// What a file leaves open: where its dares are, how its letters are read, and what its levels mean.

import { INTENSITIES, levelName, t } from "../sdk.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { note } from "../ui/widgets.js";

/** @import { PreviewLine } from "./lines.js" */

const SKIP = "skip";
/** Each with letters by which a player can know theirs. @type {[string, string][]} */
const ENCODINGS = [
  ["windows-1252", "Windows-1252 (ñ é ç)"],
  ["macintosh", "Mac Roman (ñ é ç)"],
  ["cp850", "MS-DOS (ñ é ç)"],
  ["windows-1250", "Windows-1250 (č ł ő)"],
  ["windows-1251", "Windows-1251 (б д ж)"],
  ["windows-1253", "Windows-1253 (α β γ)"],
  ["windows-1254", "Windows-1254 (ş ğ ı)"],
  ["windows-1255", "Windows-1255 (אבג)"],
  ["windows-1256", "Windows-1256 (أبج)"],
  ["windows-1257", "Windows-1257 (ā ė ų)"],
  ["windows-1258", "Windows-1258 (đ ơ ư)"],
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

/** The name of the question that gives a card its intensity. @param {Api.ImportPreview} reading @param {PreviewLine} card */
const questionFor = ({ unknown_levels }, { level }) =>
  level && unknown_levels.includes(level) ? `level ${level}` : "rest";

/** @param {Api.ImportPreview} reading @param {PreviewLine[]} cards */
export function levelQuestions(reading, cards) {
  /** @type {[string, string][]} */
  const options = INTENSITIES.map((level) => [level, levelName(level)]);
  options.push([SKIP, t("decks.leaveOut")]);
  const open = cards.filter(({ intensity }) => !intensity).map((card) => questionFor(reading, card));
  /** @param {string} name */
  const count = (name) => open.filter((each) => each === name).length;
  return [
    reading.unknown_levels
      .filter((word) => count(`level ${word}`))
      .map((word) =>
        select(t("decks.whatIs", { word, count: count(`level ${word}`) }), `level ${word}`, options, null),
      ),
    count("rest") > 0 && select(t("decks.whatOfTheRest", { count: count("rest") }), "rest", options, null),
  ];
}

/** @param {Api.ImportPreview} reading @param {PreviewLine[]} cards @param {Fields} answers @returns {PreviewLine[]} */
export const answered = (reading, cards, answers) =>
  cards
    .map((card) => (card.intensity ? card : { ...card, intensity: answers[questionFor(reading, card)] || null }))
    .filter(({ intensity }) => intensity !== SKIP);

/** @param {Api.ImportPreview} reading @param {(asked: Record<string, string>) => unknown} askAgain */
export function fileQuestions({ sheets, sheet, columns, column, encoding }, askAgain) {
  /** @param {string} name @param {Record<string, string>} [also] @returns {Props} */
  const asking = (name, also) => ({
    onchange: ({ target }) => askAgain({ ...also, [name]: /** @type {HTMLSelectElement} */ (target).value }),
  });
  return [
    // Unicode shows in a file's bytes, so there is nothing to choose.
    ENCODINGS.some(([name]) => name === encoding)
      ? select(t("decks.whichEncoding"), "encoding", ENCODINGS, encoding, asking("encoding"))
      : encoding && note(t("decks.readAs", { encoding: encoding.replace(/-sig$/, "").toUpperCase() })),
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
