// Dealt's part of the home screen.

import { askForCode } from "../joining.js";
import { go } from "../navigation.js";
import { asPlayer } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { fan } from "./levels.js";

export const dealtCard = () =>
  h(
    "section.game.night",
    { key: "dealt" },
    fan(),
    h("h2", "Dealt"),
    h("p", t("dealt.tagline")),
    h("p.pitch", t("dealt.pitch")),
    button(
      [icon("plus"), t("dealt.openTable")],
      asPlayer(() => go("#/new")),
      ".main",
    ),
    button(t("dealt.code"), asPlayer(askForCode)),
  );
