// When a card is answered on another device, iOS lowers the badge by itself. Android wakes the app to do it.

import { isRunningInExpoGo } from "expo";
import { type NotificationTaskPayload, registerTaskAsync, setBadgeCountAsync } from "expo-notifications";
import { defineTask } from "expo-task-manager";

const TASK = "badge";

defineTask<NotificationTaskPayload>(TASK, async ({ data: push }) => {
  if ("data" in push && push.data.kind === "badge") await setBadgeCountAsync(Number(push.data.badge));
});

if (!isRunningInExpoGo()) void registerTaskAsync(TASK);
