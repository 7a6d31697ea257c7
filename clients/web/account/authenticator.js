// The browser's passkey prompt, in WebAuthn's JSON. Safari has that built in only from 18.4.

/** @param {string} text in base64url */
const bytes = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} buffer */
const base64url = (buffer) =>
  btoa(String.fromCharCode(...new Uint8Array(buffer)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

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
      challenge: bytes(options.challenge),
      user: { ...options.user, id: bytes(options.user.id) },
      excludeCredentials: options.excludeCredentials.map(({ type, id }) => ({ type, id: bytes(id) })),
    };
    return asJson(await navigator.credentials.create({ publicKey }));
  },

  /** @param {Api.PasskeyRequestOptions} options */
  async get(options) {
    return asJson(await navigator.credentials.get({ publicKey: { ...options, challenge: bytes(options.challenge) } }));
  },
};
