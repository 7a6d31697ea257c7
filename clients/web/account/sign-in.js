// The ways into an account that exists.

import { hashForAnybody } from "../navigation.js";
import { t } from "../sdk.js";
import { me } from "../session.js";
import { h } from "../ui/dom.js";
import { bar, button, link, section } from "../ui/widgets.js";
import { askForLinkCode } from "./linking.js";
import { proveEmail } from "./mailed-code.js";
import { passkeyButton } from "./passkeys.js";

/** @param {string} kind of the usual ways */
export const signInButton = (kind = "") =>
  h(
    ".ways-in",
    { key: "sign-in" },
    passkeyButton(kind),
    button(t("account.signEmail"), () => proveEmail("signIn"), kind),
    button(t("account.bringAccount"), askForLinkCode, ".quiet"),
  );

/** Stands in for a screen that needs a player, or another than this tab's. It opens once they have signed in. @param {ScreenContext} context */
export const signInScreen = ({ show }) =>
  show(() => [
    bar(t("account.signIn"), null, "/#/"),
    section(
      "panel",
      t("account.signInToSee"),
      h("p", me.value ? t("account.forAnother", { name: me.value.name }) : t("account.notKnownHere")),
      signInButton(".main"),
    ),
    me.value
      ? link(t("account.goOnAs", { name: me.value.name }), `/${hashForAnybody()}`, ".quiet")
      : link(t("account.newHere"), "/#/", ".quiet"),
  ]);
