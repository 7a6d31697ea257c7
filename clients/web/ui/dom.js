// Building elements, and updating a screen in place. Strings only ever become text nodes.

import { handle } from "./feedback.js";

/** @type {WeakMap<Node, unknown>} */
const keys = new WeakMap();
/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();

/** The one listener of every element, so that an update need only swap the handlers. @param {Event} event */
function dispatch(event) {
  const handler = event.currentTarget && handlers.get(event.currentTarget)?.[event.type];
  if (handler) handle(handler, event);
}

/** @param {Element} element @param {Record<string, (event: Event) => unknown>} byType */
function listen(element, byType) {
  handlers.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/** @param {Props | Child} given @returns {given is Props} */
const isProps = (given) => given?.constructor === Object;

/**
 * h("p.note", { props }?, ...children). A false or null prop or child is left out.
 * @param {string} selector
 * @param {Props | Child} [first]
 * @param {...Child} children
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, class: more, ...props } = isProps(first) ? first : /** @type {Props} */ ({});
  const element = document.createElement(tag || "div");
  if (key !== undefined) keys.set(element, key);
  element.classList.add(...classes, ...[more].flat().filter(Boolean).map(String));
  /** @type {Record<string, (event: Event) => unknown>} */
  const byType = {};
  for (const [name, value] of Object.entries(props)) {
    const aria = name.startsWith("aria-");
    if (value === null || value === undefined || (value === false && !STATES.includes(name))) continue;
    if (name.startsWith("on")) byType[name.slice(2)] = /** @type {(event: Event) => unknown} */ (value);
    else if (name === "value" && element instanceof HTMLTextAreaElement) element.defaultValue = String(value);
    else element.setAttribute(name, value === true && !aria ? "" : String(value));
  }
  listen(element, byType);
  element.append(...nodes(isProps(first) ? children : [first, children]));
  return element;
}

// For these, "false" says something that absence does not.
const STATES = ["aria-pressed", "aria-expanded", "aria-selected", "aria-checked"];

/**
 * Makes `parent` hold `children`, keeping the elements it has, and so their focus and scroll.
 * @param {Element} parent
 * @param {Child} children
 */
export function update(parent, children) {
  /** @type {Map<unknown, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) {
    const alike = spare.get(keys.get(old));
    if (alike) alike.push(old);
    else spare.set(keys.get(old), [old]);
  }
  const pairs = nodes(children).map((fresh) => {
    const alike = spare.get(keys.get(fresh)) ?? [];
    const at = alike.findIndex((old) => old.nodeName === fresh.nodeName);
    return { fresh, old: at < 0 ? null : alike.splice(at, 1)[0] };
  });
  for (const unused of spare.values()) unused.forEach((old) => old.remove());
  let there = parent.firstChild;
  for (const { fresh, old } of pairs) {
    if (old && old !== fresh) copy(fresh, old);
    if (old && old === there) there = old.nextSibling;
    else parent.insertBefore(old ?? fresh, there);
  }
}

// What has happened to an element, as opposed to what a screen has said about it.
const THEIRS = ["open", "style", "aria-busy", "aria-invalid"];
// A control's live property, and the one that holds what the screen said it should be.
const PROPERTIES = { value: "defaultValue", checked: "defaultChecked", selected: "defaultSelected" };

/** @param {Node} fresh @param {Node} old */
function copy(fresh, old) {
  if (!(fresh instanceof Element && old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // What the player has entered stands until the screen says something new.
  const news = Object.entries(PROPERTIES)
    .filter(([, said]) => Reflect.get(fresh, said) !== Reflect.get(old, said))
    .map(([live, said]) => [live, Reflect.get(fresh, said)]);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !THEIRS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  listen(old, handlers.get(fresh) ?? {});
  if (!old.matches(".error")) update(old, [...fresh.childNodes]);
  for (const [live, value] of news) if (Reflect.get(old, live) !== value) Reflect.set(old, live, value);
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}
