// What only the web client says. The server lists a catalogue for each folder in texts/.

import { addTexts, DealtError, language, onLanguage } from "../sdk.js";
import { changed } from "../store.js";

/** @param {string} href */
const fetchCatalogue = (href) =>
  fetch(href)
    .then((response) => (response.ok ? response.json() : Promise.reject()))
    .catch(() => Promise.reject(new DealtError({ code: "network" })));

/** Rejects if a catalogue cannot be fetched. */
export async function startWords() {
  const listings = /** @type {HTMLLinkElement[]} */ ([...document.querySelectorAll("link[rel=texts]")]);
  // A bundle carries its catalogues.
  const carried = Reflect.get(window, "dealtTexts");
  await Promise.all(
    listings.map(async ({ hreflang: tag, href }) => addTexts(tag, carried?.[tag] ?? (await fetchCatalogue(href)))),
  );
  document.documentElement.lang = language();
  onLanguage((tag) => ((document.documentElement.lang = tag), changed()));
}
