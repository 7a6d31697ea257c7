// The ways into an account that exists.

import { h } from "../ui/dom.js";
import { bar, button, link, section } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { askForLinkCode } from "./linking.js";
import { proveEmail } from "./mailed-code.js";

/** @param {string} kind of the first button */
export const signInButton = (kind = "") =>
  h(
    ".ways-in",
    { key: "sign-in" },
    button(t("account.signEmail"), () => proveEmail("signIn"), kind),
    button(t("account.bringAccount"), askForLinkCode, ".quiet"),
  );

/** Stands in for a screen that needs a player, which opens once there is one. @param {Visit} visit */
export const signInScreen = ({ show }) =>
  show(() => [
    bar(t("account.signIn"), null, "/#/"),
    section("panel", t("account.signInToSee"), h("p", t("account.notKnownHere")), signInButton(".main")),
    link(t("account.newHere"), "/#/", ".quiet"),
  ]);
