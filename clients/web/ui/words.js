// The language: its catalogue, and the numbers, lists and times that go in it.

import { DealtError } from "../client.js";
import { changed } from "../store.js";
import { isolate } from "./names.js";

/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message */
/** @typedef {string | number | string[]} Value */

/** The server lists a catalogue for each folder in texts/. */
export const languages = [...document.querySelectorAll("link[rel=texts]")].map((listing) => {
  const { hreflang, title, href } = /** @type {HTMLLinkElement} */ (listing);
  return { tag: hreflang, name: title, href };
});

export let locale = "en";
/** The language with the browser's region, if it has one for it: that decides how dates look. */
let regional = locale;
/** @type {Record<string, Message>} */
let catalogue = {};
/** @type {string | undefined} */
let wanted;

/** @param {string} tag */
const languageOf = (tag) => languages.find((one) => [tag, tag.split("-")[0]].includes(one.tag));

/** The first of these that has a catalogue. @param {(string | null | undefined)[]} tags */
export const bestLanguage = (tags) => tags.map((tag) => tag && languageOf(tag)?.tag).find(Boolean) || "en";

/** @param {string} href */
const fetchCatalogue = (href) =>
  fetch(href)
    .then((response) => (response.ok ? response.json() : Promise.reject()))
    .catch(() => Promise.reject(new DealtError({ code: "network" })));

/** Fetches a catalogue, and draws everything in it. @param {string} tag */
export async function setLanguage(tag) {
  const language = languageOf(tag);
  if (!language) return;
  wanted = language.tag;
  if (wanted === locale && Object.keys(catalogue).length) return;
  // A bundle carries its catalogues.
  const fetched = Reflect.get(window, "dealtTexts")?.[language.tag] ?? (await fetchCatalogue(language.href));
  if (wanted !== language.tag) return;
  catalogue = fetched;
  document.documentElement.lang = locale = language.tag;
  regional = navigator.languages.find((one) => /^\w+-[A-Z]{2}$/.test(one) && languageOf(one) === language) ?? locale;
  changed();
}

/** @param {Value} value */
function spelled(value) {
  if (Array.isArray(value)) return listed(value);
  return typeof value === "number" ? value.toLocaleString(regional) : isolate(value);
}

/**
 * A text whose placeholders may be elements.
 * @param {string} key
 * @param {Record<string, Value | Node>} values
 */
export function rich(key, values) {
  const message = catalogue[key] ?? key;
  const text =
    typeof message === "string"
      ? message
      : (message[new Intl.PluralRules(locale).select(Number(values.count))] ?? message.other ?? key);
  return text.split(/\{(\w+)\}/).map((part, at) => {
    if (at % 2 === 0) return part;
    const value = values[part] ?? "";
    return value instanceof Node ? value : spelled(value);
  });
}

/**
 * A text by its key, as in t("dealt.from", { name }). `count` picks the plural, and an array
 * becomes a list.
 * @param {string} key
 * @param {Record<string, Value>} values
 */
export const t = (key, values = {}) => rich(key, values).join("");

/** @param {string} text */
export const quoted = (text) => t("shared.quoted", { text });

/** @param {number} count */
export const cards = (count) => t("shared.cards", { count });

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(regional).format(names.map(isolate));

/** @param {string | number} time @param {Intl.DateTimeFormatOptions} parts */
export const moment = (time, parts = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" }) =>
  new Date(time).toLocaleString(regional, parts);

/** @param {number} bytes */
export const megabytes = (bytes) =>
  (bytes / 2 ** 20).toLocaleString(regional, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

/** As "2 d 3 h" or "5 min". @param {number} ms */
export function timeLeft(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  const hours = Math.floor(minutes / 60);
  const parts = hours >= 48 ? { days: Math.floor(hours / 24), hours: hours % 24 } : { hours, minutes: minutes % 60 };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count ? t(`shared.unit.${unit}`, { count }) : []))
    .join(" ");
}

/** As "5 minutes ago" or "yesterday". @param {number} ms */
export function ago(ms) {
  const words = new Intl.RelativeTimeFormat(regional, { numeric: "auto", style: "short" });
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return words.format(0, "second");
  if (minutes < 60) return words.format(-minutes, "minute");
  if (minutes < 48 * 60) return words.format(-Math.floor(minutes / 60), "hour");
  return words.format(-Math.floor(minutes / 1440), "day");
}
