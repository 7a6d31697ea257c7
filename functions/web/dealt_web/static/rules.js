// How both games are played.

import { crapetteRules } from "./crapette/welcome.js";
import { h } from "./ui/dom.js";
import { bar, section } from "./ui/widgets.js";
import { t } from "./ui/words.js";

const dealtRules = () =>
  ["table", "serving", "answering", "silence", "doing", "limit", "end"].map((rule) => [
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
export const rulesScreen = ({ show }) =>
  show(() => [
    bar(t("shared.rules")),
    h(".columns", section("panel", "Dealt", steps(dealtRules())), section("panel", "Crapette", steps(crapetteRules()))),
  ]);
