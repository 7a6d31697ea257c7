// What a table's summary says.

import { DealtError } from "../errors.js";
import { listed, t } from "../words/language.js";
import { day } from "../words/times.js";
import { nameAt } from "./cards.js";

/** @import * as Api from "../api.js" */
/** @import { LiveTable } from "./table.js" */

/** The scoreboard's columns. @type {("served" | "done" | "refused")[]} */
export const COUNTS = ["served", "done", "refused"];

/** The colour and the mark of each count. @type {Record<(typeof COUNTS)[number], [colour: Api.Intensity, mark: string]>} */
export const LOOKS = { served: ["picante", "serve"], done: ["suave", "done"], refused: ["intenso", "close"] };

/** @param {Api.TableView} view */
export const awards = (view) =>
  COUNTS.map((count) => {
    const leaders = view.summary?.[`most_${count}`] ?? [];
    const [colour, mark] = LOOKS[count];
    return {
      colour,
      mark,
      names: listed(leaders.map((id) => nameAt(view, id))) || t("dealt.nobody"),
      title: t(`dealt.most.${count}`),
      count: view.players.find(({ id }) => id === leaders[0])?.[count] ?? 0,
    };
  });

/** @param {Api.TableView} view */
export const tally = (view) =>
  [
    t("dealt.cardsPlayed", { count: view.cards.length }),
    t("dealt.cardsDone", { count: view.cards.filter(({ state }) => state === "done").length }),
  ].join(" · ");

/** @param {Api.TableView} view */
export const dateline = (view) => `${t("dealt.summary")} · ${day(view.ends_at ?? view.now)}`;

/**
 * The best of an ended table. `featured` is the dare of the table and the longest chain, as far as there are any.
 * @param {Api.TableView} view
 */
export function highlights(view) {
  const { dare_of_the_table: favourite, longest_chain: chain, best_moments: moments = [] } = view.summary ?? {};
  /** @template T @param {string | null | undefined} wanted @param {T} words */
  const about = (wanted, words) => view.cards.filter(({ id }) => id === wanted).map((card) => ({ card, ...words }));
  return {
    featured: [
      ...about(favourite, { key: "favourite", mark: "star", title: t("dealt.dareOfTheTable") }),
      ...about(chain?.card, {
        key: "chain",
        mark: "counter",
        title: t("dealt.longestChain", { count: chain?.counters ?? 0 }),
      }),
    ],
    hint: !favourite && moments.length && view.actions.includes("note") ? t("dealt.noEmojiYet") : null,
    moments: moments.flatMap(({ player, card, kind }) =>
      about(card, { player, title: t(`dealt.moment.${kind}`, { name: nameAt(view, player) }) }),
    ),
  };
}

/**
 * The ways on from a summary, the likeliest first.
 * @param {Api.TableView} view
 * @returns {{ key: "toSequel" | "toRematch" | "rematch" | "sequel" | "extend" | "newTable", label: string }[]}
 */
export function waysOn({ actions, practice, closed, rematch, sequel }) {
  if (practice || closed) return [{ key: "newTable", label: t("dealt.realTable") }];
  /** @type {[ReturnType<typeof waysOn>[number]["key"], unknown, string][]} */
  const all = [
    ["toSequel", sequel, t("dealt.toSequel")],
    ["toRematch", rematch, t("dealt.toRematch")],
    ["rematch", actions.includes("rematch"), t("dealt.rematch")],
    ["sequel", actions.includes("sequel"), t("dealt.again")],
    ["extend", actions.includes("extend_day") && !sequel, t("dealt.extendTerm")],
  ];
  return all.flatMap(([key, offered, label]) => (offered ? { key, label } : []));
}

/**
 * For "toSequel": null if I sit there already, or else the seat to offer. Of one that I said no to, less is known.
 * @param {LiveTable} table
 * @returns {Promise<(Pick<Api.Invitation, "table" | "name" | "limit"> & Partial<Api.Invitation>) | null>}
 */
export async function sequelOffer(table) {
  const [pages, sequel] = [await table.client.pages("/v1/tables"), table.view?.sequel ?? ""];
  if (pages.some(({ items }) => items.some(({ id }) => id === sequel))) return null;
  const invitations = pages.flatMap((page) => page.invitations);
  const newestFirst = [sequel, ...(table.view?.earlier_sequels ?? [])];
  const [offer] = newestFirst.flatMap((id) => invitations.filter((one) => one.table === id));
  return offer ?? { table: sequel, name: t("dealt.newTable"), limit: table.seat()?.limit ?? "suave" };
}

/** Sits down at a sequel, or rejects with why not. @param {import("../client.js").DealtClient} client @param {string} table @param {Api.Intensity} limit */
export const acceptInvitation = (client, table, limit) =>
  client.post(`/v1/tables/${table}/join`, { limit }).catch((error) => {
    const gone = error instanceof DealtError && error.code === "not_found";
    throw gone ? new DealtError({ code: error.code, status: error.status, detail: t("dealt.noLongerInvited") }) : error;
  });
