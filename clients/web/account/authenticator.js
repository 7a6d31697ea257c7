// The browser's passkey prompt, in WebAuthn's JSON. Safari has that built in only from 18.4.

import { base64url, bytesOf } from "./base64url.js";

const PARTS = ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"];

/** @param {Credential | null} made */
function asJson(made) {
  if (!(made instanceof PublicKeyCredential)) return null;
  const parts = PARTS.map((name) => [name, Reflect.get(made.response, name)]).filter(([, part]) => part);
  const response = Object.fromEntries(parts.map(([name, part]) => [name, base64url(part)]));
  return { id: made.id, rawId: made.id, type: made.type, response };
}

export const authenticator = {
  /** @param {Api.PasskeyCreationOptions} options */
  async create(options) {
    const publicKey = {
      ...options,
      challenge: bytesOf(options.challenge),
      user: { ...options.user, id: bytesOf(options.user.id) },
      excludeCredentials: options.excludeCredentials.map(({ type, id }) => ({ type, id: bytesOf(id) })),
    };
    return asJson(await navigator.credentials.create({ publicKey }));
  },

  /** @param {Api.PasskeyRequestOptions} options */
  async get(options) {
    return asJson(
      await navigator.credentials.get({ publicKey: { ...options, challenge: bytesOf(options.challenge) } }),
    );
  },
};
