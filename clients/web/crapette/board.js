// The felt: both players' rows and stocks, the two piles, and cards moving between them.

import { fits } from "../client.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/widgets.js";
import { cards, t } from "../ui/words.js";
import { backs, cardName, playingCard } from "./cards.js";
import { signalBars } from "./connection.js";
import { inRows, sides } from "./seats.js";

/** The piles from left to right: mine is beside my stock. @param {Api.MatchView} view */
export const pileOrder = ({ seat }) => [1 - seat, seat];

/** @param {Api.Heap} heap */
const heap = ({ top, size }) => [backs(top ? size - 1 : size), top && playingCard(top, true)];

/** @param {Api.Heap} row @param {number} at */
function rowLabel({ top, size }, at) {
  const shown = size && !top ? t("crapette.hidden") : cardName(top);
  return t("crapette.row", { number: at + 1, shown, cards: cards(size) });
}

/** @param {Api.MatchPlayer} player @param {string} whose @param {string} label */
const stock = (player, whose, label) =>
  h(
    `.stock.${whose}`,
    { role: "img", "aria-label": `${label}: ${cards(player.stock)}` },
    backs(Math.min(player.stock, 3)),
    h("span.count", player.stock),
  );

/** @param {Api.MatchPlayer} player @param {string} whose @param {boolean} [online] */
const badge = (player, whose, online) =>
  h(
    `.who.${whose}`,
    avatar(player.name, whose === "mine" ? 0 : 3),
    h("p", h("bdi", player.name), player.ready && icon("done")),
    h(
      "p.note",
      signalBars(player, online),
      h(
        "span",
        player.bot && "Bot · ",
        cards(inRows(player) + player.stock),
        whose === "theirs" && player.in_hand && inRows(player) > 0 && ` · ${t("crapette.inHand")}`,
      ),
    ),
  );

/**
 * @param {Api.MatchView} view
 * @param {object} extras
 * @param {(string | false | null)[]} extras.under What each pile showed before, which stays while a card flies onto it.
 * @param {Child} extras.status
 * @param {number | false} extras.count
 * @param {Child} extras.panel Covers the piles. No card can be played under it.
 * @param {boolean} extras.online
 * @param {Child} extras.action
 * @param {"now" | "late" | false} extras.hints When the cards that can be played glow.
 */
export function board(view, { under, status, count, panel, online, action, hints }) {
  const [mine, theirs] = sides(view);
  /** @param {number} at @param {number} side */
  const pile = (at, side) => {
    const { top, size } = view.piles[at];
    const label = `${side ? t("crapette.rightPile") : t("crapette.leftPile")}: ${cardName(top)}, ${cards(size)}`;
    return h(
      ".pile",
      { role: "img", "aria-label": label, "data-pile": at },
      top && [size > 1 && under[at] && playingCard(under[at]), playingCard(top, true)],
      h("span.count", size),
    );
  };
  /** @param {Api.Heap} row @param {number} at */
  const myRow = (row, at) => {
    const hinted = hints && view.piles.some(({ top }) => row.top && fits(row.top, top));
    return h(
      "button.row",
      { class: hinted && "hint", "aria-label": rowLabel(row, at), "aria-keyshortcuts": at + 1 },
      heap(row),
    );
  };
  return h(
    ".board",
    { key: "board", class: panel && view.started && "stopped", "data-phase": view.phase, "data-hints": hints },
    badge(theirs, "theirs"),
    h(
      ".rows.theirs",
      { class: theirs.in_hand && "in-hand", role: "group", "aria-label": theirs.name },
      theirs.rows.map((row, at) => h(".row", { role: "img", "aria-label": rowLabel(row, at) }, heap(row))),
    ),
    h(
      ".middle",
      stock(theirs, "theirs", t("crapette.theirStock")),
      pileOrder(view).map(pile),
      stock(mine, "mine", t("crapette.yourStock")),
      count && h("span.countdown", { key: count, role: "timer" }, count),
      panel,
    ),
    h("p.status", { role: "status" }, status),
    h(
      ".rows.mine",
      { class: mine.in_hand && "in-hand", role: "group", "aria-label": t("crapette.yourRows"), "data-quick": true },
      mine.rows.map(myRow),
    ),
    h(".foot", badge(mine, "mine", online), action),
    h(
      "p.unseen",
      { role: "status" },
      pileOrder(view)
        .map((at) => cardName(view.piles[at].top))
        .join(", "),
    ),
  );
}

/** @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
export function animate(element, frames, duration) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
    element?.animate(frames, { duration, easing: "ease-out" });
}

/**
 * Draws, then flies each card from where it was.
 * @param {HTMLElement} root
 * @param {() => void} draw
 * @param {(pile: number) => string} source the selector of where an unseen card came from
 */
export function withMotion(root, draw, source) {
  /** @param {Element} element */
  const place = (element) => element.getBoundingClientRect();
  const shown = () => [...root.querySelectorAll("[data-card]")];
  const before = new Map(shown().map((card) => [card.getAttribute("data-card"), { card, was: place(card) }]));
  draw();
  for (const card of shown()) {
    const known = before.get(card.getAttribute("data-card"));
    if (known?.card === card) continue;
    const pile = card.closest(".pile");
    const origin = pile && root.querySelector(source(Number(pile.getAttribute("data-pile"))));
    const was = known?.was ?? (origin && place(origin));
    if (was) {
      const now = place(card);
      const from = `${was.x + was.width / 2 - now.x - now.width / 2}px ${was.y - now.y}px`;
      animate(card, { translate: [from, "0 0"], zIndex: [5, 5] }, pile ? 170 : 300);
    } else {
      animate(card, { scale: ["0 1", "1 1"] }, 140);
    }
  }
}
