// The screens of Crapette.

import { historyScreen } from "./history.js";
import { matchScreen } from "./match.js";
import { followMatches } from "./notices.js";

/** @type {Routes} */
export const routes = { match: { screen: matchScreen }, matches: { screen: historyScreen } };

export const start = followMatches;
