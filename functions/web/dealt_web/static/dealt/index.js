// The screens of Dealt.

import { newTableScreen } from "./setup.js";
import { tableScreen } from "./table.js";

/** @type {Routes} */
export const routes = { new: { screen: newTableScreen }, table: { screen: tableScreen } };
