// The screens of a player's own decks.

import { editorScreen } from "./editor.js";
import { giftScreen } from "./gifts.js";
import { importScreen } from "./importing.js";
import { shelfScreen } from "./shelf.js";

/** `#/decks`, `#/decks/import`, and `#/decks/<id>` or `#/decks/new`. @param {ScreenContext} context */
const screen = (context) =>
  (!context.id ? shelfScreen : context.id === "import" ? importScreen : editorScreen)(context);

/** @type {Routes} */
export const routes = { decks: { screen }, gift: { screen: giftScreen, public: true } };
