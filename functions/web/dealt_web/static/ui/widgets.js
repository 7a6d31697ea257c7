// The parts that every screen is made of.

import { h, update } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

export const button = (label, onclick, kind = "") => h(`button.button${kind}`, { type: "button", onclick }, label);

export const submit = (label, kind = ".main") => h(`button.button${kind}`, label);

export const link = (label, href, kind = "") => h(`a.button${kind}`, { href }, label);

export const tool = (mark, label, does) =>
  h(`${does.call ? "button" : "a"}.tool`, { [does.call ? "onclick" : "href"]: does, "aria-label": label }, icon(mark));

export const bar = (title, more, back = "#/") =>
  h(".bar", tool("back", t("Volver", "Back"), back), h("h1", { tabindex: -1 }, title), more);

export const section = (key, title, ...body) => h(`section.${key}`, { key }, h("h2", title), body);

export const note = (...text) => h("p.note", text);

const errorLine = () => h("p.error", { key: "error", role: "alert" });

/** `send` gets the fields by name. The last child is the button, and errors show above it. */
export function form(send, ...body) {
  const onsubmit = ({ target }) => send(Object.fromEntries(new FormData(target)));
  return h("form", { onsubmit }, body.slice(0, -1), errorLine(), body.at(-1));
}

export const field = (label, name, { tag = "input", text, ...props } = {}) =>
  h("label.field", { key: name }, label, h(tag, { name, required: true, autocomplete: "off", ...props }, text));

/** Radio buttons as tiles. Each option is [value, label, small print?]. */
export function choice(legend, name, options, chosen) {
  const tile = ([value, label, small]) =>
    h(
      "label.tile",
      { key: value },
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("b", label),
      small && h("small", small),
    );
  return h("fieldset", { key: name }, h("legend", legend), h(".tiles", { "data-of": name }, options.map(tile)));
}

export function avatar(name, seat) {
  const initial = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)][0].segment : [...name][0];
  return h(`span.avatar.hue${seat % 6}`, { "aria-hidden": true }, initial.toUpperCase());
}

/** A modal sheet, outside the screen so that updates leave it alone. Resolves to `close`'s value. */
export function sheet(title, body) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { "aria-label": title });
    const close = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    dialog.draw = () =>
      update(
        dialog,
        h(
          ".sheet",
          h(
            ".bar",
            h("h2", title),
            tool("close", t("Cerrar", "Close"), () => close()),
          ),
          body(close),
          errorLine(),
        ),
      );
    dialog.onclose = () => close();
    dialog.onmousedown = ({ target }) => void (target === dialog && close());
    dialog.draw();
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** A sheet holding one form. It closes, with what `send` returns, once that has worked. */
export const ask = (title, send, body) =>
  sheet(title, (close) => form(async (fields) => close((await send(fields)) ?? true), ...body()));

export const confirm = (title, text, does) => ask(title, does, () => [h("p", text), submit(title)]);

/** A sheet of actions, each [label, does] or false. */
export const menu = (title, actions, top) =>
  sheet(title, (close) => [
    top?.(),
    actions.filter(Boolean).map(([label, does]) => button(label, () => (close(), does()))),
  ]);
