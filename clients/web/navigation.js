// Moving between screens. The router listens.

import { pathOf } from "./sdk.js";

/** @param {import("./sdk.js").Destination} destination */
export const hashOf = (destination) => `#${pathOf(destination)}`;

/**
 * Opens a screen afresh, even the one that is showing.
 * @param {string} hash such as "#/table/abc", or "" for the address's own path
 * @param {"pushState" | "replaceState"} how
 */
export function go(hash, how = "pushState") {
  history[hash === location.hash || history.state?.sheet ? "replaceState" : how](
    null,
    "",
    hash ? `/${hash}` : location.pathname,
  );
  dispatchEvent(new Event("popstate"));
}

/** The address as a route's name, the parts after it, and its query: `#/name/id/more?query`. */
export function whereabouts() {
  const [path, query] = (location.hash.slice(1) || location.pathname).split("?");
  const [, name = "", id = "", ...rest] = path.split("/");
  return { name, id, rest, query: new URLSearchParams(query) };
}

/** The hash without the player whom it was meant for. */
export const hashForAnybody = () => location.hash.replace(/([?&])as=[^&]*&?/, "$1").replace(/[?&]$/, "");
