// A phone's passkey prompt that always says yes. It holds one key, and its signatures are real.

const { createHash, generateKeyPairSync, randomBytes, sign } = require("node:crypto");

const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const id = randomBytes(16);
let userHandle;

const hex = (text) => Buffer.from(text, "hex");
const sha256 = (data) => createHash("sha256").update(data).digest();
const text = (bytes) => bytes.toString("base64url");
const clientData = (type, { challenge }) =>
  Buffer.from(JSON.stringify({ type, challenge, origin: global.scene.server }));
const credential = (response) => ({ id: text(id), rawId: text(id), type: "public-key", response });

// The flags say that the player is present and verified, and the counter stays at 0.
const SIGNED = "0500000000";
const MADE = "4500000000";

exports.isSupported = () => true;

exports.create = async (options) => {
  userHandle = options.user.id;
  const { x, y } = publicKey.export({ format: "jwk" });
  // In CBOR: an ES256 key, and then {fmt: "none", attStmt: {}, authData}.
  const key = [hex("a5010203262001215820"), Buffer.from(x, "base64url"), hex("225820"), Buffer.from(y, "base64url")];
  const data = Buffer.concat([sha256(options.rp.id), hex(MADE), Buffer.alloc(16), hex("0010"), id, ...key]);
  const head = hex("a363666d74646e6f6e656761747453746d74a068617574684461746158");
  return credential({
    clientDataJSON: text(clientData("webauthn.create", options)),
    attestationObject: text(Buffer.concat([head, Buffer.of(data.length), data])),
  });
};

exports.get = async (options) => {
  const [data, client] = [Buffer.concat([sha256(options.rpId), hex(SIGNED)]), clientData("webauthn.get", options)];
  return credential({
    clientDataJSON: text(client),
    authenticatorData: text(data),
    signature: text(sign("sha256", Buffer.concat([data, sha256(client)]), privateKey)),
    userHandle,
  });
};
