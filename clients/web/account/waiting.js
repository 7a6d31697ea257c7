// The count of the cards that wait for me, in the tab's title and on the app's icon.

import { whereabouts } from "../navigation.js";
import { titlePrefix } from "../router.js";
import { client, me, onPlayer } from "../session.js";
import { closeNotifications } from "./push.js";

/** A push may have set the badge too, so it is set again whenever the count is fresh. */
function showCount() {
  const count = client.tables.waiting;
  titlePrefix.value = count ? `(${count}) ` : "";
  navigator.setAppBadge?.(count).catch(() => {}); // it needs a permission on some phones
}

function dismissShownTable() {
  const { name, id } = whereabouts();
  if (name === "table" && !document.hidden)
    closeNotifications(({ player, table }) => table === id && player === me.value?.id);
}

export function startCounting() {
  client.tables.count();
  client.tables.on("change", showCount);
  onPlayer(() => (showCount(), dismissShownTable()));
  addEventListener("popstate", dismissShownTable);
  document.addEventListener("visibilitychange", dismissShownTable);
}
