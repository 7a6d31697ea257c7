// Notices as they come, on whichever screen, and the answer to a knock.

import { go } from "../navigation.js";
import { client, me } from "../session.js";
import { storage } from "../storage.js";
import { changed } from "../store.js";
import { toast } from "../ui/feedback.js";
import { isolate } from "../ui/names.js";
import { t } from "../ui/words.js";

const told = new Set();

/** Kept in storage, since the answer may come hours later. */
export const knocking = () => storage.getItem("dealt.knock") === me.value?.id;

/** @param {boolean} waiting */
export function setKnocking(waiting) {
  storage.setItem("dealt.knock", (waiting && me.value?.id) || "");
  changed();
}

/** @param {Api.Notice} notice */
const isAnswer = ({ kind }) => kind === "admitted" || kind === "declined";

/** @param {Api.Notice} notice */
async function tell(notice) {
  if (told.has(notice.id)) return;
  told.add(notice.id);
  if (isAnswer(notice)) {
    setKnocking(false);
    client.post("/v1/me/notices/read", { up_to: notice.id }).catch(() => {}); // at worst it is told again
  }
  if (notice.actor === me.value?.id || document.querySelector(".at-match .board")) return;
  // A notice holds only ids: the names are in the table, for those who may see it.
  const outside = ["declined", "removed"].includes(notice.kind);
  const table = outside
    ? null
    : /** @type {Api.TableView | null} */ (await client.get(`/v1/tables/${notice.table}`).catch(() => null));
  const actor = table && [...table.players, ...table.knocks].find(({ id }) => id === notice.actor);
  const stolen = table?.hand.find(({ id }) => id === notice.stolen)?.text;
  const text = t(`account.notice.${stolen ? "refusedStealing" : notice.kind}`, {
    name: actor?.name ?? t("account.somebody"),
    dare: stolen ?? "",
  });
  const there = `#/table/${notice.table}`;
  if (text.startsWith("account.")) return; // a kind that only a newer client knows
  if (notice.kind === "admitted" && document.querySelector(".at-home") && !document.querySelector("dialog")) go(there);
  if (table && location.hash !== there) toast(`${isolate(table.name)}: ${text}`, `/${there}`);
  else toast(text);
}

export function followNotices() {
  client.on("notice", tell);
  client.on("online", async (online) => {
    if (!online || !knocking()) return;
    const inbox = /** @type {Api.NoticePage | null} */ (await client.get("/v1/me/notices").catch(() => null)); // the next connection asks again
    inbox?.items.filter((notice) => !notice.read && isAnswer(notice)).forEach(tell);
  });
}
