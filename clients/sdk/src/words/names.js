// Players' names, and other words of theirs, among ours.

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\p{Bidi_Control}]/u;

/** Keeps right-to-left text from reordering the words around it. @param {string} text */
export const isolate = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** A flag, or a character with its marks and whatever is joined to it. For Hermes, which has no Segmenter. */
const CHARACTER = /\p{RI}{2}|[^](?:[\p{M}\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]|\u200d[^]?)*/gu;

/** As people count them: a flag or a family is one. @param {string} text @returns {string[]} */
export const characters = (text) =>
  Intl.Segmenter
    ? Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
    : (text.match(CHARACTER) ?? []);

/** For an avatar. @param {string} name */
export const initial = (name) => characters(name.replace(/\p{Bidi_Control}/gu, ""))[0]?.toUpperCase() ?? "";

/**
 * Each person's name by id, isolated. The second Ana in the list is "Ana (2)".
 * @param {{ id: string, name: string }[]} people
 */
export function distinctNames(people) {
  const taken = new Set();
  /** @param {string} name */
  const folded = (name) =>
    name
      .normalize("NFKC")
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
      .toLowerCase();
  return new Map(
    people.map(({ id, name }) => {
      let shown = isolate(name);
      for (let count = 2; taken.has(folded(shown)); count++) shown = `${isolate(name)} (${count})`;
      taken.add(folded(shown));
      return [id, shown];
    }),
  );
}
