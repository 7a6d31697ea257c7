// The screens of Dealt.

import { recordScreen } from "./record.js";
import { newTableScreen, sequelScreen } from "./setup.js";
import { tableScreen } from "./table.js";

/** @type {Routes} */
export const routes = {
  new: { screen: newTableScreen },
  again: { screen: sequelScreen },
  table: { screen: tableScreen },
  record: { screen: recordScreen },
};
