// How both games are played.

import { crapetteRules, dealtRules, t } from "./sdk.js";
import { h } from "./ui/dom.js";
import { bar, section } from "./ui/widgets.js";

/** @param {{ title: string, text: string }[]} rules */
const steps = (rules) =>
  h(
    "ol.steps",
    rules.map(({ title, text }) => h("li", h("b", title), text)),
  );

/** @param {ScreenContext} context */
export const rulesScreen = ({ show, id, rest }) =>
  show(() => [
    // `#/rules/table/abc` leads back to `#/table/abc`.
    bar(t("shared.rules"), null, `#/${[id, ...rest].join("/")}`),
    h(".columns", section("panel", "Dealt", steps(dealtRules())), section("panel", "Crapette", steps(crapetteRules()))),
  ]);
