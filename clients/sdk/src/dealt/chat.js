// What a player takes to the group's chat. A link opens only for those at the table.

import { pathOf } from "../destinations.js";
import { t } from "../words/language.js";

/** @import * as Api from "../api.js" */
/** @import { LiveTable } from "./table.js" */

/** @param {LiveTable} table @param {string} [card] */
const linkTo = (table, card) => table.client.baseUrl + pathOf({ screen: "table", table: table.id, card });

/**
 * A message for a player whom no push or mail can reach, or null for anybody else. It holds no dare.
 * @param {LiveTable} table
 * @param {string} player
 */
export function wordFor(table, player) {
  const { view } = table;
  if (!view || player === view.me || !table.seat(player)?.unreachable) return null;
  const waits = view.cards.find((c) => c.state === "waiting" && c.sender === view.me && c.target === player);
  const about = view.status === "lobby" ? "lobby" : waits ? "served" : "running";
  return {
    mark: t("dealt.unreachable"),
    label: t("dealt.tellThem"),
    text: t(`dealt.word.${about}`, { name: table.name(player), table: view.name }),
    link: linkTo(table, waits?.id),
  };
}

/**
 * What a card's picture says, and the link that goes with it. Null unless it was served to me, since it is
 * for its target to say whether the group sees it.
 * @param {LiveTable} table
 * @param {Api.TableCard} card
 */
export function cardPicture(table, card) {
  const { view } = table;
  if (!view || view.practice || card.target !== view.me || !card.text || card.state === "vetoed") return null;
  return {
    label: t("dealt.sharePicture"),
    heading: view.name,
    who: `${table.name(card.sender)} → ${table.name(card.target)}`,
    dare: card.text,
    intensity: card.intensity,
    verdict: card.state === "waiting" ? t("dealt.whatDoIDo") : t(`dealt.state.${card.state}`),
    note: t("dealt.cardPictureShows"),
    link: linkTo(table, card.id),
  };
}
