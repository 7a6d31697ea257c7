// Modal sheets. They stand outside the screen, and are drawn from the store as it is.

import { t } from "../sdk.js";
import { subscribe } from "../store.js";
import { h, update } from "./dom.js";
import { forgetChoices } from "./drafts.js";
import { raiseToasts } from "./feedback.js";
import { errorLine, form, submit } from "./forms.js";
import { icon } from "./icons.js";
import { unsettle, watchingControls } from "./taps.js";
import { button, tool } from "./widgets.js";

/** @type {Set<() => void>} */
const closers = new Set();

export const closeSheets = () => closers.forEach((close) => close());

/** Gives Back an entry to use up, so that it closes a sheet rather than leave the screen. */
function makeRoomForSheet() {
  if (history.state?.sheet) return;
  history.replaceState({ under: true }, "");
  history.pushState({ sheet: true }, "");
}

/** For Back. False if there was none. */
export function closeTopSheet() {
  const top = [...closers].at(-1);
  top?.();
  if (closers.size) makeRoomForSheet();
  return Boolean(top);
}

/**
 * Resolves to what `close` is given, or to undefined if the player dismisses it.
 * @template T
 * @param {string} title
 * @param {(close: (value?: T) => void) => Child} body
 * @returns {Promise<T | undefined>}
 */
export function sheet(title, body) {
  return new Promise((resolve) => {
    const inside = h(".sheet");
    const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }, inside));
    /** @param {T} [value] */
    function close(value) {
      if (!closers.delete(close)) return;
      unsubscribe();
      dialog.close();
      raiseToasts();
      dialog.remove();
      unsettle(document.body); // all that it covered is new to the finger
      resolve(value);
    }
    const top = () =>
      h(
        ".bar",
        h("h2", { tabindex: -1 }, title),
        tool("close", t("shared.close"), () => close()),
      );
    const draw = () => watchingControls(inside, () => update(inside, [top(), body(close), errorLine()]));
    const unsubscribe = subscribe(draw);
    closers.add(close);
    makeRoomForSheet();

    // A selection dragged out of a field also ends in a click on the backdrop.
    let pressedOutside = false;
    dialog.onpointerdown = ({ target }) => void (pressedOutside = target === dialog);
    dialog.onclick = ({ target }) => void (pressedOutside && target === dialog && close());
    dialog.onclose = () => close();
    draw();
    document.body.append(dialog);
    dialog.showModal();
    if (!inside.querySelector("[autofocus]")) inside.querySelector("h2")?.focus();
    unsettle(dialog);
    raiseToasts();
  });
}

/**
 * A sheet holding one form. It closes once `send` has worked, and resolves to its result, or true.
 * @template T
 * @param {string} title
 * @param {(fields: Fields, changes: Fields) => T} send
 * @param {() => Child[]} body
 * @param {string} draft give one if the screen and the title do not tell this form from another
 * @returns {Promise<Exclude<Awaited<T>, void | null> | true | undefined>}
 */
export function ask(title, send, body, draft = `${location.hash} ${title}`) {
  /** @type {Promise<any>} */
  const answer = sheet(title, (close) =>
    form(draft, async (fields, changes) => close((await send(fields, changes)) ?? true), ...body()),
  );
  return answer.finally(() => forgetChoices(draft));
}

/**
 * Asks before something that cannot be undone. The title is also the button's label.
 * @param {string} title
 * @param {Child} text what will happen
 * @param {() => unknown} does
 */
export const confirm = (title, text, does) => ask(title, does, () => [h("p", text), submit(title)]);

/** @param {string} title @param {(Action | false | null | undefined | "")[]} actions @param {() => Child} [top] */
export const menu = (title, actions, top) =>
  sheet(title, (close) => [
    top?.(),
    h(
      ".menu",
      actions.map((action) => action && button([action[0], icon("next")], () => (close(), action[1]()))),
    ),
  ]);
