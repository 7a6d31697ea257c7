// The language: its catalogue, and the numbers and lists that go in it.

import { Emitter } from "../emitter.js";
import { CATALOGUES } from "../texts/index.js";
import { isolate } from "./names.js";

/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message A plural is an object of forms. */
/** @typedef {string | number | string[]} Value */

const FALLBACK = "en";

/** @type {Map<string, Record<string, Message>>} */
const catalogues = new Map(Object.entries(CATALOGUES));
/** @type {Emitter<{ language: string }>} */
const events = new Emitter();

/** @returns {readonly string[]} */
const deviceTags = () =>
  Reflect.get(globalThis, "navigator")?.languages ?? [Intl.DateTimeFormat().resolvedOptions().locale];

/** @param {string | null | undefined} tag */
const languageOf = (tag) => [tag, tag?.split("-")[0]].find((one) => one && catalogues.has(one));

/** The first of these that has a catalogue, or else the device's. @param {...(string | null | undefined)} tags */
export const bestLanguage = (...tags) => [...tags, ...deviceTags()].map(languageOf).find(Boolean) ?? FALLBACK;

let current = bestLanguage();

export const language = () => current;

/** The language with the device's region, if it has one for it: that decides how dates look. */
export const regional = () =>
  deviceTags().find((tag) => /^\w+-[A-Z]{2}$/.test(tag) && languageOf(tag) === current) ?? current;

/** Each with its own name for itself. */
export const languages = () =>
  [...catalogues].map(([tag, texts]) => ({ tag, name: String(texts["shared.language"] ?? tag) }));

/** A client does this for its player. @param {...(string | null | undefined)} tags in order of preference */
export function setLanguage(...tags) {
  const best = bestLanguage(...tags);
  if (best !== current) events.emit("language", (current = best));
}

/** Returns the function that stops listening. @param {(tag: string) => void} listener */
export const onLanguage = (listener) => events.on("language", listener);

/** An app's own texts, or a new language. What a language lacks is said in English. @param {string} tag @param {Record<string, Message>} texts */
export const addTexts = (tag, texts) => void catalogues.set(tag, { ...catalogues.get(tag), ...texts });

// React Native's Hermes has neither PluralRules nor ListFormat. What stands in is right for our languages.

/** @param {number} count @returns {Intl.LDMLPluralRule} */
const pluralOf = (count) =>
  Intl.PluralRules ? new Intl.PluralRules(current).select(count) : count === 1 ? "one" : "other";

/** As "Ana, Bea and Cris". @param {string[]} names @returns {string} */
export function listed(names) {
  const all = names.map(isolate);
  if (Intl.ListFormat) return new Intl.ListFormat(regional()).format(all);
  if (all.length < 2) return all.join("");
  // Spanish says "Ana e Inés".
  const and = /^h?[ií](?![aeo])/i.test(all[all.length - 1]) ? t("shared.andBeforeI") : t("shared.and");
  return `${all.slice(0, -1).join(", ")} ${and} ${all.at(-1)}`;
}

/**
 * A text in parts, whose placeholders may be an app's own elements.
 * @template {object} [Element=never]
 * @param {string} key
 * @param {Record<string, Value | Element>} values
 * @returns {(string | Element)[]}
 */
export function rich(key, values) {
  const message = catalogues.get(current)?.[key] ?? catalogues.get(FALLBACK)?.[key] ?? key;
  const text =
    typeof message === "string" ? message : (message[pluralOf(Number(values.count))] ?? message.other ?? key);
  return text.split(/\{(\w+)\}/).map((part, at) => {
    if (at % 2 === 0) return part;
    const value = values[part] ?? "";
    if (Array.isArray(value)) return listed(value);
    if (typeof value === "number") return value.toLocaleString(regional());
    return typeof value === "string" ? isolate(value) : value;
  });
}

/**
 * A text by its key, as in t("dealt.from", { name }). `count` picks the plural, and an array becomes a list.
 * @param {string} key
 * @param {Record<string, Value>} values
 * @returns {string}
 */
export const t = (key, values = {}) => rich(key, values).join("");

/** @param {string} text */
export const quoted = (text) => t("shared.quoted", { text });

/** @param {number} count */
export const cards = (count) => t("shared.cards", { count });

/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 2 ** 20).toLocaleString(regional(), { maximumFractionDigits: 1 })} MB`;
