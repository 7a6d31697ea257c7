// Proving an address by a mailed code: to sign in, or to add it to an account.

import { go } from "../navigation.js";
import { DealtError, t } from "../sdk.js";
import { client, clientOf, enter, me } from "../session.js";
import { ownKey, readJson, storage, writeJson } from "../storage.js";
import { Cell } from "../store.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { field, form, submit } from "../ui/forms.js";
import { ask, sheet } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";
import { refreshReach } from "./push.js";

/** @typedef {"signIn" | "add"} Purpose */
/** @typedef {{ purpose: Purpose, email: string, at: number, dismissed?: boolean }} Asked */

// Stored, since a phone often drops the page while its owner is in the mail app.
const ASKED = "dealt.mailed-code";
const CODE_MS = 15 * 60 * 1000;

function stillAsked() {
  const asked = readJson(ownKey(ASKED), /** @type {Asked | null} */ (null));
  if (asked && asked.at > Date.now() - CODE_MS) return asked;
  storage.removeItem(ownKey(ASKED));
}

/** @param {Purpose} purpose */
function title(purpose) {
  if (purpose === "signIn") return t("account.signIn");
  return me.value?.email ? t("account.changeTheEmail") : t("account.addAnEmail");
}

/** @param {Purpose} purpose @param {string} email */
async function mailCode(purpose, email) {
  await (purpose === "add" ? client.addEmail(email) : clientOf().requestCode(email));
  const asked = { purpose, email, at: Date.now() };
  writeJson(ownKey(ASKED), asked);
  return asked;
}

/** @param {Asked} asked @param {string} code */
async function check({ purpose, email }, code) {
  if (purpose === "add") {
    await client.confirmEmail(code);
    storage.removeItem(ownKey(ASKED));
    return refreshReach();
  }
  const account = await clientOf().post("/v1/sign-in/confirm", { email, code });
  storage.removeItem(ownKey(ASKED));
  await enter(account).finally(() => go(location.hash));
}

/** @param {Asked} asked */
async function askForCode(asked) {
  const { purpose, email } = asked;
  const taken = new Cell(false);
  /** @type {(() => unknown) | undefined} */
  const next = await sheet(title(purpose), (close) => {
    /** @param {Fields} fields */
    async function send({ code }) {
      try {
        await check(asked, code.replace(/\D/g, ""));
        close();
      } catch (error) {
        if (!(error instanceof DealtError && error.code === "email_in_use")) throw error;
        storage.removeItem(ownKey(ASKED));
        taken.value = true;
      }
    }
    const another = button(t("account.anotherAddress"), () => close(() => askForAddress(purpose)), ".quiet");
    if (taken.value) {
      const signIn = () => mailCode("signIn", email).then((again) => close(() => askForCode(again)));
      return [
        h("p", t("account.addressTaken", { email })),
        button(t("account.signInKeepBoth"), signIn, ".main"),
        another,
      ];
    }
    const again = () => mailCode(purpose, email).then(() => toast(t("account.sentAgain")));
    return [
      form(
        "mailed-code",
        send,
        note(t("account.lookSixDigits", { email })),
        field(t("account.code"), "code", { inputmode: "numeric", autocomplete: "one-time-code", autofocus: true }),
        submit(t("account.confirm")),
      ),
      h(".pair", button(t("account.sendAgain"), again, ".quiet"), another),
    ];
  });
  const left = stillAsked();
  if (next) await next();
  else if (left) writeJson(ownKey(ASKED), { ...left, dismissed: true });
}

/** @param {Purpose} purpose */
async function askForAddress(purpose) {
  const props = { inputmode: "email", autocomplete: "email", autocapitalize: "none", autofocus: true };
  const asked = await ask(
    title(purpose),
    ({ email }) => mailCode(purpose, email.trim()),
    () => [field(t("account.email"), "email", props), submit(t("account.sendACode"))],
  );
  if (typeof asked === "object") await askForCode(asked);
}

/** Goes straight to the code if one is on its way. @param {Purpose} purpose */
export function proveEmail(purpose) {
  const asked = stillAsked();
  if (asked?.purpose !== purpose) return askForAddress(purpose);
  writeJson(ownKey(ASKED), { ...asked, dismissed: false });
  return askForCode(asked);
}

/** Puts back the form that a reload took away. */
export function resumeCode() {
  const asked = stillAsked();
  if (asked && !asked.dismissed && (me.value || asked.purpose === "signIn")) askForCode(asked);
}
