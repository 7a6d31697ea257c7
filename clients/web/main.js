// Puts the areas together. Each lists its own screens, and starts its own listeners.

import * as account from "./account/index.js";
import * as crapette from "./crapette/index.js";
import * as dealt from "./dealt/index.js";
import * as decks from "./decks/index.js";
import { inviteScreen } from "./joining.js";
import { startRouter } from "./router.js";
import { rulesScreen } from "./rules.js";
import { startSession } from "./session.js";
import { guardTaps } from "./ui/taps.js";
import { startWords } from "./ui/words.js";

/** @type {Area[]} */
const areas = [account, dealt, decks, crapette];

/** @type {Routes} */
const shared = {
  rules: { screen: rulesScreen, public: true },
  j: { screen: inviteScreen, public: true },
  code: { screen: inviteScreen },
  m: { screen: inviteScreen, public: true },
};

/** Rejects if the catalogue cannot be fetched. */
export async function start() {
  guardTaps();
  await startWords();
  startSession();
  areas.forEach((area) => area.start?.());
  startRouter(Object.assign(shared, ...areas.map((area) => area.routes)));
}
