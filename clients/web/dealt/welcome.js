// Dealt's part of the home screen.

import { askForInvite } from "../joining.js";
import { go } from "../navigation.js";
import { t } from "../sdk.js";
import { asPlayer, me } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, link } from "../ui/widgets.js";
import { fan } from "./levels.js";
import { startPractice } from "./practice.js";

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
    h(
      ".pair",
      button(t("dealt.haveCode"), asPlayer(askForInvite)),
      button(t("dealt.tryAlone"), asPlayer(startPractice)),
    ),
    me.value && link(t("dealt.record"), "#/record", ".quiet"),
  );
