// The parts that every screen is made of. A `kind` is classes, such as ".gold".

import { initial, t } from "../sdk.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Child} label @param {() => unknown} does @param {Props} [props] */
export const button = (label, does, kind = "", props = {}) =>
  h(`button.button${kind}`, { type: "button", onclick: () => does(), ...props }, label);

/** @param {Child} label @param {string} href */
export const link = (label, href, kind = "") => h(`a.button${kind}`, { href }, label);

/** An icon to press. @param {string} mark @param {string} label @param {string | (() => unknown)} does an address, or a function */
export const tool = (mark, label, does) =>
  typeof does === "string"
    ? h("a.tool", { href: does, "aria-label": label }, icon(mark))
    : h("button.tool", { type: "button", onclick: () => does(), "aria-label": label }, icon(mark));

/** @param {Child} title @param {Child} [more] @param {string | (() => unknown)} back */
export const bar = (title, more, back = "#/") =>
  h(".bar", { key: "bar" }, tool("back", t("shared.back"), back), h("h1", { tabindex: -1, dir: "auto" }, title), more);

/** @param {string} key also its class @param {Child} title @param {...Child} body */
export const section = (key, title, ...body) => h(`section.${key}`, { key }, h("h2", title), body);

/** @param {...Child} text */
export const note = (...text) => h("p.note", text);

export const spinner = () => h(".spinner", { key: "spinner", role: "status", "aria-label": t("shared.loading") });

/** @param {string} name @param {number} seat picks the colour */
export function avatar(name, seat) {
  return h(`span.avatar.hue${seat % 6}`, { "aria-hidden": true }, initial(name));
}

/** Hands the player a file. @param {string} name @param {string} type @param {BlobPart} content */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
