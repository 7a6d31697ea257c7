// Who is playing in this browser.

import { DealtClient } from "./client.js";
import { go } from "./navigation.js";
import { storage } from "./storage.js";
import { Cell, resetStore } from "./store.js";
import { field, submit } from "./ui/forms.js";
import { ask } from "./ui/sheets.js";
import { button, note } from "./ui/widgets.js";
import { bestLanguage, locale, setLanguage, t } from "./ui/words.js";

export const client = new DealtClient({ baseUrl: location.origin, storage });

/** @type {Cell<Api.Player | null>} */
export const me = new Cell(null);

/** @param {string} language */
async function speakIn(language) {
  await setLanguage(language);
  client.locale = locale;
}

/** Makes this the player, or nobody. What the last one left in the store goes. @template {Api.Player | null} P @param {P} player */
export async function become(player) {
  if (me.value && me.value.id !== player?.id) resetStore();
  me.value = player;
  if (player) {
    client.connect();
    await speakIn(player.locale).catch(() => {}); // the language in use will do until the next try
  }
  return player;
}

/** Takes up the stored token, if there is one. */
export async function restore() {
  if (me.value) return;
  await become(await client.restore().catch((error) => (error.status === 401 ? null : Promise.reject(error))));
}

export async function startSession() {
  await speakIn(bestLanguage([storage.getItem("dealt.locale"), ...navigator.languages]));
  client.on("signedOut", () => {
    become(null);
    go(location.hash && "#/"); // an invite, or the page for deletion, stays
  });
  addEventListener("online", () => client.connect());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    client.connect();
    client.send({ action: "ping" }); // a phone may have killed the socket in silence
  });
}

/** @param {Api.PlayerChanges} changes */
export const changeMe = async (changes) =>
  become(/** @type {Api.Player} */ (await client.request("PATCH", "/v1/me", changes)));

/** @param {string} language */
export async function switchLanguage(language) {
  if (me.value) await changeMe({ locale: /** @type {Api.Locale} */ (language) });
  await speakIn(language);
  storage.setItem("dealt.locale", language);
}

/** @param {string} name */
export async function signUp(name) {
  const fields = { name, locale: /** @type {Api.Locale} */ (locale) };
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A time zone that the server does not know must not keep anybody out.
  const player = await client.signUp({ ...fields, time_zone: zone }).catch((error) => {
    if (error.field !== "time_zone") throw error;
    return client.signUp(fields);
  });
  return become(player);
}

/** @param {Props} props */
export const nameField = (props = {}) => field(t("account.yourName"), "name", { autocomplete: "nickname", ...props });

/** Does something that needs a player, first asking a newcomer for a name. @param {() => unknown} does */
export const asPlayer = (does) => async () => {
  const named =
    me.value ??
    (await ask(
      t("account.whatsYourName"),
      ({ name }) => signUp(name),
      () => [nameField({ autofocus: true }), note(t("account.noPasswordNo")), submit(t("account.letsPlay"))],
    ));
  if (named) await does();
};

/**
 * Asks for an address, has `path` mail it a code, and gives both to `check`.
 * @param {string} title
 * @param {string} path
 * @param {(email: string, code: string) => Promise<Api.Player>} check
 */
export async function proveEmail(title, path, check) {
  const email = await ask(
    title,
    async (fields) => (await client.post(path, fields), fields.email),
    () => [
      field(t("account.email"), "email", {
        inputmode: "email",
        autocomplete: "email",
        autocapitalize: "none",
        autofocus: true,
      }),
      submit(t("account.sendACode")),
    ],
  );
  const done =
    email &&
    (await ask(
      title,
      async ({ code }) => become(await check(email, code.replace(/\s/g, ""))),
      () => [
        note(t("account.lookSixDigits", { email })),
        field(t("account.code"), "code", { inputmode: "numeric", autocomplete: "one-time-code", autofocus: true }),
        submit(t("account.confirm")),
      ],
    ));
  if (done) go(location.hash);
}

/** @param {string} kind */
export const signInButton = (kind = "") =>
  button(
    t("account.signEmail"),
    () => proveEmail(t("account.signIn"), "/v1/sign-in", (email, code) => client.signIn(email, code)),
    kind,
  );
