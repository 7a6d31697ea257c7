// The player's own screens.

import { restore } from "../session.js";
import { accountScreen, bannedScreen } from "./account.js";
import { homeScreen } from "./home.js";
import { inboxScreen } from "./inbox.js";
import { startInstalling } from "./installing.js";
import { linkScreen } from "./linking.js";
import { resumeCode } from "./mailed-code.js";
import { showNotices } from "./notices.js";
import { showWarnings } from "./operator.js";
import { startPush } from "./push.js";
import { signInScreen } from "./sign-in.js";
import { startCounting } from "./waiting.js";

/** @type {Routes} */
export const routes = {
  home: { screen: homeScreen, public: true },
  account: { screen: accountScreen, public: true },
  link: { screen: linkScreen, public: true },
  signin: { screen: signInScreen, public: true },
  inbox: { screen: inboxScreen },
  banned: { screen: bannedScreen },
};

export function start() {
  showNotices();
  showWarnings();
  startInstalling();
  startPush();
  startCounting();
  restore().then(resumeCode, () => {}); // the router shows the failure
}
