// The accounts that this browser keeps. Tabs share them, so each change starts from what is stored.

import { forgetKept } from "../sdk.js";
import { forgetUnfinished, readJson, storage, writeJson } from "../storage.js";
import { changed } from "../store.js";

/**
 * @typedef {object} Kept
 * @property {string} token
 * @property {Api.Player} player as last seen
 * @property {number} [cookieAt] when its cookie was last renewed
 * @property {{ at: number, endpoint: string }} [push] the subscription that the server last heard of
 * @property {string[]} [asked] the tables at which the player has said no to being reached
 * @property {string} [zone] a time zone that the player has chosen not to move to
 */

const ACCOUNTS = "dealt.accounts";
const NEWEST = "dealt.token";

/** @returns {Kept[]} */
export const keptAccounts = () => readJson(ACCOUNTS, []);

/** @param {string | null | undefined} id */
export const kept = (id) => keptAccounts().find(({ player }) => player.id === id);

/** The token with which a new tab starts. */
export const newestToken = () => storage.getItem(NEWEST) ?? keptAccounts()[0]?.token ?? null;

/** @param {string} token */
export const makeNewest = (token) => storage.setItem(NEWEST, token);

/** @param {Kept[]} accounts */
function write(accounts) {
  if (accounts.length) writeJson(ACCOUNTS, accounts);
  else storage.removeItem(ACCOUNTS);
  changed();
}

/** @param {Api.SignedIn} account */
export function keep({ player, token }) {
  if (kept(player.id)) return remember(player.id, { player, token });
  write([...keptAccounts(), { player, token }]);
}

/** Does nothing for an account that has gone. @param {string | undefined} id @param {Partial<Kept>} facts */
export const remember = (id, facts) =>
  write(keptAccounts().map((account) => (account.player.id === id ? { ...account, ...facts } : account)));

/** Only this token goes: another tab may have stored a newer one. @param {string | null} token */
export function forget(token) {
  const gone = keptAccounts().find((account) => account.token === token);
  if (gone) (forgetKept(storage, gone.player.id), forgetUnfinished(gone.player.id));
  write(keptAccounts().filter((account) => account.token !== token));
  if (storage.getItem(NEWEST) === token) storage.removeItem(NEWEST);
}
