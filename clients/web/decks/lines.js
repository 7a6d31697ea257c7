// A previewed file's lines, with what the player has changed, left out or taken back.

/**
 * @typedef {object} PreviewLine
 * @property {string} key the same for the same line, when the file is read in another encoding
 * @property {number} line
 * @property {string} text
 * @property {Api.Intensity | null} [intensity]
 * @property {string | null} [level]
 * @property {boolean} [adult]
 * @property {boolean} kept it is one of the deck's dares
 * @property {Api.SkippedLine["reason"]} [reason] why the server skipped it
 * @property {string} [detail]
 */
/** @typedef {Record<string, Partial<PreviewLine>>} Amendments by key */

/** @template {{ line: number }} T @param {T[]} lines @param {boolean} kept */
function keyed(lines, kept) {
  /** One row can hold several dares. @type {Map<number, number>} */
  const met = new Map();
  return lines.map((each) => {
    met.set(each.line, (met.get(each.line) ?? 0) + 1);
    return { ...each, kept, key: `${kept} ${each.line} ${met.get(each.line)}` };
  });
}

/** @param {Api.ImportPreview} reading @param {Amendments} amendments @returns {{ cards: PreviewLine[], out: PreviewLine[] }} */
export function amended({ cards, skipped }, amendments) {
  /** @param {PreviewLine} line @returns {PreviewLine} */
  const amend = (line) => ({ ...line, ...amendments[line.key] });
  const read = keyed(cards, true).map(amend);
  const lines = skipped.filter(({ reason }) => reason !== "column" && reason !== "sheet");
  const others = keyed(lines, false).map(amend);
  const deck = read.filter(({ kept }) => kept);
  for (const back of others.filter(({ kept }) => kept)) {
    const next = deck.findIndex(({ line }) => line > back.line);
    deck.splice(next < 0 ? deck.length : next, 0, back);
  }
  return { cards: deck, out: [...read, ...others].filter(({ kept }) => !kept).sort((a, b) => a.line - b.line) };
}
