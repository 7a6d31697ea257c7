// My tables, kept for when there is no network, and the count of what waits for me at them.

import { whereabouts } from "../navigation.js";
import { Remote } from "../remote.js";
import { titlePrefix } from "../router.js";
import { client, me, onPlayer } from "../session.js";
import { onReset, subscribe } from "../store.js";
import { kept, remember } from "./kept.js";
import { closeNotifications } from "./push.js";

const MOST_KEPT = 50;

export const tables = new Remote(async () => {
  const id = me.value?.id;
  /** @type {Api.TablePage[]} */
  const pages = await client.pages("/v1/tables");
  const items = pages.flatMap((page) => page.items);
  remember(id, { tables: { at: Date.now(), items: [...items].sort(byUrgency).slice(0, MOST_KEPT) } });
  return {
    items,
    knocks: pages.flatMap((page) => page.knocks),
    invitations: pages.flatMap((page) => page.invitations),
  };
});
onReset(() => tables.set(undefined));

export const lastKnownTables = () => kept(me.value?.id)?.tables;

/** @param {Api.TableLine} table */
const urgency = (table) => (table.status === "ended" ? -1 : Math.sign(table.waiting_for_me + table.knocks));

/** @param {Api.TableLine} a @param {Api.TableLine} b */
export const byUrgency = (a, b) => urgency(b) - urgency(a);

let counted = 0;

function showCount() {
  const lines = (me.value && (tables.value ?? lastKnownTables())?.items) || [];
  const count = lines.reduce((sum, line) => sum + (line.status === "ended" ? 0 : line.waiting_for_me), 0);
  if (count === counted) return;
  counted = count;
  titlePrefix.value = count ? `(${count}) ` : "";
  setBadge();
}

/** A push may have set it too, so it is set again whenever the count is fresh. */
const setBadge = () => navigator.setAppBadge?.(counted).catch(() => {}); // it needs a permission on some phones

/** Home keeps the list fresh itself. */
const recount = () => me.value && !document.querySelector(".at-home") && tables.refresh();

function dismissShownTable() {
  const { name, id } = whereabouts();
  if (name === "table" && !document.hidden)
    closeNotifications(({ player, table }) => table === id && player === me.value?.id);
}

export function startCounting() {
  let seen = tables.value;
  subscribe(() => {
    showCount();
    if (seen !== tables.value) setBadge();
    seen = tables.value;
  });
  onPlayer(() => (setBadge(), dismissShownTable()));
  client.on("online", (online) => online && recount());
  client.on("notice", ({ kind }) => ["served", "countered", "removed"].includes(kind) && recount());
  // Other changes to a table can only lower its count.
  client.on("frame", (frame) => {
    if (frame.type === "table" && tables.value?.items.some((line) => line.id === frame.id && line.waiting_for_me))
      recount();
  });
  addEventListener("popstate", dismissShownTable);
  document.addEventListener("visibilitychange", dismissShownTable);
}
