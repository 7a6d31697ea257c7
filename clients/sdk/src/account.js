// Who is playing: the token, the ways to get and end one, and the player's own settings.

import { keychain, memory } from "./adapters.js";
import { hasEnded } from "./errors.js";
import { Kept, Preferences } from "./kept.js";
import { joinPages, Requests } from "./requests.js";
import { bestLanguage, language, setLanguage } from "./words/language.js";

/** @import * as Api from "./api.js" */
/** @import { ClientOptions } from "./client.js" */
/** @import { DealtError } from "./errors.js" */

const TOKEN = "dealt.token";

/** A token starts with its player's id. @param {string | null} token */
const ownerOf = (token) => token && token.split(".")[0];

export class Account extends Requests {
  /** As last seen. @type {Api.Player | null} */
  me = null;
  /** The refusal that said that this player is banned. @type {DealtError | null} */
  ban = null;
  /** This account's last known state. */
  kept;
  preferences;
  #storage;
  #cache;
  #version;
  /** Counts the answers that said who `me` is, so that a slow one cannot undo a change. */
  #changes = 0;

  /** @param {ClientOptions} options */
  constructor(options) {
    super(options);
    const { storage = memory(), cache = memory() } = options;
    this.#storage = "getItemAsync" in storage ? keychain(storage) : storage;
    this.#cache = cache;
    this.#version = options.appVersion;
    this.kept = new Kept(cache, null);
    this.preferences = new Preferences(cache);
    /** @protected @type {(error: DealtError) => unknown} */
    this.onRefusal = (error) =>
      hasEnded(error) ? this.#forget(error) : error.code === "banned" && this.#banned(error);
  }

  get signedIn() {
    return this.token !== null;
  }

  /**
   * Takes up the stored token. A player who has been here before comes back at once, as last seen,
   * and is then refreshed. Null if there is no token, or if it has ended.
   * @param {Api.Player} [known] The player, if the app has kept them itself.
   * @returns {Promise<Api.Player | null>}
   */
  async restore(known) {
    const [token] = await Promise.all([this.#storage.getItem(TOKEN), this.preferences.load()]);
    await this.#use(token ?? null);
    if (!token) return this.#become(null);
    const last = this.me ?? this.kept.get("me")?.value ?? known;
    const fresh = this.refreshMe();
    if (!last) return fresh.catch((error) => (hasEnded(error) ? null : Promise.reject(error)));
    fresh.catch(() => {}); // an ended token or a ban has its event, and the next look tries again
    return this.#become(last);
  }

  /**
   * Makes a guest, in the device's language and time zone. Show the terms beside the button: this
   * records that the current ones were accepted.
   * @param {Api.NewPlayer} fields
   */
  async signUp(fields) {
    /** @type {Record<string, unknown>} */
    const guessed = {
      locale: bestLanguage(this.locale, language()),
      time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      terms_version: fields.terms_version === undefined ? await this.termsVersion() : undefined,
    };
    /** @returns {Promise<Api.SignedIn>} */
    const send = () =>
      this.post("/v1/players", { ...guessed, ...fields }).catch((error) => {
        // A zone or a language that the server does not know must not keep anybody out.
        if (!guessed[error.field] || error.field in fields) throw error;
        delete guessed[error.field];
        return send();
      });
    return this.enter(await send());
  }

  /** @protected */
  async termsVersion() {
    return (await this.get("/v1/config")).terms_version;
  }

  /** Mails a code for `signIn`. @param {string} email */
  requestCode(email) {
    return this.post("/v1/sign-in", { email });
  }

  /** @param {string} email @param {string} code */
  async signIn(email, code) {
    return this.enter(await this.post("/v1/sign-in/confirm", { email, code }));
  }

  /** Whose account a link code opens. Ask the player before `signInWithLink`. It spends nothing. @param {string} code */
  linkOwner(code) {
    return this.post("/v1/sign-in/link/preview", { code });
  }

  /** @param {string} code */
  async signInWithLink(code) {
    return this.enter(await this.post("/v1/sign-in/link", { code }));
  }

  /** Takes in the answer to any sign-in. Its token replaces the stored one. @param {Api.SignedIn} answer */
  async enter({ player, token }) {
    if (ownerOf(token) !== ownerOf(this.token)) await this.kept.erase();
    await this.#storage.setItem(TOKEN, token);
    await this.#use(token);
    return this.#become(player);
  }

  /** An address that opens the web client as this player. It works once, for ten minutes. @param {string} path such as "/decks" */
  async webLink(path = "/") {
    const { link } = await this.post("/v1/me/link");
    return `${link}?then=${encodeURIComponent(path)}`;
  }

  async refreshMe() {
    const [token, changes] = [this.token, this.#changes];
    const player = await this.get("/v1/me");
    if (token !== this.token) return player;
    this.ban = null;
    return changes === this.#changes || !this.me ? this.#become(player) : this.me;
  }

  /** @param {Api.PlayerChanges} changes */
  changeMe(changes) {
    return this.#learn(this.patch("/v1/me", changes));
  }

  /** Mails a code for `confirmEmail`. @param {string} email */
  addEmail(email) {
    return this.post("/v1/me/email", { email });
  }

  /** @param {string} code */
  confirmEmail(code) {
    return this.#learn(this.post("/v1/me/email/confirm", { code }));
  }

  /** @param {string} table @param {boolean} muted */
  async mute(table, muted) {
    const token = this.token;
    await (muted ? this.put(`/v1/me/mutes/${table}`) : this.delete(`/v1/me/mutes/${table}`));
    if (!this.me || token !== this.token) return;
    const others = this.me.muted_tables.filter((id) => id !== table);
    await this.#learn({ ...this.me, muted_tables: muted ? [...others, table] : others });
  }

  /** All that the server holds about the player, as one document. */
  async exportData() {
    const whole = joinPages(await this.pages("/v1/me/export"));
    /** A deck may run on from one page to the next. @type {Api.ExportedDeck[]} */
    const decks = [];
    for (const deck of whole.decks ?? []) {
      const begun = decks.at(-1);
      if (begun?.id === deck.id && deck.first > 0) begun.cards.push(...deck.cards);
      else decks.push(deck);
    }
    return { ...whole, decks };
  }

  async signOut() {
    await this.post("/v1/sign-out").catch((error) => hasEnded(error) || Promise.reject(error));
    await this.#forget();
  }

  /** Rejects with a 401, having deleted nothing, if the session had already ended. */
  async deleteAccount() {
    // A retry whose first try had worked finds the token gone.
    await this.delete("/v1/me").catch((error) => (hasEnded(error) && error.retried) || Promise.reject(error));
    await this.#forget();
  }

  /** @param {Api.Player | Promise<Api.Player>} answer */
  async #learn(answer) {
    const player = await answer;
    if (player.id !== this.me?.id) return player;
    this.#changes++;
    return this.#become(player);
  }

  /** @param {string | null} token */
  async #use(token) {
    if (token === this.token) return;
    const another = ownerOf(token) !== ownerOf(this.token);
    const kept = another ? await new Kept(this.#cache, ownerOf(token), this.#version).load() : this.kept;
    if (another && this.signedIn) this.preferences.set("seen", []);
    if (another) this.me = null;
    this.token = token;
    this.kept = kept;
    this.ban = null;
    this.emit("session", undefined);
  }

  /** @template {Api.Player | null} P @param {P} player */
  #become(player) {
    // The kept hands may hold dares that are now hidden from this player.
    if (this.me?.adult && player && !player.adult) {
      for (const id of this.kept.namesIn("table")) this.kept.drop(`table/${id}`);
    }
    this.me = player;
    if (player) this.kept.set("me", player, true);
    if (player?.locale) setLanguage(player.locale);
    this.emit("player", player);
    this.emit("change", undefined);
    return player;
  }

  /** @param {DealtError} error */
  #banned(error) {
    if (this.ban?.detail === error.detail) return;
    this.emit("banned", (this.ban = error));
    this.emit("change", undefined);
  }

  /** @param {DealtError} [why] */
  async #forget(why) {
    if (!this.signedIn) return;
    // At once, so that a second refusal finds nothing left to do.
    const { kept } = this;
    this.token = this.me = this.ban = null;
    this.kept = new Kept(this.#cache, null);
    this.preferences.set("seen", []);
    this.emit("session", undefined);
    await Promise.all([this.#storage.removeItem(TOKEN), kept.erase()]);
    this.#become(this.me);
    this.emit("signedOut", why);
  }
}
