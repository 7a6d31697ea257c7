// Passkeys: the way in, the offer at home, and the account's list.

import { go } from "../navigation.js";
import { drawRemote } from "../remote.js";
import { passkeyLine, Passkeys, t } from "../sdk.js";
import { client, enter } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { confirm } from "../ui/sheets.js";
import { button, note, section } from "../ui/widgets.js";
import { authenticator } from "./authenticator.js";

export const passkeys = new Passkeys(client, "PublicKeyCredential" in window ? authenticator : null);

async function signIn() {
  const account = await passkeys.prove();
  if (!account) return;
  await enter(account);
  go(location.hash);
}

const add = async () => (await passkeys.add()) && toast(t("passkeys.addedNow"));

/** @param {string} kind */
export const passkeyButton = (kind) => passkeys.usable && button(t("passkeys.signIn"), signIn, kind);

export const passkeyOffer = () =>
  passkeys.offered &&
  h(
    ".banner.reach",
    { key: "passkey" },
    h("p", t("passkeys.offer")),
    button(t("passkeys.add"), add, ".gold"),
    button(t("account.noThanks"), () => passkeys.decline(), ".quiet"),
  );

/** @param {Api.Passkey} passkey */
function row(passkey) {
  const { title, about } = passkeyLine(passkey);
  const label = t("passkeys.remove");
  const remove = () => confirm(label, t("passkeys.removeWhat", { name: title }), () => passkeys.remove(passkey.id));
  return h(".with-action", { key: passkey.id }, h("", h("b", title), note(about)), button(label, remove));
}

export const passkeysPanel = () =>
  (passkeys.usable || Boolean(passkeys.value?.length)) &&
  section(
    "panel",
    t("passkeys.title"),
    drawRemote(passkeys, (all) => (all.length ? all.map(row) : note(t("passkeys.what")))),
    passkeys.usable && button(t("passkeys.add"), add),
  );
