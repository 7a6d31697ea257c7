// Telling the player: toasts, words for screen readers, and errors.

import { DealtError } from "../client.js";
import { t } from "./words.js";

function linger(region, tag, text, ms) {
  const line = Object.assign(document.createElement(tag), { textContent: text });
  const lines = document.getElementById(region);
  lines.append(line);
  if (lines.children.length > 2) lines.firstChild.remove();
  setTimeout(() => line.remove(), ms);
  return line;
}

export function toast(text, href) {
  const line = linger("toasts", href ? "a" : "p", text, 3000 + text.length * 50);
  if (href) line.href = href;
}

export const speak = (text) => linger("spoken", "p", text, 3000);

export function explain(error) {
  if (!(error instanceof DealtError)) throw error;
  return error.detail || t("No hay conexión. Prueba de nuevo.", "No connection. Try again.");
}

/** A handler that ignores a second tap while it works, and shows its refusal where it happened. */
export function guarded(handler) {
  return async (event) => {
    const element = event.currentTarget;
    if (event.type === "submit") event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    const place = element.closest("form, dialog")?.querySelector(".error");
    place?.replaceChildren();
    element.setAttribute("aria-busy", "true");
    try {
      await handler(event);
    } catch (error) {
      if (!place?.isConnected) return toast(explain(error));
      place.textContent = explain(error);
      place.scrollIntoView({ block: "nearest" });
    } finally {
      element.removeAttribute("aria-busy");
    }
  };
}
