// Telling the player: toasts, words for screen readers, and errors.

import { DealtError, explain as inWords } from "../sdk.js";
import { unsettle } from "./taps.js";

const [toasts, spoken] = ["toasts", "spoken"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** An open sheet covers and silences the rest of the page, so the toasts go with the top one. */
export function raiseToasts() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (toasts.parentNode !== top) top.append(toasts, spoken);
}

/** @param {HTMLElement} region @param {HTMLElement} line @param {string} text @param {number} ms */
function linger(region, line, text, ms) {
  line.textContent = text;
  region.append(line);
  if (region.children.length > 2) region.firstChild?.remove();
  setTimeout(() => (line.remove(), unsettle(region)), ms);
  unsettle(region);
}

/** @param {string} text @param {string} [href] */
export function toast(text, href) {
  const line = href ? Object.assign(document.createElement("a"), { href }) : document.createElement("p");
  linger(toasts, line, text, 3000 + text.length * 50);
}

/** @param {string} text */
export const speak = (text) => linger(spoken, document.createElement("p"), text, 3000);

/** An error of the client's own, to throw from a handler. @param {string} detail @param {string} [field] */
export const refusal = (detail, field) => new DealtError({ code: "invalid", detail, field });

/** Any error, in the player's words. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof DealtError)) reportError(error);
  return inWords(error);
}

/** Beside the field at fault, or else in the form or sheet, or else in a toast. @param {unknown} error @param {Element | null} scope */
function complain(error, scope) {
  const name = error instanceof DealtError && error.field;
  const control = name ? scope?.querySelector(`[name="${CSS.escape(name)}"]`) : null;
  const beside = control?.closest(".field, fieldset")?.querySelector(".error");
  const place = beside ?? scope?.querySelector(":scope > .error");
  if (!place?.isConnected) return toast(explain(error));
  place.textContent = explain(error);
  if (beside && control instanceof HTMLElement) {
    control.setAttribute("aria-invalid", "true");
    control.focus();
  }
  place.scrollIntoView({ block: "nearest" });
}

/**
 * Runs a handler, and shows its failure where it happened. A click or a submission is ignored
 * while the last one is still at work.
 * @param {(event: Event) => unknown} handler
 * @param {Event} event
 */
export async function handle(handler, event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const scope = element.closest("form, .sheet");
  const acts = event.type === "click" || event.type === "submit";
  if (event.type === "submit") event.preventDefault();
  if (acts) {
    if (element.hasAttribute("aria-busy")) return;
    scope?.querySelectorAll(".error").forEach((line) => line.replaceChildren());
    scope?.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
    element.setAttribute("aria-busy", "true");
  }
  try {
    await handler(event);
  } catch (error) {
    complain(error, scope);
  } finally {
    if (acts) element.removeAttribute("aria-busy");
  }
}
