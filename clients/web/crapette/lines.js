// A match as one line of a list.

import { matchLine } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/widgets.js";

/** @param {Api.MatchView} view */
export function matchItem(view) {
  const { title, state, badge, tone, when } = matchLine(view, client.now());
  return h(
    "a.item.race",
    { key: view.id, href: `#/match/${view.id}` },
    icon("S"),
    h("", h("b", title), note(state), badge && h("span.badge", { class: tone }, badge), when && h("small", when)),
    icon("next"),
  );
}
