// The SDK's marks as elements.

import { LINE_MARKS, SOLID_MARKS } from "../sdk.js";

/** @param {string} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", SOLID_MARKS[name] ? "icon" : "icon line");
  path.setAttribute("d", SOLID_MARKS[name] ?? LINE_MARKS[name]);
  svg.append(path);
  return svg;
}
