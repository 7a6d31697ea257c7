// How both games are played.

import { crapetteRules } from "./crapette/welcome.js";
import { h } from "./ui/dom.js";
import { bar, section } from "./ui/widgets.js";
import { t } from "./ui/words.js";

const dealtRules = () =>
  ["table", "serving", "answering", "silence", "doing", "limit", "talk", "end"].map((rule) => [
    t(`dealt.rule.${rule}.title`),
    t(`dealt.rule.${rule}.text`),
  ]);

/** @param {string[][]} rules */
const steps = (rules) =>
  h(
    "ol.steps",
    rules.map(([title, text]) => h("li", h("b", title), text)),
  );

/** @param {Visit} visit */
export const rulesScreen = ({ show, id, rest }) =>
  show(() => [
    // `#/rules/table/abc` leads back to `#/table/abc`.
    bar(t("shared.rules"), null, `#/${[id, ...rest].join("/")}`),
    h(".columns", section("panel", "Dealt", steps(dealtRules())), section("panel", "Crapette", steps(crapetteRules()))),
  ]);
