// The inbox: all that the player was told, or would have been with the app open.

import { destinationOf } from "./destinations.js";
import { together } from "./emitter.js";
import { Remote } from "./remote.js";
import { joinPages } from "./requests.js";
import { t } from "./words/language.js";
import { isolate } from "./words/names.js";
import { ago } from "./words/times.js";

/** @import * as Api from "./api.js" */
/** @import { DealtClient } from "./client.js" */
/** @import { Destination } from "./destinations.js" */
/** @typedef {Api.Notice | Api.MatchNotice | Api.AccountNotice} AnyNotice */
/** @typedef {{ items: AnyNotice[], unread: number, more: boolean }} Notices Newest first. */

const MOST_KEPT = 50;

/** @param {DealtClient} client @param {(notice: AnyNotice) => unknown} then */
const onAnyNotice = (client, then) =>
  together(client.on("notice", then), client.on("matchNotice", then), client.on("accountNotice", then));

/** @extends {Remote<Notices>} */
export class Inbox extends Remote {
  #wanted;
  /** @type {Set<string>} */
  #fresh = new Set();

  /** @param {DealtClient} client */
  constructor(client) {
    const wanted = { pages: 1 };
    async function fetch() {
      const page = joinPages(await client.pages("/v1/me/notices", wanted.pages));
      const items = [...page.items, ...page.match_notices, ...page.account_notices];
      return { items: items.sort((a, b) => (a.id < b.id ? 1 : -1)), unread: page.unread, more: !!page.cursor };
    }
    super(client, fetch, "inbox");
    this.#wanted = wanted;
  }

  loadMore() {
    this.#wanted.pages++;
    return this.refresh();
  }

  /** Watches for a player who is looking at the inbox, and so marks what comes as read. Returns the function that stops it. */
  read() {
    const wasWatched = this.watched;
    const stops = [this.on("value", (notices) => this.#markRead(notices)), this.watch()];
    if (wasWatched) this.refresh();
    return together(...stops, () => {
      this.#fresh.clear();
      this.#wanted.pages = 1;
    });
  }

  /** One that was unread stays new for as long as the player looks. @param {AnyNotice} notice */
  isNew({ id, read }) {
    return !read || this.#fresh.has(id);
  }

  /** Why a table or a knock has gone from home, until the inbox is read. */
  get shutOut() {
    const notice = this.value?.items.find((one) => !one.read && ["declined", "removed"].includes(one.kind));
    return notice ? t(`account.shutOut.${notice.kind}`) : null;
  }

  /** @protected @override */
  follow() {
    return [...super.follow(), onAnyNotice(this.client, () => this.refresh())];
  }

  /** @protected @override @param {Notices} notices */
  toKeep(notices) {
    return { ...notices, items: notices.items.slice(0, MOST_KEPT) };
  }

  /** @param {Notices} notices */
  async #markRead(notices) {
    const { items, unread } = notices;
    if (!unread || !items.length || !this.client.inFront) return;
    for (const { id, read } of items) if (!read) this.#fresh.add(id);
    try {
      await this.client.post("/v1/me/notices/read", { up_to: items[0].id });
    } catch {
      return; // at worst they stay unread
    }
    if (this.value === notices)
      this.amend({ ...notices, unread: 0, items: items.map((one) => ({ ...one, read: true })) });
  }
}

/** Where it leads, unless the player has no seat there. @param {AnyNotice} notice */
function placeOf(notice) {
  const destination = destinationOf(notice);
  return destination.screen === "inbox" ? null : destination;
}

/** A notice as a row of the inbox. @param {AnyNotice} notice @param {number} now */
export function noticeLine(notice, now) {
  const game = "table" in notice ? notice.table_name : "match" in notice && "Crapette";
  const when = ago(now - Date.parse(notice.at));
  return { text: notice.text, about: game ? `${isolate(game)} · ${when}` : when, destination: placeOf(notice) };
}

/** A notice never holds a dare, so a stolen one is looked up in the hand. @param {DealtClient} client @param {AnyNotice} notice */
async function wording(client, notice) {
  const { text } = notice;
  if (!("table" in notice && notice.stolen)) return text;
  const view = await client.get(`/v1/tables/${notice.table}`).catch(() => null);
  const dare = view?.hand.find(({ id }) => id === notice.stolen)?.text;
  return dare ? t("account.stealing", { text: text.replace(/([^.!])$/, "$1."), dare }) : text;
}

/**
 * Tells of each notice as it comes: once, and never of the player's own doing or of the match on
 * the screen. Returns the function that stops it.
 * @param {DealtClient} client
 * @param {(news: { text: string, title: string | null, destination: Destination | null, notice: AnyNotice }) => unknown} tell
 */
export function followNotices(client, tell) {
  const told = new Set();
  return onAnyNotice(client, async (notice) => {
    const { shown } = client.matches;
    const onScreen = "match" in notice && [shown?.id, shown?.rematch].includes(notice.match);
    const mine = "actor" in notice && notice.actor === client.me?.id;
    if (told.has(notice.id) || onScreen || mine || notice.kind === "warned") return; // `warningOf` has that
    told.add(notice.id);
    const title = "table" in notice && notice.table_name ? isolate(notice.table_name) : null;
    tell({ text: await wording(client, notice), title, destination: placeOf(notice), notice });
  });
}
