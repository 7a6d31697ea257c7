// The screens of Crapette.

import { followInvites, matchScreen } from "./match.js";

/** @type {Routes} */
export const routes = { match: { screen: matchScreen } };

export const start = followInvites;
