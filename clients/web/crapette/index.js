// The screens of Crapette.

import { historyScreen } from "./history.js";
import { matchScreen } from "./match.js";

/** @type {Routes} */
export const routes = { match: { screen: matchScreen }, matches: { screen: historyScreen } };
