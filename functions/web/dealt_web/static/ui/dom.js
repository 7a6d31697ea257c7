// Building elements, and updating a screen in place. Strings only ever become text nodes.

import { guarded } from "./feedback.js";

/** h("p.note", { props }?, ...children). A false or null prop or child is left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const { key, class: more, ...props } = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = Object.assign(document.createElement(tag || "div"), { key });
  element.classList.add(...classes, ...[more].flat().filter(Boolean));
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element[name] = value && guarded(value);
    else if (value === false || value === null || value === undefined) continue;
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(rest));
  return element;
}

/** Makes `parent` hold `children`, keeping the elements it has, and so their focus and scroll. */
export function update(parent, children) {
  const spare = [...parent.childNodes];
  const pairs = nodes([children]).map((fresh) => {
    const at = spare.findIndex((old) => old.nodeName === fresh.nodeName && old.key === fresh.key);
    return [at < 0 ? null : spare.splice(at, 1)[0], fresh];
  });
  spare.forEach((old) => old.remove());
  pairs.forEach(([old, fresh], at) => {
    if (old) copy(fresh, old);
    const there = parent.childNodes[at] ?? null;
    if (there !== (old ?? fresh)) parent.insertBefore(old ?? fresh, there);
  });
}

// What the player has done to an element, as opposed to what a screen has said about it.
const THEIRS = ["open", "style", "aria-busy"];

function copy(fresh, old) {
  if (!fresh.attributes) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !THEIRS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of ["onclick", "onsubmit", "onchange"]) old[name] = fresh[name];
  if (!old.matches(".error")) update(old, [...fresh.childNodes]);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}
