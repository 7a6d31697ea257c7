// Playing cards, to see and to hear.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** A card that `moves` is one that the board follows from place to place. @param {string} card */
export function playingCard(card, moves = false) {
  const [rank, suit] = card;
  const corner = () => h("span.corner", { "data-rank": rank === "T" ? "10" : rank }, icon(suit));
  const court = "JQK".includes(rank);
  return h(
    "span.card",
    { key: card, class: ["HD".includes(suit) && "red", court && "court"], "data-card": moves && card },
    corner(),
    h("span.figure", court && icon("crown"), icon(suit)),
    corner(),
  );
}

/** @param {number} count */
export const backs = (count) => Array.from({ length: count }, (_, at) => h("span.card.back", { key: at }));

/** @param {string[]} cards */
export const cardFan = (cards) =>
  h(
    ".fan",
    { "aria-hidden": true },
    cards.map((card) => playingCard(card)),
  );
