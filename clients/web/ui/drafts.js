// What has been entered in each form and not yet sent. Typed text is stored, so it survives a
// closed sheet and a reload. A tick or a choice lasts only while its form is in sight, since it
// would later pass for a setting that had been saved.

import { ownKey, readJson, writeJson } from "../storage.js";
import { onReset } from "../store.js";

const STORED = "dealt.drafts";
const MOST_DRAFTS = 30;
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @type {Map<string, Fields>} */
const choices = new Map();

/** @returns {Record<string, { at: number, typed: Fields }>} */
const stored = () => readJson(ownKey(STORED), {});

/** @param {string} key @param {Fields | null} typed */
function store(key, typed) {
  const others = Object.entries(stored()).filter(([other, { at }]) => other !== key && at > Date.now() - WEEK_MS);
  const mine = typed && { [key]: { at: Date.now(), typed } };
  writeJson(ownKey(STORED), { ...Object.fromEntries(others.slice(1 - MOST_DRAFTS)), ...mine });
}

/** @param {string} key @returns {Fields} */
export const draftOf = (key) => ({ ...stored()[key]?.typed, ...choices.get(key) });

/** @param {string} key @param {string} name @param {unknown} value @param {boolean} lasting */
export function keepInDraft(key, name, value, lasting) {
  if (lasting) store(key, { ...stored()[key]?.typed, [name]: value });
  else choices.set(key, { ...choices.get(key), [name]: value });
}

/** One field's typing. @param {string} key @param {string} name */
export function dropTyped(key, name) {
  const typed = { ...stored()[key]?.typed };
  delete typed[name];
  store(key, typed);
}

/** @param {string} key */
export function dropDraft(key) {
  choices.delete(key);
  store(key, null);
}

/** One form's, or every form's. @param {string} [key] */
export const forgetChoices = (key) => void (key ? choices.delete(key) : choices.clear());

onReset(() => choices.clear());
