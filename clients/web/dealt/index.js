// The screens of Dealt.

import { recordScreen } from "./record.js";
import { againScreen, newTableScreen } from "./setup.js";
import { tableScreen } from "./table.js";

/** @type {Routes} */
export const routes = {
  new: { screen: newTableScreen },
  again: { screen: againScreen },
  table: { screen: tableScreen },
  record: { screen: recordScreen },
};
