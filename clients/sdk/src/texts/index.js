// The catalogues. A key starts with the name of its subject's file.

import enAccount from "./en/account.js";
import enCrapette from "./en/crapette.js";
import enDealt from "./en/dealt.js";
import enOperator from "./en/operator.js";
import enPasskeys from "./en/passkeys.js";
import enShared from "./en/shared.js";
import esAccount from "./es/account.js";
import esCrapette from "./es/crapette.js";
import esDealt from "./es/dealt.js";
import esOperator from "./es/operator.js";
import esPasskeys from "./es/passkeys.js";
import esShared from "./es/shared.js";

/** @import { Message } from "../words/language.js" */

/** @param {Record<string, Record<string, Message>>} subjects @returns {Record<string, Message>} */
const catalogue = (subjects) =>
  Object.fromEntries(
    Object.entries(subjects).flatMap(([subject, texts]) =>
      Object.entries(texts).map(([key, text]) => [`${subject}.${key}`, text]),
    ),
  );

export const CATALOGUES = {
  en: catalogue({
    account: enAccount,
    crapette: enCrapette,
    dealt: enDealt,
    operator: enOperator,
    passkeys: enPasskeys,
    shared: enShared,
  }),
  es: catalogue({
    account: esAccount,
    crapette: esCrapette,
    dealt: esDealt,
    operator: esOperator,
    passkeys: esPasskeys,
    shared: esShared,
  }),
};
