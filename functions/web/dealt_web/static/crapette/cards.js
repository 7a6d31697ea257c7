// Playing cards, to see and to hear.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/words.js";

export function cardName(card) {
  if (!card) return t("nada", "nothing");
  const ranks = { A: t("as", "ace"), T: 10, J: t("jota", "jack"), Q: t("reina", "queen"), K: t("rey", "king") };
  const suits = {
    S: t("picas", "spades"),
    H: t("corazones", "hearts"),
    D: t("diamantes", "diamonds"),
    C: t("tréboles", "clubs"),
  };
  return `${ranks[card[0]] ?? card[0]} ${t("de", "of")} ${suits[card[1]]}`;
}

/** A card that `moves` is one that the board follows from place to place. */
export function playingCard(card, moves) {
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

export const backs = (count) => Array.from({ length: count }, (_, at) => h("span.card.back", { key: at }));

export const cardFan = (cards) =>
  h(
    ".fan",
    { "aria-hidden": true },
    cards.map((card) => playingCard(card)),
  );
