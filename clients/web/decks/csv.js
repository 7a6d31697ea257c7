// A deck as a file. The server reads this very form to the letter: see its importing/downloads.py.

// A spreadsheet would run a cell that starts with one of these, unless an apostrophe comes first.
const FORMULA = /^'*[-=+@＝＋－＠]/;

/** @param {string} text */
const cell = (text) => `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

/** @param {import("./changes.js").Dare[]} dares */
export const asCsv = (dares) =>
  `\ufefftext,intensity\r\n${dares.map(({ text, intensity }) => `${cell(text)},${intensity}\r\n`).join("")}`;
