// Notices as they come, on whichever screen.

import { go, whereabouts } from "../navigation.js";
import { client, me } from "../session.js";
import { toast } from "../ui/feedback.js";
import { isolate } from "../ui/names.js";
import { t } from "../ui/words.js";
import { placeOf } from "./inbox.js";

const told = new Set();

/** A notice never holds a dare, so a stolen one is looked up in the hand. @param {Api.Notice} notice */
async function wording({ text, table, stolen }) {
  const view =
    stolen && /** @type {Api.TableView | null} */ (await client.get(`/v1/tables/${table}`).catch(() => null));
  const dare = view && view.hand.find(({ id }) => id === stolen)?.text;
  return dare ? t("account.stealing", { text: text.replace(/([^.!])$/, "$1."), dare }) : text;
}

/** @param {Api.Notice} notice */
async function tell(notice) {
  if (told.has(notice.id)) return;
  told.add(notice.id);
  if (notice.actor === me.value?.id || document.querySelector(".at-match .board, .at-inbox")) return;
  const text = await wording(notice);
  const there = placeOf(notice);
  if (there && notice.kind === "admitted" && document.querySelector(".at-home") && !document.querySelector("dialog"))
    go(there);
  if (whereabouts().id === notice.table) return toast(text);
  toast(notice.table_name ? `${isolate(notice.table_name)}: ${text}` : text, there ? `/${there}` : undefined);
}

export const followNotices = () => client.on("notice", tell);
