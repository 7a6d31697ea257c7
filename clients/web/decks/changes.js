// What has been changed in a deck and not yet saved. It is kept as a list of edits, so it is small
// enough to store, and still fits a deck that another tab or phone has saved in the meantime.

import { ownKey, readJson, writeJson } from "../storage.js";
import { changed } from "../store.js";

/** @typedef {{ text: string, intensity: Api.Intensity, adult?: boolean }} Dare */
/** @typedef {{ was?: Dare, now?: Dare, copies?: number }} Edit without `was` it adds a dare, and without `now` it deletes one. `copies` is how often the deck had `was` */
/** @typedef {{ name?: string, edits: Edit[], sent?: { name: string, edits: Edit[] } }} Changes `sent` is a save with no answer yet, which may have been stored */
/** @typedef {Dare & { added?: boolean, unsaved?: boolean }} Draft */

/** The id of a deck that has never been saved. */
export const NEW = "new";
const STORED = "dealt.decks";

/** @returns {Record<string, Changes>} */
const stored = () => readJson(ownKey(STORED), {});

/** @param {string} deck @returns {Changes} */
export const changesTo = (deck) => Object.entries(stored()).find(([id]) => id === deck)?.[1] ?? { edits: [] };

/** @param {Changes} changes */
export const isChanged = ({ name, edits, sent }) => name !== undefined || edits.length > 0 || sent !== undefined;

/** The edits to make. One that was undone after it was sent is made and then reversed. @param {Changes} changes @returns {Edit[]} */
export function outstanding({ edits, sent }) {
  const kept = sent?.edits.findIndex((edit, place) => JSON.stringify(edit) !== JSON.stringify(edits[place])) ?? -1;
  if (!sent || kept < 0) return edits;
  const reversed = sent.edits.slice(kept).map(({ was, now }) => ({ was: now, now: was }));
  return [...sent.edits, ...reversed.reverse(), ...edits.slice(kept)];
}

/** @param {string} deck @param {(changes: Changes) => Changes} change */
export function amend(deck, change) {
  const all = Object.entries({ ...stored(), [deck]: change(changesTo(deck)) });
  writeJson(ownKey(STORED), Object.fromEntries(all.filter(([, changes]) => isChanged(changes))));
  changed();
}

/** @param {string} deck */
export const discard = (deck) => amend(deck, () => ({ edits: [] }));

/** @param {Dare} dare @returns {Dare} */
export const bare = ({ text, intensity }) => ({ text, intensity });

/** @param {Dare} one @param {Dare} [other] */
export const isSame = (one, other) => one.text === other?.text && one.intensity === other.intensity;

/** @param {Dare} dare @param {Dare[]} dares */
const copiesOf = (dare, dares) => dares.filter((each) => isSame(each, dare)).length;

/** @param {Dare[]} dares @param {Dare} [was] @param {Dare} [now] @returns {Edit} */
export const editOf = (dares, was, now) => (was ? { was: bare(was), now, copies: copiesOf(was, dares) } : { now });

/**
 * A dare that no edit names comes through untouched. Edits that the deck has already, because a
 * save landed and its answer was lost, change nothing.
 * @param {Dare[]} saved
 * @param {Edit[]} edits
 * @returns {Draft[]}
 */
export function applied(saved, edits) {
  /** @type {Draft[]} */
  const dares = [...saved];
  for (const { was, now, copies = 1 } of edits) {
    // With fewer copies left this edit has been made, and must not take the dare's twin too.
    const at = was && copiesOf(was, dares) >= copies ? dares.findIndex((dare) => isSame(dare, was)) : -1;
    const fresh = now && !dares.some((dare) => isSame(dare, now));
    if (at >= 0) {
      const { added, adult, text } = dares[at];
      dares.splice(at, 1, ...(fresh ? [{ ...now, added, adult: adult && text === now.text, unsaved: true }] : []));
    } else if (fresh) {
      dares.push({ ...now, added: true, unsaved: true });
    }
  }
  return dares;
}
