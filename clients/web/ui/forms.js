// Forms and their controls.

import { t } from "../sdk.js";
import { changed, redraw } from "../store.js";
import { h } from "./dom.js";
import { draftOf, dropDraft, dropTyped, keepInDraft } from "./drafts.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

export const errorLine = (tag = "p") => h(`${tag}.error`, { key: "error", role: "alert" });

/** @param {Element} root */
const controlsOf = (root) => /** @type {Control[]} */ ([...root.querySelectorAll("[name]")]);

/** @param {Element} root @returns {Fields} */
function valuesOf(root) {
  /** @type {Fields} */
  const values = {};
  for (const control of controlsOf(root)) {
    const input = control instanceof HTMLInputElement ? control : null;
    if (input?.type === "checkbox") values[control.name] = input.checked;
    else if (input?.type === "file") values[control.name] = input.files?.[0];
    else if (input?.type !== "radio" || input.checked) values[control.name] = control.value;
  }
  return values;
}

/** @param {Control} control @param {any} value */
function fill(control, value) {
  if (control instanceof HTMLSelectElement) {
    for (const option of control.options) option.defaultSelected = option.value === value;
  } else if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) {
    control.defaultChecked = control.type === "radio" ? control.value === value : value;
  } else {
    control.defaultValue = value;
  }
}

/** @param {Control} control */
const isTyped = (control) =>
  ["text", "textarea", "email", "search", "url"].includes(control.type) && control.autocomplete !== "one-time-code";

/** @param {string} key @param {string} name */
const unsavedLine = (key, name) =>
  h(
    "p.note.edited",
    { key: "unsaved" },
    t("shared.unsaved"),
    h(
      "button.button.quiet.small",
      { type: "button", onclick: () => (dropTyped(key, name), changed()) },
      t("shared.dropEdit"),
    ),
  );

/**
 * A form that keeps what is entered until `send` has worked. The last child is the button, and an
 * error that is no field's shows above it.
 * @param {string} key names the draft, so it must tell this form from any other
 * @param {(fields: Fields, changes: Fields) => unknown} send `changes` has only what the player altered
 * @param {...Child} body
 */
export function form(key, send, ...body) {
  /** Whether what is typed differs from something that is saved, which it could be taken for. @param {string} name */
  const isEdited = (name) => Boolean(said[name]) && (draftOf(key)[name] ?? said[name]) !== said[name];

  /** @param {Event} event */
  function oninput({ target, currentTarget }) {
    const control = /** @type {Control} */ (target);
    if (!control.name || control.type === "file") return;
    const wasEdited = isEdited(control.name);
    keepInDraft(key, control.name, valuesOf(/** @type {Element} */ (currentTarget))[control.name], isTyped(control));
    if (!isTyped(control) || wasEdited !== isEdited(control.name)) changed();
  }

  /** @param {Event} event */
  async function onsubmit({ target }) {
    const live = /** @type {HTMLFormElement} */ (target);
    const [fields, sent] = [valuesOf(live), draftOf(key)];
    const changes = Object.entries(fields).filter(([name, value]) => name in sent && value !== said[name]);
    await send(fields, Object.fromEntries(changes));
    // Whatever was typed while it was on its way has not been sent.
    if (Object.entries(draftOf(key)).some(([name, value]) => value !== sent[name])) return;
    dropDraft(key);
    redraw();
    live.reset();
  }

  const element = h("form", { key, oninput, onsubmit }, body.slice(0, -1), errorLine(), body.at(-1));
  const [said, draft] = [valuesOf(element), draftOf(key)];
  for (const control of controlsOf(element).filter(({ name }) => name in draft)) {
    fill(control, draft[control.name]);
    if (isTyped(control) && isEdited(control.name)) control.closest(".field")?.append(unsavedLine(key, control.name));
  }
  return element;
}

/** @param {Child} label */
export const submit = (label, kind = ".main") => h(`button.button${kind}`, label);

/**
 * @param {Child} label
 * @param {string} name as the API calls it, so that its errors show here
 * @param {Props & { tag?: string, children?: Child }} props
 */
export const field = (label, name, { tag = "input", children, ...props } = {}) =>
  h(
    ".field",
    { key: name },
    h("label", label, h(tag, { name, required: true, autocomplete: "off", dir: "auto", ...props }, children)),
    errorLine(),
  );

/** @param {Child} label @param {string} name @param {boolean} [checked] */
export const tick = (label, name, checked) =>
  h("label.tick", { key: name }, h("input", { type: "checkbox", name, checked }), label);

/**
 * Radio buttons as tiles.
 * @param {Child} legend
 * @param {string} name
 * @param {[value: string, label: Child, smallPrint?: Child][]} options
 * @param {string} [chosen]
 */
export function choice(legend, name, options, chosen) {
  const tiles = options.map(([value, label, small]) =>
    h(
      "label.tile",
      { key: value },
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("b", label),
      small && h("small", small),
    ),
  );
  return h("fieldset", { key: name }, h("legend", legend), h(".tiles", { "data-of": name }, tiles), errorLine());
}
