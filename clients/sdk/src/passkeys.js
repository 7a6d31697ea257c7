// A player's passkeys: adding one with a touch, signing in with it, and when to offer one.

import { DealtError } from "./errors.js";
import { Remote } from "./remote.js";
import { t } from "./words/language.js";
import { moment } from "./words/times.js";

/** @import * as Api from "./api.js" */
/** @import { DealtClient } from "./client.js" */
/**
 * The platform's own prompt, in WebAuthn's JSON. The module react-native-passkeys fits as it is.
 * @typedef {object} Authenticator
 * @property {(options: any) => Promise<object | null>} create
 * @property {(options: any) => Promise<object | null>} get
 */

const DECLINED = "passkeyDeclined";
/** How a browser, iOS and Android say that the player closed the prompt. */
const CLOSED = /NotAllowed|Abort|cancel/i;

/** @extends {Remote<Api.Passkey[]>} */
export class Passkeys extends Remote {
  #authenticator;
  #host;

  /** @param {DealtClient} client @param {Authenticator | null} authenticator Null where the platform has none. */
  constructor(client, authenticator) {
    super(client, () => client.list("/v1/me/passkeys"), "passkeys");
    this.#authenticator = authenticator;
    this.#host = client.baseUrl.replace(/^\w+:\/\/|(:\d+)?(\/.*)?$/g, "");
    client.on("session", () => this.reset());
  }

  /** A passkey belongs to a host's name, so a server that is reached by its address has none. */
  get usable() {
    return this.#authenticator !== null && !/^[\d.]+$|^\[/.test(this.#host);
  }

  /** Whether the player is a guest with a game, and no other way back to it. Watch `client.tables` and this. */
  get offered() {
    const { me, tables, matches, kept } = this.client;
    const playing = tables.value?.items.some(({ status }) => status !== "lobby") || matches.value?.ended;
    return Boolean(this.usable && me && !me.email && playing && this.value?.length === 0 && !kept.get(DECLINED));
  }

  decline() {
    this.client.kept.set(DECLINED, true, true);
    this.changed();
  }

  /** Null if the player closed the prompt. */
  async add() {
    const options = await this.client.post("/v1/me/passkeys/options");
    const credential = await this.#prompt("create", options, options.rp.id);
    if (!credential) return null;
    const added = await this.client.post("/v1/me/passkeys", { credential });
    await this.refresh();
    return added;
  }

  /** @param {string} id */
  async remove(id) {
    await this.client.delete(`/v1/me/passkeys/${id}`).catch((error) => error.status === 404 || Promise.reject(error));
    await this.refresh();
  }

  /** Null if the player closed the prompt. */
  async signIn() {
    const account = await this.prove();
    return account && this.client.enter(account);
  }

  /** The account that a passkey opens, for an app that keeps several. Null if the player closed the prompt. */
  async prove() {
    const options = await this.client.post("/v1/sign-in/passkey/options");
    const credential = await this.#prompt("get", options, options.rpId);
    return credential && this.client.post("/v1/sign-in/passkey", { credential });
  }

  /** @param {keyof Authenticator} act @param {object} options @param {string} host */
  async #prompt(act, options, host) {
    /** @param {string} detail */
    const refusal = (detail) => new DealtError({ code: "no_passkeys", detail });
    if (host !== this.#host) throw refusal(t("passkeys.elsewhere", { host }));
    if (!this.#authenticator) throw refusal(t("passkeys.failed"));
    try {
      const credential = await this.#authenticator[act](options);
      return credential && { ...credential };
    } catch (error) {
      const said = String(error);
      if (CLOSED.test(said)) return null;
      throw refusal(/InvalidState/.test(said) ? t("passkeys.haveOne") : t("passkeys.failed"));
    }
  }
}

/** The browser and system of a session or a passkey. @param {{ browser: string | null, system: string | null }} made */
export const madeOn = ({ browser, system }) => [browser, system].filter(Boolean).join(" · ") || t("account.anApp");

/** @param {Api.Passkey} passkey */
export function passkeyLine(passkey) {
  const added = t("passkeys.added", { time: moment(passkey.since) });
  const used = passkey.last_used && t("passkeys.used", { time: moment(passkey.last_used) });
  return { title: madeOn(passkey), about: [added, used].filter(Boolean).join(" · ") };
}
