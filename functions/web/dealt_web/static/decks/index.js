// The screens of a player's own decks.

import { decksScreen } from "./decks.js";

/** @type {Routes} */
export const routes = { decks: { screen: decksScreen } };
