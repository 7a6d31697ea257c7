// In a browser, pushes are the web client's job.

import { Store } from "@/ui/store";

import type * as Native from "./pushes";

export const pushState = new Store<Native.PushState>("unsupported");
export const checkPushes: typeof Native.checkPushes = async () => {};
export const turnPushesOn: typeof Native.turnPushesOn = async () => {};
export const setBadge: typeof Native.setBadge = () => {};
export const dismissPushes: typeof Native.dismissPushes = async () => {};
export const followPushes: typeof Native.followPushes = () => () => {};
