// The player's tables, knocks and invitations, as home lists them.

import { Remote } from "../remote.js";
import { joinPages } from "../requests.js";
import { listed, t } from "../words/language.js";
import { distinctNames, isolate } from "../words/names.js";
import { day, moment } from "../words/times.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */

const MOST_KEPT = 50;
const MOST_NAMES = 3;
/** These come from tables where the player has no seat, which send no frame of their own. */
const FROM_OUTSIDE = ["removed", "declined", "admitted", "rematch", "invited"];

/** @param {Api.TableLine} table */
const urgency = (table) => (table.status === "ended" ? -1 : Math.sign(table.waiting_for_me + table.knocks));

/**
 * Every page as one, with the most urgent tables first.
 * @extends {Remote<Api.TablePage>}
 */
export class MyTables extends Remote {
  /** @param {DealtClient} client */
  constructor(client) {
    async function fetch() {
      const all = joinPages(await client.pages("/v1/tables"));
      return { ...all, items: [...all.items].sort((a, b) => urgency(b) - urgency(a)) };
    }
    super(client, fetch, "tables");
    this.on("value", ({ items }) => {
      const going = items.filter(({ status }) => status !== "ended").map(({ id }) => id);
      for (const id of client.kept.namesIn("table")) if (!going.includes(id)) client.kept.drop(`table/${id}`);
    });
  }

  /** How many cards wait for the player's answer: the app's badge. */
  get waiting() {
    const lines = this.value?.items ?? [];
    return lines.reduce((sum, line) => sum + (line.status === "ended" ? 0 : line.waiting_for_me), 0);
  }

  /** Keeps `waiting` true on any screen, with fewer requests than `watch`. Returns the function that stops it. */
  count() {
    const { client } = this;
    const recount = () => client.me && !this.watched && this.refresh();
    const stops = [
      client.on("online", (online) => online && recount()),
      client.on("notice", ({ kind }) => ["served", "countered", "removed"].includes(kind) && recount()),
      // Other changes to a table can only lower its count.
      client.on("frame", (frame) => {
        const line = frame.type === "table" && this.value?.items.find(({ id }) => id === frame.id);
        if (line && line.waiting_for_me) recount();
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** @protected @override */
  follow() {
    return [
      ...super.follow(),
      this.client.on("frame", ({ type }) => type === "table" && this.refresh()),
      this.client.on("notice", ({ kind }) => FROM_OUTSIDE.includes(kind) && this.refresh()),
    ];
  }

  /** @protected @override @param {Api.TablePage} all */
  toKeep(all) {
    return { ...all, items: all.items.slice(0, MOST_KEPT) };
  }
}

/** @param {Api.TableLine} table @param {string | undefined} me */
function company({ players = [] }, me) {
  const names = [...distinctNames(players)].flatMap(([id, name]) => (id === me ? [] : name));
  if (names.length <= MOST_NAMES) return listed(names);
  return listed([...names.slice(0, MOST_NAMES - 1), t("account.others", { count: names.length - MOST_NAMES + 1 })]);
}

/** A table as one line of a list. @param {Api.TableLine} table @param {Api.Player | null} me */
export function tableLine(table, me) {
  const { id, name, status, deck_name: deck } = table;
  /** @param {number} count @param {"hot" | "gold" | "plain"} tone @param {string} key */
  const badge = (count, tone, key) => (count > 0 && status !== "ended" ? [{ text: t(key, { count }), tone }] : []);
  const state = {
    lobby: t("account.notDealtYet"),
    running: t("account.until", { time: moment(table.ends_at ?? 0) }),
    ended: t("dealt.endedOn", { day: day(table.ends_at ?? 0) }),
  };
  return {
    title: isolate(name),
    about: [deck !== name && deck, company(table, me?.id)].filter(Boolean).join(" · "),
    state: state[status] + (me?.muted_tables.includes(id) ? ` · ${t("account.muted")}` : ""),
    badges: [
      ...badge(table.waiting_for_me, "hot", "account.toAnswer"),
      ...badge(table.pending_for_me, "gold", "account.toDo"),
      ...badge(table.owed_to_me, "plain", "dealt.owedToMe"),
      ...badge(table.knocks, "gold", "account.atTheDoor"),
    ],
  };
}

/** The line for tables that the server could not read, or null. @param {Pick<Api.TablePage, "unreadable">} mine */
export const unreadableLine = ({ unreadable }) =>
  unreadable?.length ? t("dealt.unreadableTables", { count: unreadable.length }) : null;
