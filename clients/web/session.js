// Who is playing in this tab.

import { forget, keep, kept, keptAccounts, makeNewest, newestToken, remember } from "./account/kept.js";
import { termsLine, termsVersion } from "./account/legal.js";
import { DealtClient, DealtError } from "./client.js";
import { go, whereabouts } from "./navigation.js";
import { storage } from "./storage.js";
import { Cell, changed, resetStore } from "./store.js";
import { toast } from "./ui/feedback.js";
import { field, submit } from "./ui/forms.js";
import { ask } from "./ui/sheets.js";
import { note } from "./ui/widgets.js";
import { bestLanguage, locale, setLanguage, t } from "./ui/words.js";

export const DAY_MS = 24 * 3600 * 1000;
const PATIENCE_MS = 3000; // after this, a player who was here before starts from what was last seen

/** This tab's own token. @type {string | null} */
let held = null;
/** @type {Promise<void> | null} */
let restoring = null;
let cookiesRead = false;

export const client = new DealtClient({
  baseUrl: location.origin,
  storage: {
    getItem: () => held,
    setItem: (_, token) => void (held = token),
    removeItem: () => (forget(held), (held = null)),
  },
});

/** @type {Cell<Api.Player | null>} */
export const me = new Cell(null);

/** @type {Set<(id: string | undefined, before: string | undefined) => unknown>} */
const followers = new Set();

/** Calls back once another player, or nobody, has taken over this tab. @param {(id: string | undefined, before: string | undefined) => unknown} follow */
export const onPlayer = (follow) => void followers.add(follow);

/** A client for another of the kept accounts, or with no token, for nobody. @param {string} [token] */
export const clientOf = (token) =>
  new DealtClient({
    baseUrl: location.origin,
    locale,
    fetch: (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) } }),
  });

/** @param {string} language */
async function speakIn(language) {
  await setLanguage(language);
  client.locale = locale;
}

/** Makes this the player, or nobody. What the last one left in the store goes. @template {Api.Player | null} P @param {P} player */
async function become(player) {
  const before = me.value?.id;
  if (before && before !== player?.id) resetStore();
  me.value = player;
  if (player) {
    remember(player.id, { player });
    client.connect();
    await speakIn(player.locale).catch(() => {}); // the language in use will do until the next try
  }
  if (before !== player?.id) followers.forEach((follow) => follow(player?.id, before));
  return player;
}

/** Takes the server's word on the player, unless this tab has gone on to another. @param {Promise<Api.Player>} answer */
export async function learn(answer) {
  const player = await answer;
  return player.id === me.value?.id ? become(player) : player;
}

export const refreshMe = () => learn(client.get("/v1/me"));

/** @param {Api.PlayerChanges} changes */
export const changeMe = (changes) => learn(client.request("PATCH", "/v1/me", changes));

/** Safari empties a site's storage after a quiet week, and spares only the server's cookies. */
async function readCookies() {
  /** @type {{ accounts: Api.SignedIn[] }} */
  const { accounts } = await clientOf().post("/v1/sign-in/cookie");
  accounts.filter(({ player }) => !kept(player.id)).forEach(keep);
  cookiesRead = true;
}

async function renewCookies() {
  // This tab's goes last, since the newest cookie is the account that comes back first.
  const accounts = keptAccounts().sort((a, b) => Number(a.token === held) - Number(b.token === held));
  if (accounts.every(({ cookieAt = 0 }) => cookieAt > Date.now() - DAY_MS)) return;
  for (const { token, player } of accounts) {
    await clientOf(token)
      .request("PUT", "/v1/me/cookie")
      .then(() => remember(player.id, { cookieAt: Date.now() }))
      .catch((error) => error.status === 401 && forget(token));
  }
}

/** Plays with this token from now on. Rejects if it has ended, or is banned. @param {string} token */
async function use(token) {
  client.disconnect();
  held = token;
  makeNewest(token);
  const known = keptAccounts().find((account) => account.token === token)?.player;
  /** @type {Promise<Api.Player | undefined>} */
  const slow = new Promise((resolve) => known && setTimeout(resolve, navigator.onLine ? PATIENCE_MS : 0, known));
  const fresh = client.restore();
  try {
    const player = await Promise.race([fresh, slow]).catch((error) => {
      if (known && (error.code === "network" || error.status >= 500)) return known;
      throw error;
    });
    if (!player || held !== token) return;
    keep({ player, token });
    await become(player);
  } catch (error) {
    await become(null);
    throw error;
  }
  learn(/** @type {Promise<Api.Player>} */ (fresh)).then(renewCookies, () => {}); // the next visit tries again
}

/** @param {unknown} error */
export const hasEnded = (error) => error instanceof DealtError && error.status === 401;

async function takeUp() {
  // A notification says whose it is.
  const { query } = whereabouts();
  const wanted = query.get("as");
  if (wanted) history.replaceState(null, "", location.hash.replace(/[?&]as=[^&]*/, ""));
  if (!me.value && !newestToken() && !cookiesRead) await readCookies().catch(() => {}); // asked again on signing up
  let token = wanted && wanted !== me.value?.id ? kept(wanted)?.token : undefined;
  while ((token ??= me.value ? undefined : (held ?? newestToken() ?? undefined))) {
    await use(token).catch((error) => hasEnded(error) || Promise.reject(error));
    token = undefined;
  }
}

/** Takes up a kept account, if this tab has none yet. */
export const restore = () => (restoring ??= takeUp().finally(() => (restoring = null)));

/** @param {string} id of a kept account */
export async function switchTo(id) {
  const account = kept(id);
  if (!account) return;
  remember(id, { cookieAt: 0 });
  await use(account.token);
}

/** Takes in an account that has just signed in. The others stay. @param {Api.SignedIn} account */
export async function enter(account) {
  const older = kept(account.player.id)?.token;
  keep(account);
  remember(account.player.id, { push: undefined });
  if (older && older !== account.token) {
    // Left open, it would be listed for ever as another phone.
    client.disconnect();
    await clientOf(older)
      .post("/v1/sign-out")
      .catch(() => {});
  }
  await switchTo(account.player.id);
}

/** The token has ended, here or elsewhere. */
async function moveOn() {
  if (restoring) return;
  const next = newestToken();
  await become(null);
  // An invite, or the page for deletion, stays, unless it would now be about somebody else.
  go(next || location.hash ? "#/" : "");
  if (!next) return;
  await restore().catch(() => {}); // the screen shows why
  if (me.value) toast(t("account.nowPlayingAs", { name: me.value.name }));
}

export async function startSession() {
  await speakIn(bestLanguage([storage.getItem("dealt.locale"), ...navigator.languages]));
  client.on("signedOut", moveOn);
  addEventListener("online", () => client.connect());
  addEventListener("storage", ({ key }) => {
    if (key !== "dealt.accounts") return;
    changed();
    if (me.value && kept(me.value.id)?.token !== held) refreshMe().catch(() => {}); // a 401 moves this tab on
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || !me.value) return;
    client.connect();
    client.send({ action: "ping" }); // a phone may have killed the socket in silence
    refreshMe().catch(() => {}); // another phone may have changed the name or the language
  });
}

/** @param {string} language */
export async function switchLanguage(language) {
  if (me.value) await changeMe({ locale: /** @type {Api.Locale} */ (language) });
  await speakIn(language);
  storage.setItem("dealt.locale", language);
}

/** @param {string} name */
async function newGuest(name) {
  // Another tab may have made one since this one loaded.
  if (!newestToken()) await readCookies();
  await restore();
  if (me.value) {
    toast(t("account.nowPlayingAs", { name: me.value.name }));
    return me.value;
  }
  const fields = { name, locale: /** @type {Api.Locale} */ (locale), terms_version: termsVersion };
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A time zone that the server does not know must not keep anybody out.
  const player = await client.signUp({ ...fields, time_zone: zone }).catch((error) => {
    if (error.field !== "time_zone") throw error;
    return client.signUp(fields);
  });
  const token = String(held);
  keep({ player, token });
  remember(player.id, { cookieAt: Date.now() });
  makeNewest(token);
  return become(player);
}

/** One tab at a time, so that two invites make one guest. @param {string} name @returns {Promise<Api.Player>} */
export const signUp = async (name) =>
  navigator.locks ? navigator.locks.request("dealt.sign-up", () => newGuest(name)) : newGuest(name);

/** What a newcomer is asked, and told. @param {Props} props */
export const nameField = (props = {}) => [
  field(t("account.yourName"), "name", { autocomplete: "nickname", ...props }),
  termsLine(),
];

/** Does something that needs a player, first asking a newcomer for a name. @param {() => unknown} does */
export const asPlayer = (does) => async () => {
  const named =
    me.value ??
    (await ask(
      t("account.whatsYourName"),
      ({ name }) => signUp(name),
      () => [note(t("account.noPasswordNo")), nameField({ autofocus: true }), submit(t("account.letsPlay"))],
    ));
  if (named) await does();
};
