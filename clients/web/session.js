// Who is playing in this tab.

import { forget, keep, kept, keptAccounts, makeNewest, newestToken, remember } from "./account/kept.js";
import { pageFact, termsLine, termsVersion } from "./account/legal.js";
import { go, hashForAnybody, whereabouts } from "./navigation.js";
import { DealtClient, hasEnded, pageState, setLanguage, t } from "./sdk.js";
import { adoptUnfinished, setOwner, setTabsPlayer, storage, tabsPlayer } from "./storage.js";
import { Cell, changed, resetStore } from "./store.js";
import { explain, toast } from "./ui/feedback.js";
import { field, submit } from "./ui/forms.js";
import { ask } from "./ui/sheets.js";
import { note } from "./ui/widgets.js";

export const DAY_MS = 24 * 3600 * 1000;
const PATIENCE_MS = 3000; // for word that a kept account's session still stands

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
  cache: storage,
  appState: pageState(document),
  appVersion: pageFact("release"),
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
    fetch: (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) } }),
  });

/** Makes this the player, or nobody. What the last one left in the store goes. @param {Api.Player | null} player */
function become(player) {
  const before = me.value?.id;
  if (before && before !== player?.id) resetStore();
  if (player && !before) adoptUnfinished(player.id);
  setOwner(player?.id);
  me.value = player;
  if (player && held) {
    // Another tab may have stored a newer token, which stays.
    if (kept(player.id)) remember(player.id, { player });
    else keep({ player, token: held });
    setTabsPlayer(player.id);
    client.connect();
  }
  if (before !== player?.id) followers.forEach((follow) => follow(player?.id, before));
}

/** Safari empties a site's storage after a quiet week, and spares only the server's cookies. */
async function readCookies() {
  const { accounts } = await clientOf().post("/v1/sign-in/cookie");
  accounts.filter(({ player }) => !kept(player.id)).forEach(keep);
  cookiesRead = true;
}

/** Seldom, since Safari gives a cookie that a script fetches only a week, until a page renews it. */
async function renewCookies() {
  // This tab's goes last, since the newest cookie is the account that comes back first.
  const accounts = keptAccounts().sort((a, b) => Number(a.token === held) - Number(b.token === held));
  if (accounts.every(({ cookieAt = 0 }) => cookieAt > Date.now() - 30 * DAY_MS)) return;
  for (const { token, player } of accounts) {
    await clientOf(token)
      .put("/v1/me/cookie")
      .then(() => remember(player.id, { cookieAt: Date.now() }))
      .catch((error) => error.status === 401 && forget(token));
  }
}

/** Plays with this token from now on, as last seen if it was here before. Rejects if it is banned. @param {string} token */
async function use(token) {
  held = token;
  makeNewest(token);
  try {
    await client.restore(keptAccounts().find((account) => account.token === token)?.player);
  } catch (error) {
    become(null);
    throw error;
  }
  renewCookies();
}

async function takeUp() {
  // A notification or a mail says whose it is.
  const wanted = whereabouts().query.get("as");
  const unknown = wanted ? !kept(wanted) : !me.value && !newestToken();
  if (unknown && !cookiesRead) await readCookies().catch(() => {}); // asked again on signing up
  let token = wanted && wanted !== me.value?.id ? kept(wanted)?.token : undefined;
  while ((token ??= me.value ? undefined : (held ?? kept(tabsPlayer())?.token ?? newestToken() ?? undefined))) {
    await use(token);
    token = undefined;
  }
  if (wanted && wanted === me.value?.id) history.replaceState(null, "", hashForAnybody());
}

/** Takes up a kept account, if this tab has none yet. */
export const restore = () => (restoring ??= takeUp().finally(() => (restoring = null)));

/** Rejects if its session has ended. @param {string} id of a kept account */
export async function switchTo(id) {
  const account = kept(id);
  if (!account) return;
  remember(id, { cookieAt: 0 });
  const asked = clientOf(account.token).get("/v1/me");
  const refusal = await Promise.race([
    asked.catch((error) => error),
    new Promise((resume) => setTimeout(resume, PATIENCE_MS)),
  ]);
  if (hasEnded(refusal)) {
    forget(account.token);
    throw refusal;
  }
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

/** The token has ended. @param {unknown} elsewhere the server's refusal, if it was not ended here */
async function moveOn(elsewhere) {
  if (restoring) return;
  const next = newestToken();
  // An invite or the page for deletion stays, unless it would now be about somebody else. So does a game, for a sign-in.
  const stays = !next && (!location.hash || (elsewhere && ["table", "match"].includes(whereabouts().name)));
  go(stays ? location.hash : "#/");
  if (elsewhere) toast(explain(elsewhere));
  if (!next) return;
  await restore().catch(() => {}); // the screen shows why
  if (me.value) toast(t("account.nowPlayingAs", { name: me.value.name }));
}

export function startSession() {
  // Release 1.1 kept one set of drafts, those of the account last used, which may not be this tab's.
  const last = keptAccounts().find(({ token }) => token === newestToken());
  if (last) adoptUnfinished(last.player.id);
  setLanguage(storage.getItem("dealt.locale"));
  client.on("change", changed);
  client.on("player", become);
  client.on("signedOut", moveOn);
  for (const type of ["online", "offline"]) addEventListener(type, () => client.networkChanged(navigator.onLine));
  addEventListener("pointerdown", () => client.attend());
  addEventListener("storage", ({ key }) => {
    if (key !== "dealt.accounts") return;
    changed();
    if (me.value && kept(me.value.id)?.token !== held) client.refreshMe().catch(() => {}); // a 401 moves this tab on
  });
}

/** @param {string} tag */
export async function switchLanguage(tag) {
  if (me.value) await client.changeMe({ locale: /** @type {Api.Locale} */ (tag) });
  setLanguage(tag);
  storage.setItem("dealt.locale", tag);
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
  const player = await client.signUp({ name, terms_version: termsVersion });
  remember(player.id, { cookieAt: Date.now() });
  makeNewest(String(held));
  return player;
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
