// The player's own screens.

import { accountScreen, bannedScreen } from "./account.js";
import { homeScreen } from "./home.js";
import { followNotices } from "./notices.js";

/** @type {Routes} */
export const routes = {
  home: { screen: homeScreen, public: true },
  account: { screen: accountScreen, public: true },
  banned: { screen: bannedScreen },
};

export const start = followNotices;
